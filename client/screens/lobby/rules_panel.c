// The room's options, the sector apart.
#include "client/screens/lobby/lobby.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { CHOICE_WIDTH = 150, NO_SPECTATORS = MAX_SPECTATOR_DELAY_S + 1 };

static const char *describe_time(Ui *ui, uint32_t seconds) {
    if (seconds == 0) {
        return _("No limit");
    }
    return seconds % 60 == 0 ? ui_format(ui, _("%u min"), seconds / 60) : page_duration(ui, seconds);
}

static const char *describe_count(Ui *ui, uint32_t count) {
    return ui_format(ui, "%u", count);
}

static void build_choice(Lobby *lobby, const char *label, const char *tooltip, uint32_t *number, NumberChoice choice) {
    Ui *ui = lobby->app->ui;
    choice.width = CHOICE_WIDTH;
    choice.disabled = !lobby->may_edit;
    PAGE_SETTING (ui, ui_format(ui, "%s-row", choice.name), label, tooltip) {
        if (page_number_choice(ui, number, &choice)) {
            // The server's cap is on all the slots together, so more units for each may leave room for fewer slots.
            RoomOptions *options = &lobby->options;
            const uint32_t cap = session_server(lobby->app->session)->match_unit_cap;
            if (number == &options->unit_limit) {
                options->slot_limit = MIN(options->slot_limit, cap / options->unit_limit);
            }
            options->unit_limit = MIN(options->unit_limit, cap / options->slot_limit);
            session_set_options(lobby->app->session, options);
        }
    }
    ui_divider(ui);
}

static void build_switch(Lobby *lobby, const char *name, const char *label, const char *tooltip, bool *on) {
    Ui *ui = lobby->app->ui;
    PAGE_SETTING (ui, ui_format(ui, "%s-row", name), label, tooltip) {
        if (ui_toggle(ui, name, on, !lobby->may_edit)) {
            session_set_options(lobby->app->session, &lobby->options);
        }
    }
}

static const char *describe_spectators(Ui *ui, uint32_t delay_s) {
    if (delay_s == NO_SPECTATORS) {
        return _("Not allowed");
    }
    return delay_s == 0 ? _("Live") : ui_format(ui, _("Delay: %s"), page_duration(ui, delay_s));
}

static void build_spectators(Lobby *lobby) {
    static const uint32_t delays_s[] = {NO_SPECTATORS, 0, 30, DEFAULT_SPECTATOR_DELAY_S, 180, MAX_SPECTATOR_DELAY_S};
    Ui *ui = lobby->app->ui;
    RoomOptions *options = &lobby->options;
    uint32_t delay_s = options->allow_spectators ? options->spectator_delay_s : NO_SPECTATORS;
    PAGE_SETTING (ui, "spectators-row", _("Spectators"), _("Spectators see what every side does.")) {
        if (page_number_choice(ui, &delay_s,
                               &(NumberChoice){.name = "spectators",
                                               .numbers = delays_s,
                                               .count = G_N_ELEMENTS(delays_s),
                                               .describe = describe_spectators,
                                               .width = CHOICE_WIDTH,
                                               .disabled = !lobby->may_edit})) {
            options->allow_spectators = delay_s != NO_SPECTATORS;
            options->spectator_delay_s = options->allow_spectators ? delay_s : options->spectator_delay_s;
            session_set_options(lobby->app->session, options);
        }
    }
}

void rules_panel_build(Lobby *lobby) {
    static const uint32_t times_s[] = {0, 5 * 60, 10 * 60, 20 * 60, 30 * 60, 60 * 60, 120 * 60};
    static const uint32_t unit_limits[] = {100, 200, 500, 1000, 2000, 5000, 10000, 25000};
    static const uint32_t slot_limits[] = {2, 3, 4, 6, 8, 12, 16};
    Ui *ui = lobby->app->ui;
    RoomOptions *options = &lobby->options;
    const uint32_t colonies = MAX(2, lobby->room->slot_count);
    const uint32_t most_units = session_server(lobby->app->session)->match_unit_cap / colonies;
    UI_COLUMN (ui, .name = "rules", .look = LOOK_PANEL, .grow = 1, .padding = {16, 14}) {
        page_heading(ui, _("Rules"), NULL);
        UI_LEAF(ui, .height = 4);
        build_choice(
            lobby, _("Time limit"), _("When time is up, the side with the greater mass of living units wins."),
            &options->time_limit_s,
            (NumberChoice){
                .name = "time-limit", .numbers = times_s, .count = G_N_ELEMENTS(times_s), .describe = describe_time});
        build_choice(lobby, _("Units in a colony"), NULL, &options->unit_limit,
                     (NumberChoice){.name = "unit-limit",
                                    .numbers = unit_limits,
                                    .count = G_N_ELEMENTS(unit_limits),
                                    .describe = describe_count,
                                    .most = most_units});
        build_choice(lobby, _("Slots"), NULL, &options->slot_limit,
                     (NumberChoice){.name = "slot-limit",
                                    .numbers = slot_limits,
                                    .count = G_N_ELEMENTS(slot_limits),
                                    .describe = describe_count,
                                    .least = colonies});
        build_switch(lobby, "renewable-ore", _("Renewable ore"), _("Ground that has been dug slowly regains its ore."),
                     &options->renewable_ore);
        ui_divider(ui);
        build_switch(lobby, "supply-lines", _("Supply lines"), _("Only sites joined by road, sea or air share stock."),
                     &options->supply_lines);
        if (!lobby->app->is_single_player) {
            ui_divider(ui);
            build_switch(lobby, "rated", _("Rated"), _("Counts for the ladder. It takes two teams, and no computers."),
                         &options->rated);
            ui_divider(ui);
            build_spectators(lobby);
        }
    }
}
