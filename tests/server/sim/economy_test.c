#include "tests/server/sim/scene.h"

static const Action DIG = {.kind = ACTION_DIG};
static const Action DROP = {.kind = ACTION_DROP};

// With a deposit around (100, 100).
static Scene *scene_with_ore(int32_t radius_m, int64_t cell_g, bool renewable) {
    Terrain *terrain = terrain_new_flat(256, 256);
    terrain_add_deposit(terrain, (Cell){100, 100}, radius_m, cell_g);
    return scene_with(terrain, (WorldSetup){.endless = true, .renewable_ore = renewable});
}

static int64_t loose_concentrate_g(const Scene *scene) {
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    world_known_tiles(scene->world, ALL_SEEING, tiles);
    int64_t mass_g = 0;
    for (guint i = 0; i < tiles->len; i++)
        mass_g += world_tile(scene->world, ALL_SEEING, g_array_index(tiles, TileIndex, i)).concentrate_g;
    return mass_g;
}

TEST(a_drill_fills_its_own_hold_from_the_ore_in_reach) {
    g_autoptr(Scene) scene = scene_with_ore(6, 100 * TONNE, false);
    const Actor miner = spawn(scene, RED, MINER, 100, 100);
    const int64_t first_g = world_deposit_ore_g(scene->world, ALL_SEEING, 0);
    ck_assert_int_eq(perform(scene, miner, DIG), 20 * TICKS_PER_SECOND);
    ck_assert_int_eq(status_of(scene, miner).concentrate_g, 40 * TONNE);
    ck_assert_int_eq(energy_used_j(scene, miner), 8 * MEGAJOULE);
    ck_assert_int_eq(world_deposit_ore_g(scene->world, ALL_SEEING, 0), first_g - 40 * TONNE);
    ck_assert_int_eq(world_colony(scene->world, RED)->mined_g, 40 * TONNE);
}

TEST(a_drill_fills_a_neighbours_hold_or_the_ground) {
    g_autoptr(Scene) scene = scene_with_ore(6, 100 * TONNE, false);
    const Actor drill = spawn(scene, RED, DRILL, 100, 100);
    const Actor hauler = spawn(scene, RED, HAULER, 104, 100);
    perform(scene, drill, (Action){ACTION_DIG_INTO, .target = hauler.id});
    ck_assert_int_eq(status_of(scene, hauler).concentrate_g, 80 * TONNE);
    act(scene, drill, DIG);
    run_ticks(scene, 100);
    ck_assert_int_eq(loose_concentrate_g(scene), 10 * TONNE);
}

TEST(ore_is_finite_and_digging_moves_on_until_all_nearby_is_poor) {
    g_autoptr(Scene) scene = scene_with_ore(1, 50 * TONNE, false); // five cells
    const Actor drill = spawn(scene, RED, DRILL, 100.5, 104.2);    // reaches one of them
    perform(scene, drill, DIG);
    ck_assert_int_ge(loose_concentrate_g(scene), 5 * 45 * TONNE);
    ck_assert_int_le(loose_concentrate_g(scene), 5 * 46 * TONNE);
    ck_assert_int_eq(attempt(scene, drill, DIG), RESULT_FAILED);
}

TEST(renewable_ore_regains_a_kilogram_a_second_up_to_its_first_amount) {
    for (int renewable = 0; renewable < 2; renewable++) {
        g_autoptr(Scene) scene = scene_with_ore(0, 100 * TONNE, renewable);
        const Actor drill = spawn(scene, RED, DRILL, 100, 100);
        run_ticks(scene, 5);
        act(scene, drill, DIG);
        run_ticks(scene, 1);
        world_stop(scene->world, RED, drill.id);
        run_ticks(scene, 40 * TICKS_PER_SECOND);
        ck_assert_int_eq(world_known_ore_g(scene->world, 0, at(100.5, 100.5)), grams_of(renewable ? 99.94 : 99.9));
        run_ticks(scene, 70 * TICKS_PER_SECOND);
        ck_assert_int_eq(world_known_ore_g(scene->world, 0, at(100.5, 100.5)), grams_of(renewable ? 100 : 99.9));
    }
}

TEST(loose_concentrate_blocks_nothing_and_a_hold_takes_any_amount_of_it) {
    g_autoptr(Scene) scene = scene_new();
    const Actor dumper = spawn(scene, RED, HAULER, 100, 100);
    const Actor collector = spawn(scene, RED, HAULER, 115, 100);
    world_set_concentrate(scene->world, RED, dumper.id, 50 * TONNE);
    perform(scene, dumper, DROP);
    perform(scene, dumper, (Action){ACTION_MOVE_TO, .point = at(80, 100)});
    perform(scene, collector, (Action){ACTION_PICK_UP, .amount_g = 0});
    perform(scene, collector, (Action){ACTION_PICK_UP, .amount_g = grams_of(12.345)});
    ck_assert_int_eq(status_of(scene, collector).concentrate_g, grams_of(12.345));
    perform(scene, dumper, (Action){ACTION_MOVE_TO, .point = at(100, 100)});
    perform(scene, collector, (Action){ACTION_PICK_UP, .amount_g = INT64_MAX});
    ck_assert_int_eq(status_of(scene, collector).concentrate_g, 50 * TONNE);
    ck_assert_int_eq(loose_concentrate_g(scene), 0);
}

TEST(cargo_passes_between_holds_at_five_tonnes_a_second_for_each_pair) {
    g_autoptr(Scene) scene = scene_new();
    const Actor middle = spawn(scene, RED, HAULER, 100, 100);
    const Actor miners[] = {spawn(scene, RED, MINER, 95, 100), spawn(scene, RED, MINER, 105, 100)};
    for (int i = 0; i < 2; i++) {
        world_set_concentrate(scene->world, RED, miners[i].id, 40 * TONNE);
        act(scene, miners[i], (Action){ACTION_UNLOAD, .target = middle.id});
    }
    act(scene, middle, (Action){ACTION_TAKE_FROM, .target = miners[0].id});
    run_ticks(scene, 20);
    ck_assert_int_eq(status_of(scene, middle).concentrate_g, 10 * TONNE);
    world_set_level(scene->world, RED, TECH_TRANSFER, 1);
    run_ticks(scene, 20);
    ck_assert_int_eq(status_of(scene, middle).concentrate_g, 21 * TONNE);
}

TEST(three_tonnes_of_concentrate_give_one_of_metal_at_any_of_the_colonys_refineries) {
    g_autoptr(Scene) scene = scene_new();
    const Actor door = spawn(scene, RED, REFINERY, 100, 100);
    const Actor hauler = spawn(scene, RED, HAULER, 106, 100);
    world_set_concentrate(scene->world, RED, hauler.id, 60 * TONNE);
    world_switch_block(scene->world, RED, door.id, BLOCK_REFINERY, false);
    ck_assert_int_eq(perform(scene, hauler, (Action){ACTION_UNLOAD, .target = door.id}), 12 * TICKS_PER_SECOND);
    spawn(scene, RED_ALLY, REFINERY, 200, 100);
    spawn(scene, RED, REFINERY, 200, 200);
    run_ticks(scene, 5 * TICKS_PER_SECOND);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 1020 * TONNE);
}

TEST(a_refinery_draws_on_its_own_hold_no_faster) {
    g_autoptr(Scene) scene = scene_new();
    const Actor refinery = spawn(scene, RED, REFINERY, 100, 100);
    world_set_concentrate(scene->world, RED, refinery.id, 60 * TONNE);
    run_ticks(scene, 20);
    ck_assert_int_eq(status_of(scene, refinery).concentrate_g, 55 * TONNE);
    ck_assert_int_eq(perform(scene, refinery, (Action){ACTION_UNLOAD, .target = refinery.id}),
                     11 * TICKS_PER_SECOND + 1);
    ck_assert_int_eq(status_of(scene, refinery).concentrate_g, 0);
}

TEST(a_wreck_is_hauled_whole_keeps_in_a_hold_and_gives_its_mass_in_metal) {
    g_autoptr(Scene) scene = scene_new();
    const Actor refinery = spawn(scene, RED, REFINERY, 50, 100);
    const Actor hauler = spawn(scene, RED, HAULER, 85, 100);
    const Actor small = spawn(scene, RED, MINER, 100, 110);
    const Actor victim = spawn(scene, BLUE, TANKER, 100, 100);
    run_ticks(scene, 5);
    world_damage(scene->world, BLUE, victim.id, 72 * MEGAJOULE);
    const Action load = {ACTION_LOAD, .target = contact_near(scene, RED, CONTACT_WRECK, at(100, 100)).id};
    ck_assert_int_eq(attempt(scene, small, load), RESULT_FAILED);
    perform(scene, hauler, load);
    run_ticks(scene, 6000);
    ck_assert_int_eq(status_of(scene, hauler).cargo_g, 77 * TONNE);
    perform(scene, hauler, (Action){ACTION_UNLOAD, .target = refinery.id});
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 1077 * TONNE);
}

TEST(a_hold_carries_units_which_are_lost_with_it_while_its_concentrate_is_spilt) {
    g_autoptr(Scene) scene = scene_new();
    const Actor first = spawn(scene, RED, HAULER, 100, 100);
    const Actor second = spawn(scene, RED, HAULER, 100, 120);
    const Actor tank = spawn(scene, RED, TANK, 110, 100);
    const Action load = {ACTION_LOAD, .target = tank.id};
    perform(scene, first, load);
    ck_assert_int_eq(status_of(scene, tank).carrier, first.id);
    ck_assert_int_eq(attempt(scene, tank, (Action){ACTION_MOVE_TO, .point = at(1, 1)}), RESULT_FAILED);
    ck_assert_int_eq(attempt(scene, second, (Action){ACTION_LOAD, .target = first.id}), RESULT_FAILED);
    perform(scene, first, (Action){ACTION_UNLOAD, .target = second.id});
    perform(scene, second, (Action){ACTION_MOVE_TO, .point = at(150, 150)});
    perform(scene, second, DROP);
    ck_assert_int_eq(status_of(scene, tank).place, UNIT_ON_GROUND);
    ck_assert_int_lt(point_distance(status_of(scene, tank).position, at(150, 150)), 7 * METRE);
    perform(scene, second, load);
    world_set_concentrate(scene->world, RED, second.id, 80 * TONNE);
    world_damage(scene->world, RED, second.id, 25 * MEGAJOULE);
    run_ticks(scene, 1);
    ck_assert(!is_alive(scene, tank));
    ck_assert_int_eq(loose_concentrate_g(scene), (80 - 23) * TONNE);
    ck_assert_int_eq(world_colony(scene->world, RED)->lost, 2);
}

static ActionToken produce(Scene *scene, TestDesign design) {
    ck_assert_int_ne(world_produce(scene->world, RED, 0, design, false, ++scene->last_token), 0);
    return scene->last_token;
}

TEST(a_factory_builds_two_tonnes_a_second_for_twice_the_metal_and_fills_the_accumulator) {
    g_autoptr(Scene) scene = scene_new();
    const Actor works = spawn(scene, RED, WORKS, 100, 100);
    world_switch_block(scene->world, RED, works.id, BLOCK_REACTOR, false);
    const ActionToken order = produce(scene, CART);
    ck_assert_int_eq(finish(scene, RED, order), RESULT_DONE);
    ck_assert_int_eq(world_now(scene->world), 4 * TICKS_PER_SECOND);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, (1000 - 16) * TONNE);
    ck_assert_int_eq(energy_used_j(scene, works), (4 * 8 + 80) * MEGAJOULE);
    ck_assert_int_eq(energy_used_j(scene, (Actor){RED, end_of(scene, RED, order)->other}), 0);
}

TEST(orders_take_the_first_free_factory_in_turn_and_wait_for_metal) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, WORKS, 100, 100);
    world_set_metal(scene->world, RED, 50 * TONNE);
    const ActionToken orders[] = {produce(scene, CART), produce(scene, CART), produce(scene, TANK),
                                  produce(scene, CART)};
    run_ticks(scene, 300);
    ck_assert(end_of(scene, RED, orders[0]) && end_of(scene, RED, orders[1]) && !end_of(scene, RED, orders[3]));
    size_t count = 0;
    ck_assert_int_eq(world_production(scene->world, RED, &count)->state, PRODUCTION_NEEDS_METAL);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_NEEDS_METAL), 1);
    ck_assert(world_cancel_order(scene->world, RED, world_production(scene->world, RED, &count)->id));
    ck_assert_int_eq(end_of(scene, RED, orders[2])->result, RESULT_REPLACED);
    run_ticks(scene, 10);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 2 * TONNE);
    ck_assert(world_cancel_order(scene->world, RED, world_production(scene->world, RED, &count)->id));
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 18 * TONNE);
}

TEST(a_repeated_order_sends_units_to_the_rally_point_up_to_the_limit) {
    g_autoptr(Scene) scene = scene_with(terrain_new_flat(256, 256), (WorldSetup){.endless = true, .unit_limit = 4});
    const Actor works = spawn(scene, RED, WORKS, 100, 100);
    const Point rally = at(40, 100);
    ck_assert(world_set_rally(scene->world, RED, works.id, &rally));
    world_produce(scene->world, RED, works.id, CART, true, 0);
    run_ticks(scene, 500);
    g_autoptr(GArray) gathered = g_array_new(FALSE, FALSE, sizeof(ObjectId));
    world_units_near(scene->world, 0, rally, 8 * METRE, gathered);
    ck_assert_int_eq(gathered->len, 3);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_UNIT_LIMIT), 1);
    world_damage(scene->world, RED, works.id, 5000 * MEGAJOULE);
    run_ticks(scene, 1);
    size_t count = 0;
    world_production(scene->world, RED, &count);
    ck_assert_int_eq(count, 0);
}

TEST(twenty_queued_units_all_get_out_past_friends_idle_at_the_door) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, WORKS, 100, 100);
    for (int i = 0; i < 60; i++)
        world_spawn(scene->world, RED, i % 3 == 0 ? TANKER : TANK,
                    point_add(at(100, 100), point_at_angle((Angle)(i * 25000), 7 * METRE)));
    for (int i = 0; i < 20; i++)
        produce(scene, TANK);
    ck_assert_int_eq(finish(scene, RED, scene->last_token), RESULT_DONE);
    run_ticks(scene, 200);
    ck_assert_int_eq(world_colony(scene->world, RED)->built, 20);
    ck_assert_int_lt(world_now(scene->world), 2 * 10 * 230); // twice the time of the work itself
}

TEST(a_walled_in_factory_raises_the_alarm_and_loses_nothing) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_BRICK, 85, 85, 30, 30);
    scene_fill(scene, TERRAIN_PLAIN, 95, 95, 10, 10);
    spawn(scene, RED, WORKS, 100, 100);
    const ActionToken order = produce(scene, TANK);
    run_ticks(scene, 600);
    size_t count = 0;
    ck_assert_int_eq(world_production(scene->world, RED, &count)->state, PRODUCTION_BLOCKED);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_FACTORY_BLOCKED), 1);
    scene_fill(scene, TERRAIN_PLAIN, 105, 95, 10, 10);
    ck_assert_int_eq(finish(scene, RED, order), RESULT_DONE);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, (1000 - 46) * TONNE);
}

TEST(laboratories_add_up_and_units_already_built_improve_at_once) {
    g_autoptr(Scene) scene = scene_new();
    const Actor target = spawn(scene, RED, TARGET, 50, 50);
    const Actor allied = spawn(scene, RED_ALLY, TARGET, 60, 50);
    world_damage(scene->world, RED, target.id, 20 * MEGAJOULE);
    spawn(scene, RED, LABORATORY, 100, 100);
    world_research(scene->world, RED, 0, TECH_ARMOUR, 1);
    world_research(scene->world, RED, 0, TECH_ARMOUR, 2);
    ck_assert_int_eq(finish(scene, RED, 1), RESULT_DONE);
    ck_assert_int_eq(world_now(scene->world), 60 * TICKS_PER_SECOND);
    ck_assert_int_eq(status_of(scene, target).armour_j, 110 * MEGAJOULE);
    ck_assert_int_eq(status_of(scene, allied).armour_j, 120 * MEGAJOULE);
    spawn(scene, RED, LABORATORY, 120, 100);
    spawn(scene, RED, LABORATORY, 140, 100);
    ck_assert_int_eq(finish(scene, RED, 2), RESULT_DONE);
    ck_assert_int_eq(world_now(scene->world), (60 + 120 / 3) * TICKS_PER_SECOND);
    ck_assert_int_eq(world_colony(scene->world, RED)->levels.level[TECH_ARMOUR], 2);
    ck_assert_int_eq(count_events(scene, RED, EVENT_RESEARCHED), 2);
}

// Whether the worker gets anything done in the first tick, with that much room between its hull and a hauler's.
static bool works_across(TestDesign design, ActionKind kind, double gap_m) {
    g_autoptr(Scene) scene = scene_new();
    const Actor worker = spawn(scene, RED, design, 100, 100);
    const int32_t hulls =
        unit_figures(unit_for(scene, worker))->radius + world_figures(scene->world, RED, HAULER)->radius;
    const Actor hauler = spawn(scene, RED, HAULER, 100 + in_metres(hulls) + gap_m, 100);
    world_damage(scene->world, RED, hauler.id, MEGAJOULE);
    world_set_concentrate(scene->world, RED, hauler.id, TONNE);
    world_set_concentrate(scene->world, RED, worker.id, TONNE);
    act(scene, worker, (Action){kind, .target = hauler.id});
    run_ticks(scene, 1);
    return status_of(scene, hauler).concentrate_g != TONNE || armour_lost_j(scene, hauler) != MEGAJOULE;
}

TEST(cargo_and_repair_work_within_three_metres_and_no_farther) {
    ck_assert(works_across(MINER, ACTION_UNLOAD, 3) && !works_across(MINER, ACTION_UNLOAD, 3.01));
    ck_assert(works_across(MINER, ACTION_TAKE_FROM, 3) && !works_across(MINER, ACTION_TAKE_FROM, 3.01));
    ck_assert(works_across(REPAIRER, ACTION_REPAIR, 3) && !works_across(REPAIRER, ACTION_REPAIR, 3.01));
}

TEST(a_drill_is_slower_in_proportion_below_twenty_tonnes_a_cell) {
    g_autoptr(Scene) scene = scene_with_ore(6, 10 * TONNE, false);
    const Actor miner = spawn(scene, RED, MINER, 100, 100);
    act(scene, miner, DIG);
    run_ticks(scene, 1);
    ck_assert_int_eq(status_of(scene, miner).concentrate_g * TICKS_PER_SECOND, 1 * TONNE);
}

TEST(a_radar_shows_loose_concentrate_that_a_hull_is_too_far_to_see) {
    g_autoptr(Scene) scene = scene_new();
    const Actor dumper = spawn(scene, BLUE, HAULER, 100, 100);
    const TileIndex tile = {100 / TILE_CELLS, 100 / TILE_CELLS};
    world_set_concentrate(scene->world, BLUE, dumper.id, 50 * TONNE);
    perform(scene, dumper, DROP);
    spawn(scene, RED, CART, 170, 100);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert_int_eq(world_tile(scene->world, 0, tile).concentrate_g, 0);
    spawn(scene, RED, TANK, 175, 100);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert_int_eq(world_tile(scene->world, 0, tile).concentrate_g, 50 * TONNE);
}

TEST(metal_is_open_to_all_of_the_colonys_factories_and_to_no_allys) {
    g_autoptr(Scene) scene = scene_new();
    const Actor works[] = {spawn(scene, RED, WORKS, 30, 30), spawn(scene, RED, WORKS, 220, 220),
                           spawn(scene, RED_ALLY, WORKS, 45, 30)};
    world_set_metal(scene->world, RED_ALLY, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(works); i++)
        world_produce(scene->world, works[i].colony, works[i].id, CART, false, 0);
    run_ticks(scene, 4 * TICKS_PER_SECOND);
    ck_assert_int_eq(world_colony(scene->world, RED)->built, 2);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, (1000 - 2 * 16) * TONNE);
    ck_assert_int_eq(world_colony(scene->world, RED_ALLY)->built, 0);
}

TEST(a_passenger_that_cannot_be_set_down_keeps_no_other_in) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_DEEP_WATER, 103, 90, 10, 20);
    const Actor hauler = spawn(scene, RED, HAULER, 100, 100);
    const Actor boat = spawn(scene, RED, BOAT, 105, 100);
    const Actor cart = spawn(scene, RED, CART, 95, 100);
    perform(scene, hauler, (Action){ACTION_LOAD, .target = boat.id});
    perform(scene, hauler, (Action){ACTION_LOAD, .target = cart.id});
    perform(scene, hauler, (Action){ACTION_MOVE_TO, .point = at(60, 100)});
    ck_assert_int_eq(attempt(scene, hauler, DROP), RESULT_FAILED);
    ck_assert_int_eq(status_of(scene, cart).place, UNIT_ON_GROUND);
    ck_assert_int_eq(status_of(scene, boat).place, UNIT_IN_HOLD);
}
