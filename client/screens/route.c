#include "client/screens/route.h"

#include "client/audio/audio.h"
#include "client/screens/connection.h"
#include "client/screens/match/match_screen.h"
#include "client/screens/screens.h"
#include "client/ui/translate.h"

#include <xxhash.h>

static const double last_blast_seconds = 2.5; // the match stays on screen this long after it is decided
static const double ping_period_seconds = 3;

void route_close(Route *route) {
    if (route->type != NULL) {
        route->type->close(route->state);
        route->type = NULL;
    }
}

static bool needs_room(ScreenId id) {
    return id == SCREEN_LOBBY || id == SCREEN_MATCH || id == SCREEN_RESULT;
}

static void disconnect(Route *route) {
    if (needs_room(route->id)) {
        route_close(route);
    }
    app_disconnect(route->app);
    route->is_leaving = false;
    route->app->needs_frame = true;
}

static uint64_t digest_of(const Session *session) {
    size_t count = 0;
    const RoomSummary *rooms = session_rooms(session, &count);
    const RoomState *room = session_room(session);
    const uint64_t digest = XXH3_64bits_withSeed(rooms, count * sizeof *rooms, session_status(session));
    return room != NULL ? XXH3_64bits_withSeed(room, sizeof *room, digest) : digest;
}

// Returns whether a request was refused. The match tells of its own refusals, without stopping play.
static bool follow_events(Route *route) {
    App *app = route->app;
    size_t count = 0;
    const SessionEvent *events = session_events(app->session, &count);
    bool is_refused = false;
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == SESSION_EVENT_MATCH_ENTERED) {
            route_close(route); // a match that is on screen has lost its view
        } else if (route->id == SCREEN_MATCH) {
            continue;
        } else if (events[i].kind == SESSION_EVENT_REFUSED) {
            app_show_problem(app, _("That did not work"), events[i].problem);
            audio_play(app->audio, SOUND_REFUSED);
            is_refused = true;
        } else if (events[i].kind == SESSION_EVENT_CHAT) {
            audio_play(app->audio, SOUND_CHAT);
        }
    }
    app->needs_frame |= count > 0;
    return is_refused;
}

void route_poll(Route *route) {
    App *app = route->app;
    if (app->session == NULL) {
        return;
    }
    session_poll(app->session);
    const bool is_refused = follow_events(route);
    if (session_status(app->session) == SESSION_CLOSED) {
        app_show_problem(app,
                         session_server(app->session) != NULL ? _("The connection has ended") : _("Cannot connect"),
                         session_failure(app->session));
        disconnect(route);
        return;
    }
    if (is_refused && app->is_single_player && session_room(app->session) == NULL) {
        disconnect(route);
        return;
    }
    const uint64_t digest = digest_of(app->session);
    if (digest != route->digest || app->seconds > route->ping_seconds + ping_period_seconds) {
        const uint32_t round_trip_ms = app->is_single_player ? 0 : session_round_trip_ms(app->session);
        app->needs_frame |= digest != route->digest || round_trip_ms != app->round_trip_ms;
        app->round_trip_ms = round_trip_ms;
        route->digest = digest;
        route->ping_seconds = app->seconds;
    }
}

static void leave(Route *route) {
    App *app = route->app;
    app->wants_to_leave = false;
    if (app->session == NULL) {
        return;
    }
    if (app->is_single_player) {
        app->next_screen = SCREEN_MENU;
    }
    if (app->is_single_player || session_status(app->session) != SESSION_ONLINE) {
        disconnect(route);
        return;
    }
    route_close(route);
    session_leave_room(app->session);
    route->is_leaving = true;
}

static ScreenId screen_due(Route *route) {
    App *app = route->app;
    const bool has_room = app->session != NULL && session_room(app->session) != NULL;
    route->is_leaving &= has_room;
    if (!has_room || route->is_leaving) {
        return app->shows_settings ? SCREEN_SETTINGS : app->next_screen;
    }
    if (session_result(app->session) == NULL) {
        route->result_seconds = 0;
    } else if (route->result_seconds == 0) {
        route->result_seconds = app->seconds;
    }
    const bool is_decided =
        route->result_seconds > 0 &&
        app->seconds > route->result_seconds + (route->id == SCREEN_MATCH ? last_blast_seconds : -1);
    if (session_view(app->session) != NULL && !is_decided) {
        app->shows_settings = false;
        return SCREEN_MATCH;
    }
    if (app->shows_settings) {
        return SCREEN_SETTINGS;
    }
    return is_decided ? SCREEN_RESULT : SCREEN_LOBBY;
}

bool route_follow(Route *route) {
    static const ScreenType *const types[SCREEN_COUNT] = {
        [SCREEN_MENU] = &menu_screen,         [SCREEN_SERVERS] = &servers_screen, [SCREEN_SAVES] = &saves_screen,
        [SCREEN_SETTINGS] = &settings_screen, [SCREEN_LOBBY] = &lobby_screen,     [SCREEN_MATCH] = &match_screen,
        [SCREEN_RESULT] = &result_screen,
    };
    if (route->app->wants_to_leave) {
        leave(route);
    }
    const ScreenId due = screen_due(route);
    if (route->type != NULL && due == route->id) {
        return false;
    }
    route_close(route);
    route->id = due;
    route->type = types[due];
    route->state = route->type->open(route->app);
    route->app->needs_frame = true;
    return true;
}
