#include "client/screens/arena/model/grid_edit.h"

Cells grid_occupied(const ChipGrid *grid) {
    Cells cells = 0;
    for (int32_t cell = 0; cell < grid->side * grid->side; cell++) {
        cells |= grid->chips[cell].kind != CHIP_EMPTY ? cells_of(cell) : 0;
    }
    return cells;
}

Cells grid_cells_between(const ChipGrid *grid, int32_t corner, int32_t other_corner) {
    const int32_t side = grid->side;
    Cells cells = 0;
    for (int32_t row = MIN(corner, other_corner) / side; row <= MAX(corner, other_corner) / side; row++) {
        for (int32_t column = MIN(corner % side, other_corner % side);
             column <= MAX(corner % side, other_corner % side); column++) {
            cells |= cells_of(row * side + column);
        }
    }
    return cells;
}

static int32_t cell_at(const ChipGrid *grid, int32_t column, int32_t row) {
    return MIN(column, row) >= 0 && MAX(column, row) < grid->side ? row * grid->side + column : NO_CELL;
}

static int32_t vacancy_beyond(const ChipGrid *grid, int32_t cell, ChipExit exit) {
    const int32_t next = cell_at(grid, cell % grid->side + (exit == CHIP_EXIT_RIGHT) - (exit == CHIP_EXIT_LEFT),
                                 cell / grid->side + (exit == CHIP_EXIT_DOWN) - (exit == CHIP_EXIT_UP));
    return next != NO_CELL && grid->chips[next].kind == CHIP_EMPTY ? next : NO_CELL;
}

int32_t grid_next_vacancy(const ChipGrid *grid) {
    for (Cells left = chip_grid_reachable(grid); left != 0; left &= left - 1) {
        const int32_t cell = cells_first(left);
        const int32_t after_yes = vacancy_beyond(grid, cell, grid->chips[cell].branch_exit);
        const int32_t next = after_yes != NO_CELL ? after_yes : vacancy_beyond(grid, cell, grid->chips[cell].exit);
        if (next != NO_CELL) {
            return next;
        }
    }
    return cells_first(grid_cells_between(grid, 0, grid->side * grid->side - 1) & ~grid_occupied(grid));
}

void grid_erase(ChipGrid *grid, Cells cells) {
    for (; cells != 0; cells &= cells - 1) {
        grid->chips[cells_first(cells)] = (Chip){0};
    }
}

// Lays the chips of `source` into the grid, shifted. Changes nothing unless all fit.
static Cells lay(ChipGrid *grid, const ChipGrid *source, Cells cells, int32_t columns, int32_t rows) {
    ChipGrid changed = *grid;
    Cells laid = 0;
    for (cells &= grid_occupied(source); cells != 0; cells &= cells - 1) {
        const int32_t from = cells_first(cells);
        const int32_t to = cell_at(grid, from % source->side + columns, from / source->side + rows);
        if (to == NO_CELL) {
            return 0;
        }
        changed.chips[to] = source->chips[from];
        laid |= cells_of(to);
    }
    *grid = changed;
    return laid;
}

Cells grid_carry(ChipGrid *grid, Cells cells, int32_t from, int32_t to, bool copies) {
    const ChipGrid before = *grid;
    cells &= grid_occupied(grid);
    const Cells laid =
        lay(grid, &before, cells, to % grid->side - from % grid->side, to / grid->side - from / grid->side);
    if (laid == 0 || copies) {
        return laid;
    }
    Cells covered = laid & ~cells;
    for (Cells vacated = cells & ~laid; vacated != 0; vacated &= vacated - 1, covered &= covered - 1) {
        grid->chips[cells_first(vacated)] = before.chips[cells_first(covered)];
    }
    return laid;
}

Cells grid_paste(ChipGrid *grid, const ChipClipping *clipping, int32_t top_left) {
    return lay(grid, clipping, ~(Cells)0, top_left % grid->side, top_left / grid->side);
}

ChipClipping grid_copy(const ChipGrid *grid, Cells cells) {
    cells &= grid_occupied(grid);
    int32_t first_column = grid->side;
    for (Cells left = cells; left != 0; left &= left - 1) {
        first_column = MIN(first_column, cells_first(left) % grid->side);
    }
    ChipClipping clipping = {.side = cells != 0 ? grid->side : 0};
    lay(&clipping, grid, cells, -first_column, -(cells_first(cells) / grid->side));
    return clipping;
}

ChipExit exit_turned(ChipExit exit) {
    return exit == CHIP_EXIT_LEFT ? CHIP_EXIT_UP : (ChipExit)(exit + 1);
}
