// What lies round a body, as steering wants it. The list is the tick's working space: there is one at a time.
#pragma once

#include "server/sim/motion/state.h"

// A neighbour's tag is its BodyId, or this for a blocked cell.
#define TAG_GROUND BODY_NONE

typedef struct {
    const Body *body;
    BodyId id;
    Point centre;
    int32_t reach;
    Neighbour *next;
} Gathering;

static inline void surroundings_add_body(void *context, BodyId id, const Body *other) {
    Gathering *gathering = context;
    const Body *body = gathering->body;
    const int64_t distance_squared = point_distance_squared(other->position, gathering->centre);
    const int32_t outlines = MAX(body->radius, body->field_radius) + MAX(other->radius, other->field_radius);
    if (((id != gathering->id) & (distance_squared <= square(outlines + gathering->reach))) == 0 ||
        other->layer != body->layer)
        return;
    *gathering->next++ = (Neighbour){.offset = point_sub(other->position, body->position),
                                     .velocity = body_velocity(other),
                                     .clearance = bodies_clearance(body, other),
                                     .care = CARE_FULL,
                                     .tag = id};
}

// Lists the bodies that it could touch if it stood within `reach` of `centre`, and returns their number.
static inline size_t surroundings_bodies(Motion *motion, BodyId id, Point centre, int32_t reach) {
    const Body *body = &motion->bodies[id];
    Gathering gathering = {body, id, centre, reach, motion->lists.neighbours};
    grid_visit_around(&motion->grid, motion->bodies, centre, body_outline(body) + reach, surroundings_add_body,
                      &gathering);
    return (size_t)(gathering.next - motion->lists.neighbours);
}

// Adds the blocked cells that it could touch by moving `reach` to a list of `count`, and returns the new count.
static inline size_t surroundings_ground(Motion *motion, BodyId id, int32_t reach, size_t count) {
    const Body *body = &motion->bodies[id];
    const Mover *mover = &motion->movers[id];
    if (body->layer != BODY_LAYER_GROUND || mover->firm_run >= reach)
        return count;
    const BlockedCells blocked =
        ground_blocked_within(motion->ground, mover->footing.passable, body->position, body->radius + reach);
    for (size_t i = 0; i < blocked.count; i++)
        motion->lists.neighbours[count++] = (Neighbour){.offset = point_sub(blocked.centres[i], body->position),
                                                        .clearance = body->radius,
                                                        .care = CARE_FULL,
                                                        .tag = TAG_GROUND};
    return count;
}
