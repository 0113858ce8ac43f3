// The server's limits, at them and far past them. Loopback has none by address: see tests/server/host.
#include "protocol/codec/envelope.h"
#include "tests/e2e/support/stage.h"

// Of four bytes each.
static char *wide_text(size_t characters) {
    GString *text = g_string_new(NULL);
    while (characters-- > 0)
        g_string_append(text, "\U0001F916");
    return g_string_free(text, FALSE);
}

TEST(names_and_chat_are_counted_in_characters_and_refused_by_name_however_long) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *name = wide_text(MAX_NAME_CHARACTERS);
    g_autofree char *line = wide_text(MAX_CHAT_CHARACTERS);
    g_autofree char *huge = wide_text(20000);
    Player *player = stage_connect(stage, name, NULL);
    const RoomOptions options = stage_room_options();
    session_create_room(player->session, huge, &options, false);
    stage_expect_refusal(stage, player, "limit of 32 characters");
    session_create_room(player->session, name, &options, false);
    session_say(player->session, huge, false);
    stage_expect_refusal(stage, player, "limit of 500 characters");
    session_say(player->session, line, false);
    AWAIT(stage, player_heard(player, CHAT_ALL, line) && player_heard(player, CHAT_JOINED, name));
    ck_assert_str_eq(session_room(player->session)->name, name);

    Player *long_named = stage_connect_with(
        stage, &(SessionConfig){.server = stage->invite, .identity = &player->identity, .name = huge});
    stage_expect_failure(stage, long_named, "more than the server allows");
    ASSERT_CONTAINS(session_failure(long_named->session).detail, "limit of 16384 bytes");
}

static void set_limits(const Player *host, uint32_t slots, uint32_t units) {
    RoomOptions options = stage_room_options();
    options.slot_limit = slots;
    options.unit_limit = units;
    session_set_options(host->session, &options);
}

TEST(a_match_has_sixteen_colonies_and_fifty_thousand_units_and_no_more) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_host(stage, host);
    set_limits(host, UINT32_MAX, 1);
    stage_expect_refusal(stage, host, "2 to 16 slots");
    set_limits(host, MAX_COLONIES, UINT32_MAX);
    stage_expect_refusal(stage, host, "1 to 50000");
    set_limits(host, MAX_COLONIES, MAX_MATCH_UNITS / MAX_COLONIES + 1);
    for (int i = 0; i < MAX_COLONIES; i++)
        session_add_computer(host->session, "idle", OWN_TEAM, ROOM_NORMAL);
    stage_expect_refusal(stage, host, "The room is full");
    session_start(host->session);
    stage_expect_refusal(stage, host, "cap for one match");
    set_limits(host, MAX_COLONIES, MAX_MATCH_UNITS / MAX_COLONIES);
    stage_start(stage, host, NULL);
    ck_assert_int_eq(view_match(session_view(host->session))->participant_count, MAX_COLONIES);
}

TEST(a_second_of_orders_at_once_is_obeyed) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, "idle");
    for (int i = 1; i < MAX_COMMANDS_PER_SECOND; i++)
        player_order_move(host, player_base(host)->id, player_base(host)->course.position);
    stage_move_base(stage, host);
}

TEST(long_orders_are_bounded_each_and_together) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, "idle");
    g_autofree char *name = g_strnfill(MAX_COMMAND_BYTES, 'a');
    player_order_army(host, name);
    stage_expect_refusal(stage, host, "limit of 512 KiB");
    for (int orders = 0; !strstr(host->refusals->str, "faster than the server allows"); orders++) {
        ck_assert_int_lt(orders, MAX_COMMANDS_PER_SECOND);
        const uint32_t order = player_order_army(host, name);
        AWAIT(stage, session_commands_done(host->session) == order);
    }
}

TEST(a_player_is_in_one_room_at_a_time_even_by_way_of_a_new_link) {
    g_autoptr(Stage) stage = stage_new();
    Player *earlier = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, earlier, "idle");
    Player *later = stage_connect(stage, "Host", &earlier->identity);
    const RoomOptions options = stage_room_options();
    session_create_room(later->session, "Second", &options, false);
    stage_expect_refusal(stage, later, "in a room already");
    ck_assert_int_eq(stage_status(stage, "rooms"), 1);
}

TEST(a_player_stores_fifty_colonies_and_no_more) {
    enum { LIMIT = 50, PER_LINK = 30 }; // a link's burst of uploads is 32
    g_autoptr(Stage) stage = stage_new();
    const Identity identity = identity_generate();
    Player *player = NULL;
    for (int i = 0; i < 2 * PER_LINK; i++) {
        if (i % PER_LINK == 0)
            player = stage_connect(stage, "Author", &identity);
        g_autofree char *name = g_strdup_printf("Colony %d", i);
        g_autofree char *folder = write_test_colony(name, "module Boss : Army { algorithm Main() { } }");
        const int lists = player->events[SESSION_EVENT_LISTED];
        session_store_colony(player->session, folder);
        if (i < LIMIT)
            AWAIT(stage, player->events[SESSION_EVENT_LISTED] > lists);
        if (i >= LIMIT)
            stage_expect_refusal(stage, player, "as many colonies");
    }
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM colonies WHERE owner = 1"), LIMIT);
}
