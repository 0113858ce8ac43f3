// Changes to a grid of chips. A set of cells is a mask, with bit `cell` set for each.
#pragma once

#include "common/script/chips/grid.h"

typedef uint64_t Cells;

enum { NO_CELL = -1 };

static inline Cells cells_of(int32_t cell) {
    return (Cells)1 << cell;
}

// NO_CELL for none.
static inline int32_t cells_first(Cells cells) {
    return cells != 0 ? __builtin_ctzll(cells) : NO_CELL;
}

// Chips with their places, the first row and column of which are 0. One with a side of 0 holds none.
typedef ChipGrid ChipClipping;

Cells grid_occupied(const ChipGrid *grid);
// The rectangle that has these two at opposite corners.
Cells grid_cells_between(const ChipGrid *grid, int32_t corner, int32_t other_corner);
// Where the logic first runs off into an empty cell; failing that the first empty one, or NO_CELL.
int32_t grid_next_vacancy(const ChipGrid *grid);

void grid_erase(ChipGrid *grid, Cells cells);

// These two give the cells that the chips then have; or 0, and change nothing, if any would lie outside the grid.
// The first carries them as far as `from` is from `to`. Chips in the way take the places that fall vacant; under a
// copy, they are lost.
Cells grid_carry(ChipGrid *grid, Cells cells, int32_t from, int32_t to, bool copies);
Cells grid_paste(ChipGrid *grid, const ChipClipping *clipping, int32_t top_left);
ChipClipping grid_copy(const ChipGrid *grid, Cells cells);

// The next way clockwise.
ChipExit exit_turned(ChipExit exit);
