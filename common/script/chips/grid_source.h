// A grid of chips as Mirror source: one unit module, which serves a machine or a colony's unit alike.
#pragma once

#include "common/script/chips/grid.h"

typedef struct {
    char *text;
    GArray *line_cells; // of int32_t: for line N, at index N - 1, the cell that it comes from, or -1
} GridSource;

// `module` is the module's name, a valid identifier.
GridSource grid_source_write(const ChipGrid *grid, const char *module);
void grid_source_clear(GridSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GridSource, grid_source_clear)

// The first line of a cell's code, from 1; or 0 for a chip that is never reached.
int32_t grid_source_line_of(const GridSource *source, int32_t cell);
