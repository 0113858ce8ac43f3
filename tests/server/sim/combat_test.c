#include "tests/server/sim/scene.h"

// Runs until the unit's armour is first hit, and returns the tick.
static int64_t run_until_hit(Scene *scene, Actor victim) {
    const int64_t before_j = armour_lost_j(scene, victim);
    while (armour_lost_j(scene, victim) == before_j) {
        ck_assert_int_lt(world_now(scene->world), 2000);
        run_ticks(scene, 1);
    }
    return world_now(scene->world);
}

TEST(a_weapon_is_built_empty_and_its_shot_lands_in_the_tick_after_it_is_recorded) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tank = spawn(scene, RED, TANK, 100, 100);
    const Actor target = spawn(scene, BLUE, TARGET, 130, 100);
    ck_assert_int_eq(unit_reload_ticks(unit_for(scene, tank)), 20);
    ck_assert_int_eq(run_until_hit(scene, target), 21);
    ck_assert_int_eq(armour_lost_j(scene, target), 2 * MEGAJOULE);
    ck_assert_int_eq(run_until_hit(scene, target), 41);
    // Two shots, a tick of charge for the third, and the radar.
    ck_assert_int_eq(energy_used_j(scene, tank), joules_of(4 + 0.1 + 41 * 0.004));
}

TEST(shots_of_one_tick_land_together) {
    g_autoptr(Scene) scene = scene_new();
    const Actor red = spawn(scene, RED, TANK, 100, 100);
    const Actor blue = spawn(scene, BLUE, TANK, 130, 100);
    for (int tick = 0; is_alive(scene, red) && is_alive(scene, blue) && tick < 2000; tick++)
        run_ticks(scene, 1);
    ck_assert(!is_alive(scene, red) && !is_alive(scene, blue));
}

TEST(a_cannon_takes_the_nearest_enemy_in_range_and_fires_through_friends) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, TANK, 100, 100);
    const Actor friend = spawn(scene, RED_ALLY, TARGET, 110, 100);
    const Actor near = spawn(scene, BLUE, TARGET, 141, 100);
    const Actor far = spawn(scene, BLUE, TARGET, 100, 142);
    run_until_hit(scene, near);
    world_damage(scene->world, BLUE, near.id, 1000 * MEGAJOULE);
    run_ticks(scene, 60);
    ck_assert_int_eq(armour_lost_j(scene, friend), 0);
    ck_assert_int_eq(armour_lost_j(scene, far), 0);
}

TEST(a_cannon_hits_the_first_thing_on_its_ray) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tank = spawn(scene, RED, TANK, 100, 100);
    const Actor screen = spawn(scene, BLUE, TARGET, 115, 100);
    const Actor target = spawn(scene, BLUE, TARGET, 130, 100);
    run_ticks(scene, 5);
    act(scene, tank, (Action){ACTION_FIRE_AT, .target = contact_near(scene, RED, CONTACT_ENEMY, at(130, 100)).id});
    run_until_hit(scene, screen);
    world_damage(scene->world, BLUE, screen.id, 138 * MEGAJOULE); // leaves a wreck of 7 t
    run_ticks(scene, 60);
    ck_assert_int_eq(contact_near(scene, RED, CONTACT_WRECK, at(115, 100)).mass_g, 1 * TONNE);
    ck_assert_int_eq(armour_lost_j(scene, target), 0);
    run_ticks(scene, 40);
    ck_assert_int_eq(world_contact_count(scene->world, 0, CONTACT_WRECK), 0);
    ck_assert_int_eq(armour_lost_j(scene, target), 2 * MEGAJOULE);
}

TEST(rock_and_walls_stop_cannons_and_only_rock_stops_rockets) {
    const struct {
        TerrainKind kind;
        TestDesign shooter;
        bool hits;
    } cases[] = {{TERRAIN_ROCK, TANK, false},      {TERRAIN_BRICK, TANK, false},     {TERRAIN_STEEL, TANK, false},
                 {TERRAIN_DEEP_WATER, TANK, true}, {TERRAIN_ROCK, ROCKETEER, false}, {TERRAIN_STEEL, ROCKETEER, true},
                 {TERRAIN_ROCK, HELICOPTER, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene = scene_new();
        scene_fill(scene, cases[i].kind, 115, 90, 1, 30);
        spawn(scene, RED, cases[i].shooter, 100, 100);
        const Actor target = spawn(scene, BLUE, TARGET, 130, 107);
        run_ticks(scene, 80);
        ck_assert_msg((armour_lost_j(scene, target) > 0) == cases[i].hits, "case %zu", i);
    }
}

TEST(a_rocket_flies_over_friends_and_its_blast_hurts_everyone) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, ROCKETEER, 100, 100);
    const Actor overflown = spawn(scene, RED, TARGET, 120, 100);
    const Actor bystander = spawn(scene, RED, TARGET, 150, 104);
    const Actor target = spawn(scene, BLUE, TARGET, 151.5, 100);
    // 40 ticks to charge, 40 to fly 50 m, and it bursts in the first stage of the next.
    ck_assert_int_eq(run_until_hit(scene, target), 81);
    ck_assert_int_eq(armour_lost_j(scene, target), 4 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, bystander), 4 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, overflown), 0);
}

TEST(a_rocket_leads_a_moving_target_and_reaches_the_air) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, ROCKETEER, 100, 100);
    const Actor helicopter = spawn(scene, BLUE, HELICOPTER, 150, 60);
    act(scene, helicopter, (Action){ACTION_DRIVE, .point = {0, 400}});
    ck_assert_int_lt(run_until_hit(scene, helicopter), 100);
    ck_assert_int_eq(status_of(scene, helicopter).place, UNIT_IN_AIR);
}

TEST(a_discharger_works_only_in_contact_and_in_its_own_layer) {
    g_autoptr(Scene) scene = scene_new();
    const Actor brawler = spawn(scene, RED, BRAWLER, 100, 100);
    const double hulls_m = in_metres(unit_figures(unit_for(scene, brawler))->radius) + 1.5;
    const Actor beyond = spawn(scene, BLUE, TARGET, 100 + hulls_m + 3.01, 100);
    const Actor above = spawn(scene, BLUE, HELICOPTER, 100, 101);
    run_ticks(scene, 30);
    ck_assert_int_eq(armour_lost_j(scene, beyond) + armour_lost_j(scene, above), 0);
    const Actor within = spawn(scene, BLUE, TARGET, 100 - hulls_m - 2.99, 100);
    run_until_hit(scene, within);
    ck_assert_int_eq(armour_lost_j(scene, within), 6 * MEGAJOULE);
}

TEST(a_discharger_in_the_air_does_not_reach_a_point_on_the_ground) {
    g_autoptr(Scene) scene = scene_new();
    const Actor flier = spawn(scene, RED, STINGER, 100, 100);
    const Actor below = spawn(scene, BLUE, TARGET, 102, 100);
    act(scene, flier, (Action){ACTION_ATTACK_AT, .point = at(102, 100)});
    run_until_hit(scene, below);
    ck_assert_int_eq(armour_lost_j(scene, below), 400000); // the cannon's, though the discharger was ready first
}

TEST(an_attack_closes_in_and_ends_with_its_target) {
    const TestDesign designs[] = {TANK, ROCKETEER, BRAWLER};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        const TestDesign design = designs[i];
        g_autoptr(Scene) scene = scene_new();
        scene_fill(scene, TERRAIN_ROCK, 130, 90, 4, 20);
        const Actor attacker = spawn(scene, RED, design, 60, 100);
        spawn(scene, RED, CART, 150, 115);
        const Actor target = spawn(scene, BLUE, CART, 150, 100);
        run_ticks(scene, 5);
        perform(scene, attacker,
                (Action){ACTION_ATTACK, .target = contact_near(scene, RED, CONTACT_ENEMY, at(150, 100)).id});
        ck_assert(!is_alive(scene, target));
        ck_assert_int_eq(world_colony(scene->world, RED)->killed, 1);
    }
}

TEST(a_unit_that_holds_fire_shoots_only_where_it_is_told) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tank = spawn(scene, RED, TANK, 100, 100);
    const Actor target = spawn(scene, BLUE, TARGET, 130, 100);
    world_hold_fire(scene->world, RED, tank.id, true);
    run_ticks(scene, 60);
    ck_assert_int_eq(armour_lost_j(scene, target), 0);
    act(scene, tank, (Action){ACTION_ATTACK_AT, .point = at(135, 100)});
    ck_assert_int_eq(run_until_hit(scene, target), 61);
}

TEST(armour_needs_energy_and_does_not_recover) {
    g_autoptr(Scene) scene = scene_new();
    const Actor target = spawn(scene, RED, TARGET, 100, 100);
    world_damage(scene->world, RED, target.id, 10 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, target), 10 * MEGAJOULE);
    ck_assert_int_eq(energy_used_j(scene, target), 1 * MEGAJOULE);
    world_set_energy(scene->world, RED, target.id, MEGAJOULE / 2);
    world_damage(scene->world, RED, target.id, 10 * MEGAJOULE);
    run_ticks(scene, 100);
    ck_assert_int_eq(armour_lost_j(scene, target), (10 + 5 + 2 * 5) * MEGAJOULE);
}

TEST(a_hit_drains_the_field_first_which_recovers) {
    g_autoptr(Scene) scene = scene_new();
    const Actor unit = spawn(scene, RED, SHIELDED, 100, 100);
    run_ticks(scene, 200);
    ck_assert_int_eq(status_of(scene, unit).shield_j, 9 * MEGAJOULE); // 9 t restore, for 10 s
    ck_assert_int_eq(energy_used_j(scene, unit), 18 * MEGAJOULE);
    world_damage(scene->world, RED, unit.id, 4 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, unit), 0);
    world_damage(scene->world, RED, unit.id, 7 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, unit), 2 * MEGAJOULE);
    ck_assert(!status_of(scene, unit).field_up);
    run_ticks(scene, 400);
    ck_assert(status_of(scene, unit).field_up);
    ck_assert_int_eq(status_of(scene, unit).shield_j, 16 * MEGAJOULE);
    ck_assert_int_eq(armour_lost_j(scene, unit), 2 * MEGAJOULE);
}

TEST(a_field_covers_those_under_it) {
    const TestDesign designs[] = {TANK, ROCKETEER};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        const TestDesign design = designs[i];
        g_autoptr(Scene) scene = scene_new();
        spawn(scene, RED, DOME, 100, 100);
        const Actor covered = spawn(scene, RED_ALLY, TARGET, 106, 100);
        run_ticks(scene, 100);
        spawn(scene, BLUE, design, 135, 100);
        run_ticks(scene, 200);
        ck_assert_int_gt(count_events(scene, RED, EVENT_HIT), 3);
        ck_assert_int_eq(armour_lost_j(scene, covered), 0);
    }
}

TEST(friends_without_a_field_pass_under_one_and_cannot_raise_theirs_there) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, DOME, 100, 100);
    const Actor friend = spawn(scene, RED_ALLY, SHIELDED, 120, 100);
    const Actor enemy = spawn(scene, BLUE, CART, 80, 100);
    world_switch_block(scene->world, RED_ALLY, friend.id, BLOCK_SHIELD, false);
    run_ticks(scene, 40);
    perform(scene, friend, (Action){ACTION_MOVE_TO, .point = at(105, 100)});
    ck_assert_int_lt(point_distance(status_of(scene, friend).position, at(105, 100)), METRE);
    world_switch_block(scene->world, RED_ALLY, friend.id, BLOCK_SHIELD, true);
    ck_assert_int_eq(attempt(scene, enemy, (Action){ACTION_DRIVE, .point = {400, 0}}), RESULT_FAILED);
    run_ticks(scene, 100);
    ck_assert(!status_of(scene, friend).field_up);
    perform(scene, friend, (Action){ACTION_MOVE_TO, .point = at(125, 100)});
    ck_assert(status_of(scene, friend).field_up);
}

TEST(a_wreck_weighs_a_tonne_less_for_each_megajoule_left_over_and_lasts_five_minutes) {
    g_autoptr(Scene) scene = scene_new();
    const Actor cart = spawn(scene, RED, CART, 90, 100);
    const Actor victim = spawn(scene, RED, TARGET, 100, 100);
    const Actor vaporised = spawn(scene, RED, TARGET, 100, 110);
    run_ticks(scene, 5);
    world_damage(scene->world, RED, victim.id, 125 * MEGAJOULE);
    world_damage(scene->world, RED, vaporised.id, 147 * MEGAJOULE);
    ck_assert_int_eq(world_contact_count(scene->world, ALL_SEEING, CONTACT_WRECK), 1);
    ck_assert_int_eq(contact_near(scene, RED, CONTACT_WRECK, at(100, 100)).mass_g, 22 * TONNE);
    ck_assert_int_eq(attempt(scene, cart, (Action){ACTION_DRIVE, .point = {400, 0}}), RESULT_FAILED);
    ck_assert_int_lt(status_of(scene, cart).position.x, 98 * METRE);
    run_ticks(scene, (int)(5 + 6000 - 1 - world_now(scene->world)));
    ck_assert_int_eq(world_contact_count(scene->world, ALL_SEEING, CONTACT_WRECK), 1);
    run_ticks(scene, 1);
    ck_assert_int_eq(world_contact_count(scene->world, ALL_SEEING, CONTACT_WRECK), 0);
    ck_assert_int_eq(world_contact_count(scene->world, 0, CONTACT_WRECK), 0);
}

TEST(repair_mends_a_friend_for_twice_the_energy) {
    g_autoptr(Scene) scene = scene_new();
    const Actor repairer = spawn(scene, RED, REPAIRER, 100, 100);
    const Actor patient = spawn(scene, RED_ALLY, TARGET, 106, 100);
    world_damage(scene->world, RED_ALLY, patient.id, 12 * MEGAJOULE);
    world_switch_block(scene->world, RED, repairer.id, BLOCK_REACTOR, false);
    ck_assert_int_eq(perform(scene, repairer, (Action){ACTION_REPAIR, .target = patient.id}), 80);
    ck_assert_int_eq(armour_lost_j(scene, patient), 0);
    ck_assert_int_eq(energy_used_j(scene, repairer), 24 * MEGAJOULE);
}

TEST(in_a_tick_shots_land_before_shields_charge_and_before_anything_moves) {
    g_autoptr(Scene) scene = scene_new();
    const Actor shielded = spawn(scene, BLUE, SHIELDED, 141, 100); // in range by half a metre
    run_ticks(scene, 400);
    spawn(scene, RED, TANK, 100, 100);
    run_ticks(scene, 20);
    act(scene, shielded, (Action){ACTION_DRIVE, .point = {0, METRE}});
    run_ticks(scene, 1);
    // Had the full field charged first, it would have gained nothing.
    ck_assert_int_eq(status_of(scene, shielded).shield_j, joules_of(16 - 2 + 0.9 / TICKS_PER_SECOND));
    ck_assert_int_gt(status_of(scene, shielded).position.y, 100 * METRE);
    size_t count = 0;
    const Effect *shot = world_effects(scene->world, &count);
    ck_assert(count > 0 && shot->kind == EFFECT_CANNON_SHOT && shot->to.y == 100 * METRE);
}

TEST(a_rocket_that_misses_bursts_after_a_hundred_and_fifty_metres) {
    g_autoptr(Scene) scene = scene_new();
    const Actor rocketeer = spawn(scene, RED, ROCKETEER, 50, 100);
    const Actor target = spawn(scene, BLUE, TARGET, 100, 100);
    const Actor within = spawn(scene, RED, TARGET, 204.4, 100);
    const Actor beyond = spawn(scene, RED, TARGET, 200, 104.6);
    run_ticks(scene, 45);
    world_hold_fire(scene->world, RED, rocketeer.id, true);
    world_damage(scene->world, BLUE, target.id, 1000 * MEGAJOULE);
    ck_assert_int_eq(run_until_hit(scene, within), 41 + 150 * TICKS_PER_SECOND / 25);
    ck_assert_int_eq(armour_lost_j(scene, beyond), 0);
}

TEST(an_attack_closes_to_the_range_of_the_shortest_weapon_that_is_on) {
    g_autoptr(Scene) scene = scene_new();
    const Actor spider = spawn(scene, RED, SPIDER, 100, 100);
    spawn(scene, BLUE, TARGET, 118, 100);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    world_switch_block(scene->world, RED, spider.id, BLOCK_DISCHARGER, false);
    act(scene, spider, (Action){ACTION_ATTACK, .target = contact_near(scene, RED, CONTACT_ENEMY, at(118, 100)).id});
    run_ticks(scene, 60);
    ck_assert(point_equal(status_of(scene, spider).position, at(100, 100)));
    world_switch_block(scene->world, RED, spider.id, BLOCK_DISCHARGER, true);
    run_ticks(scene, 60);
    ck_assert_int_gt(status_of(scene, spider).position.x, 112 * METRE);
}
