// The picture of a grid of chips, and where its parts are. Places are pixels.
#pragma once

#include "client/screens/arena/model/grid_edit.h"
#include "client/ui/ui.h"

typedef struct {
    ChipGrid grid;
    Cells selected;
    Cells targets;         // where what is being dragged would land
    Cells lifted;          // being dragged
    float glow[MAX_CHIPS]; // from 0 to 1: how lately each has run
} Board;

// A UiPainter, whose subject is a Board. It takes the largest square that suits.
void board_paint(Ui *ui, Batch *batch, Rect place, const void *subject);

// Inside a box that board_paint paints: lists each cell as "cell-B3", and its exits as "exit-B3" and "yes-B3".
void board_annotate(Ui *ui, const ChipGrid *grid, Rect place);

Rect board_chip_place(const Ui *ui, const ChipGrid *grid, Rect place, int32_t cell);
int32_t board_cell_at(const Ui *ui, const ChipGrid *grid, Rect place, Vec2 point); // or NO_CELL

typedef struct {
    int32_t cell; // or NO_CELL
    bool is_branch;
} ExitHandle;

ExitHandle board_exit_at(const Ui *ui, const ChipGrid *grid, Rect place, Vec2 point);

// One chip, without its exits.
void chip_draw(Ui *ui, Batch *batch, Rect place, const Chip *chip, float opacity, float glow);

// The fan of a chip that has one, from `apex`, for a machine that faces `heading` radians clockwise from +x.
void fan_draw(Batch *batch, const Chip *chip, Vec2 apex, float heading, float radius, Colour fill, Colour rim);
