#include "client/screens/connection.h"

#include "client/ui/translate.h"
#include "protocol/session/local_server.h"

const char *app_player_name(const App *app) {
    return app->name_for_now != NULL ? app->name_for_now : app->settings->name;
}

void app_show_problem(App *app, const char *title, SessionProblem problem) {
    g_autofree char *text =
        g_strconcat(_(problem.reason), problem.detail[0] != '\0' ? "\n\n" : "", problem.detail, NULL);
    app_show_message(app, title, text);
}

void app_disconnect(App *app) {
    g_clear_pointer(&app->session, session_close);
    g_clear_pointer(&app->private_server, local_server_stop);
    app->is_single_player = false;
    app->round_trip_ms = 0;
}

static bool open_remote(App *app, const char *address, GError **error) {
    g_autofree char *key_path = g_build_filename(app->home, "player.key", NULL);
    g_autofree char *known_servers = g_build_filename(app->home, "known_servers.ini", NULL);
    Identity identity;
    SessionConfig config = {.identity = &identity, .name = app_player_name(app), .known_servers_path = known_servers};
    if (invite_parse(&config.server, address, error) && identity_load_or_create(&identity, key_path, error)) {
        app->session = session_open(&config, error);
    }
    return app->session != NULL;
}

bool app_connect(App *app, const char *address) {
    app_disconnect(app);
    g_autoptr(GError) error = NULL;
    if (!open_remote(app, address, &error)) {
        app_show_message(app, _("Cannot connect"), error->message);
        return false;
    }
    settings_set_text(&app->settings->last_server, address);
    app->settings_changed = true;
    return true;
}

bool app_play_alone(App *app) {
    app_disconnect(app);
    // Nothing outlasts a private server, so the key need not either.
    const Identity identity = identity_generate();
    g_autoptr(GError) error = NULL;
    app->private_server = local_server_start_private(&identity.public_key, &error);
    if (app->private_server != NULL) {
        const SessionConfig config = {
            .server = *local_server_invite(app->private_server), .identity = &identity, .name = app_player_name(app)};
        app->session = session_open(&config, &error);
    }
    if (app->session == NULL) {
        app_show_message(app, _("Cannot start the game's server"), error->message);
        app_disconnect(app);
        return false;
    }
    app->is_single_player = true;
    return true;
}

void app_open_skirmish(App *app, const SkirmishPlan *plan) {
    if (!app_play_alone(app)) {
        return;
    }
    RoomOptions options = room_default_options(plan->sector);
    options.slot_limit = MAX_COLONIES;
    options.allow_spectators = plan->is_watched;
    session_create_room(app->session, plan->is_watched ? _("Colony against colony") : _("Skirmish"), &options,
                        plan->is_watched);
    for (const char *const *colony = plan->colonies; *colony != NULL; colony++) {
        session_add_computer(app->session, *colony, OWN_TEAM, plan->difficulty);
    }
    if (plan->starts_at_once) {
        session_start(app->session);
    }
}

uint64_t random_sector_number(void) {
    return (uint64_t)g_random_int_range(1, 1000000);
}
