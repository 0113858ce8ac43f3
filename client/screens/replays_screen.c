// The replays on this computer, and those that the server keeps.
#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/replays.h"
#include "client/screens/screens.h"
#include "client/screens/shelf.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/units.h"

typedef struct {
    App *app;
    Shelf shelf;
    uint64_t before_match; // which page of the server's list; 0 for the newest
} Replays;

static void turn_page(Replays *replays, uint64_t before_match) {
    replays->before_match = before_match;
    session_list_replays(replays->app->session, before_match);
}

static void *open_replays(App *app) {
    Replays *replays = g_new0(Replays, 1);
    replays->app = app;
    shelf_fill(&replays->shelf, replays_list(app->home));
    if (app_is_on_public_server(app)) {
        turn_page(replays, 0);
    }
    return replays;
}

static void close_replays(void *state) {
    Replays *replays = state;
    shelf_clear(&replays->shelf);
    g_free(replays);
}

static void update_replays(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    Replays *replays = state;
    App *app = replays->app;
    if (app_has_event(app, SESSION_EVENT_REPLAY_FETCHED)) {
        shelf_fill(&replays->shelf, replays_list(app->home));
    }
    if (app->dropped_path != NULL) {
        app_play_replay(app, app->dropped_path);
    }
}

static void build_entry(App *app, const ReplayEntry *entry) {
    Ui *ui = app->ui;
    UI_ROW (ui, .name = ui_format(ui, "match-%" G_GUINT64_FORMAT, entry->match), .look = LOOK_CARD, .height = 52,
            .padding = {14, 0}, .gap = 14) {
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            UI_LABEL(ui, entry->room, .font = FONT_NAME, .elides = true);
            UI_LABEL(ui,
                     entry->winners[0] != '\0' ? ui_format(ui, _("%s beat %s"), entry->winners, entry->others)
                                               : entry->others,
                     .font = FONT_LABEL, .colour = COLOUR_DIM, .elides = true);
        }
        UI_COLUMN (ui, .gap = 1) {
            UI_LABEL(ui, describe_date(ui, entry->ended_unix_s), .font = FONT_MONO, .colour = COLOUR_DIM);
            UI_LABEL(ui, page_duration(ui, entry->ticks / TICKS_PER_SECOND), .font = FONT_MONO, .colour = COLOUR_FAINT,
                     .align = ALIGN_END);
        }
        if (UI_BUTTON(ui, .name = "watch", .text = _("Watch"), .icon = ICON_PLAY,
                      .disabled = app->fetched_replay != NULL)) {
            app_fetch_replay(app, entry, true);
        }
    }
}

static void build_server_list(Replays *replays) {
    App *app = replays->app;
    Ui *ui = app->ui;
    size_t count = 0;
    const ReplayEntry *entries = session_replays(app->session, &count);
    page_heading(ui, _("On this server"), app->fetched_replay != NULL ? _("Downloading…") : NULL);
    UI_COLUMN (ui, .name = ui_format(ui, "server-%" G_GUINT64_FORMAT, replays->before_match), .grow = 1, .gap = 4,
               .scrolls = true) {
        if (replays->before_match != 0 && UI_BUTTON(ui, .name = "newest", .text = _("Back to the newest"))) {
            turn_page(replays, 0);
        }
        for (size_t i = 0; i < count; i++) {
            build_entry(app, &entries[i]);
        }
        if (count == 0) {
            page_empty_note(ui, ICON_EYE, _("No replays here"),
                            _("The server records every match that is played on it."));
        } else if (count >= MAX_LISTED_REPLAYS && UI_BUTTON(ui, .name = "older", .text = _("Older"))) {
            turn_page(replays, entries[count - 1].match);
        }
    }
}

static void build_replays(void *state) {
    Replays *replays = state;
    App *app = replays->app;
    Ui *ui = app->ui;
    const ShelfWording wording = {
        _("On this computer"),
        NULL,
        _("Watch"),
        ICON_EYE,
        _("No replays here"),
        _("Each skirmish that you finish is kept. You can also drop a .replay file on the window."),
        false};
    PAGE (app) {
        page_tab_title(app, _("Replays"));
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            const char *path = shelf_build(&replays->shelf, app, &wording);
            if (path != NULL) {
                app_play_replay(app, path);
            }
            if (app_is_on_public_server(app)) {
                UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {16, 16}, .gap = 12) {
                    build_server_list(replays);
                }
            }
        }
    }
}

const ScreenType replays_screen = {
    .name = "replays", .open = open_replays, .close = close_replays, .update = update_replays, .build = build_replays};
