#include "client/render/terrain/scenery.h"
#include "client/render/theme.h"
#include "maps/palette.h"

#define COURSE_M 0.5
#define JOINT_M 0.08
#define EDGE_M 0.12
#define SHADOW_M 0.35

static TerrainKind kind_at(const Relief *relief, int32_t x, int32_t y) {
    return relief->kinds[(ptrdiff_t)(y - relief->first.y) * relief->across + x - relief->first.x];
}

static bool is_wall(const Relief *relief, int32_t x, int32_t y) {
    return terrain_mask_has(TERRAIN_MASK_WALL, kind_at(relief, x, y));
}

// A whole brick above two halves, so that neighbouring cells form a running bond.
static void paint_bricks(cairo_t *cairo, Cell cell, Corner corner) {
    const Colour mortar = pen_tint(0x3A2622, 1);
    Random random = scenery_random(5, cell.x, cell.y);
    for (int course = 0; course < 2; course++) {
        const double top = corner.y + course * COURSE_M;
        pen_rect(cairo, corner.x, top, 1, COURSE_M, pen_tint(0xE09068, scenery_roll(&random, 0, 0.35)));
        pen_rect(cairo, corner.x, top + COURSE_M - JOINT_M, 1, JOINT_M, mortar);
        pen_rect(cairo, corner.x + course * 0.5, top, JOINT_M, COURSE_M, mortar);
    }
}

// A plate covers two cells each way, and has a rivet in each.
static void paint_steel(cairo_t *cairo, Cell cell, Corner corner) {
    const bool is_east = cell.x % 2 != 0;
    const bool is_south = cell.y % 2 != 0;
    const Colour light = pen_tint(0xFFFFFF, 0.4);
    const Colour dark = pen_tint(0x161A2C, 0.5);
    pen_rect(cairo, corner.x + (is_east ? 1 - EDGE_M : 0), corner.y, EDGE_M, 1, is_east ? dark : light);
    pen_rect(cairo, corner.x, corner.y + (is_south ? 1 - EDGE_M : 0), 1, EDGE_M, is_south ? dark : light);
    pen_disc(cairo, corner.x + (is_east ? 0.6 : 0.4), corner.y + (is_south ? 0.6 : 0.4), 0.1, dark);
}

static void paint_wall(cairo_t *cairo, const Relief *relief, Cell cell, Corner corner) {
    const TerrainKind kind = kind_at(relief, cell.x, cell.y);
    pen_rect(cairo, corner.x, corner.y, 1, 1, pen_tint(terrain_kind_rgb(kind), 1));
    (kind == TERRAIN_BRICK ? paint_bricks : paint_steel)(cairo, cell, corner);
    if (!is_wall(relief, cell.x, cell.y - 1))
        pen_rect(cairo, corner.x, corner.y, 1, EDGE_M, pen_tint(0xFFFFFF, 0.25));
    if (!is_wall(relief, cell.x + 1, cell.y))
        pen_rect(cairo, corner.x + 1, corner.y + SHADOW_M, SHADOW_M, 1, pen_tint(0x12141C, 0.4));
    if (!is_wall(relief, cell.x, cell.y + 1))
        pen_rect(cairo, corner.x + SHADOW_M, corner.y + 1, is_wall(relief, cell.x + 1, cell.y) ? 1 : 1 - SHADOW_M,
                 SHADOW_M, pen_tint(0x12141C, 0.4));
}

// From the north-west, so that each wall covers the shadows that fall on it.
void scenery_paint_walls(cairo_t *cairo, const Relief *relief) {
    if (!(relief->present & TERRAIN_MASK_WALL))
        return;
    g_assert(relief->stride == 1);
    const PictureFrame *frame = &relief->frame;
    const LatticeRange range = scenery_range(frame, 1, 1, 1);
    for (Cell cell = range.first; cell.y <= range.last.y; cell.y++) {
        for (cell.x = range.first.x; cell.x <= range.last.x; cell.x++) {
            if (is_wall(relief, cell.x, cell.y))
                paint_wall(cairo, relief, cell, (Corner){cell.x - frame->left_m, cell.y - frame->top_m});
        }
    }
}
