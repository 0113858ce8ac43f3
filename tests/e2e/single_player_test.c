// A private server: its one player, and what only they may do.
#include "tests/e2e/support/stage.h"

#include <poll.h>
#include <unistd.h>

TEST(a_private_server_admits_its_owner_alone) {
    const Identity owner = identity_generate();
    const Identity stranger = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    const SessionConfig config = {.server = stage->invite, .identity = &stranger, .name = "Ada"};
    stage_expect_failure(stage, stage_connect_with(stage, &config), "private");
    ck_assert(session_server(stage_connect(stage, "Ada", &owner)->session)->is_private);
}

TEST(a_private_server_ends_with_its_parent) {
    // The server inherits this pipe as its standard error, which therefore closes only when it has ended.
    int watch[2];
    ck_assert_int_eq(pipe(watch), 0);
    if (check_fork() == 0) {
        dup2(watch[1], STDERR_FILENO);
        const Identity owner = identity_generate();
        stage_new_private(&owner);
        ck_assert_int_eq(write(STDERR_FILENO, "!", 1), 1);
        _exit(0);
    }
    close(watch[1]);
    char byte = 0;
    ck_assert(read(watch[0], &byte, 1) == 1 && byte == '!');
    ck_assert_int_eq(poll(&(struct pollfd){.fd = watch[0], .events = POLLIN}, 1, AWAIT_LIMIT_US / 1000), 1);
    ck_assert_int_eq(read(watch[0], &byte, 1), 0);
}

TEST(a_match_is_paused_saved_sped_up_and_loaded) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    g_autofree char *unwritten = test_path("unwritten.save");
    session_save_match(player->session, unwritten);
    stage_expect_refusal(stage, player, "No match is running");

    stage_skirmish(stage, player, "swarm");
    stage_move_base(stage, player);
    session_set_pace(player->session, true, NORMAL_SPEED_PERCENT);
    g_autofree char *path = test_path("match.save");
    session_save_match(player->session, path);
    AWAIT(stage, player->events[SESSION_EVENT_SAVED] == 1);
    ck_assert(session_room(player->session)->paused && !g_file_test(unwritten, G_FILE_TEST_EXISTS));

    // Orders are taken while it is paused, and no tick passes between two of them.
    int32_t paused_at[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t order = player_order_army(player, "Stop");
        AWAIT(stage, session_commands_done(player->session) == order);
        paused_at[i] = player_tick(player);
    }
    ck_assert_int_eq(paused_at[0], paused_at[1]);

    session_set_pace(player->session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, player_tick(player) > paused_at[0] + 400);

    g_autofree char *damaged = test_write("damaged.save", "not a save");
    session_load_match(player->session, damaged);
    stage_expect_refusal(stage, player, "cannot be loaded");
    ck_assert_int_eq(session_room(player->session)->phase, ROOM_RUNNING);

    session_load_match(player->session, path);
    session_set_pace(player->session, true, NORMAL_SPEED_PERCENT);
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2 && player_base(player));
    ck_assert_int_eq(player_tick(player), paused_at[0]);
    ck_assert_str_eq(session_room(player->session)->slots[1].colony, "swarm");
    ck_assert_str_eq(player->refusals->str, "");
}

TEST(computers_are_watched_to_a_result) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    RoomOptions options = stage_room_options();
    options.time_limit_s = 10;
    session_create_room(player->session, "Watching", &options, true);
    session_add_computer(player->session, "swarm", OWN_TEAM, ROOM_HARD);
    session_add_computer(player->session, "idle", OWN_TEAM, ROOM_HARD);
    session_start(player->session);
    session_set_pace(player->session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, session_result(player->session));
    ck_assert_int_eq(view_match(session_view(player->session))->own_colony, -1);
    ck_assert_int_eq(session_result(player->session)->end, M44__MATCH_RESULT__END__TIME);
}

TEST(a_public_server_gives_out_no_save_and_takes_none) {
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    stage_skirmish(stage, player, "idle");
    g_autofree char *path = test_write("match.save", "as it was");
    session_save_match(player->session, path);
    stage_expect_refusal(stage, player, "single player only");
    session_load_match(player->session, path);
    stage_expect_refusal(stage, player, "single player only");
    session_set_pace(player->session, false, MAX_SPEED_PERCENT);
    stage_expect_refusal(stage, player, "that speed");
    ck_assert_int_eq(player->events[SESSION_EVENT_SAVED], 0);
}
