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

enum { BLOCK_SHIFT = METRE_SHIFT + TERRAIN_BLOCK_SHIFT, BLOCK_SIDE = 1 << BLOCK_SHIFT };

// Its cells are `1 << shift` long: the terrain's own, or its blocks.
static Axis axis_of(int32_t from, int32_t to, int shift) {
    const int32_t cell = from >> shift;
    const int32_t within = from & ((1 << shift) - 1);
    return (Axis){.cell = cell,
                  .step = to >= from ? 1 : -1,
                  .cells_left = abs((to >> shift) - cell),
                  .length = abs(to - from),
                  .to_border = to >= from ? (1 << shift) - within : within};
}

// Returns the bits of the cell's number that changed.
static int32_t advance(Axis *axis, int32_t cells, int64_t side) {
    const int32_t left = axis->cell;
    axis->cell += axis->step * cells;
    axis->cells_left -= cells;
    axis->to_border += side * cells;
    return left ^ axis->cell;
}

// Which axis comes next cannot be predicted, so the choice is made by arithmetic.
static bool crosses_x_next(const Axis *x, const Axis *y) {
    return (y->cells_left == 0) | ((x->cells_left > 0) & (x->to_border * y->length < y->to_border * x->length));
}

// Passes every border that the segment meets well before it has gone `distance` along an axis of that `length`.
static void catch_up(Axis *axis, int64_t distance, int64_t length) {
    const int64_t cells = (distance * axis->length / length - axis->to_border + METRE - 1) >> METRE_SHIFT;
    advance(axis, (int32_t)CLAMP(cells, 0, axis->cells_left), METRE);
}

// Follows the segment by blocks, and brings `x` and `y` up to the first that holds a solid cell. False if none does.
static bool skip_open_blocks(const Terrain *terrain, Point from, Point to, Axis *x, Axis *y) {
    enum { ACROSS = TERRAIN_BLOCKS_ACROSS, WITHIN = ACROSS - 1, SHIFT = TERRAIN_CHUNK_SHIFT - TERRAIN_BLOCK_SHIFT };
    Axis column = axis_of(from.x, to.x, BLOCK_SHIFT);
    Axis row = axis_of(from.y, to.y, BLOCK_SHIFT);
    const Axis *crossed = NULL;
    uint64_t solid = terrain_chunk(terrain, column.cell >> SHIFT, row.cell >> SHIFT)->solid_blocks;
    while ((solid >> ((row.cell & WITHIN) * ACROSS + (column.cell & WITHIN)) & 1) == 0) {
        if (column.cells_left + row.cells_left == 0)
            return false;
        const bool across = crosses_x_next(&column, &row);
        crossed = across ? &column : &row;
        if ((advance(&column, across, BLOCK_SIDE) | advance(&row, !across, BLOCK_SIDE)) & ~WITHIN)
            solid = terrain_chunk(terrain, column.cell >> SHIFT, row.cell >> SHIFT)->solid_blocks;
    }
    if (crossed) {
        catch_up(x, crossed->to_border - BLOCK_SIDE, crossed->length);
        catch_up(y, crossed->to_border - BLOCK_SIDE, crossed->length);
    }
    return true;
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
    Axis x = axis_of(from.x, to->x, METRE_SHIFT);
    Axis y = axis_of(from.y, to->y, METRE_SHIFT);
    if (!skip_open_blocks(terrain, from, *to, &x, &y))
        return false;
    const TerrainChunk *chunk = terrain_chunk(terrain, x.cell >> TERRAIN_CHUNK_SHIFT, y.cell >> TERRAIN_CHUNK_SHIFT);
    while (x.cells_left + y.cells_left > 0) {
        const bool across = crosses_x_next(&x, &y);
        const int32_t changed = advance(&x, across, METRE) | advance(&y, !across, METRE);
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
