#include "tests/server/sim/motion/yard.h"

static const Point EAST = {YARD_SPEED, 0};

// A passage along y = 20.5, just wide enough for a tank.
static Yard *passage(void) {
    Yard *yard = yard_new(96, 41);
    yard_fill(yard, (Cell){20, 0}, (Cell){60, 18}, TERRAIN_ROCK);
    yard_fill(yard, (Cell){20, 22}, (Cell){60, 40}, TERRAIN_ROCK);
    return yard;
}

static double metres_east(const Yard *yard, BodyId id) {
    return (double)yard_position(yard, id).x / METRE;
}

TEST(there_is_room_only_beyond_the_sum_of_the_radii_and_only_the_layer_counts) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    yard_add(yard, yard_tank(10, 10, 0));
    BodySpec spec = yard_tank(12.5, 10, 1);
    ck_assert(!motion_has_room(yard->motion, &spec));
    spec.position.x++;
    ck_assert(motion_has_room(yard->motion, &spec));
    spec.position = yard_point(10, 10);
    spec.layer = BODY_LAYER_AIR;
    const BodyId helicopter = yard_add(yard, spec);
    ck_assert(!motion_place(yard->motion, helicopter, spec.position, BODY_LAYER_GROUND));
    ck_assert(!motion_place(yard->motion, helicopter, yard_point(-1, 10), BODY_LAYER_AIR));
}

TEST(an_idle_friend_is_pushed_along_but_an_enemy_of_like_mass_holds) {
    for (int32_t side = 0; side < 2; side++) {
        g_autoptr(Yard) yard = passage();
        const BodyId pusher = yard_add(yard, yard_tank(25, 20.5, 0));
        const BodyId other = yard_add(yard, yard_tank(35, 20.5, side));
        motion_drive(yard->motion, pusher, EAST);
        yard_run(yard, 60);
        ck_assert(side == 0 ? metres_east(yard, other) > 45 : metres_east(yard, other) == 35);
        motion_set_mass(yard->motion, pusher, 100 * TONNE);
        yard_run(yard, 30);
        ck_assert_double_gt(metres_east(yard, other), 40);
    }
}

TEST_LOOP(a_firm_friend_gives_way_to_one_with_no_way_round_and_a_fixed_one_never, 2) {
    g_autoptr(Yard) yard = passage();
    const BodyId tank = yard_add(yard, yard_tank(10, 20.5, 0));
    const BodyId other = yard_add(yard, yard_tank(55, 20.5, 0));
    motion_set_stance(yard->motion, other, run == 0 ? STANCE_FIRM : STANCE_FIXED);
    motion_travel(yard->motion, tank, yard_point(90, 10), 0);
    ck_assert_int_eq(yard_finish(yard, tank), run == 0 ? MOTION_ARRIVED : MOTION_FAILED);
    ck_assert((metres_east(yard, other) == 55) == (run == 1));
}

TEST(a_heavy_friend_is_moved_only_if_there_is_no_way_round) {
    g_autoptr(Yard) yard = passage();
    const BodyId tank = yard_add(yard, yard_tank(10, 20.5, 0));
    BodySpec heavy = yard_tank(55, 20.5, 0);
    heavy.mass_g = 900 * TONNE;
    yard_add(yard, heavy);
    heavy.position = yard_point(80, 20.5);
    const BodyId in_the_open = yard_add(yard, heavy);
    motion_travel(yard->motion, tank, yard_point(90, 20.5), 0);
    ck_assert_int_eq(yard_finish(yard, tank), MOTION_ARRIVED);
    ck_assert(point_equal(yard_position(yard, in_the_open), heavy.position));
}

TEST(a_field_stops_another_field_and_a_hostile_hull_but_not_a_friendly_one) {
    static const struct {
        int32_t side;
        int32_t field_m;
        double stops_at_m;
    } CASES[] = {{0, 0, 47.5}, {1, 0, 42.75}, {0, 4, 40}, {1, 4, 40}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Yard) yard = passage();
        BodySpec spec = yard_tank(50, 20.5, 0);
        spec.speed = 0;
        ck_assert(motion_set_field(yard->motion, yard_add(yard, spec), 6 * METRE));
        const BodyId comer = yard_add(yard, yard_tank(25, 20.5, CASES[i].side));
        ck_assert(motion_set_field(yard->motion, comer, CASES[i].field_m * METRE));
        motion_drive(yard->motion, comer, EAST);
        yard_run(yard, 80);
        ck_assert_double_eq_tol(metres_east(yard, comer), CASES[i].stops_at_m, 0.15);
    }
}

TEST(no_field_is_raised_under_another_or_over_an_enemy) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    const BodyId cover = yard_add(yard, yard_tank(20, 20, 0));
    const BodyId covered = yard_add(yard, yard_tank(24, 20, 0));
    yard_add(yard, yard_tank(20, 30, 1));
    ck_assert(!motion_set_field(yard->motion, cover, 9 * METRE));
    ck_assert(motion_set_field(yard->motion, cover, 8 * METRE));
    ck_assert(!motion_set_field(yard->motion, covered, 2 * METRE));
    ck_assert(motion_set_field(yard->motion, cover, 0));
    ck_assert(motion_set_field(yard->motion, covered, 2 * METRE));
}

TEST(the_fastest_and_smallest_hull_does_not_pass_through_a_thin_wall_but_slides_along_it) {
    g_autoptr(Yard) yard = yard_new(64, 200);
    yard_fill(yard, (Cell){30, 0}, (Cell){30, 199}, TERRAIN_STEEL);
    BodySpec spec = yard_tank(10, 10, 0);
    spec.radius = BODY_MIN_RADIUS;
    spec.speed = BODY_MAX_SPEED;
    const BodyId racer = yard_add(yard, spec);
    motion_drive(yard->motion, racer, yard_point(3, 2));
    yard_run(yard, 50);
    ck_assert_double_lt(metres_east(yard, racer), 30.5);
    ck_assert_int_gt(yard_position(yard, racer).y, 90 * METRE);
}

TEST(neither_colony_is_favoured_in_a_race_for_one_place) {
    int32_t wins = 0;
    enum { RACES = 200 };
    for (int32_t race = 0; race < RACES; race++) {
        g_autoptr(Yard) yard = yard_new(16, 16);
        yard_run(yard, race);
        const BodyId first = yard_add(yard, yard_tank(6.4, 8, 0));
        motion_drive(yard->motion, first, EAST);
        motion_drive(yard->motion, yard_add(yard, yard_tank(9.6, 8, 1)), (Point){-YARD_SPEED, 0});
        yard_run(yard, 1);
        wins += point_equal(body_velocity(motion_body(yard->motion, first)), EAST);
    }
    ck_assert_int_gt(wins, RACES * 4 / 10);
    ck_assert_int_lt(wins, RACES * 6 / 10);
}

TEST(friends_move_off_an_area_that_is_being_cleared) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    for (int32_t i = 0; i < 49; i++) {
        const int32_t row = i / 7;
        yard_add(yard, yard_tank(22.2 + i % 7 * 2.6, 22.2 + row * 2.6, 0));
    }
    const BodySpec product = yard_tank(30, 30, 0);
    while (!motion_has_room(yard->motion, &product) && yard->ticks < 100) {
        motion_clear_area(yard->motion, product.position, 2 * METRE, BODY_LAYER_GROUND, 0);
        yard_run(yard, 1);
    }
    ck_assert_int_lt(yard->ticks, 60);
}

TEST(room_beside_a_host_is_within_the_gap_and_never_beyond_a_wall) {
    g_autoptr(Yard) yard = yard_new(64, 64);
    yard_fill(yard, (Cell){31, 0}, (Cell){31, 63}, TERRAIN_BRICK);
    const BodyId host = yard_add(yard, yard_tank(30, 30, 0));
    BodySpec spec = yard_tank(60, 30, 0);
    int32_t placed = 0;
    for (Point place; motion_find_room_beside(yard->motion, &spec, host, 3 * METRE, &place); placed++) {
        ck_assert_int_lt(place.x, 31 * METRE);
        ck_assert_int_le(point_distance(place, yard_point(30, 30)), 3 * METRE + 2 * spec.radius);
        yard_add(yard, yard_tank((double)place.x / METRE, (double)place.y / METRE, 0));
    }
    ck_assert_int_ge(placed, 4);
}
