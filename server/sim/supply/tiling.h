// The tiles and sheets of the network, whose rows close into rings where the sector wraps.
#pragma once

#include "server/sim/supply/state.h"

#include <string.h>

enum { ALL_MEDIA = (1 << MEDIUM_COUNT) - 1 };

void tiling_init(Supply *supply, const Terrain *terrain);

// Brings a column round the seam, or to the sector's edge. It is less than a width outside.
static inline int32_t tiling_column(const Supply *supply, int32_t x) {
    if (x >= 0 && x < supply->width_m)
        return x;
    if (!supply->wraps)
        return x < 0 ? 0 : supply->width_m - 1;
    return x < 0 ? x + supply->width_m : x - supply->width_m;
}

// The tiles that the square round a disc reaches.
static inline TileSpan tiling_span(const Supply *supply, Point centre, int32_t radius) {
    const Cell from = cell_of(point_sub(centre, (Point){radius, radius}));
    const Cell to = cell_of(point_add(centre, (Point){radius, radius}));
    const bool encircles = supply->wraps && to.x - from.x + TILE_CELLS >= supply->width_m;
    const Cell first = {encircles ? 0 : tiling_column(supply, from.x), MAX(from.y, 0)};
    const Cell last = {encircles ? supply->width_m - 1 : tiling_column(supply, to.x), MIN(to.y, supply->height_m - 1)};
    return (TileSpan){tile_of_cell(first), tile_of_cell(last)};
}

static inline bool tile_equal(TileIndex a, TileIndex b) {
    return a.x == b.x && a.y == b.y;
}

static inline TileIndex tiling_next_tile(const Supply *supply, TileSpan span, TileIndex tile) {
    if (tile.x == span.last.x)
        return (TileIndex){span.first.x, (uint16_t)(tile.y + 1)};
    return (TileIndex){tile.x == supply->last_tile.x ? 0 : (uint16_t)(tile.x + 1), tile.y};
}

// Declares `tile`, and runs the statement for each of the span's.
#define FOR_TILES(tile, supply, span) \
    for (TileIndex(tile) = (span).first; (tile).y <= (span).last.y; (tile) = tiling_next_tile(supply, span, tile))

// Within the sector, even for a tile that its edge cuts.
Point tiling_tile_centre(const Supply *supply, TileIndex tile);

// The first makes the sheet where there is none; the others give NULL.
SupplySheet *tiling_sheet(Supply *supply, SheetPlace place);
static inline SupplySheet *tiling_find_sheet(const Supply *supply, TileIndex tile) {
    return sheets_find(&supply->sheets, sheet_of_tile(tile));
}
// One step east, west, south or north.
SupplySheet *tiling_neighbour(const Supply *supply, const SupplySheet *sheet, int32_t dx, int32_t dy);

// Has those owners' patches worked out again, in each medium whose bit is set.
void tiling_mark_stale(Supply *supply, SupplySheet *sheet, ColonySet owners, unsigned media);
// Likewise, where only a hull has moved.
void tiling_mark_blocked(Supply *supply, SupplySheet *sheet, ColonySet owners, unsigned media);
// As tiling_mark_stale, for all that the side has explored or anyone has built on.
void tiling_mark_all_stale(World *world, const Side *side, ColonySet owners);

static inline void tile_mask_remove(TileMask *mask, const TileMask *removed) {
    for (int row = 0; row < SHEET_TILES; row++)
        mask->rows[row] &= (uint16_t)~removed->rows[row];
}

static inline void tile_mask_keep(TileMask *mask, const TileMask *kept) {
    for (int row = 0; row < SHEET_TILES; row++)
        mask->rows[row] &= kept->rows[row];
}

static inline void tile_mask_merge(TileMask *mask, const TileMask *added) {
    for (int row = 0; row < SHEET_TILES; row++)
        mask->rows[row] |= added->rows[row];
}

static inline bool tile_mask_is_empty(const TileMask *mask) {
    return memcmp(mask, &(TileMask){0}, sizeof *mask) == 0;
}

// For arrays of one type that has no padding.
static inline bool arrays_equal(GArray *a, GArray *b) {
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, (size_t)a->len * g_array_get_element_size(a)) == 0);
}
