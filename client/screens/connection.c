#include "client/screens/connection.h"

#include "client/screens/saved_games.h"
#include "client/ui/translate.h"
#include "common/base/data_path.h"
#include "common/base/error.h"
#include "protocol/session/local_server.h"
#include "protocol/view/view.h"

#include <glib/gstdio.h>

enum { AUTOSAVE_PATIENCE_S = 30, AUTOSAVE_TICKS = 120 * TICKS_PER_SECOND };

const char *app_player_name(const App *app) {
    return app->name_for_now != NULL ? app->name_for_now : app->settings->name;
}

void app_show_problem(App *app, const char *title, SessionProblem problem) {
    g_autofree char *text =
        g_strconcat(_(problem.reason), problem.detail[0] != '\0' ? "\n\n" : "", problem.detail, NULL);
    app_show_message(app, title, text);
}

void app_disconnect(App *app) {
    app->filler_visit = FILLER_VISIT_NONE;
    g_clear_pointer(&app->session, session_close);
    g_clear_pointer(&app->own_server, local_server_stop);
    app->is_single_player = false;
    app->skips_lobby = false;
    app->has_autosaved = false;
    app->round_trip_ms = 0;
    g_clear_pointer(&app->fetched_replay, g_free);
}

static bool log_in(App *app, const Invite *server, const char *known_servers, GError **error) {
    g_autofree char *key_path = g_build_filename(app->home, "player.key", NULL);
    Identity identity;
    const SessionConfig config = {
        .server = *server, .identity = &identity, .name = app_player_name(app), .known_servers_path = known_servers};
    app->session = identity_load_or_create(&identity, key_path, error) ? session_open(&config, error) : NULL;
    return app->session != NULL;
}

bool app_connect(App *app, const char *address) {
    app_disconnect(app);
    g_autoptr(GError) error = NULL;
    g_autofree char *known_servers = g_build_filename(app->home, "known_servers.ini", NULL);
    if (!invite_parse(&app->server, address, &error) || !log_in(app, &app->server, known_servers, &error)) {
        app_show_message(app, _("Cannot connect"), error->message);
        return false;
    }
    settings_set_text(&app->settings->last_server, address);
    app->settings_changed = true;
    return true;
}

static bool start_hosting(App *app, GError **error) {
    const char *address = app->settings->listen_address[0] != '\0' ? app->settings->listen_address : EVERY_ADDRESS;
    Invite local;
    if (!invite_parse(&local, address, error)) {
        return false;
    }
    g_autofree char *program = program_path("mirror44-server");
    g_autofree char *state = g_build_filename(app->home, "server", NULL);
    app->own_server =
        local_server_start(program, (const char *[]){"--state", state, "--listen", address, "--quiet", NULL}, NULL);
    if (app->own_server == NULL) {
        return error_set(error,
                         _("The server could not listen on %s. Another may be running there already: connect to that "
                           "one, or choose another port."),
                         address);
    }
    app->server = *local_server_invite(app->own_server);
    local.port = app->server.port;
    local.fingerprint = app->server.fingerprint;
    if (g_str_equal(local.host, EVERY_ADDRESS)) {
        g_strlcpy(local.host, "127.0.0.1", sizeof local.host);
    }
    return log_in(app, &local, NULL, error);
}

bool app_host(App *app) {
    app_disconnect(app);
    g_autoptr(GError) error = NULL;
    if (!start_hosting(app, &error)) {
        app_show_message(app, _("Cannot start the game's server"), error->message);
        app_disconnect(app);
    }
    return app->session != NULL;
}

bool app_is_on_public_server(const App *app) {
    return app->session != NULL && !app->is_single_player && session_status(app->session) == SESSION_ONLINE;
}

bool app_is_hosting(const App *app) {
    return app->own_server != NULL && !app->is_single_player;
}

const char *app_invite(const App *app) {
    Invite invite = app->server;
    if (session_server(app->session) != NULL) {
        invite.fingerprint = session_server(app->session)->fingerprint;
    }
    g_autofree char *text = invite_format(&invite);
    return ui_format(app->ui, "%s", text);
}

bool app_has_event(const App *app, SessionEventKind kind) {
    size_t count = 0;
    const SessionEvent *events = app->session != NULL ? session_events(app->session, &count) : NULL;
    while (count > 0 && events[count - 1].kind != kind) {
        count--;
    }
    return count > 0;
}

Session *app_open_private_session(App *app, LocalServer **server) {
    // Nothing outlasts a private server, so the key need not either.
    const Identity identity = identity_generate();
    g_autoptr(GError) error = NULL;
    Session *session = NULL;
    *server = local_server_start_private(&identity.public_key, &error);
    if (*server != NULL) {
        const SessionConfig config = {
            .server = *local_server_invite(*server), .identity = &identity, .name = app_player_name(app)};
        session = session_open(&config, &error);
    }
    if (session == NULL) {
        app_show_message(app, _("Cannot start the game's server"), error->message);
        g_clear_pointer(server, local_server_stop);
    }
    return session;
}

bool app_play_alone(App *app) {
    app_disconnect(app);
    app->session = app_open_private_session(app, &app->own_server);
    app->is_single_player = app->session != NULL;
    return app->is_single_player;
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
    if (plan->own_colony != NULL) {
        session_choose_colony(app->session, plan->own_colony);
    }
    for (const char *const *colony = plan->colonies; *colony != NULL; colony++) {
        session_add_computer(app->session, *colony, OWN_TEAM, plan->difficulty);
    }
    if (plan->starts_at_once) {
        session_start(app->session);
    }
}

static bool is_playing_alone(const App *app) {
    if (!app->is_single_player || session_view(app->session) == NULL || session_result(app->session) != NULL) {
        return false;
    }
    // A fight, an arcade's level, or a mission of no pack such as the test range, is not worth the autosave's place.
    const ViewMatch *match = view_match(session_view(app->session));
    return match->own_colony >= 0 && !match->is_fight && !match->drives &&
           (match->mission == NULL || match->mission[0] != '\0');
}

char *app_autosave_path(const App *app) {
    return saved_game_path(app->home, _("Autosave"));
}

// The first of a game keeps the last of the game before, which a moment's play would otherwise wipe out.
static void begin_autosave(App *app, const char *path) {
    if (!app->has_autosaved) {
        g_autofree char *earlier = saved_game_path(app->home, _("Earlier autosave"));
        g_rename(path, earlier); // there may be none
    }
    app->has_autosaved = true;
    session_save_match(app->session, path);
}

void app_autosave_when_due(App *app) {
    const int32_t tick = is_playing_alone(app) ? view_tick(session_view(app->session)) : 0;
    if (app->autosaved_tick <= 0 || app_has_event(app, SESSION_EVENT_MATCH_ENTERED)) {
        app->autosaved_tick = tick;
    } else if (tick >= app->autosaved_tick + AUTOSAVE_TICKS) {
        g_autofree char *path = app_autosave_path(app);
        begin_autosave(app, path);
        app->autosaved_tick = tick;
    }
}

bool app_autosave(App *app, GError **error) {
    if (!is_playing_alone(app)) {
        return true;
    }
    Session *session = app->session;
    g_autofree char *path = app_autosave_path(app);
    begin_autosave(app, path);
    const int64_t deadline = g_get_monotonic_time() + AUTOSAVE_PATIENCE_S * G_TIME_SPAN_SECOND;
    while (session_status(session) == SESSION_ONLINE && g_get_monotonic_time() < deadline) {
        session_wait(&session, 1);
        session_poll(session);
        size_t count = 0;
        const SessionEvent *events = session_events(session, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == SESSION_EVENT_SAVED && g_str_equal(events[i].text, path)) {
                return true;
            }
            if (events[i].kind == SESSION_EVENT_REFUSED) {
                return error_set(error, "%s %s", _(events[i].problem.reason), events[i].problem.detail);
            }
        }
    }
    return error_set(error, _("The game's server did not save the match to %s."), path);
}

uint64_t random_sector_number(void) {
    return (uint64_t)g_random_int_range(1, 1000000);
}
