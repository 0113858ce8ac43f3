// Fuel, floods and faults: whatever a script does, only its own colony suffers, and is told why.
#include "tests/server/behaviour/scene.h"

// A task stops at the first loop head or call after its fuel is gone.
enum { UNIT_SHARE = 1000, OVERSHOOT = 100 };

static const char *const ENDLESS[] = {
    "fn spin() -> int { while true { }\n return 0 }\n module Tank : Unit { var field = spin() }",
    "module Tank : Unit { init() { while true { } } }",
    "module Tank : Unit { on Spawned() { while true { } } }",
    "fn spin() -> int { while true { }\n return 0 }\n module Tank : Unit { on Idle() { [2, 1].sortBy(x => spin()) } }",
    "module Tank : Unit { on Spawned() { start Again() }\n algorithm Again() { start Again() } }",
};

TEST_LOOP(an_endless_loop_takes_one_share_and_the_unit_still_obeys, G_N_ELEMENTS(ENDLESS)) {
    g_autoptr(Scene) scene = scene_new(ENDLESS[run]);
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_run(scene, 2);
    for (int tick = 0; tick < 20; tick++) {
        scene_tick(scene);
        ck_assert_int_le(llabs(behaviour_totals(scene->behaviour, OURS).fuel_used - UNIT_SHARE), OVERSHOOT);
    }
    scene_reload(scene);
    scene_order(scene, UNIT(tank), "Move", AT(110, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 110, 100) < 1, 5);
    ck_assert_str_eq(scene->log->str, "");
}

TEST(fuel_is_shared_in_turn_when_it_runs_out) {
    g_autoptr(Scene) scene = scene_new("module Hog : Formation {\n"
                                       "    var turns = 0\n"
                                       "    algorithm Spin() { while true { let now = tick\n"
                                       "        turns += 1\n while tick == now { } } }\n"
                                       "}\n"
                                       "module Test : Army { algorithm Main() {\n"
                                       "    let hogs = List<Hog>()\n"
                                       "    for i in 0..<30 { hogs.push(Hog()); start hogs[i].Spin() }\n"
                                       "    await sleep(1.5)\n"
                                       "    print(hogs.all(h => h.turns >= 9 and h.turns <= 12))\n"
                                       "} }");
    scene_run(scene, 20);
    const BehaviourTotals totals = behaviour_totals(scene->behaviour, OURS);
    ck_assert_int_eq(totals.fuel_allowed, 100050);
    ck_assert_int_le(llabs(totals.fuel_used - totals.fuel_allowed), OVERSHOOT);
    SCENE_RUN_UNTIL(scene, scene->log->len > 0, 2);
    ck_assert_str_eq(scene->log->str, "true\n");
}

TEST(waiting_costs_nothing) {
    g_autoptr(Scene) scene = scene_new("// ours: Tank 100 100\n"
                                       "module Tank : Unit { on Spawned() { start Go() }\n"
                                       "    algorithm Go() { await moveTo(Vec(250, 100)) within 100 } }\n"
                                       "module Test : Army { algorithm Main() { await sleep(100) } }");
    scene_run(scene, 2);
    for (int tick = 0; tick < 20; tick++) {
        scene_tick(scene);
        ck_assert_int_eq(behaviour_totals(scene->behaviour, OURS).fuel_used, 0);
    }
}

// Each is a statement of the army's, whose work grows with the number of units.
static const char *const GROWING[] = {
    "units",
    "unitsWith(Block.cannon)",
    "nearestWith(Block.cannon, home)",
    "enemies()",
    "queue",
    "squad.members",
    "squad.center",
    "squad.enemies()",
    "squad.moveTo(home)",
    "scout.allies()",
    "scout.enemies()",
    "scout.nearestReactor()",
};

static int64_t fuel_of(const char *statement, int crowd) {
    g_autofree char *source = g_strdup_printf(
        "module Tank : Unit { on Spawned() { holdFire(true) } }\nmodule Tanker : Unit { }\nmodule Scout : Unit { }\n"
        "module Test : Army { algorithm Main() {\n"
        "    let squad = Formation()\n    let scout = units[1]\n"
        "    for unit in units { squad.add(unit); produce(\"Gate\") }\n"
        "    await sleep(0.5)\n    let result = %s\n} }",
        statement);
    g_autoptr(Scene) scene = scene_new(source);
    scene_spawn(scene, OURS, "Scout", 128, 128);
    for (int i = 0; i < crowd; i++) {
        scene_spawn(scene, OURS, i % 2 ? "Tank" : "Tanker", 100 + i % 8 * 7, 120 - i / 8 * 6);
        scene_spawn(scene, THEIRS, "Tank", 100 + i % 8 * 7, 136 + i / 8 * 6);
    }
    scene_run(scene, 11);
    return behaviour_totals(scene->behaviour, OURS).fuel_used;
}

TEST_LOOP(fuel_grows_with_the_work, G_N_ELEMENTS(GROWING)) {
    ck_assert_int_ge(fuel_of(GROWING[run], 42), fuel_of(GROWING[run], 2) + 20);
}

static const struct {
    const char *statement;
    const char *complaint;
} FLOODS[] = {
    {"List<int>(100000000, 0)", "heap"},
    {"hoard.push(List<int>(20000, 0))", "heap"},
    {"print(\"again\")", "too many printed lines (army Test)"},
    {"send Ping() to self", "Ping was dropped (army Test): 64 events are queued already"},
    {"interrupt Fail()", "too many faults (army Test): only 1 a second are shown"},
    {"Formation()", "2100 formations, which is the limit"},
};

TEST_LOOP(a_flood_harms_only_its_own_colony, G_N_ELEMENTS(FLOODS)) {
    g_autofree char *source = g_strdup_printf("// theirs: Miner 200 200\nevent Ping()\n"
                                              "module Miner : Unit { on Spawned() { start Move(Vec(100, 200)) } }\n"
                                              "module Test : Army {\n    var hoard = List<List<int>>()\n"
                                              "    on Ping() { }\n    algorithm Fail() { randomInt(0) }\n"
                                              "    algorithm Main() { while true { %s } }\n}",
                                              FLOODS[run].statement);
    g_autoptr(Scene) scene = scene_new(source);
    SCENE_RUN_UNTIL(scene, scene_logged(scene, FLOODS[run].complaint), 30);
    scene_run(scene, 10);
    ck_assert_uint_lt(scene->log->len, 20000);
    const BehaviourTotals theirs = behaviour_totals(scene->behaviour, THEIRS);
    ck_assert_uint_eq(theirs.faults + theirs.dropped_events, 0);
    ck_assert_int_lt(unit_position(scene->world, world_unit_at(scene->world, THEIRS, 1)).x, 200 * METRE);
}

// A collection of this heap costs 75,000 fuel, so it shows in the totals.
TEST(colonies_with_large_heaps_never_collect_in_the_same_tick) {
    g_autoptr(Scene) scene = scene_new("// ours: Tank 100 100\n// theirs: Tank 200 100\n"
                                       "class Link { }\n"
                                       "module Tank : Unit { on Spawned() { start Churn() }\n"
                                       "    algorithm Churn() { let kept = List<Link>(150000, Link())\n"
                                       "        while true { List<int>(1000, 0) } } }");
    int collections[SCENE_COLONIES] = {0};
    scene_run(scene, 2);
    for (int tick = 0; tick < 200; tick++) {
        scene_tick(scene);
        const bool ours = behaviour_totals(scene->behaviour, OURS).fuel_used > 70000;
        const bool theirs = behaviour_totals(scene->behaviour, THEIRS).fuel_used > 70000;
        ck_assert(!(ours && theirs));
        collections[OURS] += ours;
        collections[THEIRS] += theirs;
    }
    ck_assert(collections[OURS] > 0 && collections[THEIRS] > 0);
}

TEST(a_fault_names_the_unit_the_tick_and_every_frame) {
    g_autoptr(Scene) scene = scene_new("fn third(items: List<int>, index: int) -> int {\n"
                                       "    return items[index]\n"
                                       "}\n"
                                       "module Tank : Unit {\n"
                                       "    fn second(depth: int) -> int {\n"
                                       "        return third([1], depth + 1) + 1\n"
                                       "    }\n"
                                       "    algorithm First(at: Vec) {\n"
                                       "        await sleep(0.5)\n"
                                       "        print(second(6))\n"
                                       "    }\n"
                                       "}\n");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_tick(scene);
    scene_order(scene, UNIT(tank), "First", AT(3, 4));
    scene_queue(scene, UNIT(tank), "Move", AT(110, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 110, 100) < 1, 5);
    const char *const parts[] = {"test.mir:2:", "(unit 2, Tank, tick 11)",
                                 "third",       "index = 7",
                                 "test.mir:6",  "Tank.second",
                                 "depth = 6",   "test.mir:10",
                                 "Tank.First",  "at = Vec(3.0, 4.0)"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        ASSERT_CONTAINS(scene->log->str, parts[i]);
    ck_assert_uint_eq(behaviour_totals(scene->behaviour, OURS).faults, 1);
}

TEST(a_misspelt_design_is_a_fault_with_a_suggestion) {
    g_autoptr(Scene) scene = scene_new("module Test : Army { algorithm Main() { produce(\"Minner\") } }");
    scene_tick(scene);
    ASSERT_CONTAINS(scene->log->str, "there is no design \"Minner\"; did you mean \"Miner\"?");
}

TEST(a_handler_cancels_a_hopeless_move_within_a_tick) {
    g_autoptr(Scene) scene = scene_new("event Halt()\n"
                                       "module Tank : Unit {\n"
                                       "    on Spawned() { start Try() }\n"
                                       "    on Halt() { stop() }\n"
                                       "    algorithm Try() { print(\"{await moveTo(Vec(125, 25))} at {tick}\") }\n"
                                       "}\n"
                                       "module Test : Army { algorithm Main() {\n"
                                       "    await sleep(1)\n    send Halt() to units[1]\n} }");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 125, 120);
    scene_run(scene, 22);
    ck_assert(!point_is_zero(scene_unit(scene, tank).velocity));
    scene_tick(scene);
    ck_assert(point_is_zero(scene_unit(scene, tank).velocity));
    ck_assert_str_eq(scene->log->str, "false at 23\n");
}

TEST(the_profile_puts_the_dearest_function_first) {
    g_autoptr(Scene) scene = scene_new("fn toil() { for i in 0..<1000 { home } }\n"
                                       "module Test : Army { algorithm Main() { toil() } }");
    behaviour_start_profile(scene->behaviour);
    scene_tick(scene);
    g_autofree char *table = behaviour_describe_profile(scene->behaviour, OURS);
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    ASSERT_CONTAINS(rows[1], "toil (test.mir:1)");
}

TEST(a_paused_sort_goes_on_when_another_task_shortens_its_list) {
    g_autoptr(Scene) scene = scene_new("module Test : Army {\n"
                                       "    let numbers = List<int>(30000, 1)\n"
                                       "    algorithm Main() { let band = Band(); start band.Clear(numbers)\n"
                                       "        numbers.sort(); print(numbers.count) }\n"
                                       "}\n"
                                       "module Band : Formation { algorithm Clear(list: List<int>) { list.clear() } }");
    SCENE_RUN_UNTIL(scene, scene->log->len > 0, 2);
    ck_assert_str_eq(scene->log->str, "0\n");
}

TEST(interruptions_and_printed_lines_have_their_limits) {
    g_autoptr(GString) source =
        g_string_new("module Test : Army {\n"
                     "    algorithm Main() { print(\"{List<int>(5000, 1)}\"); interrupt A1() }\n");
    for (int i = 1; i < 20; i++)
        g_string_append_printf(source, "    algorithm A%d() { interrupt A%d(); await sleep(9) }\n", i, i % 19 + 1);
    g_autoptr(Scene) scene = scene_new(g_string_append(source, "}")->str);
    scene_tick(scene);
    ck_assert_str_eq(scene_status(scene, ARMY).interruption, "A15");
    ck_assert(scene->log->len < 1010 && g_str_has_suffix(scene->log->str, "...\n"));
}
