// Data about the ground, kept in square sheets that exist only where something has happened.
#pragma once

#include "common/base/archive.h"
#include "server/sim/knowledge.h"

enum {
    TILE_CELL_COUNT = TILE_CELLS * TILE_CELLS,
    SHEET_SHIFT = 7, // 128 m
    SHEET_TILES = 1 << (SHEET_SHIFT - TILE_SHIFT),
    SHEET_TILE_COUNT = SHEET_TILES * SHEET_TILES,
    SHEET_PAGE_SIDE = 32,
    SHEET_PAGES_ACROSS = (1 << (16 - SHEET_SHIFT)) / SHEET_PAGE_SIDE,
};

// The first member of each kind of sheet.
typedef struct {
    int32_t x, y;
} SheetPlace;

typedef struct {
    void **pages[SHEET_PAGES_ACROSS][SHEET_PAGES_ACROSS];
    GPtrArray *all; // oldest first
    size_t sheet_size;
} Sheets;

// `free_sheet` releases one and all that it owns.
void sheets_init(Sheets *sheets, size_t sheet_size, GDestroyNotify free_sheet);
void sheets_clear(Sheets *sheets);

// NULL where there is none. The place must lie in the largest sector.
static inline void *sheets_find(const Sheets *sheets, SheetPlace place) {
    const uint32_t x = (uint32_t)place.x;
    const uint32_t y = (uint32_t)place.y;
    void *const *page = sheets->pages[y / SHEET_PAGE_SIDE][x / SHEET_PAGE_SIDE];
    return page ? page[y % SHEET_PAGE_SIDE * SHEET_PAGE_SIDE + x % SHEET_PAGE_SIDE] : NULL;
}

// Makes a zeroed one where there is none.
void *sheets_make(Sheets *sheets, SheetPlace place);

// Visits the place of the sheet at `index` in `all`, and returns that sheet; a loader makes it.
void *sheets_archive_one(Sheets *sheets, size_t index, SheetPlace last, Archive *archive);

static inline TileIndex tile_of_cell(Cell cell) {
    return (TileIndex){(uint16_t)(cell.x >> TILE_SHIFT), (uint16_t)(cell.y >> TILE_SHIFT)};
}

static inline Cell tile_first_cell(TileIndex tile) {
    return (Cell){tile.x * TILE_CELLS, tile.y * TILE_CELLS};
}

static inline SheetPlace sheet_of_tile(TileIndex tile) {
    return (SheetPlace){tile.x / SHEET_TILES, tile.y / SHEET_TILES};
}

// Its number within its sheet, row by row.
static inline int tile_number(TileIndex tile) {
    return tile.y % SHEET_TILES * SHEET_TILES + tile.x % SHEET_TILES;
}

static inline TileIndex tile_of_sheet(SheetPlace place, int number) {
    return (TileIndex){(uint16_t)(place.x * SHEET_TILES + number % SHEET_TILES),
                       (uint16_t)(place.y * SHEET_TILES + number / SHEET_TILES)};
}
