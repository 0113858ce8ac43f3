#include "client/screens/arena/fight/sparring.h"

#include "client/screens/arena/entry.h"
#include "client/screens/arena/fight/field.h"
#include "client/screens/arena/fight/fight_view.h"
#include "client/screens/connection.h"
#include "client/screens/display.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "protocol/session/local_server.h"

struct Sparring {
    App *app;
    const Hangar *hangar;
    Machine machines[ARENA_TEAMS];
    ArenaStart start;
    LocalServer *server;
    Session *session;
    Fight *fight; // NULL while a round is being set up
    uint32_t speed_percent;
};

static void begin_round(Sparring *sparring) {
    const RoomOptions options = room_arena_options(random_sector_number(), sparring->start);
    session_create_room(sparring->session, _("Test fight"), &options, false);
    entry_choose(sparring->session, sparring->hangar, &sparring->machines[0]);
    entry_add(sparring->session, sparring->hangar, &sparring->machines[1], 1);
    session_start(sparring->session);
}

Sparring *sparring_start(App *app, const Hangar *hangar, const Machine *machine, const Machine *opponent,
                         ArenaStart start) {
    LocalServer *server = NULL;
    Session *session = app_open_private_session(app, &server);
    if (session == NULL) {
        return NULL;
    }
    Sparring *sparring = g_new(Sparring, 1);
    *sparring = (Sparring){app, hangar, {*machine, *opponent}, start, server, session, NULL, NORMAL_SPEED_PERCENT};
    begin_round(sparring);
    return sparring;
}

void sparring_free(Sparring *sparring) {
    g_clear_pointer(&sparring->fight, fight_close);
    session_close(sparring->session);
    local_server_stop(sparring->server);
    g_free(sparring);
}

static void enter_round(Sparring *sparring) {
    g_clear_pointer(&sparring->fight, fight_close);
    sparring->fight = fight_open(sparring->app, sparring->session, NULL);
    for (int32_t slot = 0; slot < ARENA_TEAMS; slot++) {
        fight_reveal_logic(sparring->fight, slot, &sparring->machines[slot].grid);
    }
    sparring->fight->pace.percent = sparring->speed_percent;
    session_set_pace(sparring->session, false, sparring->speed_percent);
}

bool sparring_update(Sparring *sparring, float elapsed_s) {
    App *app = sparring->app;
    session_poll(sparring->session);
    size_t count = 0;
    const SessionEvent *events = session_events(sparring->session, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == SESSION_EVENT_MATCH_ENTERED && session_view(sparring->session) != NULL) {
            enter_round(sparring);
        } else if (events[i].kind == SESSION_EVENT_REFUSED && sparring->fight == NULL) {
            app_show_problem(app, _("That did not work"), events[i].problem);
            return false;
        }
    }
    if (session_status(sparring->session) == SESSION_CLOSED) {
        app_show_problem(app, _("The connection has ended"), session_failure(sparring->session));
        return false;
    }
    if (session_view(sparring->session) == NULL && sparring->fight != NULL) {
        return false;
    }
    if (sparring->fight != NULL) {
        fight_update(sparring->fight, elapsed_s);
    }
    app->needs_frame = true;
    app->wake_seconds = app->seconds + display_frame_seconds(app);
    return true;
}

bool sparring_build(Sparring *sparring) {
    Ui *ui = sparring->app->ui;
    FightWish wish = FIGHT_GOES_ON;
    UI_COLUMN (ui, .name = "fight", .grow = 1) {
        if (sparring->fight == NULL) {
            page_empty_note(ui, ICON_ATTACK, _("Starting…"), "");
        } else {
            wish = fight_build(
                sparring->fight,
                &(FightOffers){.leave = _("Back to editing"), .again = _("Another round"), .restarts_early = true});
        }
    }
    if (wish == FIGHT_AGAIN) {
        sparring->speed_percent = sparring->fight->pace.percent;
        g_clear_pointer(&sparring->fight, fight_close);
        session_leave_room(sparring->session);
        begin_round(sparring);
    }
    return wish != FIGHT_LEAVE && !ui_take_key(ui, SDL_SCANCODE_ESCAPE);
}

void sparring_draw(const Sparring *sparring) {
    if (sparring->fight != NULL) {
        field_draw(sparring->fight);
    }
}
