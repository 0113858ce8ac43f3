// Whatever is kept about the ground is kept by tile, 32 x 32 cells, and only for the tiles that have been asked about.
#pragma once

#include "common/base/geometry.h"
#include "maps/terrain.h"

enum {
    TILE_SIDE_SHIFT = TERRAIN_CHUNK_SHIFT,
    TILE_SIDE = 1 << TILE_SIDE_SHIFT,
    TILE_LAST = TILE_SIDE - 1,
    TILE_PAGE_SHIFT = 5,
    TILE_PAGE_SIDE = 1 << TILE_PAGE_SHIFT,
};

// Some of a tile's cells: bit x of row y.
typedef struct {
    uint32_t rows[TILE_SIDE];
} CellSet;

// Only the cell's place within its tile counts.
static inline bool cell_set_has(const CellSet *set, Cell cell) {
    return (set->rows[cell.y & TILE_LAST] >> (cell.x & TILE_LAST) & 1) != 0;
}

// Bits `first` to `last` of a row, both from 0 to TILE_LAST.
static inline uint32_t row_span(int32_t first, int32_t last) {
    return (UINT32_MAX << first) & (UINT32_MAX >> (TILE_LAST - last));
}

// Cells from `low` to `high`, both included.
typedef struct {
    Cell low;
    Cell high;
} CellBox;

static inline CellBox cell_box_around(Point centre, int32_t reach) {
    return (CellBox){cell_of((Point){centre.x - reach, centre.y - reach}),
                     cell_of((Point){centre.x + reach, centre.y + reach})};
}

static inline Cell tile_origin(Cell cell) {
    return (Cell){cell.x & ~TILE_LAST, cell.y & ~TILE_LAST};
}

static inline bool cell_equal(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y;
}

static inline int64_t cell_distance_squared(Cell a, Cell b) {
    return square(a.x - b.x) + square(a.y - b.y);
}

// The cells on which routes are planned: the sector, and if it wraps, at least a whole image of it on each side.
CellBox tile_plane(const Terrain *terrain);

enum { MOST_PLANE_IMAGES = 5 };

// How many cells east of the sector each image lies that the plane may reach into.
typedef struct {
    int32_t count;
    int32_t shifts[MOST_PLANE_IMAGES];
} PlaneImages;

PlaneImages tile_plane_images(const Terrain *terrain);

typedef struct {
    void *tiles[TILE_PAGE_SIDE][TILE_PAGE_SIDE];
} TilePage;

// A pointer for each tile of the plane, NULL at first.
typedef struct {
    TilePage **all_pages;
    TilePage **pages; // the one that holds column 0
    int32_t page_columns;
    int32_t page_count;
    int32_t first_column;
    int32_t last_column;
    int32_t rows;
} TileTable;

void tile_table_init(TileTable *table, const Terrain *terrain);
void tile_table_clear(TileTable *table, GDestroyNotify free_tile);
void tile_table_set(TileTable *table, int32_t column, int32_t row, void *tile);

static inline bool tile_table_covers(const TileTable *table, int32_t column, int32_t row) {
    return column >= table->first_column && row >= 0 && column <= table->last_column && row < table->rows;
}

static inline int32_t tile_table_page(const TileTable *table, int32_t column, int32_t row) {
    return (row >> TILE_PAGE_SHIFT) * table->page_columns + (column >> TILE_PAGE_SHIFT);
}

// The table must cover the tile.
static inline void *tile_table_get(const TileTable *table, int32_t column, int32_t row) {
    const TilePage *page = table->pages[tile_table_page(table, column, row)];
    return page == NULL ? NULL : page->tiles[row & (TILE_PAGE_SIDE - 1)][column & (TILE_PAGE_SIDE - 1)];
}
