#include "client/screens/arena/entry.h"

#include "client/screens/connection.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

void entry_choose(Session *session, const Hangar *hangar, const Machine *machine) {
    g_autoptr(Bundle) files = garage_bundle(machine, hangar->parts);
    session_choose_machine(session, files);
}

void entry_add(Session *session, const Hangar *hangar, const Machine *machine, uint32_t team) {
    g_autoptr(Bundle) files = garage_bundle(machine, hangar->parts);
    session_add_machine(session, files, team);
}

void entry_store(Session *session, const Hangar *hangar, const Machine *machine) {
    g_autoptr(Bundle) files = garage_bundle(machine, hangar->parts);
    session_store_machine(session, files);
}

void app_bring_machine(App *app, const Hangar *hangar, const Machine *machine) {
    entry_choose(app->session, hangar, machine);
    g_autofree Machine *former = app->brought_machine;
    app->brought_machine = g_memdup2(machine, sizeof *machine);
}

bool app_open_arena_room(App *app, const Hangar *hangar, uint32_t team_size) {
    const bool is_shared = app_is_on_public_server(app);
    if (!is_shared && !app_play_alone(app)) {
        return false;
    }
    const RoomOptions options = room_arena_options(random_sector_number(), ARENA_FACING);
    const char *kind = team_size > 1 ? _("Team battle") : _("Duel");
    session_create_room(app->session, is_shared ? _("Arena") : kind, &options, false);
    app_bring_machine(app, hangar, hangar_favourite(hangar));
    // Others may want the places on a server. Here, each side gets machines from the same part of the stock.
    for (uint32_t slot = 1; !is_shared && slot < ARENA_TEAMS * team_size; slot++) {
        const Berth *berth = hangar->stock_machines->pdata[MIN(slot, hangar->stock_machines->len - 1)];
        entry_add(app->session, hangar, &berth->machine, slot % ARENA_TEAMS);
    }
    return true;
}

Hangar *app_open_hangar(App *app) {
    g_autoptr(GError) error = NULL;
    Hangar *hangar = hangar_new(app->home, &error);
    if (hangar == NULL) {
        app_show_message(app, _("Cannot open the arena"), error->message);
    }
    return hangar;
}

bool entry_build_start(Ui *ui, uint32_t *start, float width, bool disabled) {
    const UiOption options[] = {{.name = "facing", .text = _("Face to face")},
                                {.name = "random", .text = _("At random")}};
    int chosen = (int)*start - ARENA_FACING;
    const bool is_changed =
        UI_DROPDOWN(ui, &chosen, .name = "starts", .options = options, .count = G_N_ELEMENTS(options), .width = width,
                    .disabled = disabled, .tooltip = _("Where the machines start"));
    *start = (uint32_t)(chosen + ARENA_FACING);
    return is_changed;
}
