// Harbours, canals, beacons, airfields and blockades.
#include "tests/server/sim/supply/strait.h"

typedef struct {
    Actor west, east;
} Shores;

// RED's sites face each other across explored water, which it may use.
static Shores settle(Scene *scene, TestDesign west, TestDesign east) {
    explore(scene, RED);
    learn(scene, RED, TECH_SHALLOW_WATER);
    Shores shores;
    shores.west = spawn(scene, RED, west, WEST_SHORE_M - 4, LANE_M);
    shores.east = spawn(scene, RED, east, EAST_SHORE_M + 4, LANE_M);
    return shores;
}

// Leaves two lanes of water, each a tile wide, through a reef in the middle.
static void raise_reef(Scene *scene) {
    scene_fill(scene, TERRAIN_ROCK, 120, 0, 16, 32);
    scene_fill(scene, TERRAIN_ROCK, 120, 40, 16, 32);
}

TEST(it_takes_two_harbours_to_join_two_shores) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Shores sites = settle(scene, DEPOT, DEPOT);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    spawn(scene, RED, HARBOUR, WEST_SHORE_M - 4, 60);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    ck_assert(station(scene, sites.east).causes & CAUSE_NO_HARBOUR);
    const Actor second = spawn(scene, RED, HARBOUR, EAST_SHORE_M + 4, 60);
    ck_assert(are_joined(scene, sites.west, sites.east));
    const StationStatus east = station(scene, sites.east);
    ck_assert(east.connection == CONNECTION_WHOLE && east.causes == 0 && east.harbour_unit == second.id);
    ck_assert(east.network == sites.west.id && east.land_network == sites.east.id);
}

TEST(a_sold_harbour_cuts_the_route_at_once_and_gives_back_half_its_cost) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Shores sites = settle(scene, PORT, DEPOT);
    const Actor harbour = spawn(scene, RED, HARBOUR, EAST_SHORE_M + 4, 60);
    ck_assert_int_eq(station(scene, sites.east).metal_g, 1000 * TONNE);
    ck_assert(!world_sell(scene->world, BLUE, harbour.id));
    ck_assert(world_sell(scene->world, RED, harbour.id));
    ck_assert_int_eq(station(scene, sites.east).connection, CONNECTION_CUT);
    ck_assert_int_eq(station(scene, sites.east).metal_g, world_figures(scene->world, RED, HARBOUR)->cost_g / 2);
    ck_assert_int_eq(station(scene, sites.west).metal_g, 1000 * TONNE);
    run_ticks(scene, 1);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_ROUTE_CUT), 1);
    ck_assert_int_eq(count_events(scene, RED, EVENT_ROUTE_CUT), 1);
    ck_assert_int_eq(world_colony(scene->world, RED)->lost, 0);
}

TEST(a_harbour_costs_30_with_an_upkeep_of_1_and_raises_the_yield_from_the_sea) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Figures *figures = world_figures(scene->world, RED, QUAY);
    ck_assert_int_eq(figures->cost_g, 2 * (figures->mass_g - 15 * TONNE) + 30 * TONNE);
    const Shores sites = settle(scene, DEPOT, DEPOT);
    const Actor quay = spawn(scene, RED, QUAY, WEST_SHORE_M - 4, 60);
    run_ticks(scene, 10 * TICKS_PER_SECOND);
    ck_assert_int_eq(energy_used_j(scene, quay), 10 * MEGAJOULE);
    ck_assert_int_eq(station(scene, sites.west).concentrate_g, 6 * TONNE);
    ck_assert_int_eq(station(scene, sites.east).concentrate_g, 1 * TONNE);
}

TEST(a_harbour_works_only_standing_powered_on_the_coast_and_near_a_site) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 160);
    const Shores sites = settle(scene, PORT, DEPOT);
    ck_assert_int_eq(station(scene, spawn(scene, RED, HARBOUR, EAST_SHORE_M + 20, 60)).harbour, SERVICE_INLAND);
    ck_assert_int_eq(station(scene, spawn(scene, RED, HARBOUR, EAST_SHORE_M + 4, 120)).harbour, SERVICE_NO_SITE);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    const Actor quay = spawn(scene, RED, QUAY, EAST_SHORE_M + 4, 60);
    ck_assert(are_joined(scene, sites.west, sites.east));
    world_set_energy(scene->world, RED, quay.id, 0);
    run_ticks(scene, 1);
    ck_assert_int_eq(station(scene, sites.east).harbour, SERVICE_UNPOWERED);
    ck_assert(!are_joined(scene, sites.west, sites.east) && (station(scene, sites.east).causes & CAUSE_HARBOUR_IDLE));
    world_set_energy(scene->world, RED, quay.id, 50 * MEGAJOULE);
    act(scene, quay, (Action){.kind = ACTION_MOVE_TO, .point = at(EAST_SHORE_M + 4, 80)});
    run_ticks(scene, 2 * TICKS_PER_SECOND);
    ck_assert_int_eq(station(scene, quay).harbour, SERVICE_MOVING);
    run_ticks(scene, 4 * TICKS_PER_SECOND);
    ck_assert(are_joined(scene, sites.west, sites.east));
}

TEST(a_free_harbour_counts_and_an_obsolete_one_does_not) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Shores sites = settle(scene, PORT, DEPOT);
    world_set_energy(scene->world, RED, spawn(scene, RED, QUAY, EAST_SHORE_M + 4, 60).id, 0);
    scene->rules.supply.blocks[BLOCK_HARBOUR] =
        (BlockTerms){.has_price = true, .obsolete_by = TECH_SPEED, .obsolete_at = 2};
    reload(scene);
    learn(scene, RED, TECH_SPEED);
    run_ticks(scene, 1);
    ck_assert(are_joined(scene, sites.west, sites.east));
    world_set_level(scene->world, RED, TECH_SPEED, 2);
    ck_assert_int_eq(station(scene, sites.east).harbour, SERVICE_OBSOLETE);
    ck_assert(!are_joined(scene, sites.west, sites.east));
}

TEST(only_the_rules_make_a_block_a_harbour) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    scene->rules.supply.duties[DUTY_HARBOUR] = block_set_of(BLOCK_DRILL);
    reload(scene);
    const Shores sites = settle(scene, PORT, PORT);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    spawn(scene, RED, DRILL, WEST_SHORE_M - 4, 60);
    spawn(scene, RED, DRILL, EAST_SHORE_M + 4, 60);
    ck_assert(are_joined(scene, sites.west, sites.east));
}

TEST_LOOP(shallow_and_deep_water_need_a_technology_each, 12) {
    enum { SHALLOW = 1, DEEP = 2 };
    const int rights = run % 4;
    const int needed = run / 4 + 1;
    g_autoptr(Scene) scene = strait_scene(needed == DEEP ? TERRAIN_DEEP_WATER : TERRAIN_SHALLOW_WATER, 64);
    if (needed == (SHALLOW | DEEP))
        scene_fill(scene, TERRAIN_DEEP_WATER, 123, 0, 1, 64);
    const Shores sites = settle(scene, PORT, PORT);
    world_set_level(scene->world, RED, TECH_SHALLOW_WATER, rights & SHALLOW);
    world_set_level(scene->world, RED, TECH_DEEP_WATER, rights & DEEP);
    ck_assert_int_eq(are_joined(scene, sites.west, sites.east), (rights & needed) == needed);
}

TEST_LOOP(a_beacon_opens_shallow_water_and_never_deep, 2) {
    g_autoptr(Scene) scene = strait_scene(run ? TERRAIN_DEEP_WATER : TERRAIN_SHALLOW_WATER, 80);
    const Shores sites = settle(scene, PORT, PORT);
    world_set_level(scene->world, RED, TECH_SHALLOW_WATER, 0);
    ck_assert(station(scene, sites.east).causes & CAUSE_NO_WATER_RIGHTS);
    spawn(scene, RED, BEACON, WEST_SHORE_M - 4, 60);
    ck_assert_int_eq(are_joined(scene, sites.west, sites.east), !run);
}

TEST(unexplored_water_carries_nothing_until_a_boat_has_seen_it) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    learn(scene, RED, TECH_SHALLOW_WATER);
    const Actor west = spawn(scene, RED, PORT, WEST_SHORE_M - 4, LANE_M);
    const Actor east = spawn(scene, RED, PORT, EAST_SHORE_M + 4, LANE_M);
    const Actor boat = spawn(scene, RED, BOAT, WEST_SHORE_M + 4, LANE_M);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert(!are_joined(scene, west, east) && (station(scene, east).causes & CAUSE_UNEXPLORED_WATER));
    perform(scene, boat, (Action){.kind = ACTION_MOVE_TO, .point = at(150, LANE_M)});
    ck_assert(are_joined(scene, west, east));
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_ROUTE_OPEN), 1);
}

TEST(a_blockade_cuts_a_route_unseen_and_another_way_still_carries) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    raise_reef(scene);
    const Shores sites = settle(scene, PORT, PORT);
    spawn(scene, BLUE, BOAT, 124, LANE_M);
    ck_assert(are_joined(scene, sites.west, sites.east));
    spawn(scene, RED_ALLY, BARGE, 100, 76);
    const Actor harmless = spawn(scene, BLUE, BARGE, 132, 76);
    ck_assert(are_joined(scene, sites.west, sites.east));
    world_damage(scene->world, BLUE, harmless.id, 100 * MEGAJOULE);
    const Actor second = spawn(scene, BLUE, BOAT, 124, 76);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert_uint_eq(world_contact_count(scene->world, 0, CONTACT_ENEMY), 0);
    ck_assert(station(scene, sites.east).connection == CONNECTION_CUT);
    ck_assert(station(scene, sites.east).causes & CAUSE_BLOCKADE);
    // The route opens on the very tick on which the hull leaves the lane.
    act(scene, second, (Action){.kind = ACTION_MOVE_TO, .point = at(160, 76)});
    while (status_of(scene, second).position.x - unit_figures(unit_for(scene, second))->radius < 144 * METRE) {
        ck_assert(!are_joined(scene, sites.west, sites.east));
        run_ticks(scene, 1);
    }
    ck_assert(are_joined(scene, sites.west, sites.east));
}

TEST(an_enemy_s_waters_and_ships_block_in_war_and_not_in_peace) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 64);
    scene_fill(scene, TERRAIN_PLAIN, 120, 24, 16, 16);
    const Shores sites = settle(scene, PORT, PORT);
    const Actor claimant = spawn(scene, BLUE, DEPOT, 128, 32);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    make_peace(scene, RED, BLUE);
    ck_assert(are_joined(scene, sites.west, sites.east));
    ck_assert(world_sell(scene->world, BLUE, claimant.id));
    for (int y_m = 4; y_m < 64; y_m += 8)
        spawn(scene, BLUE, BOAT, 108, y_m);
    ck_assert(are_joined(scene, sites.west, sites.east));
    ck_assert(world_declare_war(scene->world, BLUE, RED_ALLY, NULL));
    ck_assert(!are_joined(scene, sites.west, sites.east));
}

TEST(a_site_with_no_harbour_is_a_canal_that_keeps_its_roads_apart) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    scene_fill(scene, TERRAIN_PLAIN, 123, 0, 10, 80);
    const Shores sites = settle(scene, PORT, PORT);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    const Actor canal = spawn(scene, RED, DEPOT, 128, 12);
    ck_assert(are_joined(scene, sites.west, sites.east) && !are_joined(scene, sites.west, canal));
    spawn(scene, RED, HARBOUR, 126, 40);
    ck_assert(are_joined(scene, sites.west, canal));
}

TEST(two_airfields_join_their_sites_unless_an_enemy_covers_one) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_DEEP_WATER, 80);
    const Shores sites = settle(scene, DEPOT, DEPOT);
    spawn(scene, RED, AIRFIELD, 50, 60);
    ck_assert(!are_joined(scene, sites.west, sites.east));
    spawn(scene, RED, AIRFIELD, 204, 60);
    ck_assert(are_joined(scene, sites.west, sites.east));
    spawn(scene, BLUE, HELICOPTER, 204, 60);
    ck_assert(!are_joined(scene, sites.west, sites.east));
}

TEST_LOOP(water_and_roads_carry_across_the_seam, 4) {
    const bool wraps = run % 2;
    const bool by_sea = run / 2;
    Terrain *terrain = terrain_new_flat(261, 64); // the last tile is cut short
    if (wraps)
        ck_assert(terrain_join_edges(terrain, NULL));
    g_autoptr(Scene) scene = supply_scene(terrain);
    explore(scene, RED);
    learn(scene, RED, TECH_DEEP_WATER);
    if (by_sea) {
        scene_fill(scene, TERRAIN_DEEP_WATER, 0, 32, 36, 8);
        scene_fill(scene, TERRAIN_DEEP_WATER, 224, 32, 37, 8);
    } else {
        lay_road(scene, 0, LANE_M, 36, LANE_M);
        lay_road(scene, 224, LANE_M, 260, LANE_M);
    }
    const Actor west = spawn(scene, RED, PORT, 40, LANE_M);
    const Actor east = spawn(scene, RED, PORT, 220, LANE_M);
    ck_assert_int_eq(are_joined(scene, west, east), wraps);
    spawn(scene, BLUE, by_sea ? BOAT : CART, 258, LANE_M);
    ck_assert(!are_joined(scene, west, east));
}

TEST(territory_reaches_across_the_seam) {
    Terrain *terrain = terrain_new_flat(512, 64);
    ck_assert(terrain_join_edges(terrain, NULL));
    g_autoptr(Scene) scene = supply_scene(terrain);
    const Actor site = spawn(scene, RED, DEPOT, 20, LANE_M);
    ck_assert_uint_eq(station(scene, spawn(scene, RED, REFINERY, 470, LANE_M)).site, site.id);
    ck_assert_uint_eq(station(scene, spawn(scene, RED, REFINERY, 460, LANE_M)).site, 0);
}

TEST(a_boat_needs_its_technology_and_is_launched_at_a_harbour) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    spawn(scene, RED, WORKS, 30, LANE_M);
    spawn(scene, RED, DEPOT, 50, 20);
    world_produce(scene->world, RED, 0, BOAT, false, 1);
    world_produce(scene->world, RED, 0, HARBOUR, false, 0);
    run_ticks(scene, 1);
    size_t count = 0;
    const ProductionOrder *orders = world_production(scene->world, RED, &count);
    ck_assert(orders[0].state == PRODUCTION_NEEDS_TECHNOLOGY && orders[1].state == PRODUCTION_NEEDS_TECHNOLOGY);
    learn(scene, RED, TECH_BOATS);
    run_ticks(scene, 1);
    ck_assert(orders[0].state == PRODUCTION_NEEDS_RESOURCE && orders[1].state == PRODUCTION_BUILDING);
    spawn(scene, RED, HARBOUR, WEST_SHORE_M - 4, LANE_M);
    ck_assert_int_eq(finish(scene, RED, 1), RESULT_DONE);
    const Point launched = status_of(scene, (Actor){RED, end_of(scene, RED, 1)->other}).position;
    ck_assert_int_lt(point_distance(launched, at(WEST_SHORE_M + 2, LANE_M)), 6 * METRE);
}
