#include "client/render/terrain/tile_picture.h"
#include "client/render/units/figure.h"
#include "common/base/units.h"
#include "tests/support/test.h"

static int channel_difference(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    return most;
}

// The gutters of neighbours show the same ground.
TEST_LOOP(neighbouring_tiles_meet_without_a_seam, 3) {
    g_autoptr(Terrain) terrain =
        terrain_generate((SectorSpec){.number = 4, .width = 4096, .height = 4096, .start_count = 2}, NULL);
    const int32_t level = 4 + 3 * run;
    for (int32_t row = 0; row < 3; row++) {
        g_autofree uint32_t *left = tile_picture_paint(terrain, (TileKey){level, 1, row});
        g_autofree uint32_t *right = tile_picture_paint(terrain, (TileKey){level, 2, row});
        int most = 0;
        for (int y = 0; y < TILE_PICTURE_SIDE; y++)
            most = MAX(most, channel_difference(left[y * TILE_PICTURE_SIDE + TILE_SIDE + TILE_GUTTER],
                                                right[y * TILE_PICTURE_SIDE + TILE_GUTTER]));
        ck_assert_int_le(most, 6);
    }
}

// Paints with room to spare, and hashes the picture. All of it must lie within the figure's bounds.
static guint paint_and_hash(Figure figure) {
    enum { SPARE = 8 };
    const Rect bounds = figure_bounds(&figure);
    const int width = (int)ceilf(bounds.width * (float)figure.pixels) + 2 * SPARE;
    const int height = (int)ceilf(bounds.height * (float)figure.pixels) + 2 * SPARE;
    g_autofree uint32_t *pixels = g_new0(uint32_t, (size_t)(width * height));
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)pixels, CAIRO_FORMAT_ARGB32, width, height, width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, SPARE, SPARE);
    figure_paint(cairo, &figure);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    int outside = 0;
    guint hash = 0;
    for (int i = 0; i < width * height; i++) {
        const bool is_inside =
            i % width >= SPARE && i % width < width - SPARE && i / width >= SPARE && i / width < height - SPARE;
        outside += !is_inside && pixels[i] >> 24 > 100;
        hash = hash * 31 + pixels[i];
    }
    ck_assert_msg(outside == 0, "part %d of frame %d is cut off", figure.part,
                  figure.layout ? figure.layout->frame : -1);
    return hash;
}

TEST_LOOP(every_block_looks_its_own_on_every_frame, FRAME_COUNT) {
    const bool is_heavy = run == FRAME_HEAVY;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        Block block = {.kind = kind, .mass_g = (is_heavy ? 300 : 10) * TONNE};
        const Design design = {.chassis = is_heavy ? CHASSIS_TRACKED : (Chassis)run,
                               .chassis_g = 5 * TONNE,
                               .blocks = &block,
                               .block_count = 1};
        const Layout layout = layout_of(&design);
        ck_assert_int_eq(layout.frame, run);
        paint_and_hash((Figure){FIGURE_BODY, &layout, .gait = (int)kind % 6, .pixels = 44});
        const guint hash = paint_and_hash((Figure){FIGURE_PORTRAIT, &layout, .pixels = 44});
        ck_assert(g_hash_table_add(seen, GUINT_TO_POINTER(hash)));
    }
}

TEST(blocks_on_a_heavy_deck_do_not_overlap) {
    Block blocks[40];
    for (size_t count = 1; count <= G_N_ELEMENTS(blocks); count++) {
        blocks[count - 1] = (Block){.kind = (BlockKind)(count * count % BLOCK_KIND_COUNT),
                                    .mass_g = (int64_t)(count % 7 + 1) * 20 * TONNE};
        const Layout layout = layout_of(
            &(Design){.chassis = CHASSIS_TRACKED, .chassis_g = 300 * TONNE, .blocks = blocks, .block_count = count});
        for (const Mount *a = layout.mounts; a < layout.mounts + layout.mount_count; a++) {
            ck_assert(fabsf(a->x) + a->size / 2 < 0.45F && fabsf(a->y) + a->size / 2 < 0.33F);
            for (const Mount *b = layout.mounts; b < a; b++)
                ck_assert(MAX(fabsf(a->x - b->x), fabsf(a->y - b->y)) >= (a->size + b->size) / 2);
        }
    }
}
