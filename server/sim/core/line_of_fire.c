#include "server/sim/core/line_of_fire.h"

#include <stdlib.h>

// The segment's progress along one axis.
typedef struct {
    int32_t cell;
    int32_t step;
    int32_t cells_left;
    int64_t length;
    int64_t to_border; // from the segment's start to the next border between cells
} Axis;

static Axis axis_of(int32_t from, int32_t to) {
    const int32_t cell = from >> METRE_SHIFT;
    const int32_t within = from & (METRE - 1);
    return (Axis){.cell = cell,
                  .step = to >= from ? 1 : -1,
                  .cells_left = abs((to >> METRE_SHIFT) - cell),
                  .length = abs(to - from),
                  .to_border = to >= from ? METRE - within : within};
}

// By no cell or one. Returns the bits of the cell's number that changed.
static int32_t advance(Axis *axis, int32_t cells) {
    const int32_t left = axis->cell;
    axis->cell += axis->step * cells;
    axis->cells_left -= cells;
    axis->to_border += (int64_t)METRE * cells;
    return left ^ axis->cell;
}

// Whether a solid cell may lie in the box round the segment.
static bool is_near_solid(const Terrain *terrain, Point from, Point to) {
    const Cell first = cell_of((Point){MIN(from.x, to.x), MIN(from.y, to.y)});
    const Cell last = cell_of((Point){MAX(from.x, to.x), MAX(from.y, to.y)});
    for (int32_t y = first.y & -TERRAIN_CHUNK_SIDE; y <= last.y; y += TERRAIN_CHUNK_SIDE) {
        for (int32_t x = first.x & -TERRAIN_CHUNK_SIDE; x <= last.x; x += TERRAIN_CHUNK_SIDE) {
            if (terrain_chunk(terrain, x >> TERRAIN_CHUNK_SHIFT, y >> TERRAIN_CHUNK_SHIFT)->solid_blocks &
                terrain_blocks_between((Cell){first.x - x, first.y - y}, (Cell){last.x - x, last.y - y}))
                return true;
        }
    }
    return false;
}

bool line_of_fire_stopped(const Terrain *terrain, Point from, Point *to, TerrainMask stoppers) {
    g_assert((stoppers & ~TERRAIN_MASK_SOLID) == 0);
    if (stoppers == 0 || !is_near_solid(terrain, from, *to))
        return false;
    enum { WITHIN = TERRAIN_CHUNK_SIDE - 1 };
    Axis x = axis_of(from.x, to->x);
    Axis y = axis_of(from.y, to->y);
    const TerrainChunk *chunk = terrain_chunk(terrain, x.cell >> TERRAIN_CHUNK_SHIFT, y.cell >> TERRAIN_CHUNK_SHIFT);
    // Which axis comes next cannot be predicted, so the choice is made by arithmetic.
    while (x.cells_left + y.cells_left > 0) {
        const bool across =
            (y.cells_left == 0) | ((x.cells_left > 0) & (x.to_border * y.length < y.to_border * x.length));
        const int32_t changed = advance(&x, across) | advance(&y, !across);
        if (changed & ~WITHIN)
            chunk = terrain_chunk(terrain, x.cell >> TERRAIN_CHUNK_SHIFT, y.cell >> TERRAIN_CHUNK_SHIFT);
        // A chunk shows rock past the east and west edges, even where the sector wraps.
        if (terrain_mask_has(stoppers, chunk->kinds[y.cell & WITHIN][x.cell & WITHIN]) &&
            terrain_mask_has(stoppers, terrain_at(terrain, x.cell, y.cell))) {
            const Axis crossed = across ? x : y;
            *to = point_add(from, point_scale(point_sub(*to, from), crossed.to_border - METRE, crossed.length));
            return true;
        }
    }
    return false;
}
