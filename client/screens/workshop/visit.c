#include "client/screens/workshop/visit.h"

void app_open_workshop(App *app, const char *folder, const char *file) {
    if (folder != NULL) {
        settings_set_text(&app->workshop.folder, folder);
        settings_set_text(&app->workshop.file, file);
    }
    app->tab = TAB_WORKSHOP;
}

char *app_colonies_folder(const App *app) {
    g_autofree char *home = g_canonicalize_filename(app->home, NULL);
    return g_build_filename(home, "colonies", NULL);
}

char *app_drafts_folder(const App *app) {
    return g_build_filename(app->home, "drafts", NULL);
}

char *app_trash_folder(const App *app) {
    return g_build_filename(app->home, "trash", NULL);
}
