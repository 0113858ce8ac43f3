#include "client/render/terrain/scenery.h"
#include "client/render/theme.h"

#define RADIUS_M 1.5
#define HALF_WIDTH_M (RADIUS_M * 0.8660254)
#define JITTER_M 0.5
#define TIER_DEPTH_M 2.8
#define TIER_HEIGHT_M 0.5

enum { TIERS = 4 };

typedef struct {
    Polygon outline;
    double depth_m;
    float shade; // from -1 to 1
} Column;

// Corners lie on a finer lattice and are moved by its hash, so the three columns that share one still meet.
static Polygon column_outline(const PictureFrame *frame, Cell centre) {
    static const Cell CORNERS[] = {{1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}, {1, -1}};
    Polygon outline = {.count = G_N_ELEMENTS(CORNERS)};
    for (int i = 0; i < outline.count; i++) {
        const Cell corner = {centre.x + CORNERS[i].x, centre.y + CORNERS[i].y};
        Random random = scenery_random(3, corner.x, corner.y);
        outline.corners[i].x = corner.x * HALF_WIDTH_M + scenery_roll(&random, -JITTER_M, JITTER_M) - frame->left_m;
        outline.corners[i].y = corner.y * RADIUS_M / 2 + scenery_roll(&random, -JITTER_M, JITTER_M) - frame->top_m;
    }
    return outline;
}

static GArray *find_columns(const Relief *relief) {
    GArray *columns = g_array_new(false, false, sizeof(Column));
    const LatticeRange range = scenery_range(&relief->frame, 2 * HALF_WIDTH_M, 1.5 * RADIUS_M, 6);
    for (int32_t row = range.first.y; row <= range.last.y; row++) {
        for (int32_t across = range.first.x; across <= range.last.x; across++) {
            const Cell centre = {2 * across + (row & 1), 3 * row};
            float depths[RELIEF_LAYER_COUNT];
            relief_depths_at(relief, centre.x * HALF_WIDTH_M, centre.y * RADIUS_M / 2, depths);
            if (depths[RELIEF_ROCK] < 0)
                continue;
            Random random = scenery_random(4, centre.x, centre.y);
            Column column = {.outline = column_outline(&relief->frame, centre)};
            column.depth_m = MAX(0, depths[RELIEF_ROCK] + scenery_roll(&random, -1, 1));
            column.shade = (float)scenery_roll(&random, -1, 1);
            g_array_append_val(columns, column);
        }
    }
    return columns;
}

// Columns well inside the next tier are hidden by it.
static bool shows_in_tier(const Column *column, int tier) {
    return column->depth_m >= tier * TIER_DEPTH_M &&
           (tier == TIERS - 1 || column->depth_m < (tier + 2.4) * TIER_DEPTH_M);
}

// One path for the rim of the whole tier, so that shadows do not darken where they overlap.
static void fill_rim(cairo_t *cairo, const GArray *columns, int tier, Corner offset, Colour colour) {
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = &g_array_index(columns, Column, i);
        if (!shows_in_tier(column, tier) || column->depth_m > (tier + 1.7) * TIER_DEPTH_M)
            continue;
        const Polygon moved = polygon_moved(column->outline, offset.x, offset.y - tier * TIER_HEIGHT_M);
        pen_trace(cairo, &moved);
    }
    pen_fill_path(cairo, colour);
}

static void paint_top(cairo_t *cairo, const Column *column, int tier) {
    static const uint32_t TOPS[TIERS] = {0x474255, 0x544E64, 0x635D75, 0x746E87};
    const Polygon top = polygon_moved(column->outline, 0, -(tier + 1) * TIER_HEIGHT_M);
    const Corner *corners = top.corners;
    const Colour colour =
        colour_mix(colour_hex(TOPS[tier]), column->shade > 0 ? COLOUR_WHITE : COLOUR_INK, fabsf(column->shade) * 0.05F);
    pen_trace(cairo, &top);
    paint_with(cairo, colour);
    cairo_fill_preserve(cairo);
    pen_stroke_path(cairo, 0.08, colour_mix(colour, COLOUR_INK, 0.22F));
    pen_polygon(cairo, POLYGON(corners[0], corners[1], corners[2], corners[5]), colour_fade(COLOUR_INK, 0.04F));
    for (int i = 2; i < top.count; i++)
        cairo_line_to(cairo, corners[i].x + 0.07, corners[i].y + 0.1);
    pen_stroke_path(cairo, 0.09, pen_tint(0xCFC6E0, 0.2));
}

void scenery_paint_boulders(cairo_t *cairo, const Relief *relief) {
    if (!relief->depths[RELIEF_ROCK])
        return;
    g_autoptr(GArray) columns = find_columns(relief);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    for (int tier = 0; tier < TIERS; tier++) {
        fill_rim(cairo, columns, tier, (Corner){1.1, 1.4}, pen_tint(0x120F1C, 0.16));
        fill_rim(cairo, columns, tier, (Corner){0.65, 0.8}, pen_tint(0x120F1C, 0.3));
        fill_rim(cairo, columns, tier, (Corner){0, 0}, colour_hex(0x282433));
        for (guint i = 0; i < columns->len; i++)
            if (shows_in_tier(&g_array_index(columns, Column, i), tier))
                paint_top(cairo, &g_array_index(columns, Column, i), tier);
    }
}
