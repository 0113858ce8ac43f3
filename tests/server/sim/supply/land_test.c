// Sites, stock, roads and rare deposits.
#include "tests/server/sim/supply/strait.h"

static Scene *plain_scene(void) {
    return supply_scene(terrain_new_flat(256, 128));
}

static ProductionState state_of(const Scene *scene, size_t index) {
    size_t count = 0;
    const ProductionOrder *orders = world_production(scene->world, RED, &count);
    ck_assert_uint_lt(index, count);
    return orders[index].state;
}

TEST(the_base_is_a_site_while_it_stands_and_the_oldest_site_is_the_capital) {
    Terrain *terrain = terrain_new_flat(256, 256);
    for (int i = 0; i < COLONY_COUNT; i++)
        terrain_add_start(terrain, at(30 + 90 * i, 30 + 90 * i));
    g_autoptr(Scene) scene =
        scene_with(terrain, (WorldSetup){.endless = true, .supply_lines = true, .base = &(Design){0}});
    const Actor base = {RED, world_station_at(scene->world, RED, 0).id};
    const Actor depot = spawn(scene, RED, DEPOT, 30, 120);
    ck_assert(station(scene, base).is_capital && station(scene, depot).is_site && !station(scene, depot).is_capital);
    ck_assert(!world_sell(scene->world, RED, base.id));
    const ActionToken trip = act(scene, base, (Action){.kind = ACTION_MOVE_TO, .point = at(45, 30)});
    run_ticks(scene, 4 * TICKS_PER_SECOND);
    ck_assert(!station(scene, base).is_site && station(scene, depot).is_capital);
    ck_assert_int_eq(station(scene, base).metal_g, 1000 * TONNE);
    finish(scene, RED, trip);
    run_ticks(scene, 2);
    ck_assert(station(scene, base).is_capital);
    // Each start has titanium in its territory, and another resource beyond.
    KnownRareDeposit near;
    KnownRareDeposit far;
    ck_assert(world_rare_deposit(scene->world, ALL_SEEING, 0, &near) &&
              world_rare_deposit(scene->world, ALL_SEEING, 1, &far));
    ck_assert(near.resource == RESOURCE_TITANIUM && near.colony == RED && far.resource == RESOURCE_QUARTZ);
    ck_assert(!world_rare_deposit(scene->world, BLUE, 0, &near));
}

TEST(stock_is_shared_among_connected_sites_only) {
    g_autoptr(Scene) scene = plain_scene();
    const Actor capital = spawn(scene, RED, DEPOT, 20, LANE_M);
    const Actor works = spawn(scene, RED, WORKS, 20, 60);
    const Actor far = spawn(scene, RED, DEPOT, 220, LANE_M);
    const Actor far_works = spawn(scene, RED, WORKS, 220, 60);
    world_switch_block(scene->world, RED, far_works.id, BLOCK_REFINERY, false);
    const Actor hauler = spawn(scene, RED, HAULER, 220, 72);
    world_set_concentrate(scene->world, RED, hauler.id, 30 * TONNE);
    const Actor refinery = spawn(scene, RED, REFINERY, 220, 82);
    perform(scene, hauler, (Action){.kind = ACTION_UNLOAD, .target = refinery.id});
    ck_assert_int_eq(station(scene, capital).metal_g, 1000 * TONNE);
    ck_assert_double_eq_tol(in_tonnes(station(scene, far).metal_g), 10, 0.01);

    // An order that waits for metal holds back none in another network.
    world_produce(scene->world, RED, far_works.id, TANK, false, 0);
    world_produce(scene->world, RED, far_works.id, CART, false, 0);
    world_produce(scene->world, RED, 0, CART, false, 0);
    run_ticks(scene, 1);
    ck_assert(state_of(scene, 0) == PRODUCTION_NEEDS_METAL && state_of(scene, 1) == PRODUCTION_QUEUED);
    ck_assert_int_eq(station(scene, works).metal_g, 984 * TONNE);
    lay_road(scene, 20, LANE_M, 220, LANE_M);
    run_ticks(scene, 1);
    ck_assert(state_of(scene, 0) == PRODUCTION_BUILDING && state_of(scene, 1) == PRODUCTION_BUILDING);
    ck_assert_int_eq(station(scene, far).metal_g, world_colony(scene->world, RED)->metal_g);

    // A site's own store is lost with it.
    world_damage(scene->world, RED, capital.id, 1000 * MEGAJOULE);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 0);
    run_ticks(scene, 1);
}

TEST(roads_pass_through_the_land_of_anyone_at_peace) {
    g_autoptr(Scene) scene = plain_scene();
    const Actor west = spawn(scene, RED, DEPOT, 20, LANE_M);
    const Actor east = spawn(scene, RED, DEPOT, 236, LANE_M);
    lay_road(scene, 20, LANE_M, 236, LANE_M);
    spawn(scene, RED_ALLY, DEPOT, 100, 60);
    ck_assert(are_joined(scene, west, east));
    spawn(scene, BLUE, DEPOT, 150, 70);
    ck_assert(!are_joined(scene, west, east) && (station(scene, east).causes & CAUSE_ENEMY_TERRITORY));
    make_peace(scene, BLUE, RED);
    ck_assert(are_joined(scene, west, east));
}

TEST(a_rare_deposit_counts_with_territory_a_road_and_its_technology) {
    g_autoptr(Scene) scene = plain_scene();
    const Actor site = spawn(scene, RED, DEPOT, 20, LANE_M);
    spawn(scene, RED, WORKS, 20, 60);
    world_add_rare_deposit(scene->world, at(76, LANE_M), RESOURCE_TITANIUM);
    world_add_rare_deposit(scene->world, at(92, LANE_M), RESOURCE_QUARTZ);
    learn(scene, RED, TECH_OPTICS);
    learn(scene, RED, TECH_METALLURGY);
    ck_assert(!world_can_supply(scene->world, RED, ROCKETEER) && world_can_supply(scene->world, RED, TANK));
    world_lay_road(scene->world, at(20, LANE_M), at(92, LANE_M), ROAD_RAILWAY);
    ck_assert_uint_eq(station(scene, site).resources, 1U << RESOURCE_TITANIUM);
    ck_assert(world_can_supply(scene->world, RED, ROCKETEER) && !world_can_supply(scene->world, RED, SHIELDED));
    world_set_level(scene->world, RED, TECH_METALLURGY, 0);
    ck_assert_uint_eq(station(scene, site).resources, 0);
    learn(scene, RED, TECH_METALLURGY);
    spawn(scene, RED_ALLY, DEPOT, 100, 60);
    ck_assert_uint_eq(station(scene, site).resources, 0);
}

TEST(a_deposit_at_sea_gives_only_a_bonus) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Actor port = spawn(scene, RED, PORT, WEST_SHORE_M - 4, LANE_M);
    learn(scene, RED, TECH_METALLURGY);
    learn(scene, RED, TECH_SHALLOW_WATER);
    world_add_rare_deposit(scene->world, at(WEST_SHORE_M + 4, LANE_M), RESOURCE_TITANIUM);
    run_ticks(scene, TICKS_PER_SECOND);
    ck_assert_uint_eq(station(scene, port).resources, 0);
    ck_assert_int_eq(station(scene, port).concentrate_g, grams_of(0.6 + 0.6));
}

TEST(a_blockader_that_moves_between_two_orders_decides_each_whether_or_not_the_match_is_saved) {
    uint64_t hashes[2];
    for (int saves = 0; saves < 2; saves++) {
        g_autoptr(Scene) scene = plain_scene();
        spawn(scene, RED, DEPOT, 20, LANE_M);
        spawn(scene, RED, WORKS, 20, 60);
        spawn(scene, RED, DEPOT, 220, LANE_M);
        lay_road(scene, 20, LANE_M, 244, LANE_M);
        world_add_rare_deposit(scene->world, at(244, LANE_M), RESOURCE_TITANIUM);
        learn(scene, RED, TECH_METALLURGY);
        const Actor blockader = spawn(scene, BLUE, CART, 124, 50);
        world_produce(scene->world, RED, 0, ROCKETEER, false, 0);
        act(scene, blockader, (Action){.kind = ACTION_MOVE_TO, .point = at(124, LANE_M)});
        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
            run_ticks(scene, 1);
            if (saves)
                reload(scene);
        }
        world_produce(scene->world, RED, 0, ROCKETEER, false, 0);
        run_ticks(scene, 1);
        ck_assert(state_of(scene, 0) == PRODUCTION_BUILDING && state_of(scene, 1) == PRODUCTION_NEEDS_RESOURCE);
        ck_assert_int_eq(count_alerts(scene, RED, ALERT_NEEDS_SUPPLY), 1);
        perform(scene, blockader, (Action){.kind = ACTION_MOVE_TO, .point = at(124, 20)});
        ck_assert_int_eq(state_of(scene, 1), PRODUCTION_BUILDING);
        hashes[saves] = scene_hash(scene);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
}

TEST_LOOP(a_grader_joins_two_sites_at_any_angle_for_a_tonne_a_tile, 4) {
    g_autoptr(Scene) scene = plain_scene();
    scene_fill(scene, TERRAIN_ROCK, 60, 0, 9, 30 * run);
    const Actor west = spawn(scene, RED, DEPOT, 20, 20);
    const Actor east = spawn(scene, RED, DEPOT, 110, 20 + 30 * run);
    const Actor grader = spawn(scene, RED, GRADER, 24, 24);
    ck_assert_int_eq(attempt(scene, grader, (Action){.kind = ACTION_LAY_RAILWAY, .point = at(50, 20)}), RESULT_FAILED);
    ck_assert_int_eq(attempt(scene, west, (Action){.kind = ACTION_LAY_ROAD, .point = at(50, 20)}), RESULT_FAILED);
    perform(scene, grader, (Action){.kind = ACTION_LAY_ROAD, .point = at(106, 20 + 30 * run)});
    ck_assert(are_joined(scene, west, east));
    g_autoptr(GArray) paved = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    world_known_tiles(scene->world, ALL_SEEING, paved);
    ck_assert_int_eq(station(scene, west).metal_g, (1000 - paved->len) * TONNE);
    ck_assert_uint_le(paved->len, 12 + 7 * run);
    const TileIndex first = g_array_index(paved, TileIndex, 0);
    ck_assert(world_tile(scene->world, 0, first).road == ROAD_PAVED &&
              world_tile(scene->world, 1, first).road == ROAD_NONE);
}

TEST(a_railway_waits_for_titanium_in_the_network) {
    g_autoptr(Scene) scene = plain_scene();
    spawn(scene, RED, DEPOT, 20, 20);
    learn(scene, RED, TECH_RAILWAYS);
    learn(scene, RED, TECH_METALLURGY);
    const ActionToken work =
        act(scene, spawn(scene, RED, GRADER, 20, 60), (Action){.kind = ACTION_LAY_RAILWAY, .point = at(36, 60)});
    run_ticks(scene, 5 * TICKS_PER_SECOND);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 1000 * TONNE);
    lay_road(scene, 20, 20, 36, 20);
    world_add_rare_deposit(scene->world, at(36, 20), RESOURCE_TITANIUM);
    ck_assert_int_eq(finish(scene, RED, work), RESULT_DONE);
    ck_assert_int_eq(world_colony(scene->world, RED)->metal_g, 991 * TONNE);
}

TEST_LOOP(roads_and_railways_speed_up_ground_units, ROAD_GRADE_COUNT) {
    static const double FACTORS[] = {1, 1.3, 1.8};
    g_autoptr(Scene) scene = plain_scene();
    world_lay_road(scene->world, at(24, LANE_M), at(250, LANE_M), (RoadGrade)run);
    const Actor cart = spawn(scene, BLUE, CART, 20, LANE_M);
    act(scene, cart, (Action){.kind = ACTION_DRIVE, .point = {4 * METRE, 0}});
    run_ticks(scene, TICKS_PER_SECOND);
    ck_assert_double_eq_tol(in_metres(status_of(scene, cart).velocity.x) * TICKS_PER_SECOND, 13 * FACTORS[run], 0.05);
}

TEST(a_carrier_on_a_road_keeps_its_speed_through_a_save) {
    g_autoptr(Scene) scene = plain_scene();
    lay_road(scene, 0, LANE_M, 250, LANE_M);
    const Actor hauler = spawn(scene, RED, HAULER, 20, LANE_M);
    perform(scene, hauler, (Action){ACTION_LOAD, .target = spawn(scene, RED, CART, 16, LANE_M).id});
    act(scene, hauler, (Action){.kind = ACTION_DRIVE, .point = {4 * METRE, 0}});
    const uint64_t hash = scene_hash(scene);
    reload(scene);
    ck_assert_uint_eq(scene_hash(scene), hash);
    run_ticks(scene, 1);
    const UnitStatus status = status_of(scene, hauler);
    ck_assert_int_eq(status.cargo_g, 8 * TONNE);
    ck_assert_int_eq(status.velocity.x, times(status.speed, 1.3));
}

TEST(a_technology_of_supply_lines_has_one_level_and_none_without_them) {
    g_autoptr(Scene) scene = plain_scene();
    spawn(scene, RED, LABORATORY, 20, 20);
    ck_assert_uint_ne(world_research(scene->world, RED, 0, TECH_BOATS, 1), 0);
    ck_assert_uint_eq(world_research(scene->world, RED, 0, TECH_BOATS, 0), 0);
    ck_assert_int_eq(finish(scene, RED, 1), RESULT_DONE);
    ck_assert_uint_eq(world_research(scene->world, RED, 0, TECH_BOATS, 0), 0);
    g_autoptr(Scene) without = scene_new();
    ck_assert_uint_eq(world_research(without->world, RED, 0, TECH_BOATS, 0), 0);
    ck_assert(!world_sell(without->world, RED, spawn(without, RED, CART, 20, 20).id));
    ck_assert(!world_offer_peace(without->world, RED, BLUE, NULL));
}
