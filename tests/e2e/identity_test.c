// A player is a key, and so is a server.
#include "common/base/units.h"
#include "protocol/session/known_servers.h"
#include "tests/e2e/support/stage.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// Starts a match and its army, says so on `done`, and plays on until it is killed.
static void play_until_killed(Stage *stage, const Identity *identity, const char *colony, int done) {
    Player *player = stage_connect(stage, "Ada", identity);
    stage_host(stage, player);
    session_choose_colony(player->session, colony);
    session_add_computer(player->session, "idle", OWN_TEAM, ROOM_NORMAL);
    stage_start(stage, player, NULL);
    const uint32_t order = player_order_army(player, "Main");
    AWAIT(stage, session_commands_done(player->session) == order);
    ck_assert_int_eq(write(done, "!", 1), 1);
    AWAIT(stage, session_status(player->session) == SESSION_CLOSED);
    _exit(1);
}

TEST(a_killed_client_regains_its_army_by_key_and_not_by_name) {
    g_autoptr(Stage) stage = stage_new();
    const Identity identity = identity_generate();
    g_autofree char *colony = write_test_colony("Patient", "module Boss : Army {\n"
                                                           "    algorithm Main() {\n"
                                                           "        await sleep(1)\n"
                                                           "        produce(\"Tank\")\n"
                                                           "    }\n"
                                                           "}\n");
    int done[2];
    ck_assert_int_eq(pipe(done), 0);
    const pid_t child = check_fork();
    if (child == 0)
        play_until_killed(stage, &identity, colony, done[1]);
    close(done[1]);
    char signal = 0;
    ck_assert_int_eq(read(done[0], &signal, 1), 1);
    close(done[0]);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    const json_int_t killed_at = stage_match_tick(stage);

    Player *namesake = stage_connect(stage, "Ada", NULL);
    session_join_room(namesake->session, 1, false);
    stage_expect_refusal(stage, namesake, "already begun");
    ck_assert(!session_room(namesake->session) && !session_view(namesake->session));

    const int64_t script_due_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    AWAIT(stage, g_get_monotonic_time() > script_due_us && stage_match_tick(stage) > killed_at + TICKS_PER_SECOND + 2);
    Player *returned = stage_connect(stage, "Ada", &identity);
    AWAIT(stage, player_base(returned) && view_colony(session_view(returned->session), 0));
    ck_assert_int_lt(view_colony(session_view(returned->session), 0)->metal_t, 1000);
    stage_move_base(stage, returned);
}

TEST(a_link_that_is_broken_in_a_match_is_made_again_by_itself) {
    g_autoptr(Stage) stage = stage_new();
    Player *other = stage_connect(stage, "Other", NULL);
    Player *player = stage_connect_relayed(stage, "Unlucky");
    stage_host(stage, other);
    stage_join(stage, player, other);
    stage_start(stage, other, player);

    g_autofree char *line = g_strnfill(MAX_CHAT_CHARACTERS, 'a');
    stage->relay->garble_above_bytes = MAX_CHAT_CHARACTERS;
    session_say(player->session, line, false);
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2 && player_base(player));
    AWAIT(stage, player_heard(other, CHAT_DROPPED, "Unlucky") && player_heard(other, CHAT_RETURNED, "Unlucky"));
    stage_move_base(stage, player);
}

TEST(a_key_is_one_player_in_one_window_across_restarts) {
    g_autoptr(Stage) stage = stage_new();
    stage_connect(stage, "First", NULL);
    Player *earlier = stage_connect(stage, "Ada", NULL);
    const PlayerId id = session_server(earlier->session)->player;
    Player *later = stage_connect(stage, "Ada", &earlier->identity);
    stage_expect_failure(stage, earlier, "another window");

    const Fingerprint server_key = stage->invite.fingerprint;
    stage_restart(stage);
    stage_expect_failure(stage, later, "shut down");
    ck_assert_str_eq(stage->invite.fingerprint.text, server_key.text);
    ck_assert_uint_eq(session_server(stage_connect(stage, "Renamed", &later->identity)->session)->player, id);
    ck_assert_int_eq(stage_query(stage, "SELECT id FROM players WHERE name = 'Renamed'"), id);
}

TEST(a_servers_key_is_pinned_and_another_is_refused) {
    g_autoptr(Stage) stage = stage_new();
    const Identity identity = identity_generate();
    g_autofree char *known = test_path("known_servers.ini");
    SessionConfig config = {.server = stage->invite, .identity = &identity, .name = "Ada", .known_servers_path = known};
    config.server.fingerprint = (Fingerprint){0};
    ck_assert_int_eq(session_status(stage_connect_with(stage, &config)->session), SESSION_ONLINE);
    Invite pinned = config.server;
    ck_assert(known_servers_look_up(known, &pinned, NULL));
    ck_assert_str_eq(pinned.fingerprint.text, stage->invite.fingerprint.text);

    const Identity stranger = identity_generate();
    config.identity = &stranger;
    pinned.fingerprint = fingerprint_of(&identity.public_key);
    ck_assert(known_servers_pin(known, &pinned, NULL));
    stage_expect_failure(stage, stage_connect_with(stage, &config), "not the one expected");
    config.server = pinned;
    stage_expect_failure(stage, stage_connect_with(stage, &config), "not the one expected");
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM players"), 1);

    // An invite with the true key replaces the pin.
    config.server = stage->invite;
    ck_assert_int_eq(session_status(stage_connect_with(stage, &config)->session), SESSION_ONLINE);
    ck_assert(known_servers_look_up(known, &pinned, NULL));
    ck_assert_str_eq(pinned.fingerprint.text, stage->invite.fingerprint.text);
}
