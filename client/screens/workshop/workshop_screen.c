#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/ui/translate.h"

static void *open_workshop(App *app) {
    return app;
}

static void close_workshop(G_GNUC_UNUSED void *state) {
}

static void build_workshop(void *state) {
    App *app = state;
    PAGE (app) {
        page_tab_title(app, _("Workshop"));
    }
}

const ScreenType workshop_screen = {
    .name = "workshop", .open = open_workshop, .close = close_workshop, .build = build_workshop};
