// Asks the pathfinder for a way from a body on the ground to its goal, and makes the best of what it says.
#pragma once

#include "server/sim/motion/state.h"

// A line is not tried over more than this: it would have all the ground under it made.
enum { PLAN_STRAIGHT_RANGE = 1500 * METRE };

// A route to the goal itself, which the members of a group adapt.
typedef struct {
    Route route;
    Chart *chart; // that it was planned on; NULL if the body is boxed in, and stays where it is
    Cell start;
    Cell end; // open; in line with the last waypoint
    int32_t nodes;
    bool is_whole; // the search went all the way
    int64_t cost;  // of the way that it found
} Plan;

Plan plan_route(Motion *motion, BodyId id);

// A point in an open cell, if the hull is sure to fit there; otherwise the cell's centre.
Point plan_standing_point(Chart *chart, Point point);
