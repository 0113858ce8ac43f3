#include "common/script/chips/grid.h"

static const char *const WAYS[] = {"forward", "back", "left", "right", NULL};
static const char *const SIDES[] = {"left", "right", NULL};
static const char *const ARMS[] = {"right", "left", "both", NULL};
static const char *const VARIABLES[] = {"hit_points", "fuel",       "right_ammo", "left_ammo", "sub_1_ammo",
                                        "sub_2_ammo", "sub_3_ammo", "sub_4_ammo", "seconds",   "random",
                                        "counter_a",  "counter_b",  "counter_c",  "counter_d", NULL};
static const char *const COMPARISONS[] = {"less", "equal", "more", NULL};
static const char *const COUNTERS[] = {"a", "b", "c", "d", NULL};
static const char *const CHANGES[] = {"set", "add", NULL};

#define CHOICE(name, words, usual) \
    { name, "", 0, G_N_ELEMENTS(words) - 2, usual, words }
#define BEARING \
    { "bearing", "degrees", -180, 180, 0, NULL }
#define FAN(name, width, reach)                                   \
    {                                                             \
        name, CHIP_GROUP_BRANCH, true, 3, {                       \
            BEARING, {"width", "degrees", 1, 360, width, NULL}, { \
                "reach", "m", 1, 150, reach, NULL                 \
            }                                                     \
        }                                                         \
    }

const ChipType CHIP_TYPES[CHIP_KIND_COUNT] = {
    [CHIP_EMPTY] = {.name = "empty"},
    [CHIP_MOVE] = {"move", CHIP_GROUP_ACT, false, 2, {CHOICE("way", WAYS, 0), {"time", "ticks", 1, 200, 20, NULL}}},
    [CHIP_JUMP] = {"jump", CHIP_GROUP_ACT, false, 1, {CHOICE("way", WAYS, 0)}},
    [CHIP_TURN] =
        {"turn", CHIP_GROUP_ACT, false, 2, {CHOICE("side", SIDES, 1), {"angle", "degrees", 1, 180, 30, NULL}}},
    [CHIP_MAIN_WEAPON] = {"main", CHIP_GROUP_ACT, false, 2, {CHOICE("arm", ARMS, 2), {"shots", "", 1, 20, 2, NULL}}},
    [CHIP_SUB_WEAPON] = {"sub", CHIP_GROUP_ACT, false, 2, {{"slot", "", 1, SUB_WEAPON_SLOTS, 1, NULL}, BEARING}},
    [CHIP_ENEMY] = FAN("enemy", 110, 40),
    [CHIP_SHOT] = FAN("shot", 90, 20),
    [CHIP_ALLY] = FAN("ally", 30, 30),
    [CHIP_OBSTACLE] = FAN("obstacle", 60, 6),
    [CHIP_HAZARD] = FAN("hazard", 90, 10),
    [CHIP_VARIABLE] = {"variable",
                       CHIP_GROUP_BRANCH,
                       false,
                       3,
                       {CHOICE("variable", VARIABLES, 0),
                        CHOICE("comparison", COMPARISONS, 0),
                        {"value", "", -999, 999, 50, NULL}}},
    [CHIP_WAIT] = {"wait", CHIP_GROUP_CONTROL, false, 1, {{"time", "ticks", 1, 200, 10, NULL}}},
    [CHIP_STOP] = {.name = "stop", .group = CHIP_GROUP_CONTROL},
    [CHIP_FINISH] = {.name = "finish", .group = CHIP_GROUP_CONTROL},
    [CHIP_COUNTER] = {"counter",
                      CHIP_GROUP_CONTROL,
                      false,
                      3,
                      {CHOICE("counter", COUNTERS, 0),
                       CHOICE("change", CHANGES, 1),
                       {"value", "", -999, 999, 1, NULL}}},
};

Chip chip_new(ChipKind kind) {
    const ChipType *type = &CHIP_TYPES[kind];
    Chip chip = {.kind = kind,
                 .exit = kind == CHIP_EMPTY ? CHIP_EXIT_NONE : CHIP_EXIT_RIGHT,
                 .branch_exit = type->group == CHIP_GROUP_BRANCH ? CHIP_EXIT_DOWN : CHIP_EXIT_NONE};
    for (int32_t i = 0; i < type->option_count; i++)
        chip.options[i] = type->options[i].usual;
    return chip;
}

int32_t chip_grid_follow(const ChipGrid *grid, int32_t cell, ChipExit exit) {
    const int32_t column = cell % grid->side + (exit == CHIP_EXIT_RIGHT) - (exit == CHIP_EXIT_LEFT);
    const int32_t row = cell / grid->side + (exit == CHIP_EXIT_DOWN) - (exit == CHIP_EXIT_UP);
    if (exit == CHIP_EXIT_NONE || MIN(column, row) < 0 || MAX(column, row) >= grid->side)
        return 0;
    const int32_t neighbour = row * grid->side + column;
    return grid->chips[neighbour].kind == CHIP_EMPTY ? 0 : neighbour;
}

uint64_t chip_grid_reachable(const ChipGrid *grid) {
    uint64_t reached = grid->chips[0].kind != CHIP_EMPTY;
    for (uint64_t followed = 0; followed != reached;) {
        const int32_t cell = __builtin_ctzll(reached & ~followed);
        followed |= UINT64_C(1) << cell;
        reached |= UINT64_C(1) << chip_grid_follow(grid, cell, grid->chips[cell].exit);
        reached |= UINT64_C(1) << chip_grid_follow(grid, cell, grid->chips[cell].branch_exit);
    }
    return reached;
}

int32_t chip_grid_resize(ChipGrid *grid, int32_t side) {
    const ChipGrid former = *grid;
    *grid = (ChipGrid){.side = side};
    int32_t lost = 0;
    for (int32_t row = 0; row < former.side; row++) {
        for (int32_t column = 0; column < former.side; column++) {
            const Chip *chip = &former.chips[row * former.side + column];
            if (MAX(row, column) < side)
                grid->chips[row * side + column] = *chip;
            else
                lost += chip->kind != CHIP_EMPTY;
        }
    }
    return lost;
}

CellName chip_grid_cell_name(const ChipGrid *grid, int32_t cell) {
    return (CellName){{(char)('A' + cell % grid->side), (char)('1' + cell / grid->side)}};
}
