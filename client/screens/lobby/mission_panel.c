// A room's mission, in the sector's place, and the dialog in which the host chooses one.
#include "client/screens/lobby/lobby.h"
#include "client/screens/missions/library.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { PANEL_WIDTH = 470, DIALOG_WIDTH = 560 };

// A room names its mission in English. The player's own packs may have it in their language.
static char *translate_title(const App *app, const char *title) {
    g_autoptr(GPtrArray) packs = app_list_packs(app, false);
    for (guint i = 0; i < packs->len; i++) {
        for (PackPlace place = {g_ptr_array_index(packs, i), 0}; place.index < place.pack->missions->len;
             place.index++) {
            if (g_strcmp0(phrases_find(pack_mission(place.pack, place.index)->phrases, "en", PHRASE_TITLE), title) == 0)
                return g_strdup(pack_place_title(place));
        }
    }
    return g_strdup(title);
}

static const char *mission_label(Lobby *lobby) {
    const char *title = lobby->room->mission.title;
    if (g_strcmp0(lobby->mission_title, title) != 0) {
        settings_set_text(&lobby->mission_title, title);
        g_free(lobby->mission_label);
        lobby->mission_label = translate_title(lobby->app, title);
    }
    return lobby->mission_label;
}

void lobby_mission_panel_build(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    const RoomMission *mission = &lobby->room->mission;
    UI_COLUMN (ui, .name = "mission", .look = LOOK_PANEL, .width = PANEL_WIDTH, .padding = {20, 16}, .gap = 12) {
        UI_LABEL(ui, _("Mission"), .font = FONT_HEADING);
        UI_LABEL(ui, mission_label(lobby), .name = "title", .font = FONT_TITLE, .elides = true);
        UI_LABEL(ui,
                 mission->least_slots == mission->most_slots
                     ? ui_format(ui, _("Players: %u"), mission->most_slots)
                     : ui_format(ui, _("Players: %u to %u"), mission->least_slots, mission->most_slots),
                 .font = FONT_LEAD);
        UI_LABEL(ui, _("The mission has its own ground, rules, teams and opponents. Its briefing comes at the start."),
                 .colour = COLOUR_DIM, .wraps = true);
        ui_spacer(ui);
        if (lobby->may_edit && UI_BUTTON(ui, .name = "plain", .text = _("Play a plain match"), .icon = ICON_CLOSE,
                                         .height = TALL_CONTROL_HEIGHT))
            session_choose_mission(lobby->app->session, NULL);
    }
}

// Returns whether one was chosen.
static bool build_pack(const Lobby *lobby, const Pack *pack) {
    Ui *ui = lobby->app->ui;
    bool is_chosen = false;
    UI_ROW (ui, .padding = {8, 6})
        UI_LABEL(ui, pack_title(pack, language_in_use()), .font = FONT_HEADING, .elides = true);
    for (PackPlace place = {pack, 0}; place.index < pack->missions->len; place.index++) {
        const UiOption option = {.name = pack_mission(pack, place.index)->name, .text = pack_place_title(place)};
        if (!ui_option(ui, &option, false))
            continue;
        g_autoptr(Bundle) files = pack_place_files(place);
        session_choose_mission(lobby->app->session, files);
        is_chosen = true;
    }
    return is_chosen;
}

void lobby_mission_dialog_build(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    bool is_done = false;
    UI_DIALOG (ui, "missions", _("Choose a mission"), DIALOG_WIDTH) {
        PAGE_LIST (ui, .name = "list", .height = 440) {
            for (guint i = 0; i < lobby->packs->len; i++) {
                const Pack *pack = g_ptr_array_index(lobby->packs, i);
                UI_COLUMN (ui, .name = ui_format(ui, "pack-%u", i + 1))
                    is_done |= !pack->problem && build_pack(lobby, pack);
            }
        }
        UI_ROW (ui, .justify = ALIGN_END)
            is_done |= page_cancel_button(ui);
    }
    if (is_done)
        g_clear_pointer(&lobby->packs, g_ptr_array_unref);
}
