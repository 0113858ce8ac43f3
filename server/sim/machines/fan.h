// A sector of a disc, and the outlines that reach into it. Touching counts.
#pragma once

#include "server/sim/core/armoury.h"

typedef struct {
    Point apex;
    double reach;
    Direction middle;
    Direction half; // a turn by half its width
} Fan;

// With its sides along the axes.
typedef struct {
    double left, top, right, bottom;
} FanBox;

// Whether a displacement from the apex lies between the fan's sides, however far.
bool fan_spans(const Fan *fan, double x, double y);
bool fan_touches_disc(const Fan *fan, Point centre, int32_t radius);
bool fan_touches_box(const Fan *fan, FanBox box);
// The least box that holds it.
FanBox fan_bounds(const Fan *fan);
