#include "client/render/terrain/scenery.h"
#include "maps/noise.h"

#define CRATER_SPACING_M 23.0
#define PEBBLE_SPACING_M 1.5

static void paint_crater(cairo_t *cairo, double x, double y, double radius) {
    pen_glow(cairo, x, y, radius * 2.1, pen_tint(0x9A8370, 0.55));
    pen_disc(cairo, x, y, radius, pen_tint(0x43373A, 0.8));
    cairo_save(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * M_PI);
    cairo_clip(cairo);
    pen_disc(cairo, x + radius * 0.22, y + radius * 0.3, radius * 0.95, colour_hex(0x655349));
    cairo_restore(cairo);
    cairo_arc(cairo, x, y, radius, -0.5, 2.3);
    pen_stroke_path(cairo, 0.14, pen_tint(0xAE9680, 0.55));
    cairo_arc(cairo, x, y, radius + 0.15, 2.9, 5);
    pen_stroke_path(cairo, 0.14, pen_tint(0xAE9680, 0.3));
}

static void try_crater(cairo_t *cairo, const Relief *relief, Cell square) {
    Random random = scenery_random(1, square.x, square.y);
    const double x_m = (square.x + random_fraction(&random)) * CRATER_SPACING_M;
    const double y_m = (square.y + random_fraction(&random)) * CRATER_SPACING_M;
    const double radius = scenery_roll(&random, 0.7, 2.4);
    float depths[RELIEF_LAYER_COUNT];
    relief_depths_at(relief, x_m, y_m, depths);
    for (int layer = 0; layer < RELIEF_LAYER_COUNT; layer++)
        if (depths[layer] > -radius - 2)
            return;
    if (random_fraction(&random) < 0.6)
        paint_crater(cairo, x_m - relief->frame.left_m, y_m - relief->frame.top_m, radius);
}

static void paint_reed(cairo_t *cairo, double x, double y) {
    for (int blade = -1; blade <= 1; blade++) {
        cairo_move_to(cairo, x + blade * 0.08, y);
        cairo_line_to(cairo, x + blade * 0.26, y - 0.48);
    }
    pen_stroke_path(cairo, 0.09, pen_tint(0x8A9A58, 0.85));
}

static void paint_pebble(cairo_t *cairo, double x, double y, double radius, uint32_t rgb, double turn) {
    const Polygon outline = polygon_regular(x, y, radius, 5, turn);
    pen_polygon(cairo, polygon_moved(outline, radius * 0.45, radius * 0.55), pen_tint(0x241E26, 0.45));
    pen_polygon(cairo, outline, colour_hex(rgb));
    pen_polygon(cairo, polygon_regular(x - radius * 0.2, y - radius * 0.25, radius * 0.55, 4, turn),
                pen_tint(0xFFFFFF, 0.13));
}

static void try_pebble(cairo_t *cairo, const Relief *relief, Cell square) {
    Random random = scenery_random(2, square.x, square.y);
    const double x_m = (square.x + random_fraction(&random)) * PEBBLE_SPACING_M;
    const double y_m = (square.y + random_fraction(&random)) * PEBBLE_SPACING_M;
    const double x = x_m - relief->frame.left_m;
    const double y = y_m - relief->frame.top_m;
    const double luck = random_fraction(&random);
    const double radius = scenery_roll(&random, 0.08, 0.23);
    float depths[RELIEF_LAYER_COUNT];
    relief_depths_at(relief, x_m, y_m, depths);
    if (depths[RELIEF_WATER] > -0.6 || depths[RELIEF_ROCK] > 0.5 || luck > 0.75)
        return;
    const Point point = {(int32_t)(x_m * METRE), (int32_t)(y_m * METRE)};
    const bool is_in_cluster = depths[RELIEF_SAND] < 0 && noise_at(noise_make(77, 14 * METRE), point) > NOISE_ONE / 4;
    if (depths[RELIEF_SWAMP] > -0.5)
        paint_reed(cairo, x, y);
    else if (depths[RELIEF_ROCK] > -4)
        paint_pebble(cairo, x, y, depths[RELIEF_ROCK] > -2.6 ? radius * 2.2 : radius, 0x5D5669, luck * 9);
    else if (is_in_cluster || luck < 0.05)
        paint_pebble(cairo, x, y, radius, 0x85736A, luck * 90);
}

void scenery_paint_litter(cairo_t *cairo, const Relief *relief) {
    const LatticeRange craters = scenery_range(&relief->frame, CRATER_SPACING_M, CRATER_SPACING_M, 5);
    for (int32_t y = craters.first.y; y <= craters.last.y; y++)
        for (int32_t x = craters.first.x; x <= craters.last.x; x++)
            try_crater(cairo, relief, (Cell){x, y});
    const LatticeRange pebbles = scenery_range(&relief->frame, PEBBLE_SPACING_M, PEBBLE_SPACING_M, 1);
    for (int32_t y = pebbles.first.y; y <= pebbles.last.y; y++)
        for (int32_t x = pebbles.first.x; x <= pebbles.last.x; x++)
            try_pebble(cairo, relief, (Cell){x, y});
}
