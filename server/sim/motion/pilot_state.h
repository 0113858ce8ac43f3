// One traveller, for the length of one decision: what pilot.c shares with the files that it consults.
#pragma once

#include "server/sim/motion/state.h"

typedef struct {
    Motion *motion;
    BodyId id;
    const Body *body;
    Mover *mover;
    Journey *journey;
    int32_t speed;          // its own or its group's; at least 1
    int32_t left;           // to its aim
    size_t neighbour_count; // the bodies near its way, in the tick's list
} Pilot;

static inline bool route_on_last_leg(const Route *route) {
    return route->next == route->count && !route->partial;
}

// Whether the journey ends at the route's spot, and not by coming within range.
static inline bool journey_has_spot(const Journey *journey) {
    return journey->range == 0 || !journey->route.reaches;
}
