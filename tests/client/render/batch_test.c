#include "client/render/shapes.h"
#include "client/render/theme.h"
#include "tests/client/support/canvas.h"
#include "tests/support/test.h"

static void paint_flat(cairo_t *cairo, const void *colour) {
    paint_with(cairo, *(const Colour *)colour);
    cairo_paint(cairo);
}

TEST(shapes_of_one_kind_share_a_draw_call) {
    g_autoptr(Canvas) canvas = canvas_new(64, 64);
    for (int i = 0; i < 3000; i++) {
        batch_rect(canvas->batch, (Rect){0, 0, 2, 2}, colour_hex(0x112233));
    }
    shape_disc(canvas->batch, (Vec2){32, 32}, 10, colour_hex(0xFF0000));
    shape_ring(canvas->batch, (Vec2){32, 32}, 20, 5, colour_hex(0x00FF00));
    ck_assert_uint_eq(canvas_pixel(canvas, 1, 1), 0x112233);
    ck_assert_uint_eq(canvas_pixel(canvas, 34, 30), 0xFF0000);
    ck_assert_uint_eq(canvas_pixel(canvas, 32, 46), 0);
    ck_assert_uint_eq(canvas_pixel(canvas, 32, 52), 0x00FF00);
    ck_assert_uint_eq(batch_take_totals(canvas->batch).draw_calls, 1);
}

TEST(a_rounded_outline_has_crisp_sides_and_cut_corners) {
    g_autoptr(Canvas) canvas = canvas_new(40, 20);
    shape_rounded_outline(canvas->batch, (Rect){2, 2, 30, 14}, 4, 1, colour_hex(0x00FF00));
    ck_assert_uint_eq(canvas_pixel(canvas, 15, 2), 0x00FF00);
    ck_assert_uint_eq(canvas_pixel(canvas, 31, 9), 0x00FF00);
    ck_assert_uint_eq(canvas_pixel(canvas, 15, 3), 0);
    ck_assert_uint_eq(canvas_pixel(canvas, 32, 9), 0);
    ck_assert_uint_le(canvas_pixel(canvas, 2, 2), 0x008000); // the software renderer moves vertices to whole pixels
}

TEST(a_large_round_sprite_leaves_its_corners_alone) {
    g_autoptr(Canvas) canvas = canvas_new(100, 100);
    Atlas *atlas = atlas_new(canvas->renderer);
    const Sprite sprite = atlas_bake(atlas, 16, 16, paint_flat, &(Colour){0, 0, 255, 255});
    batch_sprite_round(canvas->batch, &sprite, 0.8F, (Vec2){50, 50}, (Vec2){100, 100}, (Vec2){0, 1},
                       colour_hex(0xFFFFFF));
    ck_assert_uint_eq(canvas_pixel(canvas, 50, 12), 0x0000FF);
    ck_assert_uint_eq(canvas_pixel(canvas, 24, 24), 0x0000FF);
    ck_assert_uint_eq(canvas_pixel(canvas, 50, 8), 0);
    ck_assert_uint_eq(canvas_pixel(canvas, 14, 14), 0);
    atlas_free(atlas);
}

TEST(clips_nest_and_an_empty_one_hides_everything) {
    g_autoptr(Canvas) canvas = canvas_new(30, 10);
    const Rect everywhere = {0, 0, 30, 10};
    batch_push_clip(canvas->batch, (Rect){0, 0, 20, 10});
    batch_push_clip(canvas->batch, (Rect){10, 0, 20, 10});
    batch_rect(canvas->batch, everywhere, colour_hex(0x0000FF));
    batch_push_clip(canvas->batch, (Rect){25, 0, 5, 10});
    batch_rect(canvas->batch, everywhere, colour_hex(0xFF0000));
    ck_assert_uint_eq(canvas_pixel(canvas, 5, 5), 0);
    ck_assert_uint_eq(canvas_pixel(canvas, 15, 5), 0x0000FF);
    ck_assert_uint_eq(canvas_pixel(canvas, 27, 5), 0);
}

TEST(sprites_keep_their_pictures_as_the_atlas_takes_more_pages) {
    enum { COUNT = 100 };
    g_autoptr(Canvas) canvas = canvas_new(4, 4);
    Atlas *atlas = atlas_new(canvas->renderer);
    Sprite sprites[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const Colour colour = colour_hex(0x404000U + (unsigned)i);
        sprites[i] = atlas_cached(atlas, (uint64_t)i, 40 + i * 37 % 200, 40 + i * 91 % 150, paint_flat, &colour);
    }
    int on_later_pages = 0;
    for (int i = 0; i < COUNT; i++) {
        on_later_pages += sprites[i].texture != sprites[0].texture;
        const Sprite again = atlas_cached(atlas, (uint64_t)i, 1, 1, paint_flat, &(Colour){0});
        batch_sprite(canvas->batch, &again, (Rect){0, 0, sprites[i].width, sprites[i].height}, colour_hex(0xFFFFFF));
        ck_assert_uint_eq(canvas_pixel(canvas, 2, 2), 0x404000U + (unsigned)i);
    }
    ck_assert_int_gt(on_later_pages, 0);
    atlas_free(atlas);
}

TEST(a_translucent_sprite_is_not_darkened_twice) {
    g_autoptr(Canvas) canvas = canvas_new(4, 4);
    Atlas *atlas = atlas_new(canvas->renderer);
    const Sprite sprite = atlas_bake(atlas, 4, 4, paint_flat, &(Colour){0, 0, 255, 128});
    batch_sprite(canvas->batch, &sprite, (Rect){0, 0, 4, 4}, colour_hex(0xFFFFFF));
    ck_assert_int_le(abs((int)canvas_pixel(canvas, 2, 2) - 128), 2);
    atlas_free(atlas);
}

// The first size is that of a base at the closest zoom.
TEST_LOOP(a_turned_sprite_of_any_size_shows_its_own_texels, 3) {
    const float sides[] = {900, 5000, 4e6F};
    g_autoptr(Canvas) canvas = canvas_new(64, 64);
    const int first = ATLAS_PAGE_SIZE - 8;
    g_autofree Colour *pixels = g_new0(Colour, (size_t)ATLAS_PAGE_SIZE * ATLAS_PAGE_SIZE);
    for (int i = 0; i < 64; i++) {
        pixels[(first + i / 8) * ATLAS_PAGE_SIZE + first + i % 8] = colour_hex(i % 8 < 4 ? 0xFF0000 : 0x0000FF);
    }
    SDL_Texture *page = texture_from_rgba(canvas->renderer, (uint8_t *)pixels, ATLAS_PAGE_SIZE, ATLAS_PAGE_SIZE);
    const Sprite sprite = sprite_of_part(page, (SDL_Rect){first, first, 8, 8});
    batch_sprite_turned(canvas->batch, &sprite, (Vec2){32, 32}, (Vec2){sides[run], sides[run]}, (Vec2){0.6F, 0.8F},
                        COLOUR_WHITE);
    ck_assert_uint_eq(canvas_pixel(canvas, 5, 5), 0xFF0000);
    ck_assert_uint_eq(canvas_pixel(canvas, 58, 58), 0x0000FF);
    SDL_DestroyTexture(page);
}
