#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/settings_panel.h"
#include "client/ui/translate.h"

typedef struct {
    App *app;
    SettingsPanel *panel;
} SettingsPage;

static void *open_settings(App *app) {
    SettingsPage *page = g_new(SettingsPage, 1);
    *page = (SettingsPage){app, settings_panel_new(app)};
    return page;
}

static void close_settings(void *state) {
    SettingsPage *page = state;
    settings_panel_free(page->panel);
    g_free(page);
}

static void build_settings(void *state) {
    const SettingsPage *page = state;
    Ui *ui = page->app->ui;
    PAGE (page->app) {
        page_tab_title(page->app, _("Settings"));
        UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {24, 20}) {
            settings_panel_build(page->panel);
        }
    }
}

const ScreenType settings_screen = {
    .name = "settings", .open = open_settings, .close = close_settings, .build = build_settings};
