// Over seeded random changes, the cached network equals one worked out from nothing, and a match that is saved and
// loaded again and again goes on as an unbroken one does.
#include "tests/server/sim/supply/reference.h"
#include "tests/server/sim/supply/strait.h"

enum { WIDTH_M = 275, HEIGHT_M = 150, SEEDS = 2, CHANGES = 600, MOST_UNITS = 20 };

static void pour(Scene *scene, Random *random, int32_t greatest_m) {
    static const TerrainKind KINDS[] = {TERRAIN_SHALLOW_WATER, TERRAIN_SHALLOW_WATER, TERRAIN_DEEP_WATER,
                                        TERRAIN_PLAIN};
    const TerrainKind kind = KINDS[random_below(random, G_N_ELEMENTS(KINDS))];
    const int32_t width = random_between(random, 1, greatest_m);
    const int32_t height = random_between(random, 1, MAX(1, greatest_m / 3));
    const int32_t x = random_between(random, -width, WIDTH_M);
    const int32_t y = random_between(random, 0, HEIGHT_M);
    // The ground may not change under a hull.
    for (size_t colony = 0; colony < COLONY_COUNT; colony++) {
        for (size_t i = 0; i < world_unit_index_limit(scene->world, colony); i++) {
            const Unit *unit = world_unit_at(scene->world, colony, i);
            const Cell cell = unit ? cell_of(unit_position(scene->world, unit)) : (Cell){-WIDTH_M, 0};
            if (unit && cell.y > y - 6 && cell.y < y + height + 6 && floor_modulo(cell.x - x + 6, WIDTH_M) < width + 12)
                return;
        }
    }
    scene_fill(scene, kind, MAX(x, 0), y, MIN(x + width, WIDTH_M) - MAX(x, 0), height);
}

static Point any_place(Random *random) {
    const int32_t x = random_between(random, 0, WIDTH_M * METRE - 1);
    return (Point){x, random_between(random, 0, HEIGHT_M * METRE - 1)};
}

static void lay_any_road(Scene *scene, Random *random) {
    const Point from = any_place(random);
    world_lay_road(scene->world, from, any_place(random), ROAD_PAVED);
}

static Scene *make_scene(Random *random, bool wraps) {
    Terrain *terrain = terrain_new_flat(WIDTH_M, HEIGHT_M);
    if (wraps)
        ck_assert(terrain_join_edges(terrain, NULL));
    Scene *scene = supply_scene(terrain);
    explore(scene, RED);
    learn(scene, RED, TECH_DEEP_WATER);
    learn(scene, RED, TECH_SHALLOW_WATER);
    for (int32_t y = 20; y < HEIGHT_M; y += 45)
        scene_fill(scene, TERRAIN_SHALLOW_WATER, 0, y, WIDTH_M, 11);
    for (int i = 0; i < 15; i++)
        pour(scene, random, 90);
    for (int i = 0; i < 14; i++) {
        lay_any_road(scene, random);
        world_add_rare_deposit(scene->world, any_place(random), (RareResource)(i % RESOURCE_COUNT));
    }
    return scene;
}

static void change_unit(Scene *scene, Random *random, size_t colony, ObjectId unit) {
    const Point place = any_place(random);
    const int32_t choice = random_between(random, 0, 11);
    if (choice < 6)
        world_act(scene->world, colony, unit,
                  &(Action){.kind = choice == 0 ? ACTION_LAY_ROAD : ACTION_MOVE_TO, .point = place});
    else if (choice == 6)
        world_act(scene->world, colony, unit,
                  &(Action){.kind = place.y % 2 ? ACTION_LOAD : ACTION_DROP, .target = unit + 1});
    else if (choice == 7)
        world_stop(scene->world, colony, unit);
    else if (choice == 8)
        world_switch_block(scene->world, colony, unit, (BlockKind)(BLOCK_DEPOT + place.x % 5), place.y % 2);
    else if (choice == 9)
        world_damage(scene->world, colony, unit, 1000 * MEGAJOULE);
    else
        world_sell(scene->world, colony, unit);
}

static void negotiate(World *world, Random *random, size_t colony) {
    const size_t other = random_below(random, COLONY_COUNT);
    const size_t resource = random_below(random, RESOURCE_COUNT + 2);
    if (resource == RESOURCE_COUNT + 1) {
        world_declare_war(world, colony, other, NULL);
    } else if (resource == RESOURCE_COUNT) {
        world_offer_peace(world, colony, other, NULL);
        world_offer_peace(world, other, colony, NULL);
    } else {
        world_offer_resource(world, colony, colony, other, resource, 30, NULL);
        world_offer_resource(world, other, colony, other, resource, 30, NULL);
    }
}

static void change(Scene *scene, Random *random) {
    static const TestDesign DESIGNS[] = {DEPOT,  DEPOT,  PORT, PORT, PORT, HARBOUR, QUAY,     AIRFIELD,
                                         BEACON, GRADER, CART, BOAT, BOAT, BARGE,   REFINERY, HELICOPTER};
    World *world = scene->world;
    const size_t colony = random_below(random, 2) ? RED : random_below(random, COLONY_COUNT);
    const int32_t choice = random_between(random, 0, 39);
    const size_t pick = random_below(random, 1 << 20);
    const Unit *unit = world_unit_index_limit(world, colony) > 0
                           ? world_unit_at(world, colony, pick % world_unit_index_limit(world, colony))
                           : NULL;
    if (choice < 8 && world_colony(world, colony)->unit_count < MOST_UNITS) {
        world_spawn(world, colony, DESIGNS[pick % G_N_ELEMENTS(DESIGNS)], any_place(random));
    } else if (choice < 20 && unit) {
        change_unit(scene, random, colony, unit_id(unit));
    } else if (choice == 20) {
        lay_any_road(scene, random);
    } else if (choice < 24) {
        world_set_level(world, colony, (Tech)(TECH_SHALLOW_WATER + pick % 6), pick / 6 % 4 > 0);
    } else if (choice < 28) {
        negotiate(world, random, colony);
    } else {
        if (choice < 30)
            pour(scene, random, 12);
        run_ticks(scene, 1 + (int)(pick % 4));
    }
}

// How often a site was seen in each state, to show that the changes reach them all.
typedef struct {
    int by_road, by_sea_or_air, cut;
} Variety;

static void compare_throughout(uint64_t seed, bool wraps, Variety *variety) {
    Random random = {seed};
    g_autoptr(Scene) scene = make_scene(&random, wraps);
    g_autoptr(Reference) reference = reference_new(scene->terrain);
    for (int step = 0; step < CHANGES; step++) {
        change(scene, &random);
        // A stale cache stays so, and the colonies can take turns.
        const char *difference = reference_difference(reference, scene->world, (size_t)step % COLONY_COUNT);
        if (difference)
            ck_abort_msg("seed %d, change %d: %s", (int)seed, step, difference);
        for (size_t i = 0; i < world_station_count(scene->world, RED); i++) {
            const StationStatus site = world_station_at(scene->world, RED, i);
            variety->by_road += site.is_site && site.land_network != site.id;
            variety->by_sea_or_air += site.network != site.land_network;
            variety->cut += site.connection == CONNECTION_CUT;
        }
    }
}

TEST_LOOP(the_cached_network_equals_one_worked_out_from_nothing, 2) {
    Variety variety = {0};
    for (int i = 0; i < SEEDS; i++)
        compare_throughout(1 + (uint64_t)(2 * i + run), run, &variety);
    ck_assert(variety.by_road > 20 && variety.by_sea_or_air > 20 && variety.cut > 20);
}

TEST_LOOP(saving_and_loading_after_any_change_goes_on_exactly, 2) {
    Random randoms[2] = {{(uint64_t)run + 44}, {(uint64_t)run + 44}};
    g_autoptr(Scene) unbroken = make_scene(&randoms[0], run);
    g_autoptr(Scene) reloaded = make_scene(&randoms[1], run);
    for (int step = 0; step < 400; step++) {
        change(unbroken, &randoms[0]);
        change(reloaded, &randoms[1]);
        if (step % 7 != 0)
            continue;
        ck_assert_msg(scene_hash(unbroken) == scene_hash(reloaded), "change %d", step);
        reload(reloaded);
    }
}
