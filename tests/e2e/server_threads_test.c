// Keeps all of the server's threads busy at once, for ThreadSanitizer: a race makes the server exit uncleanly.
#include "common/base/units.h"
#include "tests/e2e/support/stage.h"

enum { ROOMS = 4 };

TEST(rooms_share_colonies_while_others_are_compiled_and_results_stored) {
    g_autoptr(Stage) stage = stage_new_configured("[server]\nladder_interval_s = 1\n");
    g_autofree char *upload =
        write_test_colony("Upload", "module Boss : Army { algorithm Main() { produce(\"Scout\") } }");
    const RoomOptions options = stage_room_options();
    Player *hosts[ROOMS];
    for (int i = 0; i < ROOMS; i++)
        hosts[i] = stage_connect(stage, "Host", NULL);
    for (int i = 0; i < ROOMS; i++) {
        session_create_room(hosts[i]->session, "Busy", &options, false);
        session_add_computer(hosts[i]->session, "swarm", OWN_TEAM, ROOM_HARD);
        session_add_computer(hosts[i]->session, upload, OWN_TEAM, ROOM_HARD);
        session_start(hosts[i]->session);
    }
    for (int i = 0; i < ROOMS; i++) {
        AWAIT(stage, player_base(hosts[i]));
        stage_move_base(stage, hosts[i]);
    }
    ck_assert_int_eq(stage_status(stage, "rooms"), ROOMS);

    // One rejoins, one leaves, one is closed, and two are still running when the server restarts.
    Player *returned = stage_connect(stage, "Host", &hosts[0]->identity);
    session_leave_room(hosts[1]->session);
    g_autofree char *room = g_strdup_printf("%u", session_room(hosts[2]->session)->id);
    json_decref(stage_admin(stage, "close", room));
    AWAIT(stage, player_base(returned) && stage_query(stage, "SELECT count(*) FROM matches") == 2);
    stage_restart(stage);
    ck_assert_int_eq(stage_status(stage, "rooms"), 2);
}

TEST(a_match_passes_from_thread_to_thread_by_save_and_load) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    stage_skirmish(stage, player, "swarm");
    g_autofree char *path = test_path("match.save");
    session_save_match(player->session, path);
    AWAIT(stage, player->events[SESSION_EVENT_SAVED] == 1);
    session_load_match(player->session, path);
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2 && player_base(player));
    stage_move_base(stage, player);
}

TEST(a_delayed_spectator_sees_the_end_before_the_result_and_then_the_rematch) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    stage_watched_skirmish(stage, host, watcher, 2);
    AWAIT(stage, session_view(watcher->session));
    player_resign(host);
    AWAIT(stage, player_is_back_in_room(host));
    const int32_t last_tick = (int32_t)session_result(host->session)->ticks;
    const uint64_t match = session_recorded_match(host->session);

    AWAIT(stage, player_is_back_in_room(watcher));
    // The last few ticks may have had nothing to send.
    ck_assert_int_gt(player_tick(watcher), last_tick - TICKS_PER_SECOND / 2);
    ck_assert_uint_eq(session_recorded_match(watcher->session), match);

    // The players do not wait: a third match starts while the end of the second is still being shown.
    session_start(host->session);
    AWAIT(stage, watcher->events[SESSION_EVENT_MATCH_ENTERED] == 2);
    player_resign(host);
    AWAIT(stage, player_is_back_in_room(host));
    session_start(host->session);
    AWAIT(stage, watcher->events[SESSION_EVENT_MATCH_ENTERED] == 3);
    ck_assert_int_eq(watcher->events[SESSION_EVENT_MATCH_ENDED], 2);
    ck_assert_str_eq(watcher->refusals->str, "");
}
