// Rooms before their matches, on a real server.
#include "common/base/random.h"
#include "protocol/channel/discovery.h"
#include "tests/e2e/support/stage.h"

TEST(a_ready_mark_for_an_older_set_up_starts_nothing) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    stage_join(stage, guest, host);
    session_set_ready(guest->session, true);
    AWAIT(stage, session_room(host->session)->slots[1].ready);

    // The guest hears nothing of the change before saying ready again.
    RoomOptions options = stage_room_options();
    options.sector++;
    session_set_options(host->session, &options);
    while (session_room(host->session)->options.sector != options.sector) {
        session_wait(&host->session, 1);
        session_poll(host->session);
    }
    ck_assert(!session_room(host->session)->slots[1].ready);
    session_set_ready(guest->session, true);
    session_say(guest->session, "ready!", false);
    AWAIT(stage, player_heard(host, CHAT_ALL, "ready!"));

    session_start(host->session);
    stage_expect_refusal(stage, host, "Not everyone is ready");
    stage_start(stage, host, guest);
}

TEST(a_colony_that_does_not_compile_is_refused_with_its_place) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_host(stage, host);

    g_autofree char *broken =
        write_test_colony("Broken", "module Boss : Army {\n    algorithm Main() { nonsense() }\n}\n");
    session_add_computer(host->session, broken, OWN_TEAM, ROOM_HARD);
    stage_expect_refusal(stage, host, "boss.mir:2:");
    g_autofree char *passive = write_test_colony("Passive", "module Boss : Army { }\n");
    session_add_computer(host->session, passive, OWN_TEAM, ROOM_HARD);
    stage_expect_refusal(stage, host, "no algorithm Main");
    session_add_computer(host->session, "no such colony", OWN_TEAM, ROOM_HARD);
    stage_expect_refusal(stage, host, "no such folder");
    ck_assert_uint_eq(session_room(host->session)->slot_count, 1);

    session_choose_colony(host->session, passive);
    AWAIT(stage, g_str_equal(session_own_slot(host->session)->colony, "Passive"));
}

TEST(requests_wait_for_a_long_upload) {
    g_autoptr(GString) source = g_string_new("module Boss : Army { algorithm Main() { } }\n");
    for (Random random = {1}; source->len < MAX_SOURCE_BYTES / 2;)
        g_string_append_printf(source, "// %" G_GINT64_MODIFIER "x\n", random_next(&random));
    g_autofree char *colony = write_test_colony("Long", source->str);

    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, colony);
    ck_assert_str_eq(view_match(session_view(host->session))->participants[1].name, "Long");
}

TEST(chat_reaches_whom_it_is_for_and_only_as_text) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    stage_join(stage, guest, host);
    session_say(host->session, "secret", true);
    session_say(host->session, "привет 你好", false);
    AWAIT(stage, player_heard(guest, CHAT_ALL, "привет 你好") && player_heard(host, CHAT_TEAM, "secret"));
    ck_assert(player_heard(host, CHAT_JOINED, "Guest") && !player_heard(guest, CHAT_TEAM, "secret"));

    session_say(host->session, "\033[2J", false);
    stage_expect_refusal(stage, host, "control character");
    g_autofree char *long_line = g_strnfill(MAX_CHAT_CHARACTERS + 1, 'a');
    session_say(host->session, long_line, false);
    stage_expect_refusal(stage, host, "limit of 500");
    for (int i = 0; i < 100; i++)
        session_say(host->session, "spam", false);
    stage_expect_refusal(stage, host, "Wait a moment");
}

TEST(a_host_removes_a_guest_and_hands_over_on_leaving) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    stage_join(stage, guest, host);
    session_remove_slot(host->session, session_own_slot(guest->session)->id);
    stage_expect_refusal(stage, guest, "removed you");
    ck_assert_ptr_null(session_room(guest->session));

    stage_join(stage, guest, host);
    stage_disconnect(stage, host);
    AWAIT(stage, session_room(guest->session)->host == session_server(guest->session)->player);
    ck_assert_uint_eq(session_room(guest->session)->slot_count, 1);
}

TEST(a_locked_room_takes_its_password_and_few_guesses) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *friend = stage_connect(stage, "Friend", NULL);
    Player *guesser = stage_connect(stage, "Guesser", NULL);
    stage_host(stage, host);
    session_set_password(host->session, "сезам");
    AWAIT(stage, session_room(host->session)->locked);
    for (int i = 0; i < 50; i++)
        session_join_locked_room(guesser->session, 1, false, "sesame");
    AWAIT(stage, guesser->events[SESSION_EVENT_REFUSED] == 50);
    stage_expect_refusal(stage, guesser, "before trying another");

    session_join_locked_room(friend->session, 1, false, "сезам");
    AWAIT(stage, session_room(friend->session));
    session_kick(host->session, session_server(friend->session)->player);
    stage_expect_refusal(stage, friend, "removed you");
    session_join_locked_room(friend->session, 1, false, "сезам");
    stage_expect_refusal(stage, friend, "barred");
}

TEST(a_server_answers_a_search) {
    g_autoptr(Stage) stage = stage_new_configured("[server]\nname = 四十四\n");
    stage_host(stage, stage_connect(stage, "Host", NULL));
    g_autoptr(Discovery) discovery = discovery_new(NULL);
    discovery_ask(discovery, &stage->invite);
    size_t count = 0;
    const FoundServer *found = NULL;
    AWAIT(stage, (found = discovery_poll(discovery, &count)) && count == 1);
    ck_assert_str_eq(found->card.name, "四十四");
    ck_assert(found->compatible && found->card.players == 1 && found->card.rooms == 1);
    ck_assert(invite_same_place(&found->address, &stage->invite));
}

TEST(a_name_that_is_not_one_line_of_text_is_refused) {
    g_autoptr(Stage) stage = stage_new();
    const Identity identity = identity_generate();
    static const char *const NAMES[] = {"", "   ", "two\nlines", "\xff", "thirty-three characters in a name"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const SessionConfig config = {.server = stage->invite, .identity = &identity, .name = NAMES[i]};
        stage_expect_failure(stage, stage_connect_with(stage, &config), "does not accept that name");
    }
}

// A newcomer asks to join. With a NULL refusal they must get in; they then leave, so that the room is as it was.
static void try_joining(Stage *stage, const Player *host, bool spectate, const char *refusal) {
    Player *newcomer = stage_connect(stage, "Newcomer", NULL);
    session_join_room(newcomer->session, session_room(host->session)->id, spectate);
    if (refusal) {
        stage_expect_refusal(stage, newcomer, refusal);
        return;
    }
    AWAIT(stage, session_room(newcomer->session));
    ck_assert((session_own_slot(newcomer->session) == NULL) == spectate);
    AWAIT(stage, session_room(newcomer->session)->phase == ROOM_OPEN || session_view(newcomer->session));
    session_leave_room(newcomer->session);
    AWAIT(stage, !session_room(newcomer->session));
}

TEST(joining_in_each_state_of_a_room_lets_in_or_says_why_not) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    RoomOptions options = stage_room_options();
    options.slot_limit = 2;
    options.allow_spectators = true;
    options.spectator_delay_s = 0;
    session_create_room(host->session, "Room", &options, false);
    AWAIT(stage, session_room(host->session));
    try_joining(stage, host, false, NULL);
    try_joining(stage, host, true, NULL);

    AWAIT(stage, session_room(host->session)->slot_count == 1);
    session_add_computer(host->session, "idle", OWN_TEAM, ROOM_NORMAL);
    AWAIT(stage,
          session_room(host->session)->slot_count == 2 && session_room(host->session)->slots[1].player == NO_PLAYER);
    try_joining(stage, host, false, "full");
    try_joining(stage, host, true, NULL);

    // Starting lasts only a moment, so these may find the match running; the answers are the same.
    session_start(host->session);
    AWAIT(stage, session_room(host->session)->phase != ROOM_OPEN);
    try_joining(stage, host, false, "already begun");
    try_joining(stage, host, true, NULL);

    AWAIT(stage, player_base(host));
    try_joining(stage, host, false, "already begun");
    try_joining(stage, host, true, NULL);

    player_resign(host);
    AWAIT(stage, player_is_back_in_room(host));
    try_joining(stage, host, false, "full");
    try_joining(stage, host, true, NULL);
}
