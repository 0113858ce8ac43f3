#include "client/screens/arena/model/grid_edit.h"
#include "common/base/random.h"
#include "tests/support/test.h"

static ChipGrid grid_with(int32_t side, Cells cells) {
    ChipGrid grid = {.side = side};
    for (int32_t cell = 0; cell < side * side; cell++) {
        if (cells & cells_of(cell)) {
            grid.chips[cell] = chip_new(CHIP_WAIT);
            grid.chips[cell].options[0] = cell + 1;
        }
    }
    return grid;
}

static Cells origins(const ChipGrid *grid) {
    Cells cells = 0;
    for (Cells left = grid_occupied(grid); left != 0; left &= left - 1) {
        cells |= cells_of(grid->chips[cells_first(left)].options[0] - 1);
    }
    return cells;
}

TEST(carrying_chips_never_loses_one) {
    Random random = {5};
    int carried = 0;
    for (int round = 0; round < 3000; round++) {
        const int32_t side = random_between(&random, 2, MAX_GRID_SIDE);
        const int32_t last = side * side - 1;
        const ChipGrid before = grid_with(side, random_mix((uint64_t)round));
        ChipGrid grid = before;
        const int32_t from = random_between(&random, 0, last);
        const int32_t to = random_between(&random, 0, last);
        const Cells cells = grid_cells_between(&grid, from, random_between(&random, 0, last));
        const Cells laid = grid_carry(&grid, cells, from, to, false);
        ck_assert_uint_eq(origins(&grid), origins(&before));
        ck_assert_int_eq(__builtin_popcountll(grid_occupied(&grid)), __builtin_popcountll(grid_occupied(&before)));
        if (laid == 0) {
            ck_assert_mem_eq(&grid, &before, sizeof grid);
        } else if (before.chips[from].kind != CHIP_EMPTY) {
            ck_assert_int_eq(grid.chips[to].options[0], from + 1);
            carried++;
        }
    }
    ck_assert_int_gt(carried, 300);
}

TEST(a_clipping_keeps_its_shape_on_another_grid_and_is_pasted_whole_or_not_at_all) {
    const ChipGrid large = grid_with(8, cells_of(19) | cells_of(26)); // D3 and C4
    const ChipClipping clipping = grid_copy(&large, ~(Cells)0);
    ChipGrid small = {.side = 4};
    ck_assert_uint_eq(grid_paste(&small, &clipping, 3), 0);
    ck_assert_uint_eq(grid_occupied(&small), 0);
    ck_assert_uint_eq(grid_paste(&small, &clipping, 2), cells_of(3) | cells_of(6));
    ck_assert_int_eq(small.chips[3].options[0], 20);
}

TEST(a_clicked_chip_goes_where_the_logic_runs_out) {
    ChipGrid grid = {.side = 2};
    ck_assert_int_eq(grid_next_vacancy(&grid), 0);
    grid.chips[0] = chip_new(CHIP_ENEMY);
    ck_assert_int_eq(grid_next_vacancy(&grid), 2);
    grid.chips[2] = chip_new(CHIP_MAIN_WEAPON);
    ck_assert_int_eq(grid_next_vacancy(&grid), 1);
    grid.chips[1] = grid.chips[3] = chip_new(CHIP_STOP);
    ck_assert_int_eq(grid_next_vacancy(&grid), NO_CELL);
}
