#include "client/render/terrain/tile_picture.h"

#include "client/render/terrain/scenery.h"
#include "maps/picture/bands.h"

#define CLOSE_UP_PIXELS_PER_METRE 4.0

static void paint_scenery(const Relief *relief, uint32_t *pixels) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)pixels, CAIRO_FORMAT_ARGB32, TILE_PICTURE_SIDE,
                                            TILE_PICTURE_SIDE, TILE_PICTURE_SIDE * sizeof *pixels);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, relief->frame.pixels_per_metre, relief->frame.pixels_per_metre);
    scenery_paint_litter(cairo, relief);
    scenery_paint_boulders(cairo, relief);
    scenery_paint_walls(cairo, relief);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

uint32_t *tile_picture_paint(const Terrain *terrain, TileKey key) {
    const double side_m = ldexp(1, key.level);
    const double pixels_per_metre = TILE_SIDE / side_m;
    const double gutter_m = TILE_GUTTER / pixels_per_metre;
    const PictureFrame frame = {key.x * side_m - gutter_m, key.y * side_m - gutter_m, pixels_per_metre,
                                TILE_PICTURE_SIDE, TILE_PICTURE_SIDE};
    const GroundStyle style = pixels_per_metre >= CLOSE_UP_PIXELS_PER_METRE ? GROUND_CLOSE_UP : GROUND_AS_MAP;
    uint32_t *pixels = g_new(uint32_t, TILE_PICTURE_SIDE * TILE_PICTURE_SIDE);
    g_auto(Relief) relief = relief_measure(terrain, frame);
    bands_paint(&relief, style, pixels);
    if (style == GROUND_CLOSE_UP)
        paint_scenery(&relief, pixels);
    return pixels;
}
