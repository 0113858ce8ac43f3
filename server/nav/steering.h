// Getting past things nearby: the arithmetic of one moving disc among others. Everything is relative to the mover.
#pragma once

#include "common/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

enum { CARE_FULL = 256 };

// Another disc, or a blocked cell's centre.
typedef struct {
    Point offset;
    Point velocity;
    int32_t clearance; // the centres must stay further apart than this
    int32_t care;      // for steering: how much a collision with it matters, up to CARE_FULL
    uint32_t tag;      // the caller's
} Neighbour;

typedef struct {
    const Neighbour *items;
    size_t count;
} Neighbours;

// Whether a step would touch the neighbour, were that standing still. It is exact: this is what keeps hulls apart.
static inline bool steering_touches(const Neighbour *neighbour, Point step) {
    const int64_t along = point_dot(neighbour->offset, step);
    const int64_t length_squared = point_dot(step, step);
    if (along <= 0)
        return false;
    if (along >= length_squared)
        return point_distance_squared(neighbour->offset, step) <= square(neighbour->clearance);
    return square(point_cross(neighbour->offset, step)) <= square(neighbour->clearance) * length_squared;
}

// The neighbour that a step would touch first, taking them all as standing still; NULL if the step is free.
const Neighbour *steering_first_touched(Neighbours neighbours, Point step);

// A free step that makes the most of `step`, which is not free, by sliding round what is in the way; zero if there is
// none. However glancing, a slide is at least `least_length` long.
Point steering_slide(Neighbours neighbours, Point step, int32_t least_length);

// Whether keeping this velocity would touch any neighbour that matters within `horizon_ticks`.
bool steering_is_threatened(Neighbours neighbours, Point velocity, int32_t horizon_ticks);

// Chooses how far to turn from `velocity`, weighing the detour against how soon each heading would collide. Turns are
// small numbers, positive to the right. Ties go to the side of the last turn, and then to the right, so that two who
// meet pass each other.
int32_t steering_choose_turn(Neighbours neighbours, Point velocity, int32_t horizon_ticks, int32_t last_turn);

enum { STEERING_MAX_TURN = 5 };

Point steering_turned(Point velocity, int32_t turn);
