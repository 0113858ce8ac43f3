// A sensor's fan round the machine, to scale, which the player can drag into shape.
#pragma once

#include "client/screens/arena/portrait.h"
#include "common/script/chips/grid.h"

typedef struct {
    enum { FAN_GRIP_NONE, FAN_GRIP_TIP, FAN_GRIP_EDGE } grip;
    float shown_m; // from the middle to the edge; it holds still during a drag
} FanPicture;

// A box that takes the room that is left. `figures` give the size of the hull and the reach of the arms.
void fan_picture_build(FanPicture *picture, Ui *ui, Chip *chip, Portrait machine, const MachineFigures *figures);
