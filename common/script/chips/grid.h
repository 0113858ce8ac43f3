// Logic as a grid of chips. Each points to a neighbour, and a branch has a second exit. The logic starts at the top
// left, and returns there from the edge, an empty cell or a chip with no exit.
#pragma once

#include "common/rules/machine/parts.h"

enum { CHIP_OPTIONS = 8, MAX_CHIPS = MAX_GRID_SIDE * MAX_GRID_SIDE, CHIP_COUNTERS = 4 };

// After each, its options in order.
typedef enum {
    CHIP_EMPTY,
    CHIP_MOVE,        // way (forward, back, left, right), ticks
    CHIP_JUMP,        // way
    CHIP_TURN,        // side (left, right), degrees
    CHIP_MAIN_WEAPON, // arm (right, left, both), shots
    CHIP_SUB_WEAPON,  // slot, bearing
    CHIP_ENEMY,       // these five have a fan: bearing, width, reach
    CHIP_SHOT,
    CHIP_ALLY,
    CHIP_OBSTACLE,
    CHIP_HAZARD,
    CHIP_VARIABLE, // variable, comparison, value
    CHIP_WAIT,     // ticks
    CHIP_STOP,
    CHIP_FINISH,  // waits for the action to end
    CHIP_COUNTER, // counter, change (set, add), value
    CHIP_KIND_COUNT,
} ChipKind;

// A fan's options. The bearing is of its middle, in degrees clockwise from straight ahead; the width is the whole
// angle, in degrees; the reach is in metres from the machine's centre.
enum { FAN_BEARING, FAN_WIDTH, FAN_REACH };

typedef enum {
    CHIP_EXIT_NONE,
    CHIP_EXIT_UP,
    CHIP_EXIT_RIGHT,
    CHIP_EXIT_DOWN,
    CHIP_EXIT_LEFT,
    CHIP_EXIT_COUNT
} ChipExit;

// All zeros is an empty cell.
typedef struct {
    ChipKind kind;
    ChipExit exit;                 // a branch takes it for "no"
    ChipExit branch_exit;          // for "yes"; none unless it is a branch
    int32_t options[CHIP_OPTIONS]; // within their bounds; 0 past the kind's last
} Chip;

// A plain value: copy it to undo.
typedef struct {
    int32_t side;          // 1 to MAX_GRID_SIDE
    Chip chips[MAX_CHIPS]; // row by row: a cell's index is row * side + column
} ChipGrid;

typedef enum { CHIP_GROUP_NONE, CHIP_GROUP_ACT, CHIP_GROUP_BRANCH, CHIP_GROUP_CONTROL } ChipGroup;

typedef struct {
    const char *name; // "bearing"
    const char *unit; // "degrees", "m", "ticks" or ""
    int32_t least, greatest, usual;
    const char *const *choices; // a word for each value from 0, ended by NULL; or NULL for a number
} ChipOption;

typedef struct {
    const char *name; // in a .mech file
    ChipGroup group;
    bool has_fan;
    int32_t option_count;
    ChipOption options[CHIP_OPTIONS];
} ChipType;

extern const ChipType CHIP_TYPES[CHIP_KIND_COUNT];

// With the usual options. It leads to the right, and a branch's "yes" leads down.
Chip chip_new(ChipKind kind);

// The cell that runs after leaving `cell` by that exit: the neighbour if it holds a chip, and otherwise 0.
int32_t chip_grid_follow(const ChipGrid *grid, int32_t cell, ChipExit exit);
// Bit `cell` is set for each chip that the logic can come to.
uint64_t chip_grid_reachable(const ChipGrid *grid);
// Keeps each chip at its row and column. Returns how many did not fit, and are lost.
int32_t chip_grid_resize(ChipGrid *grid, int32_t side);

// "B3" is the second column of the third row.
typedef struct {
    char text[3];
} CellName;

CellName chip_grid_cell_name(const ChipGrid *grid, int32_t cell);
