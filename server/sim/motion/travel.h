// Telling a body where to go. Each order replaces the last, which then ends with no event.
#pragma once

#include "server/sim/motion/motion.h"

// Goes to within `range` of a point, measured from its centre, and ends in MOTION_ARRIVED or MOTION_FAILED. A point
// too near an obstacle for the hull stands for the nearest that is not. A colony's bodies that are sent to one point
// between two ticks, with range 0, form a group: they share a route, keep pace and spread out round the point.
// Repeating an order, or moving its point a little, is cheap.
void motion_travel(Motion *motion, BodyId id, Point goal, int32_t range);
// The same, until the hulls are within `gap` of each other; the target may move, and be in either layer. It is
// followed wherever it goes, so for an enemy that is out of sight use motion_travel.
void motion_approach(Motion *motion, BodyId id, BodyId target, int32_t gap);
// Keeps a velocity, cut to the body's speed, with no route and no steering.
void motion_drive(Motion *motion, BodyId id, Point velocity);
void motion_stop(Motion *motion, BodyId id);

// Whether it is travelling, approaching or driving.
bool motion_has_order(const Motion *motion, BodyId id);
// Has the friends of `side` that stand on this disc move off it in the next tick, as at a factory's door. Call it on
// every tick until there is room.
void motion_clear_area(Motion *motion, Point centre, int32_t radius, BodyLayer layer, int32_t side);
