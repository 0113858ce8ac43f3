#include "tests/server/match/arena/ring.h"

#define DEGREE (G_PI / 180)
#define MARGIN_M 0.02

// The least reach at which the fan finds it.
static void assert_reach(const Ring *ring, Sense sense, double bearing, double width, double reach_m) {
    ck_assert_msg(ring_senses(ring, 0, sense, bearing, width, reach_m + MARGIN_M), "%g, %g: not at %g", bearing, width,
                  reach_m);
    ck_assert_msg(!ring_senses(ring, 0, sense, bearing, width, reach_m - MARGIN_M), "%g, %g: before %g", bearing, width,
                  reach_m);
}

TEST_LOOP(the_obstacle_fan_sees_each_edge_by_its_arc_or_its_side, 4) {
    static const double PLACES[][2] = {{118, 64}, {64, 118}, {10, 64}, {64, 10}};
    g_autoptr(Ring) ring = RING({.x_m = PLACES[run][0], .y_m = PLACES[run][1], .heading = run * G_PI / 2});
    assert_reach(ring, SENSE_OBSTACLE, 0, 1, 10);
    assert_reach(ring, SENSE_OBSTACLE, 0, 170, 10); // neither end of the arc is near the edge
    assert_reach(ring, SENSE_OBSTACLE, 70, 20, 10 / cos(60 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, -70, 20, 10 / cos(60 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, 180, 270, 10 / cos(45 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, 180, 360, 10);
    ck_assert(!ring_senses(ring, 0, SENSE_OBSTACLE, 180, 178, 60));
}

TEST_LOOP(the_obstacle_fan_sees_into_each_corner, 4) {
    static const double PLACES[][2] = {{118, 118}, {10, 118}, {10, 10}, {118, 10}};
    g_autoptr(Ring) ring = RING({.x_m = PLACES[run][0], .y_m = PLACES[run][1], .heading = (45 + run * 90) * DEGREE});
    assert_reach(ring, SENSE_OBSTACLE, 0, 2, 10 / cos(44 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, 0, 30, 10 / cos(30 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, 0, 90, 10);
    ck_assert(!ring_senses(ring, 0, SENSE_OBSTACLE, 180, 88, 100));
}

TEST(the_obstacle_fan_tests_outlines_and_not_centres) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60});
    for (int32_t cell = 0; cell < 16; cell++)
        terrain_set(match_terrain(ring->match), 70 + cell % 4, 62 + cell / 4, TERRAIN_STEEL);
    assert_reach(ring, SENSE_OBSTACLE, 0, 90, hypot(10, 2));
    assert_reach(ring, SENSE_OBSTACLE, 0, 18, 2 / sin(9 * DEGREE));
    assert_reach(ring, SENSE_OBSTACLE, 25, 2, 10 / cos(24 * DEGREE)); // between the corners
    ck_assert(!ring_senses(ring, 0, SENSE_OBSTACLE, 0, 16, 40));
    ck_assert(!ring_senses(ring, 0, SENSE_OBSTACLE, -25, 20, 40));
}

static bool in_rock_or_outside(const Terrain *terrain, double x_m, double y_m) {
    return terrain_at(terrain, (int32_t)floor(x_m), (int32_t)floor(y_m)) != TERRAIN_PLAIN;
}

// Whether any of a close mesh of points in the fan is in an obstacle.
static bool probe(const Ring *ring, double bearing, double width, double reach_m) {
    enum { RAYS = 120, STEPS = 60 };
    for (int ray = 0; ray <= RAYS; ray++) {
        const double angle = ring->entries[0].heading + (bearing + width * ((double)ray / RAYS - 0.5)) * DEGREE;
        for (int step = 1; step <= STEPS; step++) {
            const double along_m = reach_m * step / STEPS;
            if (in_rock_or_outside(match_terrain(ring->match), ring_x_m(ring, 0) + cos(angle) * along_m,
                                   ring_y_m(ring, 0) + sin(angle) * along_m))
                return true;
        }
    }
    return false;
}

TEST(the_obstacle_fan_agrees_with_probing_at_random) {
    g_autoptr(Ring) ring = RING({.x_m = 9.3, .y_m = 30.6, .heading = 2});
    Random random = {9};
    for (int i = 0; i < 8; i++) {
        const int32_t x = random_between(&random, 0, 20);
        terrain_set(match_terrain(ring->match), x, random_between(&random, 0, 1) ? 25 - i / 2 : 34 + i, TERRAIN_ROCK);
    }
    int found = 0;
    for (int trial = 0; trial < 200; trial++) {
        const double bearing = random_between(&random, -180, 180);
        const double width = random_between(&random, 1, trial % 2 ? 60 : 360);
        const double reach_m = random_between(&random, 2, 14);
        const bool senses = ring_senses(ring, 0, SENSE_OBSTACLE, bearing, width, reach_m);
        found += senses;
        ck_assert(senses ? probe(ring, bearing, width + 6, reach_m + 0.5) : !probe(ring, bearing, width, reach_m));
    }
    ck_assert(found > 40 && found < 160);
}

TEST(enemy_and_ally_fans_find_hulls_of_their_own_kind) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60}, {.x_m = 60, .y_m = 90, .team = 1}, {.x_m = 40, .y_m = 60});
    assert_reach(ring, SENSE_ENEMY, 90, 10, 28.5);
    assert_reach(ring, SENSE_ALLY, 180, 10, 18.5);
    const double half_hull = asin(1.5 / 30) / DEGREE;
    ck_assert(ring_senses(ring, 0, SENSE_ENEMY, 80 - half_hull + 0.1, 20, 50));
    ck_assert(!ring_senses(ring, 0, SENSE_ENEMY, 80 - half_hull - 0.1, 20, 50));
    ck_assert(!ring_senses(ring, 0, SENSE_ENEMY, -90, 300, 150) && !ring_senses(ring, 0, SENSE_ALLY, 0, 300, 150));
    ck_assert(!ring_senses(ring, 0, SENSE_OBSTACLE, 0, 360, 50));
    world_damage(ring->world, 1, ring->ids[1], 100 * MEGAJOULE);
    assert_reach(ring, SENSE_OBSTACLE, 90, 10, 28.5);
    ck_assert(!ring_senses(ring, 0, SENSE_ENEMY, 0, 360, 150));
}

TEST(the_shot_fan_finds_an_enemys_bullets_and_missiles_and_the_hazard_fan_anyones_mines) {
    static const struct {
        size_t slot;
        int weapon;
        bool is_shot, is_hazard;
    } CASES[] = {{1, RIGHT, true, false},  {1, SUB_1, true, false},  {1, SUB_2, false, true},
                 {0, RIGHT, false, false}, {0, SUB_1, false, false}, {0, SUB_2, false, true}};
    g_autoptr(Ring) ring =
        RING({.x_m = 60, .y_m = 60, .hardware = {.generator = STRONG_GENERATOR, .weapons = {0, 0, FLARE, MINE}}},
             {.x_m = 90,
              .y_m = 60,
              .team = 1,
              .hardware = {.generator = STRONG_GENERATOR, .weapons = {0, 0, MISSILE, MINE}}});
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        ring_restart(ring, 1);
        ring_fire(ring, CASES[i].slot, CASES[i].weapon, 1);
        ring_run(ring, 1);
        ck_assert(ring_senses(ring, 0, SENSE_SHOT, 0, 20, 40) == CASES[i].is_shot);
        ck_assert(ring_senses(ring, 0, SENSE_HAZARD, 0, 20, 40) == CASES[i].is_hazard);
        ck_assert(!ring_senses(ring, 0, SENSE_SHOT, 0, 20, 25) && !ring_senses(ring, 0, SENSE_SHOT, 90, 20, 40));
    }
}
