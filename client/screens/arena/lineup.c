#include "client/screens/arena/lineup.h"

#include "client/screens/arena/entry.h"
#include "client/screens/arena/machine_picker.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { ROW_MARGIN = 4, ADD_HEIGHT = 40, TALL_WINDOW = 860, FOR_ONESELF = ARENA_TEAMS };

struct Lineup {
    App *app;
    Hangar *hangar;
    Wardrobe *wardrobe;
    MachinePicker *picker; // while its dialog is open
    uint32_t picked_for;   // a team, or FOR_ONESELF
};

static float portrait_side(const Ui *ui) {
    return ui_size(ui).y < TALL_WINDOW ? 40 : 68;
}

static void enter_machine(const Lineup *lineup) {
    App *app = lineup->app;
    const Slot *own = session_own_slot(app->session);
    if (own == NULL || session_room(app->session)->phase != ROOM_OPEN) {
        return;
    }
    const Berth *berth = hangar_find(lineup->hangar, own->colony);
    if (own->colony[0] == '\0') {
        app_bring_machine(app, lineup->hangar, hangar_favourite(lineup->hangar));
    } else if (berth != NULL && hangar_can_fight(lineup->hangar, berth) &&
               (app->brought_machine == NULL || !machines_are_alike(&berth->machine, app->brought_machine))) {
        app_bring_machine(app, lineup->hangar, &berth->machine);
    }
}

Lineup *lineup_new(App *app) {
    Hangar *hangar = app_open_hangar(app);
    if (hangar == NULL) {
        return NULL;
    }
    Lineup *lineup = g_new(Lineup, 1);
    *lineup = (Lineup){.app = app, .hangar = hangar, .wardrobe = wardrobe_new(app->batch)};
    enter_machine(lineup);
    return lineup;
}

void lineup_free(Lineup *lineup) {
    g_clear_pointer(&lineup->picker, machine_picker_free);
    wardrobe_free(lineup->wardrobe);
    hangar_free(lineup->hangar);
    g_free(lineup);
}

void lineup_take_file(Lineup *lineup, const char *path) {
    g_autoptr(GError) error = NULL;
    const Berth *berth = hangar_import(lineup->hangar, path, &error);
    if (berth != NULL) {
        app_bring_machine(lineup->app, lineup->hangar, &berth->machine);
    }
    app_check(lineup->app, error);
}

static void open_picker(Lineup *lineup, uint32_t picked_for) {
    g_clear_pointer(&lineup->picker, machine_picker_free);
    lineup->picker =
        picked_for == FOR_ONESELF
            ? machine_picker_new(lineup->app, lineup->hangar, OFFER_OWN_AND_STOCK, _("Choose your machine"))
            : machine_picker_new(lineup->app, lineup->hangar, OFFER_STORED_TOO, _("Add a machine"));
    lineup->picked_for = picked_for;
}

// A room tells only the names of its machines, so the hardware of another person's is not known.
static const Hardware *hardware_of(const Lineup *lineup, const Slot *slot, bool is_own) {
    const Berth *berth = hangar_find(lineup->hangar, slot->colony);
    const bool is_ours = is_own || lineup->app->is_single_player;
    return berth != NULL && (is_ours || (berth->path == NULL && slot->player == NO_PLAYER)) ? &berth->machine.hardware
                                                                                            : NULL;
}

static void build_identity(const Lineup *lineup, const Slot *slot, bool is_own) {
    Ui *ui = lineup->app->ui;
    const Hardware *hardware = hardware_of(lineup, slot, is_own);
    if (hardware != NULL) {
        portrait_build(ui, portrait_of(lineup->wardrobe, hardware, lineup->hangar->parts, slot->settings.team),
                       portrait_side(ui));
    } else {
        UI_ROW (ui, .look = LOOK_CARD, .fill = COLOUR_WELL, .width = portrait_side(ui), .height = portrait_side(ui),
                .justify = ALIGN_CENTRE) {
            ui_icon(ui, slot->player != NO_PLAYER ? ICON_USER : ICON_CPU, 18, team_text_colour(slot->settings.team));
        }
    }
    UI_COLUMN (ui, .grow = 1) {
        UI_ROW (ui, .gap = 6) {
            ui_team_mark(ui, slot->settings.team, 9);
            UI_LABEL(ui, slot->colony[0] != '\0' ? slot->colony : _("No machine yet"), .name = "machine",
                     .font = FONT_NAME, .elides = true);
            if (slot->player == NO_PLAYER && slot->rating > 0) {
                UI_LABEL(ui, ui_format(ui, "%u", slot->rating), .name = "rating", .font = FONT_MONO,
                         .colour = COLOUR_DIM);
            }
        }
        const char *outfit =
            hardware != NULL ? describe_hardware(ui, hardware, lineup->hangar->parts) : _("Added by the host");
        UI_LABEL(ui, slot->player != NO_PLAYER ? slot->name : outfit, .name = "detail", .font = FONT_LABEL,
                 .colour = is_own ? COLOUR_ACCENT : COLOUR_DIM, .elides = true);
    }
}

static void build_controls(Lineup *lineup, const RoomState *room, const Slot *slot, bool is_own) {
    Ui *ui = lineup->app->ui;
    Session *session = lineup->app->session;
    if (room->phase != ROOM_OPEN || !(is_own || room->host == session_server(session)->player)) {
        return;
    }
    if (is_own && UI_BUTTON(ui, .name = "bring", .text = _("Change"), .height = 30)) {
        open_picker(lineup, FOR_ONESELF);
    }
    SlotSettings crossed = slot->settings;
    crossed.team = ARENA_TEAMS - 1 - crossed.team;
    if (UI_BUTTON(ui, .name = "cross", .icon = ICON_PATROL, .look = LOOK_QUIET, .colour = COLOUR_DIM, .height = 30,
                  .tooltip = _("Move to the other side"))) {
        session_configure_slot(session, slot->id, &crossed);
    }
}

static void build_side(Lineup *lineup, uint32_t team, SlotTrimmer *trim, void *context) {
    Ui *ui = lineup->app->ui;
    const RoomState *room = session_room(lineup->app->session);
    const PlayerId player = session_server(lineup->app->session)->player;
    const uint32_t size = room_team_size(room, team);
    UI_COLUMN (ui, .name = team == 0 ? "side-a" : "side-b", .look = LOOK_PANEL, .grow = 1, .padding = {14, 14},
               .gap = 8) {
        page_heading(ui, page_team_name(ui, team), ui_format(ui, "%u / %d", size, MAX_FIGHT_TEAM));
        UI_COLUMN (ui, .name = "slots", .grow = 1, .gap = 4, .scrolls = true) {
            for (const Slot *slot = room->slots; slot < room->slots + room->slot_count; slot++) {
                if (slot->settings.team != team) {
                    continue;
                }
                UI_ROW (ui, .name = ui_format(ui, "slot-%td", slot - room->slots + 1), .look = LOOK_CARD,
                        .fill = page_card_colour(slot->player == player), .padding = {ROW_MARGIN, ROW_MARGIN},
                        .gap = 10) {
                    build_identity(lineup, slot, slot->player == player);
                    build_controls(lineup, room, slot, slot->player == player);
                    trim(context, slot);
                }
            }
            if (room->host == player && room->phase == ROOM_OPEN && size < MAX_FIGHT_TEAM &&
                UI_BUTTON(ui, .name = "add", .text = _("Add a machine"), .icon = ICON_PLUS, .look = LOOK_QUIET,
                          .colour = COLOUR_ACCENT, .height = ADD_HEIGHT)) {
                open_picker(lineup, team);
            }
        }
    }
}

static void build_picker(Lineup *lineup) {
    App *app = lineup->app;
    const MachinePick pick = machine_picker_build(&lineup->picker);
    if (pick.stored_id != 0) {
        session_add_stored_computer(app->session, pick.stored_id, lineup->picked_for, ROOM_NORMAL);
    } else if (pick.machine != NULL && lineup->picked_for == FOR_ONESELF) {
        app_bring_machine(app, lineup->hangar, pick.machine);
    } else if (pick.machine != NULL) {
        entry_add(app->session, lineup->hangar, pick.machine, lineup->picked_for);
    }
}

void lineup_build(Lineup *lineup, SlotTrimmer *trim, void *context) {
    Ui *ui = lineup->app->ui;
    UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
        for (uint32_t team = 0; team < ARENA_TEAMS; team++) {
            build_side(lineup, team, trim, context);
        }
    }
    if (lineup->picker != NULL) {
        build_picker(lineup);
    }
}
