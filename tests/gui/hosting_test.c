// A server started from the window, its rooms' doors, and what it keeps.
#include "tests/gui/company.h"

// The stage's own server stands idle: its players go to the one that the window hosts.
static Player *connect_by_link(Stage *stage, TestWindow *window, const char *name) {
    window_click(window, "invite");
    window_wait_text(window, "invite", "Copied");
    window_click(window, "chat/say");
    window_key(window, "ctrl+a ctrl+v");
    const Identity identity = identity_generate();
    SessionConfig config = {.identity = &identity, .name = name};
    ck_assert(invite_parse(&config.server, window_wait_text(window, "chat/say", "mirror44://127.0.0.1:").text, NULL));
    ck_assert_uint_eq(strlen(config.server.fingerprint.text), FINGERPRINT_DIGITS);
    return stage_connect_with(stage, &config);
}

TEST(a_host_shares_a_link_locks_the_room_and_shows_people_out) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(TestWindow) window = window_open_beside(stage, &(WindowOptions){0});
    window_click(window, "menu/multiplayer");
    window_fill(window, "servers/listen", "127.0.0.1:0");
    window_click(window, "servers/host");
    window_click(window, "servers/create");
    window_click(window, "lobby/lock");
    window_wait_state(window, "password/word", "focused");
    window_type(window, "sesame\n");
    window_wait_text(window, "lobby", "Has a password");

    Player *guest = connect_by_link(stage, window, "Guest");
    const uint32_t room = join_listed_room(stage, guest, 1).id;
    stage_expect_refusal(stage, guest, "password");
    session_join_locked_room(guest->session, room, false, "sesame");
    window_choose(window, "slot-2/more", "kick");
    AWAIT(stage, session_room(guest->session) == NULL);

    Player *heir = connect_by_link(stage, window, "Heir");
    session_join_locked_room(heir->session, room, false, "sesame");
    window_wait_text(window, "slot-2/name", "Heir");
    window_choose(window, "slot-2/more", "hand-over");
    window_wait(window, "lobby/ready");
    window_click(window, "lobby/leave");
    window_click(window, "join");
    window_fill(window, "password/word", "sesame");
    window_click(window, "password/yes");
    window_click(window, "lobby/leave");

    window_click(window, "servers/disconnect");
    window_click(window, "confirm/yes");
    stage_expect_failure(stage, heir, "shut down");
}

TEST(a_favourite_lasts_shows_its_players_and_keeps_its_key) {
    g_autoptr(Stage) stage = stage_new();
    stage_connect(stage, "Regular", NULL);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", stage->invite.port);
    TestWindow *first = window_open_beside(stage, &(WindowOptions){.arguments = ARGUMENTS("--connect", address)});
    window_click(first, "link/star");
    window_wait_text(first, "link/star", "Remove");
    window_close(first);

    g_autoptr(TestWindow) window = window_open_beside(stage, &(WindowOptions){0});
    window_click(window, "menu/multiplayer");
    window_wait_text(window, "list/favourite-1", "Players: 1");
    window_assert_fits(window);
    window_click(window, "favourite-1/connect");
    window_wait_text(window, "servers", stage->invite.fingerprint.text);
    window_click(window, "servers/disconnect");

    g_autofree char *impostor = g_strdup_printf("mirror44://%s/%032d", address, 0);
    window_fill(window, "servers/address", impostor);
    window_key(window, "Return");
    window_wait_text(window, "message/text", "may be an impostor");
}

TEST(a_stored_colony_is_played_and_its_match_is_replayed) {
    g_autofree char *colony = write_test_colony("pupil", "module Boss : Army {\n algorithm Main() {}\n}\n");
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *invite = invite_format(&stage->invite);
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS(invite, "--name", "Ada"));
    window_click(window, "header/ladder");
    window_click(window, "colonies/store");
    window_fill(window, "picker/path", colony);
    window_key(window, "Return");
    window_wait_text(window, "colonies/list", "pupil By Ada");

    window_click(window, "header/play");
    window_click(window, "servers/create");
    window_click(window, "slots/add");
    window_click(window, "stock/stored-1");
    window_wait_text(window, "slot-2/name", "pupil");
    window_click(window, "lobby/start");
    resign_in_window(window);
    window_click(window, "result/leave");

    window_click(window, "header/replays");
    window_wait_text(window, "match-1", "pupil beat Ada");
    window_assert_fits(window);
    window_click(window, "match-1/watch");
    window_wait_text(window, "match/top/players", "pupil");
    window_click(window, "top/menu");
    window_click(window, "menu/leave");
    window_wait_text(window, "replays/games", "Ada's room");
}
