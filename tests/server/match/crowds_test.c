// Jams that players of similar games report, with the stock designs and modules. The lab's traffic scenes try the same
// in many layouts, with bare bodies.
#include "server/sim/unit.h"
#include "tests/server/match/fixture.h"

static Point at(int32_t x_m, int32_t y_m) {
    return (Point){x_m * METRE, y_m * METRE};
}

static Match *new_match(Terrain *terrain) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 0);
    setup.staged = true;
    return match_new_on(&setup, terrain, NULL);
}

// In rows of three, eastwards from `corner`, and with their modules started.
static void spawn(Match *match, const char *design, Point corner, ObjectId *ids, int32_t count) {
    World *world = match_world(match);
    for (int32_t i = 0; i < count; i++)
        ids[i] = world_spawn(world, 0, (size_t)world_find_design(world, 0, design),
                             point_add(corner, at(i / 3 * 4, i % 3 * 4)));
    match_tick(match);
}

static UnitStatus status_of(const Match *match, ObjectId id) {
    return unit_status(match_world(match), world_unit(match_world(match), 0, id));
}

static void order(Match *match, Addressee addressee, const char *algorithm, Point point) {
    const Order given = {algorithm, &(OrderArgument){ARGUMENT_POINT, .point = point}, 1, false};
    ck_assert(behaviour_order(match_behaviour(match), 0, addressee, &given, NULL));
}

TEST(a_formation_in_a_dead_end_that_is_ordered_back_is_all_moving_within_two_seconds) {
    enum { COUNT = 12, MOUTH_M = 60 };
    Terrain *terrain = terrain_new_flat(100, 64);
    for (int32_t i = 0; i < (100 - MOUTH_M) * 64; i++)
        terrain_set(terrain, MOUTH_M + i / 64, i % 64, i % 64 >= 27 && i % 64 < 37 ? TERRAIN_PLAIN : TERRAIN_ROCK);
    g_autoptr(Match) match = new_match(terrain);
    ObjectId tanks[COUNT];
    spawn(match, "Tank", at(40, 28), tanks, COUNT);
    const Addressee formation = {LEVEL_FORMATION, behaviour_form(match_behaviour(match), 0, NULL, tanks, COUNT, NULL)};
    order(match, formation, "Move", at(97, 32));
    fixture_run(match, NULL, 20 * TICKS_PER_SECOND);
    Point places[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        places[i] = status_of(match, tanks[i]).position;
        ck_assert_int_gt(places[i].x, (MOUTH_M + 10) * METRE);
    }
    order(match, formation, "Move", at(20, 32));
    fixture_run(match, NULL, 2 * TICKS_PER_SECOND);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_lt(status_of(match, tanks[i]).position.x, places[i].x - 2 * METRE);
}

TEST(thirty_stock_miners_all_deliver_to_one_refinery_again_and_again) {
    enum { COUNT = 30 };
    Terrain *terrain = terrain_new_flat(128, 64);
    terrain_add_deposit(terrain, (Cell){85, 32}, 16, 200 * TONNE);
    g_autoptr(Match) match = new_match(terrain);
    ObjectId outpost = 0;
    ObjectId miners[COUNT];
    spawn(match, "Outpost", at(35, 32), &outpost, 1);
    spawn(match, "Miner", at(60, 28), miners, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        order(match, (Addressee){LEVEL_UNIT, miners[i]}, "Mine", at(85, 32));
    int deliveries[COUNT] = {0};
    bool is_laden[COUNT] = {0};
    for (int tick = 0; tick < 180 * TICKS_PER_SECOND; tick++) {
        match_tick(match);
        for (size_t i = 0; i < COUNT; i++) {
            world_set_energy(match_world(match), 0, miners[i], INT64_MAX); // one reactor could not feed them all
            const bool was_laden = is_laden[i];
            is_laden[i] = status_of(match, miners[i]).cargo_g > 0;
            deliveries[i] += was_laden && !is_laden[i];
        }
    }
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_ge(deliveries[i], 2);
}
