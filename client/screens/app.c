#include "client/screens/app.h"
#include "client/ui/translate.h"

enum { LONGEST_PILE_BYTES = 8000 }; // of messages in one dialog: a server could send refusals without end

void app_show_message(App *app, const char *title, const char *text) {
    if (app->message == NULL) {
        app->message_title = g_strdup(title);
        app->message = g_strdup(text);
    } else if (strlen(app->message) < LONGEST_PILE_BYTES && strstr(app->message, text) == NULL) {
        g_autofree char *earlier = app->message;
        app->message = g_strconcat(earlier, "\n\n", text, NULL);
    }
    app->needs_frame = true;
}

bool app_check(App *app, const GError *error) {
    if (error != NULL) {
        app_show_message(app, _("That did not work"), error->message);
    }
    return error == NULL;
}
