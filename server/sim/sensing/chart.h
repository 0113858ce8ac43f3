// A side's chart: which ground it sees now, and what it remembers of the rest.
//
// Sight is a bitmap of squares of 2 m, painted afresh from the side's units each time that it is worked out. The rest
// is kept by tile.
#pragma once

#include "server/sim/core/state.h"

enum {
    SIGHT_SQUARE_SHIFT = 1 + METRE_SHIFT,
    SHEET_SQUARES = 1 << (SHEET_SHIFT + METRE_SHIFT - SIGHT_SQUARE_SHIFT), // so a row is one word
};

typedef struct {
    int64_t first_ore_g;   // once it is surveyed
    int64_t dug_g;         // as last seen, once it is surveyed
    int64_t concentrate_g; // as last seen
    int64_t seen_tick;     // when it left sight
} ChartedTile;

// A bit for each tile of a sheet.
typedef struct {
    uint16_t rows[SHEET_TILES];
} TileMask;

typedef struct {
    SheetPlace place;
    bool lit;         // may have a square in sight
    bool full;        // while painting: is known to have every square in sight
    uint32_t strokes; // while painting: discs so far
    uint64_t squares[SHEET_SQUARES];
    TileMask in_sight; // derived
    TileMask explored;
    TileMask surveyed;
    ChartedTile tiles[SHEET_TILE_COUNT];
} ChartSheet;

static inline bool tile_mask_has(const TileMask *mask, int number) {
    return (mask->rows[number / SHEET_TILES] >> number % SHEET_TILES & 1) != 0;
}

static inline void tile_mask_add(TileMask *mask, int number) {
    mask->rows[number / SHEET_TILES] |= (uint16_t)(1U << number % SHEET_TILES);
}

// The point must lie in the sector.
static inline bool chart_sees(const Side *side, Point point) {
    const uint32_t x = (uint32_t)point.x >> SIGHT_SQUARE_SHIFT;
    const uint32_t y = (uint32_t)point.y >> SIGHT_SQUARE_SHIFT;
    const ChartSheet *sheet =
        sheets_find(&side->chart, (SheetPlace){(int32_t)(x / SHEET_SQUARES), (int32_t)(y / SHEET_SQUARES)});
    return sheet && (sheet->squares[y % SHEET_SQUARES] >> x % SHEET_SQUARES & 1);
}

// The sides that see a point, which may be anywhere.
SideSet chart_watchers(const World *world, Point point);

// A MotionSight, whose context is the World.
bool chart_motion_sight(const void *world, int32_t side, Point place);

// Releases what the disc held before.
void sight_disc_set(SightDisc *disc, int32_t radius);

void chart_init(Side *side);
// Works out what the side sees, and brings what it remembers of that ground up to date.
void chart_refresh(World *world, Side *side);
// Notes what has been dug and spilt on a tile.
void chart_read_tile(const World *world, Side *side, ChartSheet *sheet, int number);

void chart_archive(World *world, Side *side, Archive *archive);
