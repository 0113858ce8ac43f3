#include "tests/server/sim/scene.h"

// How far it gets in the first tick of a drive at full speed.
static int32_t first_step(TestDesign design, TerrainKind ground) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, ground, 90, 90, 20, 20);
    const Actor unit = spawn(scene, RED, design, 100, 100);
    act(scene, unit, (Action){ACTION_DRIVE, .point = {INT32_MAX, 0}});
    run_ticks(scene, 1);
    return status_of(scene, unit).position.x - 100 * METRE;
}

TEST(nothing_accelerates_and_soft_ground_slows_each_chassis_in_its_own_way) {
    const struct {
        TestDesign design;
        TerrainKind ground;
        double speed_mps;
    } cases[] = {{CART, TERRAIN_PLAIN, 13},      {CART, TERRAIN_SAND, 6.5},
                 {CART, TERRAIN_SWAMP, 3.9},     {TANK, TERRAIN_SWAMP, 0.6 * 200 / 23},
                 {WALKER, TERRAIN_SAND, 11},     {WALKER, TERRAIN_SWAMP, 8.8},
                 {HELICOPTER, TERRAIN_ROCK, 12}, {BOAT, TERRAIN_SHALLOW_WATER, 10},
                 {SPIDER, TERRAIN_SWAMP, 9},     {TANK, TERRAIN_SAND, 0.8 * 200 / 23},
                 {TARGET, TERRAIN_PLAIN, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_double_eq_tol(in_metres(first_step(cases[i].design, cases[i].ground)) * TICKS_PER_SECOND,
                                cases[i].speed_mps, 0.06);
}

TEST(rock_and_water_are_impassable_on_land_and_land_is_to_a_boat) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_ROCK, 110, 0, 20, 100);
    scene_fill(scene, TERRAIN_SHALLOW_WATER, 110, 100, 20, 156);
    const Actor cart = spawn(scene, RED, CART, 100, 100);
    const Actor boat = spawn(scene, RED, BOAT, 120, 150);
    const Actor rotor = spawn(scene, RED, HELICOPTER, 100, 50);
    ck_assert_int_eq(attempt(scene, cart, (Action){ACTION_MOVE_TO, .point = at(200, 100)}), RESULT_FAILED);
    ck_assert_int_lt(status_of(scene, cart).position.x, 110 * METRE);
    ck_assert_int_eq(attempt(scene, boat, (Action){ACTION_DRIVE, .point = {400, 0}}), RESULT_FAILED);
    ck_assert_int_lt(status_of(scene, boat).position.x, 130 * METRE);
    perform(scene, rotor, (Action){ACTION_MOVE_TO, .point = at(200, 50)});
}

TEST(units_collide_only_within_their_layer_and_there_push_each_other) {
    g_autoptr(Scene) scene = scene_new();
    const Actor light = spawn(scene, RED, CART, 110, 100.5);
    const Actor rotor = spawn(scene, RED, HELICOPTER, 100, 100);
    const Actor heavy = spawn(scene, RED, TANKER, 100, 100);
    act(scene, rotor, (Action){ACTION_DRIVE, .point = {METRE / 2, 0}});
    run_ticks(scene, 40);
    ck_assert(point_equal(status_of(scene, rotor).position, at(120, 100)));
    ck_assert(point_equal(status_of(scene, light).position, at(110, 100.5)));
    act(scene, heavy, (Action){ACTION_DRIVE, .point = {METRE / 4, 0}});
    run_ticks(scene, 60);
    ck_assert(!point_equal(status_of(scene, light).position, at(110, 100.5)));
}

TEST(a_rotor_lands_to_rest_and_is_wrecked_if_it_runs_dry_over_water) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_DEEP_WATER, 130, 70, 60, 60);
    scene_fill(scene, TERRAIN_ROCK, 45, 45, 10, 10);
    const Actor resting = spawn(scene, RED, HELICOPTER, 50, 50);
    const Actor dry = spawn(scene, RED, HELICOPTER, 100, 100);
    const Actor drowned = spawn(scene, RED, HELICOPTER, 160, 100);
    run_ticks(scene, 10);
    world_set_energy(scene->world, RED, dry.id, 0);
    run_ticks(scene, 1);
    ck_assert_int_eq(status_of(scene, dry).place, UNIT_ON_GROUND);
    run_ticks(scene, 200);
    ck_assert_int_eq(status_of(scene, resting).place, UNIT_ON_GROUND);
    ck_assert_int_eq(status_of(scene, drowned).place, UNIT_IN_AIR);
    world_set_energy(scene->world, RED, drowned.id, 0);
    act(scene, resting, (Action){ACTION_MOVE_TO, .point = at(50, 200)});
    run_ticks(scene, 1);
    ck_assert(!is_alive(scene, drowned));
    ck_assert_int_eq(world_contact_count(scene->world, ALL_SEEING, CONTACT_WRECK), 1);
    ck_assert_int_eq(status_of(scene, resting).place, UNIT_IN_AIR);
}

TEST(legs_jump_over_water_and_walls_but_not_over_rock) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_DEEP_WATER, 104, 90, 3, 20);
    scene_fill(scene, TERRAIN_STEEL, 107, 90, 1, 20);
    scene_fill(scene, TERRAIN_ROCK, 118, 90, 1, 20);
    const Actor walker = spawn(scene, RED, WALKER, 100, 100);
    const Actor cart = spawn(scene, RED, CART, 100, 105);
    const Action jump = {ACTION_JUMP, .point = at(200, 100)};
    ck_assert_int_eq(attempt(scene, cart, jump), RESULT_FAILED);
    perform(scene, walker, jump);
    ck_assert(point_equal(status_of(scene, walker).position, at(114, 100)));
    ck_assert_int_ge(energy_used_j(scene, walker), joules_of(5 * 0.002 * 8 * 14));
    ck_assert_int_eq(attempt(scene, walker, jump), RESULT_FAILED);
}

TEST(legs_sidestep_while_other_hulls_turn_the_way_they_go) {
    for (int legs = 0; legs < 2; legs++) {
        g_autoptr(Scene) scene = scene_new();
        const Actor unit = spawn(scene, RED, legs ? SPIDER : TANK, 100, 100);
        perform(scene, unit, (Action){ACTION_AIM, .point = at(200, 100)});
        act(scene, unit, (Action){ACTION_DRIVE, .point = {0, 200}});
        run_ticks(scene, 10);
        ck_assert_int_eq(status_of(scene, unit).heading, legs ? 0 : FULL_TURN / 4);
        ck_assert_int_eq(status_of(scene, unit).aim, 0);
    }
}

TEST(a_teleport_moves_a_unit_to_another_for_a_megajoule_a_tonne) {
    g_autoptr(Scene) scene = scene_new();
    const Actor near = spawn(scene, RED, GATE, 50, 50);
    const Actor cart = spawn(scene, RED, CART, 80, 50);
    ck_assert_int_eq(attempt(scene, cart, (Action){ACTION_TELEPORT, .target = near.id}), RESULT_FAILED);
    spawn(scene, RED_ALLY, GATE, 200, 200);
    world_switch_block(scene->world, RED, near.id, BLOCK_REACTOR, false);
    perform(scene, cart, (Action){ACTION_TELEPORT, .point = at(220, 220)});
    ck_assert_int_lt(point_distance(status_of(scene, cart).position, at(200, 200)), 9 * METRE);
    ck_assert_int_eq(energy_used_j(scene, near), 8 * MEGAJOULE);
}

TEST(an_action_replaces_only_those_whose_slots_it_needs) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tank = spawn(scene, RED, TANK, 100, 100);
    spawn(scene, BLUE, TARGET, 130, 100);
    run_ticks(scene, 5);
    const ObjectId enemy = contact_near(scene, RED, CONTACT_ENEMY, at(130, 100)).id;
    const ActionToken move = act(scene, tank, (Action){ACTION_MOVE_TO, .point = at(100, 200)});
    const ActionToken fire = act(scene, tank, (Action){ACTION_FIRE_AT, .target = enemy});
    ck_assert_int_eq(attempt(scene, tank, (Action){.kind = ACTION_DIG}), RESULT_FAILED);
    ck_assert_int_eq(attempt(scene, (Actor){RED_ALLY, tank.id}, (Action){ACTION_MOVE_TO, .point = at(1, 1)}),
                     RESULT_FAILED);
    run_ticks(scene, 10);
    ck_assert(!end_of(scene, RED, move) && !end_of(scene, RED, fire));
    const ActionToken attack = act(scene, tank, (Action){ACTION_ATTACK, .target = enemy});
    ck_assert_int_eq(end_of(scene, RED, move)->result, RESULT_REPLACED);
    ck_assert_int_eq(end_of(scene, RED, fire)->result, RESULT_REPLACED);
    world_damage(scene->world, RED, tank.id, 1000 * MEGAJOULE);
    ck_assert_int_eq(end_of(scene, RED, attack)->result, RESULT_FAILED);
}

TEST(a_follower_keeps_up_until_its_leader_is_gone) {
    g_autoptr(Scene) scene = scene_new();
    const Actor leader = spawn(scene, RED, TANK, 50, 100);
    const Actor follower = spawn(scene, RED, CART, 40, 100);
    const ActionToken follow = act(scene, follower, (Action){ACTION_FOLLOW, .target = leader.id});
    perform(scene, leader, (Action){ACTION_MOVE_TO, .point = at(150, 150)});
    run_ticks(scene, 20);
    ck_assert_int_lt(point_distance(status_of(scene, follower).position, status_of(scene, leader).position), 6 * METRE);
    world_damage(scene->world, RED, leader.id, 1000 * MEGAJOULE);
    ck_assert_int_eq(finish(scene, RED, follow), RESULT_FAILED);
}
