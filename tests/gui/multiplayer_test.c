// A real server, the real window, and a second client with no window.
#include "tests/gui/company.h"

static void host_a_room(TestWindow *window, const Stage *stage) {
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", stage->invite.port);
    window_click(window, "menu/multiplayer");
    window_fill(window, "servers/name", "Ada");
    window_fill(window, "servers/address", address);
    window_key(window, "Return");
    window_fill(window, "servers/room-name", "Evening");
    window_click(window, "servers/create");
    window_fill(window, "sector/number", "440217");
    window_click(window, "size/256");
    window_wait_text(window, "sector/picture", "440217 256x256");
    window_click(window, "slots/add");
    window_click(window, "stock/swarm");
    window_wait_text(window, "slot-2/name", "swarm");
}

// The two people become allies, so that the guest sees what the host's orders do.
static void agree_and_start(TestWindow *window, Stage *stage, Player *guest) {
    window_wait_text(window, "slot-3/name", "Борис");
    window_choose(window, "slot-3/team", "0");
    window_fill(window, "chat/say", "<b>ready?</b>");
    window_key(window, "Return");
    AWAIT(stage, player_heard(guest, CHAT_ALL, "<b>ready?</b>"));
    session_say(guest->session, "Да 好", false);
    window_wait_text(window, "chat/lines", "Борис Да 好");
    window_wait_state(window, "lobby/start", "disabled");
    session_set_ready(guest->session, true);
    window_click(window, "lobby/start");
    AWAIT(stage, session_view(guest->session) != NULL && player_base(guest) != NULL);
}

static size_t units_seen(const Player *player, int32_t colony) {
    size_t count = 0;
    size_t seen = 0;
    const ViewObject *objects = view_objects(session_view(player->session), &count);
    for (size_t i = 0; i < count; i++) {
        seen += objects[i].record.colony == colony;
    }
    return seen;
}

TEST(one_hosts_another_joins_both_give_orders_and_the_result_is_stored) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(TestWindow) window = window_open_beside(stage, &(WindowOptions){0});
    host_a_room(window, stage);
    Player *guest = stage_connect(stage, "Борис", NULL);
    const RoomSummary listed = join_listed_room(stage, guest, 2);
    ck_assert_str_eq(listed.name, "Evening");
    ck_assert_uint_eq(listed.options.sector, 440217);
    agree_and_start(window, stage, guest);

    window_wait_text(window, "selection/name", "Base");
    window_click(window, "palette/Scout");
    stage_move_base(stage, guest);
    AWAIT(stage, units_seen(guest, 0) == 2);

    player_resign(guest);
    resign_in_window(window);
    window_wait_text(window, "result/verdict", "Defeat");
    AWAIT(stage, session_result(guest->session) != NULL);
    AWAIT(stage,
          stage_query(stage,
                      "SELECT count(*) FROM matches WHERE room = 'Evening' AND sector = '440217' AND width_m = 256") ==
              1);
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM match_colonies WHERE won AND name = 'swarm'"), 1);
    ck_assert_int_eq(
        stage_query(stage, "SELECT count(*) FROM match_colonies WHERE resigned AND name IN ('Ada', 'Борис')"), 2);
    window_click(window, "result/leave");
    window_wait_text(window, "servers/rooms", "Evening");
}

TEST(a_guest_joins_from_the_list_and_plays_on_after_the_server_restarts) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    stage_host(stage, host);
    g_autofree char *invite = invite_format(&stage->invite);
    g_autoptr(TestWindow) window =
        window_open_beside(stage, &(WindowOptions){.arguments = ARGUMENTS("--connect", invite, "--name", "Guest")});
    window_click(window, "join");
    window_wait_state(window, "sector/number", "disabled");
    window_click(window, "lobby/ready");
    AWAIT(stage, session_room(host->session)->slot_count == 2 && session_room(host->session)->slots[1].ready);
    session_start(host->session);
    window_wait_text(window, "match/top/players", "Guest");

    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));
    window_wait_text(window, "match/link", "The connection is lost");
    stage_restart_in_place(stage);
    window_wait_gone(window, "match/link");
    window_click(window, "palette/Scout");
    window_wait_text(window, "units/amount", "2");
}
