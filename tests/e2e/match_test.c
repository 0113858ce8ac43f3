// Matches between headless clients on a real server.
#include "common/base/units.h"
#include "tests/e2e/support/stage.h"

static size_t room_count(const Player *player) {
    size_t count = 0;
    session_rooms(player->session, &count);
    return count;
}

TEST(two_clients_host_join_give_orders_and_reach_a_stored_result) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Ада", NULL);
    Player *guest = stage_connect(stage, "Robert'); DROP TABLE players;--", NULL);
    stage_host(stage, host);
    session_add_computer(host->session, "swarm", 0, ROOM_EASY);

    AWAIT(stage, room_count(guest) == 1);
    size_t count = 0;
    ck_assert_str_eq(session_rooms(guest->session, &count)->host_name, "Ада");
    AWAIT(stage, session_room(host->session)->slot_count == 2);
    stage_join(stage, guest, host);
    stage_start(stage, host, guest);
    ck_assert_int_eq(view_match(session_view(guest->session))->own_colony, 2);
    stage_move_base(stage, host);
    stage_move_base(stage, guest);

    player_resign(guest);
    AWAIT(stage, player_is_back_in_room(host) && player_is_back_in_room(guest));
    const M44__MatchResult *result = session_result(host->session);
    ck_assert(result->colonies[0]->won && result->colonies[1]->won && result->colonies[2]->resigned);
    ck_assert_int_eq(stage_query(stage, "SELECT ticks FROM matches WHERE sector = '44' AND winning_team = 0"),
                     result->ticks);
    ck_assert_int_eq(stage_query(stage, "SELECT player FROM match_colonies WHERE resigned AND name LIKE 'Robert%'"),
                     session_server(guest->session)->player);
    ck_assert_int_eq(
        stage_query(stage, "SELECT count(*) FROM match_colonies WHERE player IS NULL AND colony = 'swarm'"), 1);

    // The same room plays again, this time to its time limit.
    session_dismiss_match(host->session);
    session_dismiss_match(guest->session);
    RoomOptions options = stage_room_options();
    options.time_limit_s = 1;
    session_set_options(host->session, &options);
    AWAIT(stage, session_room(host->session)->options.time_limit_s == 1);
    stage_start(stage, host, guest);
    AWAIT(stage, player_is_back_in_room(host));
    ck_assert_int_eq(stage_query(stage, "SELECT ticks FROM matches WHERE outcome = 'time'"), TICKS_PER_SECOND);
}

TEST(an_order_for_an_allys_unit_is_refused) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *ally = stage_connect(stage, "Ally", NULL);
    stage_host(stage, host);
    stage_join(stage, ally, host);
    session_configure_slot(host->session, session_own_slot(ally->session)->id, &(SlotSettings){0, 1, ROOM_NORMAL});
    session_add_computer(host->session, "idle", OWN_TEAM, ROOM_NORMAL);
    AWAIT(stage, session_room(host->session)->slot_count == 3);
    stage_start(stage, host, ally);

    const ObjectRecord *target = NULL;
    while (!target) {
        stage_pump(stage);
        size_t count = 0;
        const ViewObject *objects = view_objects(session_view(ally->session), &count);
        for (size_t i = 0; i < count; i++)
            target = objects[i].record.colony == 0 ? &objects[i].record : target;
    }
    const Point before = player_base(host)->course.position;
    player_order_move(ally, target->id, (Point){before.x + 10 * METRE, before.y});
    stage_expect_refusal(stage, ally, "The order was refused");

    stage_move_base(stage, ally);
    ck_assert_int_eq(player_base(host)->course.position.x, before.x);
    ck_assert_int_eq(player_base(host)->course.velocity.x, 0);

    session_beacon(ally->session, 12, 34);
    AWAIT(stage, host->events[SESSION_EVENT_BEACON] == 1);
    ck_assert(host->beacon.x_m == 12 && host->beacon.y_m == 34 && host->beacon.slot_index == 1);
}

TEST(orders_past_the_rate_limit_are_dropped_and_said_so) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, "idle");
    uint32_t last = 0;
    for (int i = 0; i < 10 * MAX_COMMANDS_PER_SECOND; i++)
        last = player_order_army(host, "Stop");
    AWAIT(stage, session_commands_done(host->session) == last);
    stage_expect_refusal(stage, host, "faster than the server allows");
}

TEST(a_spectator_needs_consent_sees_all_and_cannot_tell_or_order) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    stage_host(stage, host);
    const uint32_t room = session_room(host->session)->id;
    session_join_room(watcher->session, room, true);
    stage_expect_refusal(stage, watcher, "allows no spectators");

    RoomOptions options = stage_room_options();
    options.allow_spectators = true;
    options.spectator_delay_s = 0;
    session_set_options(host->session, &options);
    session_add_computer(host->session, "idle", OWN_TEAM, ROOM_NORMAL);
    stage_start(stage, host, NULL);
    session_join_room(watcher->session, room, false);
    stage_expect_refusal(stage, watcher, "already begun");
    session_join_room(watcher->session, room, true);
    size_t seen = 0;
    AWAIT(stage, session_view(watcher->session) && view_objects(session_view(watcher->session), &seen) && seen == 2);

    player_resign(watcher);
    stage_expect_refusal(stage, watcher, "cannot give orders");
    session_say(watcher->session, "it is in the north", false);
    AWAIT(stage, player_heard(watcher, CHAT_TEAM, "it is in the north"));
    session_say(host->session, "hello", false);
    AWAIT(stage, player_heard(host, CHAT_ALL, "hello"));
    ck_assert(!player_heard(host, CHAT_TEAM, "it is in the north") &&
              !player_heard(host, CHAT_ALL, "it is in the north"));
}

TEST(nothing_newer_than_the_delay_reaches_a_spectator) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    stage_watched_skirmish(stage, host, watcher, 1);

    // From the first frame on, until the spectator too has seen the host's base move.
    const Point home = player_base(host)->course.position;
    bool ordered = false;
    for (bool seen_moving = false; !seen_moving; stage_pump(stage)) {
        const View *view = session_view(watcher->session);
        if (!view)
            continue;
        ck_assert_int_le(view_tick(view), stage_match_tick(stage) - TICKS_PER_SECOND);
        if (!ordered)
            stage_move_base(stage, host);
        ordered = true;
        size_t count = 0;
        const ViewObject *objects = view_objects(view, &count);
        for (size_t i = 0; i < count; i++)
            seen_moving =
                seen_moving || (objects[i].record.colony == 0 && objects[i].record.course.position.x > home.x);
    }
}

TEST(the_players_chat_reaches_a_spectator_as_late_as_the_picture) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    stage_watched_skirmish(stage, host, watcher, 1);
    const int64_t said_us = g_get_monotonic_time();
    session_say(host->session, "my base is lost", false);
    AWAIT(stage, player_heard(watcher, CHAT_ALL, "my base is lost"));
    ck_assert_int_ge(g_get_monotonic_time() - said_us, G_USEC_PER_SEC);
}

TEST(a_spectator_who_is_behind_hears_of_no_result_and_holds_up_nothing) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    Player *leaver = stage_connect(stage, "Leaver", NULL);
    stage_watched_skirmish(stage, host, watcher, 600);
    session_join_room(leaver->session, 1, true);
    AWAIT(stage, session_room(leaver->session));
    stage_move_base(stage, host);
    player_resign(host);
    AWAIT(stage, player_is_back_in_room(host));

    session_say(host->session, "I have lost", false);
    AWAIT(stage, player_heard(host, CHAT_ALL, "I have lost"));
    session_say(watcher->session, "who is winning?", true);
    AWAIT(stage, player_heard(watcher, CHAT_TEAM, "who is winning?"));
    ck_assert(!player_heard(watcher, CHAT_ALL, "I have lost"));
    ck_assert_int_eq(session_room(watcher->session)->phase, ROOM_RUNNING);
    ck_assert_uint_eq(session_recorded_match(watcher->session), 0);
    session_leave_room(leaver->session);
    AWAIT(stage, session_room(host->session)->spectator_count == 1);
    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));
}

TEST(leaving_resigns_and_the_last_to_leave_ends_the_room) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, "idle");
    session_leave_room(host->session);
    AWAIT(stage, !session_room(host->session) && stage_query(stage, "SELECT count(*) FROM matches") == 1);
    ck_assert_ptr_null(session_view(host->session));
    ck_assert_str_eq(host->refusals->str, "");
    ck_assert_int_eq(stage_query(stage, "SELECT slot FROM match_colonies WHERE won"), 1);
    ck_assert_int_eq(stage_status(stage, "rooms"), 0);
}

TEST(bots_play_and_report) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *invite = invite_format(&stage->invite);
    // How much gets done in a given time depends on the machine's load.
    for (int seconds = 2;; seconds *= 2) {
        ck_assert_int_le(seconds, 64);
        g_autofree char *duration = g_strdup_printf("%d", seconds);
        g_autoptr(ProgramRun) bots = program_run("mirror44-lab", "bots", "--connect", invite, "--rooms", "2",
                                                 "--seconds", duration, "--json", NULL);
        json_auto_t *figures = bots->status == 0 ? program_run_json(bots) : NULL;
        if (json_integer_value(json_object_get(figures, "matches_started")) < 2 ||
            json_integer_value(json_object_get(figures, "orders")) == 0)
            continue;
        ck_assert_int_eq(json_integer_value(json_object_get(figures, "connected")), 4);
        ck_assert_int_eq(json_integer_value(json_object_get(figures, "dropped")), 0);
        ck_assert_double_gt(json_real_value(json_object_get(figures, "order_latency_ms_p99")), 0);
        break;
    }
}
