#include "client/screens/app.h"

void app_show_message(App *app, const char *title, const char *text) {
    if (app->message == NULL) {
        app->message_title = g_strdup(title);
        app->message = g_strdup(text);
    } else if (strstr(app->message, text) == NULL) {
        g_autofree char *earlier = app->message;
        app->message = g_strconcat(earlier, "\n\n", text, NULL);
    }
    app->needs_frame = true;
}
