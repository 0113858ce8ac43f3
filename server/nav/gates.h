// The few places at which routes cross the border between two tiles. Every way across is near one of them.
#pragma once

#include "server/nav/chart.h"

typedef enum { BORDER_EAST, BORDER_SOUTH, BORDER_WEST, BORDER_NORTH, BORDER_COUNT } Border;

static inline Border border_opposite(Border border) {
    return (Border)((border + 2) % BORDER_COUNT);
}

// The next cell in that direction.
static inline Cell border_step(Cell cell, Border border) {
    return (Cell){cell.x + (border == BORDER_EAST) - (border == BORDER_WEST),
                  cell.y + (border == BORDER_SOUTH) - (border == BORDER_NORTH)};
}

// Bit i is set if there is a gate at the i-th cell along the border: MAX_BORDER_GATES at most. `far` lies to the
// east of `near`, or to the south. Only the three cells on either side of the border are looked at.
uint32_t gates_between(const ChartTile *near, const ChartTile *far, bool eastwards);
