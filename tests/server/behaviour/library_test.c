// The stock library, as a player with only a mouse meets it.
#include "server/sim/industry.h"
#include "server/sim/knowledge.h"
#include "tests/server/behaviour/scene.h"

static const ColonyStatus *ours(const Scene *scene) {
    return world_colony(scene->world, OURS);
}

static int64_t enemies_lost(const Scene *scene) {
    return world_colony(scene->world, THEIRS)->lost;
}

static double charge_of(const Scene *scene, ObjectId unit) {
    return (double)scene_unit(scene, unit).energy_j /
           (double)unit_figures(world_unit(scene->world, OURS, unit))->energy_j;
}

static bool is_idle(const Scene *scene, ObjectId unit) {
    return scene_status(scene, UNIT(unit)).idle;
}

// Ends a test: no script may have complained.
static void finish(Scene *scene) {
    ck_assert_str_eq(scene->log->str, "");
    scene_free(scene);
}

TEST(a_miner_finds_ore_hauls_and_recharges_by_itself) {
    Scene *scene = scene_new("");
    const ObjectId miner = scene_spawn(scene, OURS, "Miner", 40, 60);
    world_set_energy(scene->world, OURS, miner, 12 * MEGAJOULE);
    SCENE_RUN_UNTIL(scene, ours(scene)->refined_g > 20 * TONNE, 150);
    ck_assert_double_gt(charge_of(scene, miner), 0.5);
    finish(scene);
}

TEST(a_new_miner_goes_to_the_rally_point_and_then_to_work) {
    Scene *scene = scene_new("");
    const ObjectId base = unit_id(world_unit_at(scene->world, OURS, 0));
    world_set_rally(scene->world, OURS, base, &(Point){40 * METRE, 70 * METRE});
    scene_order(scene, UNIT(base), "Produce", NAMED("Miner"));
    SCENE_RUN_UNTIL(scene, ours(scene)->built == 1, 30);
    const ObjectId miner = unit_id(world_unit_at(scene->world, OURS, 1));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, miner, 40, 70) < 3, 10);
    SCENE_RUN_UNTIL(scene, ours(scene)->mined_g > 0, 20);
    finish(scene);
}

TEST_LOOP(a_fighter_on_patrol_is_never_stranded, 4) {
    const char *const designs[] = {"Tank", "Rocketeer", "Brawler", "Helicopter"};
    Scene *scene = scene_new("");
    const ObjectId fighter = scene_spawn(scene, OURS, designs[run], 40, 100);
    world_set_energy(scene->world, OURS, fighter, 40 * MEGAJOULE);
    scene_order(scene, UNIT(fighter), "Patrol", AT(40, 200));
    for (int ticks = 0; charge_of(scene, fighter) < 0.9; ticks++) {
        ck_assert_int_lt(ticks, 200 * TICKS_PER_SECOND);
        ck_assert_int_gt(scene_unit(scene, fighter).energy_j, 0);
        scene_tick(scene);
    }
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, fighter, 40, 200) < 3, 60);
    finish(scene);
}

TEST_LOOP(an_attack_move_fights_on_the_way_and_arrives, 4) {
    const char *const designs[] = {"Tank", "Rocketeer", "Brawler", "Helicopter"};
    Scene *scene = scene_new("// theirs: Hauler 90 115\nmodule Hauler : Unit { }");
    const ObjectId fighter = scene_spawn(scene, OURS, designs[run], 30, 100);
    scene_order(scene, UNIT(fighter), "Attack_Move", AT(140, 100));
    SCENE_RUN_UNTIL(scene, is_idle(scene, fighter), 90);
    ck_assert_int_eq(enemies_lost(scene), 1);
    ck_assert_double_lt(scene_distance_m(scene, fighter, 140, 100), 2);
    finish(scene);
}

TEST(an_idle_fighter_answers_an_intruder_and_returns_but_one_on_hold_stays) {
    Scene *scene = scene_new("// theirs: Hauler 125 100\nmodule Hauler : Unit { }");
    const ObjectId holding = scene_spawn(scene, OURS, "Brawler", 105, 90);
    const ObjectId idle = scene_spawn(scene, OURS, "Brawler", 105, 110);
    scene_order(scene, UNIT(holding), "Hold", NULL);
    SCENE_RUN_UNTIL(scene, enemies_lost(scene) == 1, 30);
    SCENE_RUN_UNTIL(scene, is_idle(scene, idle), 30);
    ck_assert_double_lt(scene_distance_m(scene, idle, 105, 110), 6);
    ck_assert_double_lt(scene_distance_m(scene, holding, 105, 90), 0.1);
    finish(scene);
}

TEST(a_guard_stays_with_its_ward) {
    Scene *scene = scene_new("");
    const ObjectId ward = scene_spawn(scene, OURS, "Tanker", 100, 100);
    const ObjectId guard = scene_spawn(scene, OURS, "Tank", 90, 100);
    scene_order(scene, UNIT(guard), "Guard", ON_UNIT(ward));
    scene_order(scene, UNIT(ward), "Move", AT(160, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, guard, 160, 100) < 15, 30);
    finish(scene);
}

TEST(a_hauler_carries_a_unit_and_salvages_a_wreck) {
    Scene *scene = scene_new("");
    const ObjectId hauler = scene_spawn(scene, OURS, "Hauler", 60, 80);
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 70, 80);
    scene_order(scene, UNIT(hauler), "Load", ON_UNIT(tank));
    scene_queue(scene, UNIT(hauler), "Unload_Ground", AT(40, 80));
    SCENE_RUN_UNTIL(scene, scene_unit(scene, tank).carrier == hauler, 20);
    SCENE_RUN_UNTIL(scene, is_idle(scene, hauler), 30);
    ck_assert_double_lt(scene_distance_m(scene, tank, 40, 80), 8);

    world_damage(scene->world, OURS, tank, scene_unit(scene, tank).armour_j + MEGAJOULE);
    scene_order(scene, UNIT(hauler), "Work", NULL);
    SCENE_RUN_UNTIL(scene, ours(scene)->refined_g > 10 * TONNE, 60);
    finish(scene);
}

TEST(a_tanker_rescues_the_stranded_and_a_repairer_mends_the_damaged) {
    Scene *scene = scene_new("// ours: Tanker 60 100\n// ours: Repairer 20 100");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 120, 120);
    const int64_t whole_j = scene_unit(scene, tank).armour_j;
    world_set_energy(scene->world, OURS, tank, 0);
    SCENE_RUN_UNTIL(scene, charge_of(scene, tank) > 0.5, 60);
    world_damage(scene->world, OURS, tank, 20 * MEGAJOULE);
    SCENE_RUN_UNTIL(scene, scene_unit(scene, tank).armour_j == whole_j, 90);
    finish(scene);
}

TEST(a_tanker_charges_the_unit_that_it_guards) {
    Scene *scene = scene_new("");
    const ObjectId tanker = scene_spawn(scene, OURS, "Tanker", 90, 120);
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 120, 120);
    world_set_energy(scene->world, OURS, tank, 0);
    scene_order(scene, UNIT(tanker), "Guard", ON_UNIT(tank));
    SCENE_RUN_UNTIL(scene, charge_of(scene, tank) > 0.5, 60);
    finish(scene);
}

TEST(a_scout_finds_the_enemy_and_a_laboratory_researches) {
    Scene *scene = scene_new("// ours: Scout 60 60\n// ours: Laboratory 40 52\n// ours: Prospector 20 60\n"
                             "// ours: Factory 25 30\n// ours: Gate 20 120");
    SCENE_RUN_UNTIL(scene, world_contact_count(scene->world, OURS, CONTACT_ENEMY) == 1, 60);
    SCENE_RUN_UNTIL(scene, ours(scene)->levels.level[TECH_CANNON] == 1, 90);
    finish(scene);
}

TEST(an_expansion_settles_a_deposit_and_delivers) {
    Scene *scene = scene_new("");
    const ObjectId settlers[] = {
        scene_spawn(scene, OURS, "Outpost", 100, 70), scene_spawn(scene, OURS, "Miner", 100, 80),
        scene_spawn(scene, OURS, "Hauler", 105, 80), scene_spawn(scene, OURS, "Tank", 110, 80)};
    const uint32_t party = behaviour_form(scene->behaviour, OURS, "Expansion", settlers, G_N_ELEMENTS(settlers), NULL);
    scene_order(scene, FORMATION(party), "Expand", NULL);
    SCENE_RUN_UNTIL(scene, ours(scene)->refined_g > 10 * TONNE, 120);
    ck_assert_double_lt(scene_distance_m(scene, settlers[0], 70, 40), 15);
    ck_assert_double_lt(scene_distance_m(scene, settlers[3], 70, 40), 20);
    finish(scene);
}

TEST(a_thirsty_unit_passes_a_weak_reactor_for_a_strong_one_that_it_can_reach) {
    Scene *scene = scene_new("// ours: Laboratory 40 75\nmodule Laboratory : Unit { }");
    const ObjectId able = scene_spawn(scene, OURS, "Tank", 45, 90);
    const ObjectId spent = scene_spawn(scene, OURS, "Tank", 35, 90);
    world_set_energy(scene->world, OURS, able, 20 * MEGAJOULE);
    world_set_energy(scene->world, OURS, spent, 3 * MEGAJOULE);
    scene_order(scene, UNIT(able), "Recharge", NULL);
    scene_order(scene, UNIT(spent), "Recharge", NULL);
    SCENE_RUN_UNTIL(scene, is_idle(scene, able) && is_idle(scene, spent), 40);
    ck_assert_double_lt(scene_distance_m(scene, able, 40, 40), 10);
    ck_assert_double_lt(scene_distance_m(scene, spent, 40, 75), 10);
    finish(scene);
}

TEST(an_outpost_passes_over_a_deposit_that_has_a_refinery) {
    Scene *scene = scene_new("");
    scene_order(scene, UNIT(unit_id(world_unit_at(scene->world, OURS, 0))), "Move", AT(52, 40));
    scene_run(scene, 10 * TICKS_PER_SECOND);
    const ObjectId outpost = scene_spawn(scene, OURS, "Outpost", 60, 52);
    scene_spawn(scene, OURS, "Prospector", 200, 120);
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, outpost, 200, 100) < 15, 90);
    finish(scene);
}

static uint32_t form_three(Scene *scene, const char *module, const char *design) {
    ObjectId units[3];
    for (int i = 0; i < 3; i++)
        units[i] = scene_spawn(scene, OURS, design, 60 + 5 * i, 70);
    return behaviour_form(scene->behaviour, OURS, module, units, 3, NULL);
}

TEST(a_guard_post_meets_an_intruder) {
    Scene *scene = scene_new("// theirs: Hauler 60 125\n// ours: Scout 60 90\n"
                             "module Hauler : Unit { }\nmodule Scout : Unit { }");
    scene_order(scene, FORMATION(form_three(scene, "GuardPost", "Tank")), "Guard_Place", AT(60, 60));
    SCENE_RUN_UNTIL(scene, enemies_lost(scene) == 1, 30);
    finish(scene);
}

TEST(a_raid_hunts_down_an_enemy_that_it_has_not_seen) {
    Scene *scene = scene_new("");
    scene_order(scene, FORMATION(form_three(scene, "Raid", "Tank")), "Hunt", NULL);
    SCENE_RUN_UNTIL(scene, enemies_lost(scene) == 1, 400);
    finish(scene);
}

TEST(a_scout_party_sees_every_quarter) {
    Scene *scene = scene_new("");
    scene_order(scene, FORMATION(form_three(scene, "ScoutParty", "Scout")), "Scout", NULL);
    for (int quarter = 0; quarter < 4; quarter++) {
        const Point middle = {(64 + quarter % 2 * 128) * METRE, (64 + quarter / 2 * 128) * METRE};
        SCENE_RUN_UNTIL(scene, world_last_seen(scene->world, OURS, middle) >= 0, 120);
    }
    finish(scene);
}

TEST(the_army_palette_builds_an_economy_and_commands_the_fighters) {
    Scene *scene = scene_new("");
    const ObjectId tank = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_tick(scene);
    scene_order(scene, ARMY, "Economy", NULL);
    scene_order(scene, ARMY, "Explore", NULL);
    scene_order(scene, ARMY, "Assault", AT(130, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 130, 100) < 2, 10);
    size_t queued = 0;
    world_production(scene->world, OURS, &queued);
    ck_assert_uint_eq(queued, 9);
    scene_order(scene, ARMY, "Regroup", AT(110, 100));
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 110, 100) < 2, 10);
    scene_order(scene, ARMY, "Defend", NULL);
    SCENE_RUN_UNTIL(scene, scene_distance_m(scene, tank, 40, 40) < 45, 20);
    ck_assert_int_eq(scene_status(scene, UNIT(tank)).control, CONTROL_ARMY);
    finish(scene);
}
