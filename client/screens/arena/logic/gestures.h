// What the pointer and the keys do to a grid of chips.
#pragma once

#include "client/screens/arena/logic/board.h"

typedef enum { GRIP_NONE, GRIP_NEW_CHIP, GRIP_CHIPS, GRIP_EXIT, GRIP_BOX } Grip;

// All zeros is a sound start.
typedef struct {
    Cells selected; // it may hold one empty cell, where the next chip goes
    ChipClipping clipboard;

    Grip grip;
    Vec2 pressed_at;
    bool has_moved;
    Chip new_chip;
    ExitHandle pressed; // the cell, and for GRIP_EXIT which of its exits
} Gestures;

// The button has gone down on a chip of the palette. A drag places it, and so does a click.
void gestures_take_new_chip(Gestures *gestures, const Ui *ui, Chip chip);

// For each pass, inside the board's box. Gives what that is to show.
Board gestures_follow(Gestures *gestures, Ui *ui, ChipGrid *grid);

// The chip that follows the pointer, or NULL.
const Chip *gestures_carried(const Gestures *gestures, const ChipGrid *grid);

typedef enum { EDIT_COPY, EDIT_CUT, EDIT_PASTE, EDIT_SELECT_ALL, EDIT_DELETE, EDIT_TURN, EDIT_TURN_BRANCH } GridCommand;

void gestures_command(Gestures *gestures, ChipGrid *grid, GridCommand command);
void gestures_take_keys(Gestures *gestures, Ui *ui, ChipGrid *grid);
