#include "client/render/scene.h"
#include "tests/client/support/canvas.h"
#include "tests/server/match/fixture.h"

enum { SIDE_M = 128, SIDE_PX = 256, SCOUT_SPACING_M = 16, SETTLING_TICKS = 20, WAIT_US = 20000 };

static void settle(Match *match, Client *client, Scene *scene, const Canvas *canvas) {
    const Camera camera = {{SIDE_M / 2.0, SIDE_M / 2.0}, (double)SIDE_PX / SIDE_M, SIDE_PX, SIDE_PX, 0};
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        fixture_run(match, client, 1);
        scene_update(scene, &camera, 1);
    }
    for (scene_draw_ground(scene); !scene_is_ground_sharp(scene); scene_draw_ground(scene))
        g_usleep(WAIT_US);
    for (int deposit = 0; deposit < SETTLING_TICKS; deposit++)
        scene_draw_ground(scene);
    batch_flush(canvas->batch);
}

// Draws the sector before and after scouts have been set down all over it. Returns the enemy's start as it first was.
static Colour draw_exploration(const Canvas *canvas, bool is_unknown) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, SIDE_M);
    setup.unknown_sector = is_unknown;
    g_autoptr(Match) match = match_new(&setup, NULL);
    World *world = match_world(match);
    g_autoptr(Client) client = client_new(match, 0);
    Scene *scene = scene_new(canvas->batch, NULL, client->view);
    settle(match, client, scene, canvas);
    const Cell enemy = cell_of(world_colony(world, 1)->home);
    const Colour unexplored = colour_hex(canvas_pixel(canvas, enemy.x * SIDE_PX / SIDE_M, enemy.y * SIDE_PX / SIDE_M));
    for (int32_t y = SCOUT_SPACING_M / 2; y < SIDE_M; y += SCOUT_SPACING_M)
        for (int32_t x = SCOUT_SPACING_M / 2; x < SIDE_M; x += SCOUT_SPACING_M)
            world_spawn(world, 0, world_find_design(world, 0, "Scout"), cell_centre((Cell){x, y}));
    settle(match, client, scene, canvas);
    scene_free(scene);
    return unexplored;
}

TEST(an_unknown_sector_is_black_until_explored_and_then_looks_as_a_known_one) {
    g_autoptr(Canvas) known = canvas_new(SIDE_PX, SIDE_PX);
    g_autoptr(Canvas) unknown = canvas_new(SIDE_PX, SIDE_PX);
    ck_assert_int_gt(draw_exploration(known, false).r, 12);
    ck_assert_int_le(draw_exploration(unknown, true).r, 6);
    int worst = 0;
    for (int i = 0; i < SIDE_PX * SIDE_PX; i++) {
        const Colour one = colour_hex(canvas_pixel(known, i % SIDE_PX, i / SIDE_PX));
        const Colour other = colour_hex(canvas_pixel(unknown, i % SIDE_PX, i / SIDE_PX));
        worst = MAX(worst, abs(one.r - other.r) + abs(one.g - other.g) + abs(one.b - other.b));
    }
    ck_assert_int_le(worst, 12);
}
