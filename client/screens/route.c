#include "client/screens/route.h"

#include "client/audio/audio.h"
#include "client/screens/arcade/arcade_screen.h"
#include "client/screens/connection.h"
#include "client/screens/filler/filler_screen.h"
#include "client/screens/match/match_screen.h"
#include "client/screens/missions/library.h"
#include "client/screens/replays.h"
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

static bool shows_live_match(const Route *route) {
    return route->id == SCREEN_MATCH && !route->shows_replay;
}

static bool needs_session(const Route *route) {
    return !route->shows_replay &&
           (route->id == SCREEN_LADDER || route->id == SCREEN_LOBBY || route->id == SCREEN_FILLER ||
            route->id == SCREEN_FIGHT || route->id == SCREEN_MATCH || route->id == SCREEN_RESULT);
}

static void end_replay(Route *route) {
    route_close(route);
    g_clear_pointer(&route->app->playback, playback_free);
}

static void disconnect(Route *route) {
    if (needs_session(route)) {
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

// A match tells of its own refusals and chat, without stopping play.
static void follow_event(Route *route, const SessionEvent *event) {
    App *app = route->app;
    if (event->kind == SESSION_EVENT_MATCH_ENDED) {
        app_note_mission_result(app);
    }
    if (event->kind == SESSION_EVENT_MATCH_ENTERED) {
        end_replay(route); // and a match that is on screen has lost its view
    } else if (event->kind == SESSION_EVENT_MATCH_ENDED && app->is_single_player) {
        app_fetch_last_match(app, false); // a private server's replays end with it
    } else if (event->kind == SESSION_EVENT_REPLAY_FETCHED) {
        app->plays_fetched_replay &= !shows_live_match(route);
        app_replay_fetched(app, event->text);
    } else if (event->kind == SESSION_EVENT_REFUSED) {
        app_replay_fetched(app, NULL);
        if (!shows_live_match(route)) {
            app_show_problem(app, _("That did not work"), event->problem);
            audio_play(app->audio, SOUND_REFUSED);
        }
    } else if (event->kind == SESSION_EVENT_CHAT && !shows_live_match(route)) {
        audio_play(app->audio, SOUND_CHAT);
    }
    app->needs_frame = true;
}

static bool has_failed_to_begin(const App *app) {
    const RoomState *room = session_room(app->session);
    return app->is_single_player && (room == NULL || (app->skips_lobby && session_view(app->session) == NULL));
}

void route_poll(Route *route) {
    App *app = route->app;
    if (app->session == NULL) {
        return;
    }
    session_poll(app->session);
    size_t count = 0;
    const SessionEvent *events = session_events(app->session, &count);
    for (size_t i = 0; i < count; i++) {
        follow_event(route, &events[i]);
    }
    if (session_status(app->session) == SESSION_CLOSED) {
        app_show_problem(app,
                         session_server(app->session) != NULL ? _("The connection has ended") : _("Cannot connect"),
                         session_failure(app->session));
        disconnect(route);
        return;
    }
    if (app_has_event(app, SESSION_EVENT_REFUSED) && has_failed_to_begin(app)) {
        disconnect(route);
        return;
    }
    app_autosave_when_due(app);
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
    if (app->playback != NULL) {
        end_replay(route);
        return;
    }
    if (app->session == NULL) {
        return;
    }
    if (app->missions.wish != WISH_NOTHING) {
        app->next_screen = SCREEN_MISSIONS;
    } else if (app->skips_lobby) {
        app->tab = app->return_tab;
    } else if (app->is_single_player) {
        const RoomState *room = session_room(app->session);
        app->next_screen = SCREEN_MENU;
        app->tab = room != NULL && room->options.arena != ARENA_NONE ? TAB_ARENA : app->tab;
    }
    if (app->is_single_player || session_status(app->session) != SESSION_ONLINE) {
        disconnect(route);
        return;
    }
    route_close(route);
    session_leave_room(app->session);
    route->is_leaving = true;
}

static ScreenId tab_or(App *app, ScreenId screen) {
    if (app->tab == TAB_LADDER && !app_is_on_public_server(app)) {
        app->tab = TAB_PLAY;
    }
    const ScreenId screens[] = {[TAB_PLAY] = screen,          [TAB_WORKSHOP] = SCREEN_WORKSHOP,
                                [TAB_ARENA] = SCREEN_ARENA,   [TAB_REPLAYS] = SCREEN_REPLAYS,
                                [TAB_LADDER] = SCREEN_LADDER, [TAB_SETTINGS] = SCREEN_SETTINGS};
    return screens[app->tab];
}

// It has a screen of its own, which shows its result too.
static bool is_arcade(const App *app) {
    return app->playback == NULL && session_view(app->session) != NULL &&
           view_match(session_view(app->session))->drives;
}

static ScreenId screen_due(Route *route) {
    App *app = route->app;
    if (app->playback != NULL && view_match(playback_view(app->playback))->is_fight) {
        return SCREEN_FIGHT;
    }
    if (app->playback != NULL) {
        return app->wants_result && playback_result(app->playback) != NULL ? SCREEN_RESULT : SCREEN_MATCH;
    }
    const bool has_room = app->session != NULL && session_room(app->session) != NULL;
    route->is_leaving &= has_room;
    if (app->filler_visit == FILLER_VISIT_FROM_ROOM && (!has_room || session_view(app->session) != NULL)) {
        app->filler_visit = FILLER_VISIT_NONE;
    }
    if (!has_room || route->is_leaving || (app->skips_lobby && session_view(app->session) == NULL)) {
        return tab_or(app, app->next_screen);
    }
    if (session_view(app->session) != NULL && view_match(session_view(app->session))->is_fight) {
        app->tab = TAB_PLAY;
        return SCREEN_FIGHT;
    }
    if (app->filler_visit != FILLER_VISIT_NONE) {
        return tab_or(app, SCREEN_FILLER);
    }
    if (session_result(app->session) == NULL) {
        route->result_seconds = 0;
    } else if (route->result_seconds == 0) {
        route->result_seconds = app->seconds;
    }
    const bool is_decided = route->result_seconds > 0 && !is_arcade(app) &&
                            app->seconds > route->result_seconds + (shows_live_match(route) ? last_blast_seconds : -1);
    if (session_view(app->session) != NULL && !is_decided) {
        app->tab = TAB_PLAY;
        return SCREEN_MATCH;
    }
    return tab_or(app, is_decided ? SCREEN_RESULT : SCREEN_LOBBY);
}

bool route_follow(Route *route) {
    static const ScreenType *const types[SCREEN_COUNT] = {
        [SCREEN_FILLER] = &filler_screen, [SCREEN_MENU] = &menu_screen,         [SCREEN_SERVERS] = &servers_screen,
        [SCREEN_SAVES] = &saves_screen,   [SCREEN_SETTINGS] = &settings_screen, [SCREEN_REPLAYS] = &replays_screen,
        [SCREEN_LADDER] = &ladder_screen, [SCREEN_WORKSHOP] = &workshop_screen, [SCREEN_MISSIONS] = &missions_screen,
        [SCREEN_LOBBY] = &lobby_screen,   [SCREEN_MATCH] = &match_screen,       [SCREEN_RESULT] = &result_screen,
        [SCREEN_ARENA] = &arena_screen,   [SCREEN_FIGHT] = &fight_screen,
    };
    if (route->app->wants_to_leave) {
        leave(route);
    }
    const ScreenId due = screen_due(route);
    const bool is_replay = route->app->playback != NULL;
    if (route->type != NULL && due == route->id && is_replay == route->shows_replay) {
        return false;
    }
    route_close(route);
    route->id = due;
    route->shows_replay = is_replay;
    route->type = due == SCREEN_MATCH && is_arcade(route->app) ? &arcade_screen : types[due];
    route->state = route->type->open(route->app);
    route->app->needs_frame = true;
    return true;
}
