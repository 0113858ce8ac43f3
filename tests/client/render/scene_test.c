#include "client/render/terrain/fog.h"
#include "client/render/theme.h"
#include "maps/palette.h"
#include "tests/client/render/diorama.h"
#include "tests/client/support/canvas.h"
#include "tests/support/test.h"

enum { WIDTH = 240, HEIGHT = 160 };

static const SectorSpec SECTOR = {.number = 4, .width = 256, .height = 256, .start_count = 2};
static const char TANK[] = "[design]\nname = Tank\n[hull]\nchassis = tracked\nchassis_mass = 3\nengine_mass = 4\n"
                           "armour_mass = 5\n[blocks]\naccumulator = 3\ncannon = 4\n";

static Colour colour_at(const Canvas *canvas, const Diorama *diorama, double east_m, double south_m) {
    const Camera *camera = &diorama->camera;
    const Vec2 place = camera_to_screen(camera, (WorldPoint){camera->centre.x + east_m, camera->centre.y + south_m});
    return colour_hex(canvas_pixel(canvas, (int)place.x, (int)place.y));
}

static int count_pixels_near(const Canvas *canvas, Colour wanted) {
    batch_flush(canvas->batch);
    SDL_RenderFlush(canvas->renderer);
    const uint32_t *pixels = canvas->surface->pixels;
    int count = 0;
    for (int i = 0; i < canvas->surface->w * canvas->surface->h; i++) {
        const Colour colour = colour_hex(pixels[i]);
        count += abs(colour.r - wanted.r) + abs(colour.g - wanted.g) + abs(colour.b - wanted.b) < 40;
    }
    return count;
}

static void explore_all(Diorama *diorama) {
    for (uint32_t y = 0; y < (uint32_t)SECTOR.height / VIEW_TILE_M; y++)
        for (uint32_t x = 0; x < (uint32_t)SECTOR.width / VIEW_TILE_M; x++)
            g_array_append_val(diorama->records[RECORD_TILE],
                               ((TileRecord){.id = tile_id(x, y), .flags = TILE_EXPLORED}));
}

TEST(ground_is_dark_until_explored_and_veiled_until_seen) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, 0, WIDTH, HEIGHT);
    diorama->camera.pixels_per_metre = 2;
    diorama_settle(diorama);
    const int unexplored = colour_at(canvas, diorama, 10, 0).r;
    explore_all(diorama);
    diorama_settle(diorama);
    const int explored = colour_at(canvas, diorama, 10, 0).r;
    const int far_before = colour_at(canvas, diorama, 0, 30).r;
    diorama_add_unit(diorama, diorama_add_design(diorama, TANK), 0, diorama->camera.centre);
    diorama_settle(diorama);
    ck_assert_int_lt(unexplored, 25);
    ck_assert_int_gt(explored, unexplored + 20);
    ck_assert_int_gt(colour_at(canvas, diorama, 10, 0).r, explored + 30);
    ck_assert_int_le(abs(colour_at(canvas, diorama, 0, 30).r - far_before), 1);
}

TEST(the_edge_of_sight_is_smooth_from_one_patch_of_fog_to_the_next) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, 0, WIDTH, HEIGHT);
    explore_all(diorama);
    diorama_add_unit(diorama, diorama_add_design(diorama, TANK), 0, (WorldPoint){100, 100})->sight_m = 12;
    diorama_tick(diorama);
    const WorldRect area = {96.3, 100.4, 96.3 + WIDTH / 12.0, 100.4 + HEIGHT / 12.0};
    Fog *fog = fog_new(canvas->renderer, 1);
    fog_update(fog, diorama->view, area, 1, 1);
    batch_rect(canvas->batch, (Rect){0, 0, WIDTH, HEIGHT}, COLOUR_WHITE);
    fog_draw(fog, canvas->batch, area, (Rect){0, 0, WIDTH, HEIGHT});
    ck_assert_uint_eq(canvas_pixel(canvas, 40, 0), 0xFFFFFF);
    ck_assert_int_lt(colour_hex(canvas_pixel(canvas, WIDTH - 1, HEIGHT - 1)).r, 140);
    const uint32_t *pixels = canvas->surface->pixels;
    int steepest = 0;
    for (int i = WIDTH; i < WIDTH * HEIGHT; i++) {
        steepest = MAX(steepest, abs(colour_hex(pixels[i]).r - colour_hex(pixels[i - WIDTH]).r));
        steepest = MAX(steepest, i % WIDTH > 0 ? abs(colour_hex(pixels[i]).r - colour_hex(pixels[i - 1]).r) : 0);
    }
    ck_assert_int_le(steepest, 12);
    fog_free(fog);
}

static void show_blast(Diorama *diorama, int32_t east_m) {
    const Point place = point_add(terrain_start(diorama->terrain, 0), (Point){east_m * METRE, 0});
    sender_show_spectacle(diorama->sender,
                          &(Spectacle){.kind = SPECTACLE_BLAST, .radius = 2 * METRE, .from = place, .to = place});
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++)
        diorama_tick(diorama);
}

TEST(going_back_in_time_takes_away_the_later_marks_and_leaves_the_earlier) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, -1, WIDTH, HEIGHT);
    diorama->camera.pixels_per_metre = 5;
    diorama_settle(diorama);
    const int bare[] = {colour_at(canvas, diorama, -12, 0).r, colour_at(canvas, diorama, 12, 0).r};
    show_blast(diorama, -12);
    const int32_t between = diorama->tick - TICKS_PER_SECOND;
    show_blast(diorama, 12);
    diorama_settle(diorama);
    ck_assert_int_lt(colour_at(canvas, diorama, 12, 0).r, bare[1] - 10);
    diorama->tick = between;
    diorama_settle(diorama);
    ck_assert_int_lt(colour_at(canvas, diorama, -12, 0).r, bare[0] - 10);
    ck_assert_int_eq(colour_at(canvas, diorama, 12, 0).r, bare[1]);
}

TEST(a_wall_is_drawn_when_it_rises_and_is_gone_when_it_falls) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, -1, WIDTH, HEIGHT);
    diorama->camera.pixels_per_metre = 16;
    const Cell cell = {(int32_t)diorama->camera.centre.x, (int32_t)diorama->camera.centre.y};
    const Colour steel = colour_hex(terrain_kind_rgb(TERRAIN_STEEL));
    diorama_settle(diorama);
    const int bare = count_pixels_near(canvas, steel);

    TileRecord tile = {.id = tile_id(cell.x / VIEW_TILE_M, cell.y / VIEW_TILE_M)};
    tile.changes[cell.y % VIEW_TILE_M] = (int32_t)(terrain_at(diorama->terrain, cell.x, cell.y) ^ TERRAIN_STEEL)
                                         << cell.x % VIEW_TILE_M * CHANGE_BITS;
    g_array_append_val(diorama->records[RECORD_TILE], tile);
    diorama_settle(diorama);
    ck_assert_int_gt(count_pixels_near(canvas, steel), bare + 100);

    g_array_set_size(diorama->records[RECORD_TILE], 0);
    g_array_append_val(diorama->records[RECORD_TILE], ((TileRecord){.id = tile.id}));
    diorama_settle(diorama);
    ck_assert_int_eq(count_pixels_near(canvas, steel), bare);
}

TEST_LOOP(units_show_their_team_as_sprites_and_as_icons, 2) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, -1, WIDTH, HEIGHT);
    diorama->camera.pixels_per_metre = run == 0 ? 24 : 1.5;
    ObjectRecord *unit = diorama_add_unit(diorama, diorama_add_design(diorama, TANK), 1, diorama->camera.centre);
    diorama_settle(diorama);
    ck_assert_int_gt(count_pixels_near(canvas, team_colour(1)), run == 0 ? 200 : 3);
    ck_assert_int_eq(count_pixels_near(canvas, team_colour(0)), 0);
    unit->flags = OBJECT_CARRIED;
    diorama_settle(diorama);
    ck_assert_int_eq(count_pixels_near(canvas, team_colour(1)), 0);
}

TEST(a_shot_is_seen_and_fades) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, -1, WIDTH, HEIGHT);
    diorama_settle(diorama);
    const Colour ground = colour_at(canvas, diorama, 0, 0);
    const Point middle = terrain_start(diorama->terrain, 0);
    const Point reach = {7 * METRE, 0};
    sender_show_spectacle(diorama->sender, &(Spectacle){.kind = SPECTACLE_CANNON_SHOT,
                                                        .strength = 5,
                                                        .from = point_sub(middle, reach),
                                                        .to = point_add(middle, reach)});
    diorama_tick(diorama);
    diorama_draw(diorama);
    ck_assert_int_gt(colour_at(canvas, diorama, 0, 0).b, ground.b + 50);
    diorama_settle(diorama);
    ck_assert_int_eq(colour_at(canvas, diorama, 0, 0).b, ground.b);
}

TEST(a_known_deposit_shows_through_the_dark_until_it_is_dug_out) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(canvas->batch, SECTOR, 0, WIDTH, HEIGHT);
    const TerrainDeposit *deposit = terrain_deposit(diorama->terrain, 0);
    diorama->camera =
        (Camera){{(double)deposit->centre.x / METRE, (double)deposit->centre.y / METRE}, 8, WIDTH, HEIGHT, 0};
    const DepositRecord record = {1, deposit->centre, deposit->radius_m, (int32_t)(deposit->ore_g / TONNE)};
    g_array_append_val(diorama->records[RECORD_DEPOSIT], record);
    diorama_settle(diorama);
    const int outline_when_full = count_pixels_near(canvas, colour_hex(0xB490E8));
    g_array_index(diorama->records[RECORD_DEPOSIT], DepositRecord, 0).ore_t /= 6;
    diorama_settle(diorama);
    ck_assert_int_gt(outline_when_full, 100);
    ck_assert_int_lt(count_pixels_near(canvas, colour_hex(0xB490E8)), outline_when_full * 3 / 4);
}

TEST(the_largest_sector_is_drawn_whole_and_at_its_far_corner) {
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autoptr(Diorama) diorama = diorama_new(
        canvas->batch, (SectorSpec){.number = 1, .width = 65535, .height = 65535, .start_count = 2}, -1, WIDTH, HEIGHT);
    diorama->camera = (Camera){{32768, 32768}, HEIGHT / 65535.0, WIDTH, HEIGHT, 0};
    diorama_settle(diorama);
    ck_assert_int_gt(colour_at(canvas, diorama, -30000, 0).g, 40);
    ck_assert_int_eq(colour_at(canvas, diorama, 40000, 0).g, COLOUR_VOID.g);
    diorama->camera = (Camera){{65535, 65535}, CAMERA_MAX_PIXELS_PER_METRE, WIDTH, HEIGHT, 0};
    diorama_settle(diorama);
    ck_assert_int_gt(colour_at(canvas, diorama, -0.5, -0.5).g, 30);
    ck_assert_int_eq(colour_at(canvas, diorama, 0.5, 0.5).g, COLOUR_VOID.g);
}
