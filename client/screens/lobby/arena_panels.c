// What an arena room has in place of the sector, the colonies and the rules.
#include "client/screens/arena/entry.h"
#include "client/screens/lobby/lobby.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"

enum { CHOICE_WIDTH = 170 };

static void trim_slot(void *lobby, const Slot *slot) {
    Ui *ui = ((const Lobby *)lobby)->app->ui;
    if (slot->player != NO_PLAYER && !((const Lobby *)lobby)->app->is_single_player) {
        slot_readiness_build(lobby, slot);
    }
    slot_removal_build(lobby, slot);
    UI_LEAF(ui, .width = 1);
}

void arena_sides_build(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    lineup_build(lobby->lineup, trim_slot, lobby);
    if (lobby->room->spectator_count > 0) {
        UI_COLUMN (ui, .name = "spectators", .max_height = 2 * CONTROL_HEIGHT, .scrolls = true) {
            spectators_build(lobby);
        }
    }
}

static const char *describe_limit(Ui *ui, uint32_t seconds) {
    return page_duration(ui, seconds != 0 ? seconds : FIGHT_TIME_LIMIT_S);
}

void arena_rules_build(Lobby *lobby) {
    static const uint32_t limits_s[] = {30, 60, 0, 180, 300};
    Ui *ui = lobby->app->ui;
    RoomOptions *options = &lobby->options;
    bool is_changed = false;
    UI_COLUMN (ui, .name = "rules", .look = LOOK_PANEL, .grow = 1, .padding = {16, 14}) {
        page_heading(ui, _("Rules"), NULL);
        UI_LEAF(ui, .height = 4);
        PAGE_SETTING (ui, "starts-row", _("Where the machines start"), NULL) {
            is_changed |= entry_build_start(ui, &options->arena, CHOICE_WIDTH, !lobby->may_edit);
        }
        ui_divider(ui);
        PAGE_SETTING (ui, "time-limit-row", _("Time limit"), NULL) {
            is_changed |= page_number_choice(ui, &options->time_limit_s,
                                             &(NumberChoice){.name = "time-limit",
                                                             .numbers = limits_s,
                                                             .count = G_N_ELEMENTS(limits_s),
                                                             .describe = describe_limit,
                                                             .width = CHOICE_WIDTH,
                                                             .disabled = !lobby->may_edit});
        }
        ui_divider(ui);
        PAGE_SETTING (ui, "seed-row", _("Seed"), _("The same machines and the same seed give the same fight.")) {
            UI_LABEL(ui, ui_format(ui, "%" G_GUINT64_FORMAT, options->sector), .name = "seed", .font = FONT_MONO);
            if (UI_BUTTON(ui, .name = "reseed", .icon = ICON_DIE, .disabled = !lobby->may_edit,
                          .tooltip = _("Another seed"))) {
                options->sector = random_sector_number();
                is_changed = true;
            }
        }
        if (!lobby->app->is_single_player) {
            ui_divider(ui);
            PAGE_SETTING (ui, "spectators-row", _("Spectators"), NULL) {
                is_changed |= ui_toggle(ui, "spectators", &options->allow_spectators, !lobby->may_edit);
            }
        }
    }
    if (is_changed) {
        session_set_options(lobby->app->session, options);
    }
}
