#include "common/base/random.h"
#include "server/nav/pathfinder.h"
#include "tests/server/sim/motion/yard.h"

#include <stdlib.h>

static MotionEventKind travel(Yard *yard, BodyId id, double x, double y) {
    motion_travel(yard->motion, id, yard_point(x, y), 0);
    return yard_finish(yard, id);
}

static int32_t distance_between(const Yard *yard, BodyId a, BodyId b) {
    return point_distance(yard_position(yard, a), yard_position(yard, b));
}

TEST(goes_straight_at_full_speed_from_the_first_tick_and_stops_on_the_very_point) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    const BodyId tank = yard_add(yard, yard_tank(10, 10.25, 0));
    ck_assert_int_eq(travel(yard, tank, 50, 10.25), MOTION_ARRIVED);
    ck_assert_int_eq(yard->ticks, 80);
    ck_assert(point_equal(yard_position(yard, tank), yard_point(50, 10.25)));
    yard_run(yard, 1);
    ck_assert(point_is_zero(body_velocity(motion_body(yard->motion, tank))));
    ck_assert_int_eq(travel(yard, tank, 50, 10.25), MOTION_ARRIVED);
}

TEST(an_order_repeated_on_every_tick_takes_no_longer) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    const BodyId tank = yard_add(yard, yard_tank(10, 10, 0));
    for (int32_t tick = 0; tick < 80; tick++) {
        motion_travel(yard->motion, tank, yard_point(50, 10), 0);
        yard_run(yard, 1);
    }
    ck_assert(point_equal(yard_position(yard, tank), yard_point(50, 10)));
}

TEST(slow_ground_slows_by_the_chassis_factor_and_does_not_slow_what_flies) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    yard_fill(yard, (Cell){0, 0}, (Cell){63, 63}, TERRAIN_SWAMP);
    yard_fill(yard, (Cell){20, 30}, (Cell){30, 63}, TERRAIN_ROCK);
    const BodyId tank = yard_add(yard, yard_tank(10, 10.5, 0));
    BodySpec spec = yard_tank(10, 50, 0);
    spec.layer = BODY_LAYER_AIR;
    const BodyId helicopter = yard_add(yard, spec);
    motion_travel(yard->motion, tank, yard_point(50, 10.5), 0);
    ck_assert_int_eq(travel(yard, helicopter, 50, 50), MOTION_ARRIVED);
    ck_assert_int_eq(yard->ticks, 80);
    ck_assert_int_eq(yard_finish(yard, tank), MOTION_ARRIVED);
    ck_assert_int_eq(yard->ticks, 160);
}

TEST(a_boat_keeps_to_water_and_a_tank_to_land_and_each_fails_at_the_shore) {
    g_autoptr(Yard) yard = yard_new(96, 96);
    yard_fill(yard, (Cell){40, 0}, (Cell){95, 95}, TERRAIN_SHALLOW_WATER);
    yard_fill(yard, (Cell){40, 40}, (Cell){80, 50}, TERRAIN_PLAIN);
    BodySpec spec = yard_tank(50, 10, 0);
    spec.footing.passable = TERRAIN_MASK_WATER;
    const BodyId boat = yard_add(yard, spec);
    const BodyId tank = yard_add(yard, yard_tank(10, 80, 0));
    ck_assert_int_eq(travel(yard, boat, 50, 80), MOTION_ARRIVED);
    ck_assert_int_eq(travel(yard, boat, 10, 80), MOTION_FAILED);
    ck_assert_int_eq(travel(yard, tank, 55, 80), MOTION_FAILED);
    ck_assert_int_lt(distance_between(yard, boat, tank), 5 * METRE);
}

TEST(a_large_hull_goes_round_the_gap_that_a_small_one_takes) {
    g_autoptr(Yard) yard = yard_new(96, 96);
    yard_fill(yard, (Cell){46, 0}, (Cell){49, 80}, TERRAIN_ROCK);
    yard_fill(yard, (Cell){46, 18}, (Cell){49, 22}, TERRAIN_PLAIN);
    const BodyId tank = yard_add(yard, yard_tank(30, 20, 0));
    BodySpec spec = yard_tank(15, 20, 0);
    spec.radius = 5 * METRE;
    const BodyId base = yard_add(yard, spec);
    ck_assert_int_eq(travel(yard, tank, 90, 20), MOTION_ARRIVED);
    ck_assert_int_lt(yard->ticks, 130);
    ck_assert_int_eq(travel(yard, base, 70, 20), MOTION_ARRIVED);
}

TEST(a_hull_that_is_shut_in_squeezes_through_a_gap_with_no_open_cell) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    yard_fill(yard, (Cell){30, 0}, (Cell){33, 63}, TERRAIN_ROCK);
    yard_fill(yard, (Cell){30, 20}, (Cell){33, 21}, TERRAIN_PLAIN);
    ck_assert_int_eq(travel(yard, yard_add(yard, yard_tank(10, 30, 0)), 50, 30), MOTION_ARRIVED);
}

TEST(a_goal_that_is_built_on_is_reached_at_its_edge) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    BodySpec spec = yard_tank(40, 30, 0);
    spec.radius = 5 * METRE;
    spec.speed = 0;
    const BodyId factory = yard_add(yard, spec);
    const BodyId tank = yard_add(yard, yard_tank(5, 30, 0));
    ck_assert_int_eq(travel(yard, tank, 41, 30), MOTION_ARRIVED);
    ck_assert_int_le(distance_between(yard, tank, factory), 8 * METRE);
}

TEST(approaches_a_moving_target_and_fails_when_it_is_removed) {
    g_autoptr(Yard) yard = yard_new(200, 64);
    yard_fill(yard, (Cell){30, 10}, (Cell){34, 50}, TERRAIN_ROCK);
    const BodyId chaser = yard_add(yard, yard_tank(10, 30, 0));
    const BodyId target = yard_add(yard, yard_tank(50, 30, 0));
    motion_drive(yard->motion, target, (Point){YARD_SPEED / 3, 0});
    motion_approach(yard->motion, chaser, target, 3 * METRE);
    ck_assert_int_eq(yard_finish(yard, chaser), MOTION_ARRIVED);
    ck_assert_int_le(distance_between(yard, chaser, target), 3 * METRE + 2 * METRE * 5 / 4);

    yard_run(yard, 40);
    motion_approach(yard->motion, chaser, target, 3 * METRE);
    motion_remove(yard->motion, target);
    ck_assert_uint_eq(yard_add(yard, yard_tank(190, 10, 0)), target);
    ck_assert_int_eq(yard_finish(yard, chaser), MOTION_FAILED);
}

TEST(comes_within_range_of_a_point_that_it_cannot_reach) {
    g_autoptr(Yard) yard = yard_new(96, 64);
    yard_fill(yard, (Cell){50, 0}, (Cell){95, 63}, TERRAIN_DEEP_WATER);
    const BodyId tank = yard_add(yard, yard_tank(5, 30, 0));
    motion_travel(yard->motion, tank, yard_point(70, 30), 30 * METRE);
    ck_assert_int_eq(yard_finish(yard, tank), MOTION_ARRIVED);
    ck_assert_int_eq(cell_of(yard_position(yard, tank)).x, 40);
    motion_travel(yard->motion, tank, yard_point(70, 30), 10 * METRE);
    ck_assert_int_eq(yard_finish(yard, tank), MOTION_FAILED);
}

TEST(a_body_with_no_speed_keeps_its_order_until_it_has_some) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    const BodyId tank = yard_add(yard, yard_tank(10, 10, 0));
    motion_travel(yard->motion, tank, yard_point(50, 10), 0);
    yard_run(yard, 20);
    motion_set_speed(yard->motion, tank, 0);
    yard_run(yard, 600);
    ck_assert(point_equal(yard_position(yard, tank), yard_point(20, 10)));
    motion_set_speed(yard->motion, tank, YARD_SPEED);
    ck_assert_int_eq(yard_finish(yard, tank), MOTION_ARRIVED);
}

TEST_LOOP(a_breach_in_a_wall_is_used_only_once_it_has_been_seen, 2) {
    g_autoptr(Yard) yard = yard_new(96, 96);
    yard_fill(yard, (Cell){46, 0}, (Cell){47, 85}, TERRAIN_BRICK);
    const BodyId tank = yard_add(yard, yard_tank(20, 10, 0));
    yard_run(yard, 1);
    yard->blind = true;
    yard_fill(yard, (Cell){46, 5}, (Cell){47, 15}, TERRAIN_PLAIN);
    yard_run(yard, 1);
    yard->blind = run == 0;
    yard_run(yard, 18);
    ck_assert_int_eq(travel(yard, tank, 70, 10), MOTION_ARRIVED);
    ck_assert(yard->blind ? yard->ticks > 320 : yard->ticks == 120);
}

TEST(a_pocket_of_wrecks_is_found_out_remembered_and_forgotten_when_seen_to_be_gone) {
    g_autoptr(Yard) yard = yard_new(128, 96);
    const BodyId tank = yard_add(yard, yard_tank(20, 48, 0));
    BodyId wrecks[17];
    for (int32_t i = 0; i < 17; i++) {
        wrecks[i] = yard_add(yard, yard_tank(70 - abs(i - 8) * 1.5, 48 + (i - 8) * 2.3, 1));
        motion_make_wreck(yard->motion, wrecks[i], 0);
    }
    int32_t took[3];
    for (int32_t trip = 0; trip < 3; trip++) {
        for (int32_t i = 0; trip == 2 && i < 17; i++)
            motion_remove(yard->motion, wrecks[i]);
        ck_assert(motion_place(yard->motion, tank, yard_point(20, 48), BODY_LAYER_GROUND));
        yard_run(yard, 10);
        yard->ticks = 0;
        ck_assert_int_eq(travel(yard, tank, 110, 48), MOTION_ARRIVED);
        took[trip] = yard->ticks;
    }
    ck_assert_int_lt(took[0], 400);
    ck_assert_int_lt(took[1], took[0]);
    ck_assert_int_eq(took[2], 180);
}

TEST(a_group_keeps_the_pace_of_its_slowest_and_spreads_round_its_goal) {
    enum { COUNT = 12 };
    g_autoptr(Yard) yard = yard_new(200, 96);
    yard_fill(yard, (Cell){90, 30}, (Cell){100, 60}, TERRAIN_ROCK);
    for (int32_t i = 0; i < COUNT; i++) {
        const int32_t row = i / 3;
        BodySpec spec = yard_tank(10 + i % 3 * 4, 40 + row * 4, 0);
        spec.speed = i % 2 == 0 ? YARD_SPEED : 2 * YARD_SPEED;
        motion_travel(yard->motion, yard_add(yard, spec), yard_point(170, 48), 0);
    }
    for (int32_t second = 0; second < 22; second++) {
        yard_run(yard, TICKS_PER_SECOND);
        for (BodyId id = 1; id < COUNT; id++)
            ck_assert_int_lt(distance_between(yard, 0, id), 32 * METRE);
    }
    for (BodyId id = 0; id < COUNT; id++) {
        ck_assert(!motion_has_order(yard->motion, id));
        ck_assert_int_lt(point_distance(yard_position(yard, id), yard_point(170, 48)), 10 * METRE);
    }
}

TEST(a_group_ordered_over_several_ticks_still_forms_one_disc) {
    enum { COUNT = 200 };
    g_autoptr(Yard) yard = yard_new(200, 100);
    for (int32_t i = 0; i < COUNT; i++) {
        const int32_t row = i / 10;
        motion_travel(yard->motion, yard_add(yard, yard_tank(5 + i % 10 * 4, 10 + row * 4, 0)), yard_point(150, 50), 0);
        yard_run(yard, i % 20 == 19 ? 1 : 0);
    }
    yard_run(yard, 25 * TICKS_PER_SECOND);
    for (BodyId id = 0; id < COUNT; id++)
        ck_assert_int_lt(point_distance(yard_position(yard, id), yard_point(150, 50)), 30 * METRE);
}

TEST(bodies_sent_to_one_point_one_after_another_gather_there_and_shove_nobody) {
    g_autoptr(Yard) yard = yard_new(96, 64);
    for (int32_t i = 0; i < 20; i++) {
        const BodyId tank = yard_add(yard, yard_tank(5, 30, 0));
        ck_assert_int_eq(travel(yard, tank, 70, 30), MOTION_ARRIVED);
        ck_assert_int_lt(point_distance(yard_position(yard, tank), yard_point(70, 30)), 14 * METRE);
    }
    ck_assert(point_equal(yard_position(yard, 0), yard_point(70, 30)));
}

TEST(two_that_meet_in_a_passage_one_hull_wide_both_get_through) {
    g_autoptr(Yard) yard = yard_new(96, 41);
    yard_fill(yard, (Cell){30, 0}, (Cell){65, 18}, TERRAIN_ROCK);
    yard_fill(yard, (Cell){30, 22}, (Cell){65, 40}, TERRAIN_ROCK);
    const BodyId west = yard_add(yard, yard_tank(10, 20, 0));
    const BodyId east = yard_add(yard, yard_tank(86, 20, 0));
    yard_add(yard, yard_tank(48, 20.5, 0));
    motion_travel(yard->motion, west, yard_point(90, 10), 0);
    motion_travel(yard->motion, east, yard_point(6, 10), 0);
    yard_run(yard, 40 * TICKS_PER_SECOND);
    ck_assert(point_equal(yard_position(yard, west), yard_point(90, 10)));
    ck_assert(point_equal(yard_position(yard, east), yard_point(6, 10)));
}

TEST_LOOP(a_lone_body_gets_wherever_the_pathfinder_says_that_it_can, 8) {
    enum { SIDE = 96 };
    Random random = {(uint64_t)run};
    g_autoptr(Yard) yard = yard_new(SIDE, SIDE);
    BodySpec spec = yard_tank(SIDE / 2.0, SIDE / 2.0, 0);
    spec.radius = BODY_MIN_RADIUS + run / 2 * 500;
    spec.speed = run % 2 == 0 ? METRE : METRE / 3;
    for (int32_t i = 0; i < (run < 2 ? 2200 : 700 / run); i++) {
        const int32_t x = random_between(&random, 0, SIDE);
        const int32_t y = random_between(&random, 0, SIDE);
        yard_fill(yard, (Cell){x, y}, (Cell){x + (run < 2 ? 0 : i % 5), y + (run < 2 ? 0 : i % 3)}, TERRAIN_ROCK);
    }
    Ground *ground = ground_new(yard->terrain);
    Pathfinder *pathfinder = pathfinder_new(ground);
    Chart *chart = pathfinder_chart(pathfinder, (Hull){spec.radius, spec.footing, 0, true});
    Cell here;
    ck_assert(chart_nearest_open(chart, spec.position, SIDE, &here));
    spec.position = cell_centre(here);
    const BodyId tank = yard_add(yard, spec);
    int32_t trips = 0;
    for (int32_t i = 0; i < 25; i++) {
        const int32_t x = random_between(&random, 0, SIDE * METRE - 1);
        Cell goal;
        chart_nearest_open(chart, (Point){x, random_between(&random, 0, SIDE * METRE - 1)}, SIDE, &goal);
        if (pathfinder_find(pathfinder, chart, here, goal, &(Guide){0}).end != PATH_COMPLETE)
            continue;
        motion_travel(yard->motion, tank, cell_centre(goal), 0);
        ck_assert_int_eq(yard_finish(yard, tank), MOTION_ARRIVED);
        ck_assert(point_equal(yard_position(yard, tank), cell_centre(goal)));
        here = goal;
        trips++;
    }
    ck_assert_int_gt(trips, 5);
    pathfinder_free(pathfinder);
    ground_free(ground);
}

TEST(one_colony_flooding_the_pathfinder_does_not_delay_another) {
    g_autoptr(Yard) yard = yard_new(400, 400);
    yard_fill(yard, (Cell){200, 0}, (Cell){201, 390}, TERRAIN_ROCK);
    enum { FLOOD = 400 };
    for (int32_t i = 0; i < FLOOD; i++) {
        const int32_t row = i / 20;
        motion_travel(yard->motion, yard_add(yard, yard_tank(5 + i % 20 * 8, 5 + row * 8, 0)), yard_point(300, i % 300),
                      METRE);
    }
    const BodyId other = yard_add(yard, yard_tank(180, 10, 1));
    motion_travel(yard->motion, other, yard_point(300, 10), 0);
    yard_run(yard, 1);
    ck_assert(!point_is_zero(body_velocity(motion_body(yard->motion, other))));
    ck_assert(point_is_zero(body_velocity(motion_body(yard->motion, FLOOD - 1))));
    yard_run(yard, 40);
    ck_assert(!point_equal(yard_position(yard, FLOOD - 1), yard_point(157, 157)));
}
