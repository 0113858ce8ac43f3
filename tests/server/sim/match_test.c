// What a side knows, and how a match begins and ends.
#include "tests/server/sim/scene.h"

static const Design ANY_BASE;

// Each colony has a base, and the first a deposit within 100 m and another just beyond.
static Scene *new_match(int64_t time_limit_ticks) {
    Terrain *terrain = terrain_new_flat(400, 400);
    terrain_add_start(terrain, at(50, 50));
    terrain_add_start(terrain, at(350, 350));
    terrain_add_start(terrain, at(50, 350));
    terrain_add_deposit(terrain, (Cell){145, 50}, 4, 100 * TONNE);
    terrain_add_deposit(terrain, (Cell){50, 155}, 4, 100 * TONNE);
    return scene_with(terrain, (WorldSetup){.base = &ANY_BASE, .time_limit_ticks = time_limit_ticks});
}

static Actor base_of(const Scene *scene, size_t colony) {
    return (Actor){colony, unit_id(world_unit_at(scene->world, colony, 0))};
}

static void destroy(Scene *scene, Actor actor) {
    world_damage(scene->world, actor.colony, actor.id, 10000 * MEGAJOULE);
}

static void assert_outcome(const Scene *scene, MatchEnd end, int32_t winner) {
    ck_assert_int_eq(world_outcome(scene->world).end, end);
    ck_assert_int_eq(world_outcome(scene->world).winner, winner);
}

TEST(a_colony_starts_with_a_base_that_it_cannot_build_and_a_thousand_tonnes_of_metal) {
    g_autoptr(Scene) scene = new_match(0);
    ck_assert_int_eq(world_colony(scene->world, BLUE)->unit_count, 1);
    ck_assert_int_eq(world_colony(scene->world, BLUE)->metal_g, 1000 * TONNE);
    ck_assert(point_equal(status_of(scene, base_of(scene, BLUE)).position, at(350, 350)));
    ck_assert_int_eq(world_produce(scene->world, BLUE, 0, unit_design(unit_for(scene, base_of(scene, BLUE))), false, 0),
                     0);
}

TEST(a_side_wins_when_every_enemy_unit_is_destroyed_and_not_with_the_base) {
    g_autoptr(Scene) scene = new_match(0);
    const Actor last = spawn(scene, BLUE, CART, 300, 300);
    destroy(scene, base_of(scene, BLUE));
    destroy(scene, base_of(scene, RED));
    run_ticks(scene, 10);
    assert_outcome(scene, END_NONE, -1);
    destroy(scene, last);
    run_ticks(scene, 1);
    assert_outcome(scene, END_DESTROYED, 0);
}

TEST(a_side_loses_when_all_its_colonies_resign) {
    g_autoptr(Scene) scene = new_match(0);
    world_resign(scene->world, RED);
    run_ticks(scene, 1);
    assert_outcome(scene, END_NONE, -1);
    world_resign(scene->world, RED_ALLY);
    run_ticks(scene, 1);
    assert_outcome(scene, END_DESTROYED, 1);
}

TEST(at_the_time_limit_the_greater_mass_wins) {
    for (int carts = 0; carts < 2; carts++) {
        g_autoptr(Scene) scene = new_match(50);
        spawn(scene, BLUE, WORKS, 300, 300);
        if (carts > 0)
            spawn(scene, BLUE, CART, 250, 250);
        run_ticks(scene, 49);
        assert_outcome(scene, END_NONE, -1);
        run_ticks(scene, 1);
        assert_outcome(scene, END_TIME, carts > 0 ? 1 : -1);
    }
}

TEST(a_side_without_a_factory_is_revealed_and_a_quiet_match_ends) {
    g_autoptr(Scene) scene = new_match(0);
    spawn(scene, BLUE, CART, 300, 300);
    run_ticks(scene, 100);
    destroy(scene, base_of(scene, BLUE));
    run_ticks(scene, 120 * TICKS_PER_SECOND - 1);
    ck_assert_int_eq(world_contact_count(scene->world, 0, CONTACT_ENEMY), 0);
    run_ticks(scene, 1 + SIGHT_PERIOD_TICKS);
    ck_assert(contact_near(scene, RED, CONTACT_ENEMY, at(300, 300)).visible);
    ck_assert_int_eq(world_contact_count(scene->world, 1, CONTACT_ENEMY), 0);
    run_ticks(scene, (int)(100 + 600 * TICKS_PER_SECOND - 1 - world_now(scene->world)));
    assert_outcome(scene, END_NONE, -1);
    run_ticks(scene, 1);
    assert_outcome(scene, END_STALLED, 0);
}

TEST(only_a_colony_that_has_units_is_told_that_it_is_revealed) {
    g_autoptr(Scene) scene = new_match(0);
    spawn(scene, RED, CART, 100, 100);
    destroy(scene, base_of(scene, RED));
    destroy(scene, base_of(scene, RED_ALLY));
    run_ticks(scene, 121 * TICKS_PER_SECOND);
    ck_assert_int_eq(count_alerts(scene, RED, ALERT_REVEALED), 1);
    ck_assert_int_eq(count_alerts(scene, RED_ALLY, ALERT_REVEALED), 0);
}

TEST(production_puts_off_the_end_of_a_quiet_match) {
    g_autoptr(Scene) scene = new_match(0);
    world_produce(scene->world, BLUE, 0, CART, false, 0);
    run_ticks(scene, (4 + 600) * TICKS_PER_SECOND - 1);
    assert_outcome(scene, END_NONE, -1);
    run_ticks(scene, 1);
    assert_outcome(scene, END_STALLED, 0);
}

TEST(far_deposits_take_an_analyser_or_a_drill) {
    const TestDesign designs[] = {MINER, PROSPECTOR};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        const TestDesign design = designs[i];
        g_autoptr(Scene) scene = new_match(0);
        spawn(scene, RED, TANK, 60, 150);
        run_ticks(scene, 20);
        ck_assert_int_eq(world_deposit_count(scene->world, 0), 1);
        ck_assert_int_eq(world_known_ore_g(scene->world, 0, at(50, 155)), 0);
        act(scene, spawn(scene, RED, design, 50, design == MINER ? 161 : 230), (Action){.kind = ACTION_DIG});
        run_ticks(scene, 20);
        ck_assert_int_eq(world_deposit_count(scene->world, 0), 2);
        ck_assert_int_eq(world_known_ore_g(scene->world, 0, at(50, 155)), 100 * TONNE);
        ck_assert_int_eq(count_alerts(scene, RED_ALLY, ALERT_DEPOSIT_FOUND), 1);
        ck_assert_int_eq(world_deposit_count(scene->world, 1), 0);
    }
}

TEST(a_hull_sees_twenty_metres_and_a_radar_its_range_for_allies_too) {
    g_autoptr(Scene) scene = scene_new();
    spawn(scene, RED, CART, 30, 30);
    const Actor radar = spawn(scene, RED_ALLY, TANK, 150, 150);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert(world_sees(scene->world, 0, at(50, 30)) && !world_sees(scene->world, 0, at(52, 30)));
    ck_assert(world_sees(scene->world, 0, at(150, 70)) && !world_sees(scene->world, 0, at(150, 69)));
    ck_assert(!world_sees(scene->world, 1, at(30, 30)));
    world_switch_block(scene->world, RED_ALLY, radar.id, BLOCK_RADAR, false);
    run_ticks(scene, 100);
    TerrainKind kind = TERRAIN_ROCK;
    ck_assert(world_known_terrain(scene->world, 0, at(150, 100), &kind) && kind == TERRAIN_PLAIN);
    ck_assert(!world_known_terrain(scene->world, 0, at(250, 10), &kind));
    ck_assert_int_eq(world_last_seen(scene->world, 0, at(150, 100)), 2 * SIGHT_PERIOD_TICKS);
}

TEST(a_contact_keeps_its_last_seen_state_until_its_place_is_seen_empty) {
    g_autoptr(Scene) scene = scene_new();
    const Actor scout = spawn(scene, RED, CART, 100, 100);
    const Actor enemy = spawn(scene, BLUE, CART, 115, 100);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    const ObjectId id = contact_near(scene, RED, CONTACT_ENEMY, at(0, 0)).id;
    perform(scene, scout, (Action){ACTION_MOVE_TO, .point = at(50, 100)});
    world_damage(scene->world, BLUE, enemy.id, 4 * MEGAJOULE);
    perform(scene, enemy, (Action){ACTION_MOVE_TO, .point = at(200, 100)});
    Contact contact;
    ck_assert(world_contact(scene->world, 0, id, &contact));
    ck_assert(!contact.visible && point_equal(contact.position, at(115, 100)) && contact.armour_j == 24 * MEGAJOULE);
    perform(scene, scout, (Action){ACTION_MOVE_TO, .point = at(110, 100)});
    ck_assert(!world_contact(scene->world, 0, id, &contact));
    perform(scene, scout, (Action){ACTION_MOVE_TO, .point = at(190, 100)});
    ck_assert(world_contact(scene->world, 0, id, &contact) && contact.visible && contact.armour_j == 20 * MEGAJOULE);
    ck_assert_int_eq(count_events(scene, RED, EVENT_SIGHTED), 2);
    ck_assert_int_eq(count_events(scene, RED, EVENT_LOST), 1);
}

TEST(the_largest_sector_is_played_in_its_far_corner) {
    g_autoptr(Scene) scene = scene_with(terrain_new_flat(65535, 65535), (WorldSetup){.endless = true});
    const Actor tank = spawn(scene, RED, TANK, 65500, 65500);
    const Actor cart = spawn(scene, BLUE, CART, 65533, 65533);
    spawn(scene, BLUE, ROCKETEER, 2, 2);
    act(scene, tank, (Action){ACTION_MOVE_TO, .point = {INT32_MAX, INT32_MAX}});
    run_ticks(scene, 400);
    ck_assert(!is_alive(scene, cart));
    g_autoptr(GBytes) save = scene_save(scene);
    ck_assert_int_lt(g_bytes_get_size(save), 20000);
    ck_assert(scene_load(scene, save, NULL));
}
