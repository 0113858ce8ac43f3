// A sector that wraps. Its width is no multiple of any tile or square, so that none lines up with the seam.
#include "tests/server/sim/scene.h"

enum { WIDTH = 301 };

static Scene *wrapping_scene(void) {
    Terrain *terrain = terrain_new_flat(WIDTH, 128);
    ck_assert(terrain_join_edges(terrain, NULL));
    return scene_with(terrain, (WorldSetup){.endless = true});
}

static int drive(Scene *scene, Actor actor, Point to) {
    const int ticks = perform(scene, actor, (Action){.kind = ACTION_MOVE_TO, .point = to});
    ck_assert(point_equal(status_of(scene, actor).position, point_wrapped(to, WIDTH * METRE)));
    return ticks;
}

TEST_LOOP(a_trip_over_the_seam_takes_as_long_as_any_other, 2) {
    g_autoptr(Scene) scene = wrapping_scene();
    const Actor actor = spawn(scene, RED, run == 0 ? CART : HELICOPTER, 60, 64);
    drive(scene, actor, at(55, 64));
    const int inland = drive(scene, actor, at(15, 64));
    ck_assert_int_le(abs(drive(scene, actor, at(WIDTH - 25, 64)) - inland), 2);
    ck_assert_int_le(abs(drive(scene, actor, at(WIDTH + 15, 64)) - inland), 2);
}

TEST(a_route_goes_round_a_wall_on_the_seam_or_else_the_long_way) {
    g_autoptr(Scene) scene = wrapping_scene();
    scene_fill(scene, TERRAIN_ROCK, WIDTH - 3, 0, 6, 90);
    const Actor cart = spawn(scene, RED, CART, 20, 64);
    const int round_the_wall = drive(scene, cart, at(WIDTH - 20, 64));
    scene_fill(scene, TERRAIN_ROCK, WIDTH - 3, 90, 6, 38);
    spawn(scene, RED, CART, 8, 100);
    spawn(scene, RED, CART, 8, 120);
    run_ticks(scene, 20);
    ck_assert_int_gt(drive(scene, cart, at(20, 64)), 2 * round_the_wall);
}

TEST_LOOP(units_see_and_hit_over_the_seam_unless_rock_is_between, 3) {
    static const TestDesign SHOOTERS[] = {TANK, ROCKETEER, BRAWLER};
    g_autoptr(Scene) scene = wrapping_scene();
    const double gap_m = SHOOTERS[run] == BRAWLER ? 5 : 14;
    spawn(scene, RED, SHOOTERS[run], 2, 30);
    const Actor exposed = spawn(scene, BLUE, TARGET, WIDTH + 2 - gap_m, 30);
    scene_fill(scene, TERRAIN_ROCK, WIDTH - 2, 85, 2, 30);
    spawn(scene, RED, SHOOTERS[run], 5, 100);
    const Actor sheltered = spawn(scene, BLUE, TARGET, WIDTH - 9, 100);
    run_ticks(scene, 5 * TICKS_PER_SECOND);
    ck_assert(contact_near(scene, RED, CONTACT_ENEMY, at(WIDTH - 9, 100)).visible);
    ck_assert(!is_alive(scene, exposed) || armour_lost_j(scene, exposed) > 0);
    ck_assert_int_eq(armour_lost_j(scene, sheltered), 0);
}

TEST(a_journey_over_the_seam_goes_on_exactly_from_a_save_at_any_tick) {
    g_autoptr(Scene) unbroken = wrapping_scene();
    g_autoptr(Scene) reloaded = wrapping_scene();
    Scene *const scenes[] = {unbroken, reloaded};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        scene_fill(scenes[i], TERRAIN_ROCK, WIDTH - 9, 55, 4, 16);
        for (int place = 0; place < 6; place++)
            act(scenes[i], spawn(scenes[i], RED, CART, place < 4 ? 6 : WIDTH - 2, 50 + 5 * place),
                (Action){.kind = ACTION_MOVE_TO, .point = at(WIDTH - 30, 64)});
    }
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        g_autoptr(GBytes) save = scene_save(reloaded);
        ck_assert(scene_load(reloaded, save, NULL));
        run_ticks(unbroken, 1);
        run_ticks(reloaded, 1);
        ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
    }
    ck_assert_int_eq(count_events(reloaded, RED, EVENT_ACTION_ENDED), 6);
}
