// Draws a Filler board, and tells what the pointer is on.
#pragma once

#include "client/ui/ui.h"
#include "common/room/filler_state.h"

typedef struct {
    FillerBoard board;
    Diamonds offered; // what the colour under the pointer would gain
} BoardPicture;

// A UiPainter, whose subject is a BoardPicture.
void board_picture_paint(Ui *ui, Batch *batch, Rect place, const void *subject);
// The colour of the unclaimed diamond at that pixel, or FILLER_COLOURS.
uint32_t board_picture_colour_at(const FillerBoard *board, Rect place, Vec2 pixel);
