// The player's orders, and who is in control.
#include "server/sim/industry.h"
#include "tests/server/behaviour/scene.h"

static const char EASTWARD[] = "event Again()\n"
                               "module Tank : Unit {\n"
                               "    on Spawned() { send Again() to self }\n"
                               "    on Again() {\n"
                               "        moveTo(Vec(250, 100))\n"
                               "        start East()\n"
                               "        send Again() to self\n"
                               "    }\n"
                               "    algorithm East() { await moveTo(Vec(250, 100)) }\n"
                               "}\n";

TEST(the_player_wins_over_a_module_until_the_order_is_done) {
    g_autoptr(Scene) scene = scene_new(EASTWARD);
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_run(scene, 10);
    ck_assert_int_gt(scene_unit(scene, tank).position.x, 100 * METRE);
    ck_assert_int_eq(scene_status(scene, UNIT(tank)).control, CONTROL_MODULE);

    scene_order(scene, UNIT(tank), "Move", AT(80, 100));
    for (int ticks = 0; scene_distance_m(scene, tank, 80, 100) > 1; ticks++) {
        ck_assert_int_lt(ticks, 200);
        ck_assert_int_eq(scene_status(scene, UNIT(tank)).control, CONTROL_PLAYER);
        ck_assert_str_eq(scene_status(scene, UNIT(tank)).algorithm, "Move");
        scene_tick(scene);
        ck_assert_int_le(scene_unit(scene, tank).velocity.x, 0);
    }
    SCENE_RUN_UNTIL(scene, scene_unit(scene, tank).position.x > 85 * METRE, 5);
    ck_assert_int_eq(scene_status(scene, UNIT(tank)).control, CONTROL_MODULE);
    ck_assert_str_eq(scene_status(scene, UNIT(tank)).algorithm, "East");
}

TEST(the_army_cannot_replace_an_order_but_a_handler_can_interrupt_it) {
    g_autoptr(Scene) scene = scene_new("event Pause()\n"
                                       "module Tank : Unit {\n"
                                       "    on Pause() { interrupt Rest() }\n"
                                       "    algorithm Rest() { await sleep(1); start Hold() }\n"
                                       "}\n"
                                       "module Test : Army { algorithm Main() {\n"
                                       "    await sleep(1)\n"
                                       "    start units[1].Hold()\n"
                                       "    print(await units[1].moveTo(home) or await units[1].setModule(\"Unit\"))\n"
                                       "    send Pause() to units[1]\n"
                                       "} }\n");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_order(scene, UNIT(tank), "Move", AT(140, 100));
    scene_run(scene, 30);
    ck_assert_str_eq(scene->log->str, "false\n");
    ck_assert_str_eq(scene_status(scene, UNIT(tank)).algorithm, "Move");
    ck_assert_str_eq(scene_status(scene, UNIT(tank)).interruption, "Rest");
    ck_assert(point_is_zero(scene_unit(scene, tank).velocity));
    SCENE_RUN_UNTIL(scene, scene_status(scene, UNIT(tank)).idle, 15);
    ck_assert_double_lt(scene_distance_m(scene, tank, 140, 100), 1);
}

TEST(queued_orders_run_in_turn_and_are_saved) {
    g_autoptr(Scene) scene = scene_new("");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_queue(scene, UNIT(tank), "Move", AT(110, 100));
    scene_queue(scene, UNIT(tank), "Move", AT(110, 110));
    scene_queue(scene, UNIT(tank), "Hold", NULL);
    scene_reload(scene);
    ck_assert_uint_eq(scene_status(scene, UNIT(tank)).order_count, 3);
    ck_assert_int_eq(behaviour_order_at(scene->behaviour, OURS, UNIT(tank), 1).arguments[0].point.y, 110 * METRE);
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 110, 100) < 1, 5);
    SCENE_RUN_UNTIL(scene, scene_status(scene, UNIT(tank)).order_count == 1, 5);
    ck_assert_double_lt(scene_distance_m(scene, tank, 110, 110), 1);
    ck_assert_str_eq(scene_status(scene, UNIT(tank)).algorithm, "Hold");

    for (int i = 1; i < ORDER_QUEUE_LIMIT; i++)
        scene_queue(scene, UNIT(tank), "Stop", NULL);
    GError *error = NULL;
    ck_assert(!behaviour_order(scene->behaviour, OURS, UNIT(tank), &(Order){"Stop", NULL, 0, true}, &error));
    ASSERT_ERROR(error, "32 orders are queued already");
    scene_order(scene, UNIT(tank), "Stop", NULL);
    ck_assert_uint_eq(scene_status(scene, UNIT(tank)).order_count, 0);
}

TEST(production_and_research_leave_a_unit_on_its_way) {
    g_autoptr(Scene) scene = scene_new("");
    const ObjectId factory = scene_spawn(scene, OURS, "Factory", 100, 100);
    const ObjectId laboratory = scene_spawn(scene, OURS, "Laboratory", 100, 140);
    scene_order(scene, UNIT(factory), "Move", AT(200, 100));
    scene_order(scene, UNIT(factory), "Produce", NAMED("Scout"));
    scene_order(scene, UNIT(laboratory), "Research", NAMED("rockets"));
    scene_reload(scene);
    scene_run(scene, 10);
    size_t count = 0;
    world_production(scene->world, OURS, &count);
    ck_assert_uint_eq(count, 1);
    ck_assert_int_eq(world_research_queue(scene->world, OURS, &count)->tech, TECH_ROCKETS);
    ck_assert_str_eq(scene_status(scene, UNIT(factory)).algorithm, "Move");
    ck_assert_int_gt(scene_unit(scene, factory).velocity.x, 0);
}

TEST(an_order_that_does_not_fit_is_refused_with_the_reason) {
    g_autoptr(Scene) scene = scene_new("module Tank : Unit { private algorithm Secret() { } }");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    const struct {
        ObjectId unit;
        Order order;
        const char *reason;
    } cases[] = {
        {999, {"Stop", NULL, 0, false}, "you have no unit 999"},
        {tank, {"Dance", NULL, 0, false}, "no algorithm Dance"},
        {tank, {"Secret", NULL, 0, false}, "no algorithm Secret"},
        {tank, {"deliver", NULL, 0, false}, "no algorithm deliver"},
        {tank, {"Move", NULL, 0, false}, "takes 1 arguments, not 0"},
        {tank, {"Move", NAMED("north"), 1, false}, "`to` of Move needs a Vec"},
        {tank, {"Guard", ON_UNIT(999), 1, false}, "needs a Unit that your side knows"},
        {tank, {"Attack", &(OrderArgument){ARGUMENT_CONTACT, .id = tank}, 1, false}, "needs a Contact"},
        {tank, {"Research", &(OrderArgument){ARGUMENT_INTEGER, .integer = TECH_COUNT}, 1, false}, "needs a Tech"},
        {tank, {"Produce", NAMED("\xff"), 1, false}, "needs a string"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        ck_assert(!behaviour_order(scene->behaviour, OURS, UNIT(cases[i].unit), &cases[i].order, &error));
        ASSERT_ERROR(error, cases[i].reason);
    }
}

TEST(arguments_of_every_type_reach_the_algorithm) {
    g_autoptr(Scene) scene =
        scene_new("module Test : Army { algorithm Show(a: int, b: num, c: bool, d: string,\n"
                  "        e: Block, f: Vec?, g: num) {\n"
                  "    await sleep(0)\n    print(\"{a} {b} {c} {d} {e == Block.radar} {f?.y ?? 0} {g}\")\n"
                  "} }");
    const OrderArgument arguments[] = {{ARGUMENT_INTEGER, .integer = -7},   {ARGUMENT_NUMBER, .number = 0.5},
                                       {ARGUMENT_BOOLEAN, .boolean = true}, {ARGUMENT_TEXT, .text = "слово"},
                                       {ARGUMENT_INTEGER, .integer = 2},    {ARGUMENT_POINT, .point = {0, 1536}},
                                       {ARGUMENT_NUMBER, .number = 2.25}};
    for (int i = 0; i < 2; i++)
        ck_assert(behaviour_order(scene->behaviour, OURS, ARMY, &(Order){"Show", arguments, 7, true}, NULL));
    scene_reload(scene);
    scene_run(scene, 2);
    ck_assert_str_eq(scene->log->str, "-7 0.5 true слово true 1.5 2.25\n-7 0.5 true слово true 1.5 2.25\n");
}

TEST(automatic_members_obey_the_formation_and_manual_ones_the_player) {
    g_autoptr(Scene) scene = scene_new("");
    const ObjectId tanks[] = {scene_spawn(scene, OURS, "Tank", 100, 100), scene_spawn(scene, OURS, "Tank", 106, 100)};
    const uint32_t squad = behaviour_form(scene->behaviour, OURS, NULL, tanks, 2, NULL);
    ck_assert_uint_eq(scene_status(scene, FORMATION(squad)).member_count, 2);
    GError *error = NULL;
    ck_assert(!behaviour_order(scene->behaviour, OURS, UNIT(tanks[0]), &(Order){"Hold", NULL, 0, false}, &error));
    ASSERT_ERROR(error, "is on automatic");

    ck_assert(behaviour_set_manual(scene->behaviour, OURS, tanks[1], true, NULL));
    scene_order(scene, FORMATION(squad), "Move", AT(100, 120));
    scene_queue(scene, FORMATION(squad), "Move", AT(80, 120));
    scene_run(scene, 5);
    ck_assert_int_eq(scene_status(scene, UNIT(tanks[0])).control, CONTROL_FORMATION);
    ck_assert(scene_status(scene, UNIT(tanks[1])).idle);
    scene_order(scene, UNIT(tanks[1]), "Move", AT(120, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tanks[0], 100, 120) < 1, 10);
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tanks[0], 80, 120) < 1, 10);
    ck_assert_double_lt(scene_distance_m(scene, tanks[1], 120, 100), 1);
    ck_assert_uint_eq(scene_status(scene, UNIT(tanks[1])).formation, squad);

    ck_assert(behaviour_disband(scene->behaviour, OURS, squad, NULL));
    ck_assert_uint_eq(behaviour_formation_count(scene->behaviour, OURS), 0);
    ck_assert(!behaviour_set_manual(scene->behaviour, OURS, tanks[1], false, &error));
    ASSERT_ERROR(error, "is in no formation");
}

TEST(a_formation_that_the_player_made_ends_with_its_last_member) {
    g_autoptr(Scene) scene = scene_new("");
    const ObjectId tanks[] = {scene_spawn(scene, OURS, "Tank", 100, 100), scene_spawn(scene, OURS, "Tank", 106, 100)};
    behaviour_form(scene->behaviour, OURS, "Raid", &tanks[0], 1, NULL);
    const uint32_t second = behaviour_form(scene->behaviour, OURS, "GuardPost", &tanks[1], 1, NULL);
    ck_assert(behaviour_join(scene->behaviour, OURS, second, tanks[0], NULL));
    ck_assert_uint_eq(behaviour_formation_count(scene->behaviour, OURS), 1);
    ck_assert_uint_eq(behaviour_formation_at(scene->behaviour, OURS, 0), second);
    for (size_t i = 0; i < 2; i++)
        world_damage(scene->world, OURS, tanks[i], 10000 * MEGAJOULE);
    scene_run(scene, 2);
    ck_assert_uint_eq(behaviour_formation_count(scene->behaviour, OURS), 0);
}

TEST(a_module_can_be_replaced_in_a_match) {
    g_autoptr(Scene) scene = scene_new("module Greeter : Unit { on Spawned() { print(design) } }");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_order(scene, UNIT(tank), "Patrol", AT(140, 100));
    scene_run(scene, 5);
    GError *error = NULL;
    ck_assert(!behaviour_set_module(scene->behaviour, OURS, UNIT(tank), "Raid", &error));
    ASSERT_ERROR(error, "no module Raid that descends from Unit");
    ck_assert(behaviour_set_module(scene->behaviour, OURS, UNIT(tank), "Greeter", NULL));
    scene_run(scene, 2);
    ck_assert_str_eq(scene->log->str, "Tank\n");
    ck_assert_str_eq(scene_status(scene, UNIT(tank)).module, "Greeter");
    ck_assert(scene_status(scene, UNIT(tank)).idle);
}

TEST(a_formation_or_a_module_that_cannot_be_had_is_refused_with_the_reason) {
    g_autoptr(Scene) scene = scene_new("module Picky : Formation { init(size: int) { } }");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    GError *error = NULL;
    ck_assert(!behaviour_form(scene->behaviour, OURS, "Picky", &tank, 1, &error));
    ASSERT_ERROR(error, "the init of Picky has parameters, so only a program can make one");
    ck_assert(!behaviour_form(scene->behaviour, OURS, "Raid", &(ObjectId){999}, 1, &error));
    ASSERT_ERROR(error, "a formation needs a living unit of yours");
    ck_assert(!behaviour_set_module(scene->behaviour, OURS, ARMY, "Commander", &error));
    ASSERT_ERROR(error, "the army keeps its module for the whole match");
}

TEST(orders_that_run_beside_the_algorithm_have_a_limit) {
    g_autoptr(Scene) scene = scene_new("module Tank : Unit { algorithm Shield() { await sleep(100) } }");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    GError *error = NULL;
    for (int given = 0; behaviour_order(scene->behaviour, OURS, UNIT(tank), &(Order){.algorithm = "Shield"}, &error);
         given++)
        ck_assert_int_lt(given, 10000);
    ASSERT_ERROR(error, "such orders are under way already, which is the limit");
}

TEST(an_order_has_sixteen_arguments_at_most) {
    enum { COUNT = 17 };
    g_autoptr(GString) source = g_string_new("module Test : Army { algorithm Wide(");
    OrderArgument arguments[COUNT];
    for (int i = 0; i < COUNT; i++) {
        g_string_append_printf(source, "a%d: int, ", i);
        arguments[i] = (OrderArgument){.kind = ARGUMENT_INTEGER};
    }
    g_autoptr(Scene) scene = scene_new(g_string_append(source, ") { } }")->str);
    GError *error = NULL;
    ck_assert(!behaviour_order(scene->behaviour, OURS, ARMY, &(Order){"Wide", arguments, COUNT, false}, &error));
    ASSERT_ERROR(error, "an order has 16 arguments at most");
}

TEST(a_person_starts_and_stops_main) {
    g_autoptr(Scene) scene = scene_new("");
    scene_run(scene, 20);
    ck_assert_str_eq(scene_status(scene, ARMY).module, "Commander");
    ck_assert_int_eq(world_colony(scene->world, OURS)->metal_g, 1000 * TONNE);
    scene_order(scene, ARMY, "Main", NULL);
    SCENE_RUN_UNTIL(scene, world_colony(scene->world, OURS)->built > 0, 30);
    scene_order(scene, ARMY, "Stop", NULL);
    ck_assert_ptr_null(scene_status(scene, ARMY).algorithm);
}

static const char *const SELF_MOVERS[] = {
    "module Band : Formation { on MemberLost() { moveTo(Vec(100, 90)) } }",
    "module Band : Formation { algorithm Shield() { moveTo(Vec(100, 90)) } }",
};

TEST_LOOP(an_order_ends_when_its_stock_algorithm_gives_way_and_the_next_begins, G_N_ELEMENTS(SELF_MOVERS)) {
    g_autoptr(Scene) scene = scene_new(SELF_MOVERS[run]);
    const ObjectId tanks[] = {scene_spawn(scene, OURS, "Tank", 100, 100), scene_spawn(scene, OURS, "Tank", 106, 100)};
    const uint32_t band = behaviour_form(scene->behaviour, OURS, "Band", tanks, 2, NULL);
    scene_order(scene, FORMATION(band), "Move", AT(200, 100));
    scene_queue(scene, FORMATION(band), "Move", AT(100, 120));
    scene_run(scene, 2);
    world_damage(scene->world, OURS, tanks[1], 10000 * MEGAJOULE);
    if (run == 1)
        scene_order(scene, FORMATION(band), "Shield", NULL);
    SCENE_RUN_UNTIL(scene, scene_status(scene, FORMATION(band)).order_count == 0, 15);
    ck_assert_double_lt(scene_distance_m(scene, tanks[0], 100, 120), 3);
}
