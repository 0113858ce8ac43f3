#include "tests/server/match/arena/ring.h"

#define CLOSE 1e-6

TEST_LOOP(the_trainer_walks_at_speed_1_every_way_for_a_tenth_of_fuel_a_tick, WAY_COUNT) {
    static const double EAST[] = {5, -5, 0, 0};
    static const double SOUTH[] = {0, 0, -5, 5};
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60});
    ring_order(ring, 0, MANOEUVRE_WALK, (Way)run, 20);
    ring_run(ring, 30);
    ck_assert_double_eq_tol(ring_x_m(ring, 0) - 60, EAST[run], CLOSE);
    ck_assert_double_eq_tol(ring_y_m(ring, 0) - 60, SOUTH[run], CLOSE);
    ck_assert_double_eq_tol(200 - ring_fuel(ring, 0), 20 * 1000.0 / 10 * 0.001, CLOSE);
    ck_assert_int_eq(unit_status(ring->world, ring_unit(ring, 0)).heading, 0);
}

TEST(the_trainer_turns_a_hundredth_of_a_radian_a_tick) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60});
    ring_order(ring, 0, MANOEUVRE_TURN, WAY_RIGHT, 90);
    ring_run(ring, 100);
    ck_assert_double_eq_tol(ring_machine(ring, 0).heading, 1, CLOSE);
    ck_assert_double_eq_tol(200 - ring_fuel(ring, 0), 100 * 1000.0 / 10 * 0.001, CLOSE);
    ring_run(ring, 100);
    ck_assert_double_eq_tol(ring_machine(ring, 0).heading, G_PI / 2, CLOSE);
    ring_order(ring, 0, MANOEUVRE_TURN, WAY_LEFT, 30);
    ring_run(ring, 100);
    ck_assert_double_eq_tol(ring_machine(ring, 0).heading, G_PI / 3, 2 * CLOSE);
}

TEST(the_trainer_jumps_for_20_ticks_and_is_helpless_for_10_more) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60});
    ring_order(ring, 0, MANOEUVRE_JUMP, WAY_FORWARD, 0);
    for (int tick = 0; tick < 20; tick++) {
        ring_order(ring, 0, MANOEUVRE_HALT, WAY_FORWARD, 0);
        ring_run(ring, 1);
        ck_assert(unit_status(ring->world, ring_unit(ring, 0)).activity & ACTIVITY_JUMPING);
    }
    const double landed_x_m = ring_x_m(ring, 0);
    ck_assert_double_eq_tol(landed_x_m - 60, 20 * 0.25 * ring->stock->parts->scale.jump_speed, CLOSE);
    ck_assert_double_eq_tol(200 - ring_fuel(ring, 0), 20 * 1000.0 / 10 * 0.05, CLOSE);
    for (int tick = 0; tick < 10; tick++) {
        ring_order(ring, 0, MANOEUVRE_WALK, WAY_FORWARD, 5);
        ring_run(ring, 1);
        ring_fire(ring, 0, RIGHT, 1);
        ck_assert(ring_x_m(ring, 0) == landed_x_m && ring_ordnance(ring, WEAPON_ASSAULT_GUN, NULL) == 0);
    }
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_FORWARD, 5);
    ring_run(ring, 1);
    ck_assert(ring_x_m(ring, 0) > landed_x_m && ring_ordnance(ring, WEAPON_ASSAULT_GUN, NULL) == 1);
}

TEST(each_way_has_its_own_speed_jump_and_fuel) {
    static const GaitKind GAITS[] = {GAIT_FORWARD, GAIT_BACK, GAIT_SIDEWAYS};
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = {.platform = CRAB, .generator = STRONG_GENERATOR}});
    const MachineFigures *figures = ring_machine(ring, 0).figures;
    for (Way way = WAY_FORWARD; way <= WAY_LEFT; way++) {
        const Gait *gait = &figures->platform->gaits[GAITS[way]];
        ring_restart(ring, 1);
        ring_order(ring, 0, MANOEUVRE_JUMP, way, 0);
        ring_run(ring, (int)(gait->jump_ticks + gait->landing_ticks) - 1);
        ck_assert(ring_machine(ring, 0).landing);
        ring_run(ring, 1);
        ring_order(ring, 0, MANOEUVRE_WALK, way, 10);
        ring_run(ring, 20);
        const double paces = gait->jump_ticks * figures->parts->scale.jump_speed + 10;
        ck_assert_double_eq_tol(hypot(ring_x_m(ring, 0) - 60, ring_y_m(ring, 0) - 60), paces * gait->speed * 0.25,
                                0.05);
        ck_assert_double_eq_tol(200 - ring_fuel(ring, 0),
                                figures->fuel_rate * (gait->jump_ticks * gait->jumping_fuel + 10 * gait->walking_fuel),
                                0.001);
    }
}

TEST(a_tank_goes_at_output_over_weight_and_neither_sidesteps_nor_jumps) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware.platform = BADGER});
    const double weight = ring_machine(ring, 0).figures->weight;
    ck_assert_double_gt(weight, 1000);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_FORWARD, 40);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_LEFT, 40);
    ring_order(ring, 0, MANOEUVRE_JUMP, WAY_BACK, 0);
    ring_run(ring, 50);
    ck_assert_double_eq_tol(ring_x_m(ring, 0) - 60, 40 * 0.25 * 1000 / weight, 0.05);
    ck_assert_double_eq(ring_y_m(ring, 0), 60);
}

TEST(a_machine_out_of_fuel_stands_but_still_fires) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware.fuel = 1});
    ring_order(ring, 0, MANOEUVRE_JUMP, WAY_FORWARD, 0);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_FORWARD, 100);
    ring_run(ring, 50);
    ring_order(ring, 0, MANOEUVRE_TURN, WAY_RIGHT, 90);
    ring_fire(ring, 0, RIGHT, 1);
    ring_run(ring, 2);
    ck_assert_double_eq_tol(ring_x_m(ring, 0) - 60, 10 * 0.25, CLOSE);
    ck_assert(ring_machine(ring, 0).heading == 0 && ring_ordnance(ring, WEAPON_ASSAULT_GUN, NULL) == 1);
}
