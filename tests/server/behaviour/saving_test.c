// Running programs are saved, and go on exactly.
#include "tests/server/behaviour/scene.h"

TEST(a_move_saved_at_every_tick_ends_in_the_same_place_on_the_same_tick) {
    const char *source = "// ours: Tank 100 100\n"
                         "module Tank : Unit { on Spawned() { start Go() }\n"
                         "    algorithm Go() { print(\"{await moveTo(Vec(124, 132))} {position} {tick}\") } }";
    g_autoptr(Scene) unbroken = scene_new(source);
    SCENE_RUN_UNTIL(unbroken, unbroken->log->len > 0, 20);
    ASSERT_CONTAINS(unbroken->log->str, "true");
    g_autoptr(Scene) reloaded = scene_new(source);
    while (world_now(reloaded->world) < world_now(unbroken->world)) {
        scene_reload(reloaded);
        scene_tick(reloaded);
    }
    ck_assert_str_eq(reloaded->log->str, unbroken->log->str);
    ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
}

// Leaves the army in the middle of a loop over a living unit, a dead one, and one that took the dead one's place.
static Scene *scene_with_three_units(void) {
    Scene *scene = scene_new("module Test : Army { algorithm Main() {\n"
                             "    let held = units.filter(u => u.armed)\n"
                             "    await sleep(0.5)\n"
                             "    held.push(units[units.count - 1])\n"
                             "    while true { for unit in held {\n"
                             "        var toil = 0\n"
                             "        while tick % 50 < 12 and toil < 60000 { toil += 1 }\n"
                             "        print(\"{unit.id} {unit.alive} {unit.design}\")\n"
                             "        await unit.moveTo(pointNear(Vec(100, 100), 20)) within 2\n"
                             "    } }\n"
                             "} }");
    scene_spawn(scene, OURS, "Tank", 100, 100);
    const ObjectId doomed = scene_spawn(scene, OURS, "Rocketeer", 110, 100);
    scene_run(scene, 2);
    world_damage(scene->world, OURS, doomed, 10000 * MEGAJOULE);
    scene_run(scene, 4);
    scene_spawn(scene, OURS, "Brawler", 120, 100);
    scene_run(scene, 5);
    return scene;
}

TEST(a_loop_that_holds_live_dead_and_newer_units_goes_on_exactly) {
    g_autoptr(Scene) unbroken = scene_with_three_units();
    g_autoptr(Scene) reloaded = scene_with_three_units();
    ck_assert_str_eq(reloaded->log->str, "");
    scene_reload(reloaded);
    for (int tick = 0; tick < 1000; tick++) {
        scene_tick(unbroken);
        scene_tick(reloaded);
        ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
    }
    ASSERT_CONTAINS(reloaded->log->str, "2 true Tank\n3 false Rocketeer\n4 true Brawler\n");
}

TEST(a_save_of_other_programs_is_refused) {
    g_autoptr(Scene) saved = scene_new("module Test : Army { var name = \"text\"\n"
                                       "    algorithm Main() { let held = [name]; await sleep(9); print(held) } }");
    scene_tick(saved);
    g_autoptr(GBytes) save = scene_save(saved);
    g_autoptr(Scene) other = scene_new("");
    g_autoptr(GError) error = NULL;
    ck_assert(!scene_load(other, save, &error));
    ck_assert_ptr_nonnull(error);
}

TEST(changed_code_still_measures_the_short_way_round_a_sector_that_wraps) {
    const char *source =
        "// wraps\nmodule Test : Army { algorithm Measure() { print(home.distanceTo(Vec(250, 40))) } }";
    g_autoptr(Scene) changed = scene_new(source);
    g_autoptr(Scene) scene = scene_new(source);
    behaviour_change_program(scene->behaviour, OURS, changed->colony->program);
    scene_order(scene, ARMY, "Measure", NULL);
    scene_tick(scene);
    ck_assert_str_eq(scene->log->str, "46.0\n");
}

// The order runs at once, before the colony has heard of its loss.
static Scene *scene_ordered_just_after_a_loss(bool reloads) {
    Scene *scene = scene_new("module Test : Army { algorithm Count() { print(unitsWith(Block.cannon).count) } }");
    const ObjectId doomed = scene_spawn(scene, OURS, "Tank", 100, 100);
    scene_tick(scene);
    world_damage(scene->world, OURS, doomed, 10000 * MEGAJOULE);
    if (reloads)
        scene_reload(scene);
    scene_order(scene, ARMY, "Count", NULL);
    scene_tick(scene);
    return scene;
}

TEST(a_save_between_a_loss_and_the_next_tick_goes_on_exactly) {
    g_autoptr(Scene) unbroken = scene_ordered_just_after_a_loss(false);
    g_autoptr(Scene) reloaded = scene_ordered_just_after_a_loss(true);
    ck_assert_str_eq(unbroken->log->str, "1\n");
    ck_assert_str_eq(reloaded->log->str, unbroken->log->str);
    ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
}
