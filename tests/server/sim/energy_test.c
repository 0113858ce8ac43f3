#include "tests/server/sim/scene.h"

TEST(only_legs_rotors_and_boats_pay_to_hold_their_load) {
    g_autoptr(Scene) scene = scene_new();
    scene_fill(scene, TERRAIN_DEEP_WATER, 150, 90, 20, 20);
    const Actor wheeled = spawn(scene, RED, CART, 100, 100);
    const Actor tracked = spawn(scene, RED, TARGET, 110, 100);
    const Actor biped = spawn(scene, RED, WALKER, 120, 100);
    const Actor boat = spawn(scene, RED, BOAT, 160, 100);
    const Actor rotor = spawn(scene, RED, HELICOPTER, 130, 100);
    world_switch_block(scene->world, RED, rotor.id, BLOCK_RADAR, false);
    world_switch_block(scene->world, RED, rotor.id, BLOCK_CANNON, false);
    perform(scene, rotor, (Action){ACTION_AIM, .point = at(0, 0)});
    run_ticks(scene, 40);
    ck_assert_int_eq(energy_used_j(scene, wheeled) + energy_used_j(scene, tracked), 0);
    ck_assert_int_eq(energy_used_j(scene, biped), joules_of(2 * 8 * 0.0005));
    ck_assert_int_eq(energy_used_j(scene, boat), joules_of(2 * 8 * 0.0001));
    ck_assert_int_eq(energy_used_j(scene, rotor), joules_of(2 * 24 * 0.01));
}

TEST(moving_costs_by_the_tonne_and_the_metre) {
    g_autoptr(Scene) scene = scene_new();
    const Actor hauler = spawn(scene, RED, HAULER, 50, 100);
    world_set_concentrate(scene->world, RED, hauler.id, 62 * TONNE); // 100 t in all
    act(scene, hauler, (Action){ACTION_DRIVE, .point = {METRE / 8, 0}});
    run_ticks(scene, 80);
    world_stop(scene->world, RED, hauler.id);
    run_ticks(scene, 5);
    ck_assert_int_eq(status_of(scene, hauler).position.x, 60 * METRE);
    ck_assert_int_eq(energy_used_j(scene, hauler), 2 * MEGAJOULE);
}

TEST(a_unit_that_runs_dry_is_warned_once_stops_and_goes_on_when_charged) {
    g_autoptr(Scene) scene = scene_new();
    const Actor cart = spawn(scene, RED, CART, 50, 100);
    world_set_energy(scene->world, RED, cart.id, joules_of(0.002 * 8 * 20));
    const ActionToken move = act(scene, cart, (Action){ACTION_MOVE_TO, .point = at(200, 100)});
    run_ticks(scene, 200);
    ck_assert_int_lt(point_distance(status_of(scene, cart).position, at(69.5, 100)), METRE);
    ck_assert_int_eq(count_events(scene, RED, EVENT_LOW_ENERGY), 1);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_STRANDED), 1);
    world_set_energy(scene->world, RED, cart.id, 50 * MEGAJOULE);
    ck_assert_int_eq(finish(scene, RED, move), RESULT_DONE);
}

TEST(energy_passes_to_friends_within_three_metres_at_a_tenth_of_their_capacity_a_second) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tanker = spawn(scene, RED, TANKER, 100, 100);
    const double hulls_m = in_metres(unit_figures(unit_for(scene, tanker))->radius) + 1;
    const Actor carts[] = {spawn(scene, RED_ALLY, CART, 100 + hulls_m + 3, 100),
                           spawn(scene, RED, CART, 100 - hulls_m - 3.01, 100), spawn(scene, BLUE, CART, 100, 104)};
    for (size_t i = 0; i < G_N_ELEMENTS(carts); i++)
        world_set_energy(scene->world, carts[i].colony, carts[i].id, 0);
    run_ticks(scene, 20);
    ck_assert_int_eq(status_of(scene, carts[0]).energy_j, 8 * MEGAJOULE);
    ck_assert_int_eq(status_of(scene, carts[1]).energy_j + status_of(scene, carts[2]).energy_j, 0);
}

TEST(only_what_reactors_have_to_spare_is_passed_on_and_it_is_shared) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tanker = spawn(scene, RED, TANKER, 100, 100);
    const Actor west = spawn(scene, RED, TARGET, 95, 100);
    const Actor east = spawn(scene, RED, TARGET, 105, 100);
    const Actor full = spawn(scene, RED, TARGET, 110, 100);
    world_set_energy(scene->world, RED, west.id, 0);
    world_set_energy(scene->world, RED, east.id, 0);
    run_ticks(scene, 20);
    ck_assert_int_eq(status_of(scene, west).energy_j, 5 * MEGAJOULE);
    ck_assert_int_eq(status_of(scene, east).energy_j, 5 * MEGAJOULE);
    ck_assert_int_eq(energy_used_j(scene, tanker) + energy_used_j(scene, full), 0);
    ck_assert_int_eq(status_of(scene, tanker).energy_j, 50 * MEGAJOULE);
}

TEST(when_energy_is_short_the_radar_comes_before_the_weapons) {
    g_autoptr(Scene) scene = scene_new();
    const Actor tank = spawn(scene, RED, TANK, 100, 100);
    world_set_energy(scene->world, RED, tank.id, joules_of(0.005));
    run_ticks(scene, 1);
    ck_assert_int_eq(status_of(scene, tank).sight, 80 * METRE);
    run_ticks(scene, 1);
    ck_assert_int_eq(status_of(scene, tank).sight, 20 * METRE);
}

TEST(a_unit_drives_to_a_reactor_to_charge_and_a_rotor_lands_there) {
    const TestDesign designs[] = {CART, HELICOPTER};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        const TestDesign design = designs[i];
        g_autoptr(Scene) scene = scene_new();
        const Actor works = spawn(scene, RED, WORKS, 100, 100);
        const Actor unit = spawn(scene, RED, design, 150, 100);
        world_set_energy(scene->world, RED, unit.id, 20 * MEGAJOULE);
        run_ticks(scene, 100);
        perform(scene, unit, (Action){ACTION_CHARGE, .target = works.id});
        ck_assert_int_eq(energy_used_j(scene, unit), 0);
        ck_assert_int_eq(status_of(scene, unit).place, UNIT_ON_GROUND);
    }
}

TEST(a_working_unit_is_topped_up_however_many_reactors_its_side_has_elsewhere) {
    for (int others = 0; others < 3; others++) {
        g_autoptr(Scene) scene = scene_new();
        terrain_add_deposit(scene->terrain, (Cell){100, 100}, 4, 100 * TONNE);
        const Actor miner = spawn(scene, RED, MINER, 100, 100);
        spawn(scene, RED, TANKER, 105, 100);
        for (int i = 0; i < others; i++)
            spawn(scene, RED, TANKER, 200, 100 + 20 * i);
        act(scene, miner, (Action){.kind = ACTION_DIG});
        run_ticks(scene, 1);
        ck_assert_int_gt(status_of(scene, miner).concentrate_g, 0);
        ck_assert_int_eq(energy_used_j(scene, miner), 0);
    }
}

TEST(what_a_block_uses_follows_from_its_kind_and_mass) {
    g_autoptr(Scene) scene = scene_new();
    const Actor prospector = spawn(scene, RED, PROSPECTOR, 50, 50);
    const Actor laboratory = spawn(scene, RED, LABORATORY, 100, 50);
    const Actor refinery = spawn(scene, RED, REFINERY, 150, 50);
    const Actor idle_works = spawn(scene, BLUE, WORKS, 200, 200);
    world_switch_block(scene->world, RED, laboratory.id, BLOCK_REACTOR, false);
    world_switch_block(scene->world, RED, refinery.id, BLOCK_REACTOR, false);
    world_switch_block(scene->world, BLUE, idle_works.id, BLOCK_REACTOR, false);
    world_research(scene->world, RED, 0, TECH_SPEED, 0);
    world_set_concentrate(scene->world, RED, refinery.id, 60 * TONNE);
    run_ticks(scene, TICKS_PER_SECOND);
    ck_assert_int_eq(energy_used_j(scene, prospector), joules_of(4 * 0.02 + 0.5));
    ck_assert_int_eq(energy_used_j(scene, laboratory), 3 * MEGAJOULE);
    ck_assert_int_eq(energy_used_j(scene, refinery), joules_of(5 * 0.5));
    ck_assert_int_eq(energy_used_j(scene, idle_works), 0);
}
