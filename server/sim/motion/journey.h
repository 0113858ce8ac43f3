// The beginning and the end of a journey, and the bookkeeping of its route.
#pragma once

#include "server/sim/motion/state.h"

// It goes on along its present route, if it has one, until it is given another.
void journey_request_route(Motion *motion, BodyId id);
// It stands until it is given another: at the start, or after a leap, from where another image of its goal may be
// nearer.
void journey_start_afresh(Motion *motion, BodyId id);
// The body has crossed the seam, and so has been moved by `shift` along x.
void journey_shift(Motion *motion, BodyId id, int32_t shift);
void journey_end(Motion *motion, BodyId id, MotionEventKind outcome);
// It is as near its route's spot as it will get. Returns false if the journey is not over just yet.
bool journey_conclude(Motion *motion, BodyId id);

// Brings the goal up to date with the target, if there is one. Returns false if that has been removed.
bool journey_track_target(const Motion *motion, Journey *journey);
// Ends the journey if its target has been removed, or it is in range of its goal, and returns whether it did.
bool journey_ends_here(Motion *motion, BodyId id);
Chart *journey_chart(Motion *motion, BodyId id, ChartChoice choice);

static inline Cell waypoint_cell(const CellBox *plane, Waypoint waypoint) {
    return (Cell){plane->low.x + waypoint.x, waypoint.y};
}

static inline Waypoint waypoint_at(const CellBox *plane, Cell cell) {
    return (Waypoint){(uint16_t)(cell.x - plane->low.x), (uint16_t)cell.y};
}
