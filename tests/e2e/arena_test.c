// Arena rooms, and the ladder of machines, on a real server.
#include "common/colony/garage.h"
#include "protocol/replay/playback.h"
#include "tests/e2e/support/stage.h"

// A stock machine, under another name.
static Bundle *machine_like(const char *stock_name, const char *name) {
    g_autoptr(Stock) stock = stock_load(NULL);
    Machine machine;
    ck_assert(garage_read(&machine, stock->parts, stock_name, NULL));
    g_strlcpy(machine.name, name, sizeof machine.name);
    return garage_bundle(&machine, stock->parts);
}

static void host_arena(Stage *stage, Player *host, ArenaStart start, uint32_t time_limit_s) {
    RoomOptions options = room_arena_options(7, start);
    options.time_limit_s = time_limit_s;
    session_create_room(host->session, "Pit", &options, false);
    AWAIT(stage, session_room(host->session));
}

static size_t machines_seen(const View *view) {
    size_t count = 0;
    size_t machines = 0;
    const ViewObject *objects = view ? view_objects(view, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        machines += view_machine(view, objects[i].record.id) != NULL;
    return machines;
}

TEST(two_people_and_their_allies_fight_a_team_battle_that_leaves_a_replay) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(Bundle) machine = machine_like("duellist", "Rapier");
    Player *host = stage_connect(stage, "Ada", NULL);
    Player *guest = stage_connect(stage, "Bob", NULL);
    host_arena(stage, host, ARENA_RANDOM, 2);
    stage_join(stage, guest, host);
    session_choose_colony(guest->session, "swarm");
    stage_expect_refusal(stage, guest, "for machines");

    session_choose_machine(host->session, machine);
    for (uint32_t team = 0; team < ARENA_TEAMS; team++)
        session_add_machine(host->session, machine, team);
    AWAIT(stage, session_room(guest->session)->slot_count == 4);
    session_set_ready(guest->session, true);
    AWAIT(stage, session_room(host->session)->slots[1].ready);
    session_start(host->session);
    stage_expect_refusal(stage, host, "chosen a machine");
    session_choose_machine(guest->session, machine);
    AWAIT(stage, g_str_equal(session_own_slot(guest->session)->colony, "Rapier"));
    session_set_ready(guest->session, true);
    AWAIT(stage, session_room(host->session)->slots[1].ready && session_room(host->session)->slots[1].colony[0]);
    session_start(host->session);
    AWAIT(stage, player_is_back_in_room(guest));
    ck_assert(view_match(session_view(guest->session))->is_fight && !room_has_mission(session_room(guest->session)));

    g_autofree char *path = test_path("fight.replay");
    session_fetch_replay(guest->session, session_recorded_match(guest->session), path);
    AWAIT(stage, guest->events[SESSION_EVENT_REPLAY_FETCHED] > 0);
    g_autoptr(Playback) playback = playback_open(path, NULL);
    playback_go_to(playback, 10);
    ck_assert(view_match(playback_view(playback))->is_fight);
    ck_assert_uint_eq(machines_seen(playback_view(playback)), 4);
}

TEST(a_fight_outlives_a_restart_and_its_room_stays_an_arena) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(Bundle) machine = machine_like("trainer", "Dummy");
    Player *host = stage_connect(stage, "Ada", NULL);
    host_arena(stage, host, ARENA_FACING, 0);
    session_choose_machine(host->session, machine);
    session_add_machine(host->session, machine, OWN_TEAM);
    session_start(host->session);
    AWAIT(stage, machines_seen(session_view(host->session)) == 2);
    stage_restart(stage);
    host = stage_connect(stage, "Ada", &host->identity);
    AWAIT(stage, machines_seen(session_view(host->session)) == 2);
    ck_assert(session_room(host->session)->options.arena == ARENA_FACING &&
              !room_has_mission(session_room(host->session)));
}

static uint64_t id_on_ladder(const Player *player, const char *name) {
    size_t count = 0;
    const Standing *standings = session_ladder(player->session, LADDER_MACHINES, &count);
    while (count > 0 && !g_str_equal(standings[count - 1].name, name))
        count--;
    return count > 0 ? standings[count - 1].id : 0;
}

TEST(a_stored_machine_is_rated_at_once_and_fights_for_anyone_but_only_in_an_arena) {
    g_autoptr(Stage) stage = stage_new_configured("[server]\ntrial_fights = 2\n[limits]\nmachines_per_player = 1\n");
    stage_tamper(stage, "DELETE FROM colonies WHERE ladder = 2 AND name != 'trainer'");
    g_autoptr(Bundle) machine = machine_like("champion", "Upstart");
    g_autoptr(Bundle) another = machine_like("trainer", "Another");
    Player *author = stage_connect(stage, "Author", NULL);
    session_store_machine(author->session, machine);
    session_store_machine(author->session, another);
    stage_expect_refusal(stage, author, "as many machines");
    AWAIT(stage, stage_query(stage, "SELECT games FROM colonies WHERE name = 'Upstart'") == 2);
    ck_assert_int_eq(stage_query(stage, "SELECT sum(rating) FROM colonies WHERE ladder = 2"), 3000);
    ck_assert_int_eq(stage_query(stage, "SELECT sum(games) FROM colonies"), 4);
    ASSERT_COMMAND(stage, 0, "machines", "Upstart");

    const uint64_t stored = id_on_ladder(author, "Upstart");
    Player *rival = stage_connect(stage, "Rival", NULL);
    stage_host(stage, rival);
    session_add_stored_computer(rival->session, stored, OWN_TEAM, ROOM_NORMAL);
    stage_expect_refusal(stage, rival, "only in an arena");
    host_arena(stage, author, ARENA_FACING, 0);
    session_add_stored_computer(author->session, stored, 0, ROOM_NORMAL);
    session_add_stored_computer(author->session, id_on_ladder(author, "trainer"), 1, ROOM_NORMAL);
    AWAIT(stage, session_room(author->session)->slot_count == 3);
    ck_assert_str_eq(session_room(author->session)->slots[2].colony, "Trainer");

    g_autofree char *discard = g_strdup_printf("discard %" G_GUINT64_FORMAT, stored);
    ASSERT_COMMAND(stage, 0, discard, "discarded");
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM colonies WHERE name = 'Upstart'"), 0);
}
