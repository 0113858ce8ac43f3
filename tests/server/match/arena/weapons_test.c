#include "common/rules/amounts.h"
#include "tests/server/match/arena/ring.h"

#define CLOSE 1e-6
#define ARMED(...)                                                \
    {                                                             \
        .generator = STRONG_GENERATOR, .weapons = { __VA_ARGS__ } \
    }

static double speed_of(const KnownOrdnance *item) {
    return in_metres(point_length(item->velocity)) / 0.25;
}

static double direction_of(const KnownOrdnance *item) {
    return atan2(item->velocity.y, item->velocity.x);
}

TEST_LOOP(a_guns_bullets_travel_and_armour_takes_a_flat_amount_off_each, 4) {
    static const WeaponType TYPES[] = {WEAPON_ASSAULT_GUN, WEAPON_SHOTGUN, WEAPON_GATLING, WEAPON_CANNON};
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(run)}, {.x_m = 67, .y_m = 60, .team = 1});
    const WeaponPart *gun = ring_weapon(ring, 0, RIGHT);
    ring_fire(ring, 0, RIGHT, 1);
    ring_run(ring, 1);
    ck_assert(ring_ordnance(ring, TYPES[run], NULL) == gun->pellets && ring_damage(ring, 1) == 0);
    ring_run(ring, 5);
    ck_assert_double_eq_tol(ring_damage(ring, 1), gun->pellets * (gun->power - 1), CLOSE);
    ck_assert_double_eq(ring_fuel(ring, 1), 200);
}

TEST(ammunition_runs_out_and_25_hits_of_power_5_destroy_a_trainer) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60}, {.x_m = 70, .y_m = 60, .team = 1});
    const WeaponPart *gun = ring_weapon(ring, 0, RIGHT);
    ring_fire(ring, 0, RIGHT, 24);
    ring_run(ring, 25 * (int)gun->reload_ticks);
    ck_assert_double_eq(ring_damage(ring, 1), 96);
    ring_fire(ring, 0, RIGHT, 1000);
    ring_run(ring, 5);
    ck_assert(!ring_unit(ring, 1) && world_colony(ring->world, 0)->killed == 1);
    ring_run(ring, (int)(gun->ammunition * gun->reload_ticks));
    ck_assert_int_eq(world_colony(ring->world, 0)->shots, (int)gun->ammunition);
    ck_assert(!world_fire_main(ring->world, 0, ring->ids[0], RIGHT, 1));
    ck_assert_int_eq(ring_machine(ring, 0).ammunition[LEFT], (int)gun->ammunition);
}

TEST(the_trainers_weapons_reach_1_radian_to_each_side) {
    static const double BEARINGS[] = {0.98, -0.98, 1.02, -1.02};
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(LASER)}, {.x_m = 80, .y_m = 60, .team = 1});
    for (size_t i = 0; i < G_N_ELEMENTS(BEARINGS); i++) {
        ring->entries[0].heading = BEARINGS[i];
        ring_restart(ring, 1);
        ring_fire(ring, 0, RIGHT, 1);
        ring_run(ring, 1);
        ck_assert((ring_damage(ring, 1) > 0) == (fabs(BEARINGS[i]) < 1));
    }
}

TEST_LOOP(a_laser_hits_at_once_whoever_has_the_ray_within_its_radius, 2) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(LASER)}, {.x_m = 90, .y_m = 60, .team = 1},
                                {.x_m = 75, .y_m = run ? 61.49 : 61.51});
    ring_fire(ring, 0, RIGHT, 1);
    ring_run(ring, 1);
    ck_assert_double_eq_tol(ring_damage(ring, run ? 2 : 1), ring_weapon(ring, 0, RIGHT)->power - 1, CLOSE);
    ck_assert_double_eq(ring_damage(ring, run ? 1 : 2), 0);
}

TEST(an_obstacle_stops_bullets_rays_and_missiles) {
    g_autoptr(Ring) ring =
        RING({.x_m = 60, .y_m = 60, .hardware = ARMED(LASER, CANNON, MISSILE)}, {.x_m = 80, .y_m = 60, .team = 1});
    for (int32_t y = 57; y < 63; y++)
        terrain_set(match_terrain(ring->match), 70, y, TERRAIN_STEEL);
    ring_fire(ring, 0, RIGHT, 2);
    ring_fire(ring, 0, LEFT, 2);
    ring_fire(ring, 0, SUB_1, 0);
    ring_run(ring, 80);
    ck_assert(ring_damage(ring, 1) == 0 && ring_ordnance(ring, WEAPON_MISSILE, NULL) == 0);
}

TEST(a_claw_strikes_only_within_its_reach_and_not_at_one_that_jumps) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(CLAW)}, {.x_m = 70, .y_m = 60, .team = 1});
    const WeaponPart *claw = ring_weapon(ring, 0, RIGHT);
    for (int trial = 0; trial < 3; trial++) {
        ring->entries[1].x_m = 63 + claw->range_m + (trial == 1 ? 0.05 : -0.05);
        ring_restart(ring, 1);
        if (trial == 2)
            ring_order(ring, 1, MANOEUVRE_JUMP, WAY_LEFT, 0);
        ring_fire(ring, 0, RIGHT, 1);
        ring_run(ring, 1);
        ck_assert_double_eq(ring_damage(ring, 1), trial == 0 ? claw->power - 1 : 0);
    }
}

TEST(a_tackle_rushes_at_its_target_and_strikes_once) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(TACKLE)}, {.x_m = 70, .y_m = 65, .team = 1});
    ring_fire(ring, 0, RIGHT, 1);
    ring_run(ring, 2);
    ck_assert(ring_machine(ring, 0).tackling && ring_damage(ring, 1) == 0);
    ring_run(ring, 20);
    ck_assert_double_eq(ring_damage(ring, 1), ring_weapon(ring, 0, RIGHT)->power - 1);
    ck_assert(!ring_machine(ring, 0).tackling && ring_x_m(ring, 0) > 66);
}

// ---- Missiles and flares

TEST(a_missile_locks_on_the_nearest_enemy_gathers_speed_and_turns_after_it) {
    g_autoptr(Ring) ring =
        RING({.x_m = 30, .y_m = 60, .hardware = ARMED(0, 0, MISSILE)}, {.x_m = 95, .y_m = 60, .team = 1},
             {.x_m = 70, .y_m = 85, .team = 1}, {.x_m = 30, .y_m = 40});
    const WeaponPart *part = ring_weapon(ring, 0, SUB_1);
    ring_fire(ring, 0, SUB_1, 0);
    ring_order(ring, 2, MANOEUVRE_WALK, WAY_RIGHT, 100);
    ring_run(ring, 1);
    KnownOrdnance missile;
    ring_ordnance(ring, WEAPON_MISSILE, &missile);
    ck_assert_uint_eq(missile.lock, unit_serial(ring_unit(ring, 2)));
    ck_assert_double_eq_tol(speed_of(&missile), part->thrust, 0.01);
    ck_assert_double_eq_tol(direction_of(&missile), part->turn, 0.02);
    double fastest = 0;
    for (Point before = missile.velocity; ring_run(ring, 1), ring_ordnance(ring, WEAPON_MISSILE, &missile) > 0;
         before = missile.velocity) {
        ck_assert_double_le(in_metres(point_distance(before, missile.velocity)) / 0.25, part->thrust + 0.02);
        fastest = MAX(fastest, speed_of(&missile));
    }
    ck_assert_double_eq_tol(fastest, part->speed, 0.02);
    ck_assert(ring_damage(ring, 2) == part->power - 1 && ring_damage(ring, 1) == 0);
}

TEST(a_missile_keeps_its_launchers_velocity) {
    g_autoptr(Ring) ring = RING({.x_m = 30, .y_m = 60, .hardware = ARMED(0, 0, MISSILE)});
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_RIGHT, 100);
    ring_run(ring, 1);
    ring_fire(ring, 0, SUB_1, 0);
    ring_run(ring, 3);
    KnownOrdnance missile;
    ring_ordnance(ring, WEAPON_MISSILE, &missile);
    ck_assert_int_eq(missile.velocity.y, METRE / 4);
}

TEST(a_seeker_sees_only_within_its_angle_and_reach_and_the_missile_ends_at_its_range) {
    g_autoptr(Ring) ring =
        RING({.x_m = 10, .y_m = 10, .hardware = ARMED(0, 0, MISSILE)}, {.x_m = 10, .y_m = 50, .team = 1});
    const WeaponPart *part = ring_weapon(ring, 0, SUB_1);
    const double places[][2] = {{part->seeker_angle - 0.02, part->seeker_reach_m - 1},
                                {part->seeker_angle - 0.02, part->seeker_reach_m + 1},
                                {part->seeker_angle + 0.02, 30}};
    KnownOrdnance missile;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        ring->entries[1].x_m = 10 + cos(places[i][0]) * places[i][1];
        ring->entries[1].y_m = 10 + sin(places[i][0]) * places[i][1];
        ring_restart(ring, 1);
        ring_fire(ring, 0, SUB_1, 0);
        ring_run(ring, 1);
        ring_ordnance(ring, WEAPON_MISSILE, &missile);
        ck_assert((missile.velocity.y > 0) == (i == 0));
    }
    while (ring_ordnance(ring, WEAPON_MISSILE, &missile) > 0)
        ring_run(ring, 1);
    ck_assert_double_eq_tol(in_metres(missile.position.x) - 10, part->range_m, part->speed * 0.25);
}

TEST(a_flare_flies_at_its_bearing_and_speed_and_burns_out_at_its_range) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .heading = G_PI / 2, .hardware = ARMED(0, 0, FLARE)});
    const WeaponPart *part = ring_weapon(ring, 0, SUB_1);
    ring_fire(ring, 0, SUB_1, -45);
    ring_run(ring, 1);
    KnownOrdnance flare;
    while (ring_ordnance(ring, WEAPON_FLARE, &flare) > 0)
        ring_run(ring, 1);
    ck_assert_double_eq_tol(direction_of(&flare), G_PI / 4, 0.01);
    ck_assert_double_eq_tol(speed_of(&flare), part->speed, 0.01);
    ck_assert_double_eq_tol(in_metres(point_distance(flare.position, (Point){60 * METRE, 60 * METRE})), part->range_m,
                            part->speed * 0.25);
}

// A friend of the target's drops the flare, which is at that distance after its first tick.
static bool steals_in_one_tick(Ring *ring, double distance_m, uint64_t seed) {
    ring->entries[2].x_m = 80 + distance_m - ring_weapon(ring, 2, SUB_1)->speed * 0.25;
    ring_restart(ring, seed);
    ring_fire(ring, 0, SUB_1, 0);
    ring_fire(ring, 2, SUB_1, 0);
    ring_run(ring, 1);
    KnownOrdnance missile;
    ck_assert_uint_eq(ring_ordnance(ring, WEAPON_MISSILE, &missile), 1);
    return missile.lured;
}

TEST(a_flare_steals_a_lock_with_a_chance_inversely_proportional_to_its_distance) {
    enum { SEEDS = 600 };
    g_autoptr(Ring) ring =
        RING({.x_m = 20, .y_m = 60, .hardware = ARMED(0, 0, MISSILE)}, {.x_m = 80, .y_m = 60, .team = 1},
             {.x_m = 90, .y_m = 60, .team = 1, .hardware = ARMED(0, 0, FLARE)});
    for (int distance_m = 4; distance_m <= 16; distance_m *= 2) {
        int thefts = 0;
        for (int seed = 0; seed < SEEDS; seed++)
            thefts += steals_in_one_tick(ring, distance_m, (uint64_t)distance_m * SEEDS + (uint64_t)seed);
        const double chance = ring_weapon(ring, 2, SUB_1)->lure_m / distance_m;
        ck_assert_double_eq_tol(thefts, SEEDS * chance, 3 * sqrt(SEEDS * chance * (1 - chance)));
    }
}

TEST(a_stolen_lock_leads_the_missile_off_and_comes_back_if_the_flare_burns_out_in_time) {
    g_autoptr(Ring) ring = RING({.x_m = 20, .y_m = 60, .hardware = ARMED(0, 0, MISSILE)},
                                {.x_m = 85, .y_m = 60, .team = 1, .hardware = ARMED(0, 0, FLARE)});
    for (int early = 0; early < 2; early++) {
        ring_restart(ring, 1);
        ring_fire(ring, 0, SUB_1, 0);
        ring_run(ring, early ? 1 : 35);
        ring_fire(ring, 1, SUB_1, early ? 0 : 90);
        ring_run(ring, 3);
        KnownOrdnance missile;
        ring_ordnance(ring, WEAPON_MISSILE, &missile);
        ck_assert(missile.lured);
        while (ring_ordnance(ring, WEAPON_MISSILE, &missile) > 0)
            ring_run(ring, 1);
        ck_assert((ring_damage(ring, 1) > 0) == early);
        ck_assert(!early || !missile.lured);
    }
}

// ---- Mines and jammers

TEST(a_mine_waits_for_its_trigger_and_takes_friend_foe_and_owner_within_its_blast) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(0, 0, MINE)}, {.x_m = 60, .y_m = 65.4},
                                {.x_m = 50, .y_m = 60, .team = 1}, {.x_m = 60, .y_m = 54.4, .team = 1});
    const WeaponPart *mine = ring_weapon(ring, 0, SUB_1);
    ck_assert(mine->trigger_m == 1.5 && mine->blast_m == 4);
    ring_fire(ring, 0, SUB_1, 0);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_FORWARD, 13);
    ring_order(ring, 2, MANOEUVRE_WALK, WAY_FORWARD, 27);
    ring_run(ring, 2 * (int)mine->arming_ticks);
    ck_assert_uint_eq(ring_ordnance(ring, WEAPON_MINE, NULL), 1);
    ring_order(ring, 2, MANOEUVRE_WALK, WAY_FORWARD, 1);
    ring_run(ring, 2);
    ck_assert_uint_eq(ring_ordnance(ring, WEAPON_MINE, NULL), 0);
    for (size_t slot = 0; slot < 4; slot++)
        ck_assert_double_eq(ring_damage(ring, slot), slot < 3 ? mine->power - 1 : 0);
}

TEST(a_mine_goes_off_under_its_owner_but_not_under_a_jump) {
    g_autoptr(Ring) ring =
        RING({.x_m = 60,
              .y_m = 60,
              .hardware = {.platform = KNIGHT, .generator = STRONG_GENERATOR, .weapons = {0, 0, MINE}}});
    ring_fire(ring, 0, SUB_1, 0);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_BACK, 20);
    ring_run(ring, 60);
    ring_order(ring, 0, MANOEUVRE_JUMP, WAY_FORWARD, 0);
    ring_run(ring, 30);
    ck_assert(ring_x_m(ring, 0) > 64 && ring_damage(ring, 0) == 0);
    ring_order(ring, 0, MANOEUVRE_WALK, WAY_BACK, 40);
    ring_run(ring, 40);
    ck_assert_double_eq(ring_damage(ring, 0), ring_weapon(ring, 0, SUB_1)->power - 1);
}

TEST(a_jammer_hides_its_side_nearby_from_distant_enemies_for_a_while) {
    g_autoptr(Ring) ring =
        RING({.x_m = 60, .y_m = 60, .hardware = ARMED(0, 0, JAMMER)}, {.x_m = 60, .y_m = 66},
             {.x_m = 30, .y_m = 50, .team = 1, .hardware = ARMED(LASER)}, {.x_m = 52, .y_m = 60, .team = 1});
    ring_fire(ring, 0, SUB_1, 0);
    ring_fire(ring, 2, RIGHT, 1);
    ring_run(ring, (int)ring_weapon(ring, 0, SUB_1)->lasts_ticks);
    ck_assert(!ring_senses(ring, 2, SENSE_ENEMY, 0, 360, 100) && ring_damage(ring, 0) == 0);
    ck_assert(ring_senses(ring, 3, SENSE_ENEMY, 0, 10, 100) && ring_senses(ring, 1, SENSE_ALLY, 0, 360, 100));
    ring_run(ring, 1);
    ck_assert(ring_senses(ring, 2, SENSE_ENEMY, 0, 360, 100));
}

// ---- The order of a tick

// Every weapon is at point-blank range, and the slots are in the reverse of the order that is expected.
TEST(bullets_missiles_lasers_and_mines_resolve_in_that_order_and_flares_after_missiles) {
    g_autoptr(Ring) ring =
        RING({.x_m = 20, .y_m = 20, .hardware = ARMED(0, 0, MINE)}, {.x_m = 40, .y_m = 60, .hardware = ARMED(LASER)},
             {.x_m = 60, .y_m = 56.9, .heading = G_PI / 2, .hardware = ARMED(0, 0, MISSILE)},
             {.x_m = 60, .y_m = 63.1, .heading = -G_PI / 2},
             {.x_m = 60, .y_m = 60, .team = 1, .hardware = ARMED(0, 0, FLARE)});
    enum { MISSILE_TICKS = 6 };
    ring_fire(ring, 0, SUB_1, 0);
    ring_run(ring, (int)ring_weapon(ring, 0, SUB_1)->arming_ticks + 1 - MISSILE_TICKS);
    ring_fire(ring, 2, SUB_1, 0);
    ring_run(ring, MISSILE_TICKS - 1);
    ring_fire(ring, 1, RIGHT, 1);
    ring_fire(ring, 3, RIGHT, 1);
    ring_fire(ring, 4, SUB_1, 0); // sure to steal the lock, were it in time
    ring_run(ring, 1);
    static const int EXPECTED[][2] = {
        {EFFECT_GUN_FIRED, 3}, {EFFECT_BULLET_HIT, 3}, {EFFECT_BLAST, 2}, {EFFECT_LASER, 1}, {EFFECT_BLAST, 0}};
    size_t count = 0;
    const Effect *effects = world_effects(ring->world, &count);
    ck_assert_uint_eq(count, G_N_ELEMENTS(EXPECTED));
    for (size_t i = 0; i < count; i++)
        ck_assert((int)effects[i].kind == EXPECTED[i][0] && effects[i].colony == EXPECTED[i][1]);
}

TEST(two_machines_can_destroy_each_other_in_one_tick) {
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .hardware = ARMED(LASER)},
                                {.x_m = 80, .y_m = 60, .heading = G_PI, .team = 1, .hardware = ARMED(LASER)});
    ring_fire(ring, 0, RIGHT, 20);
    ring_fire(ring, 1, RIGHT, 20);
    ring_run(ring, 20 * (int)ring_weapon(ring, 0, RIGHT)->reload_ticks);
    ck_assert(!ring_unit(ring, 0) && !ring_unit(ring, 1));
}
