#include "server/sim/motion/travel.h"

#include "server/sim/motion/journey.h"

enum { LONGEST_RANGE = MAX_SECTOR_SIDE_M * METRE };

static Journey *begin_journey(Motion *motion, BodyId id, Point goal, int32_t range) {
    Journey *journey = &motion->journeys[id];
    *journey = (Journey){.goal = goal,
                         .range = range,
                         .pace = BODY_MAX_SPEED,
                         .target = BODY_NONE,
                         .order_tick = motion->tick,
                         .chart = journey->chart};
    motion_stop(motion, id);
    motion->bodies[id].flags |= BODY_TRAVELLING;
    journey_start_afresh(motion, id);
    return journey;
}

// Whether the order is the present one, or so like it that the route may serve.
static bool continues_journey(const Motion *motion, BodyId id, Point goal, int32_t range) {
    const Body *body = &motion->bodies[id];
    const Journey *journey = &motion->journeys[id];
    if (!body_has(body, BODY_TRAVELLING) || journey->target != BODY_NONE || journey->range != range)
        return false;
    return point_equal(goal, journey->goal) ||
           (point_is_zero(journey->offset) && range > 0 &&
            point_distance_squared(goal, journey->goal) <= square(4 * METRE)) ||
           point_distance_squared(goal, journey->goal) <= square(METRE);
}

void motion_travel(Motion *motion, BodyId id, Point goal, int32_t range) {
    // Of the goal's images, it keeps to the one that it is making for.
    const Body *body = &motion->bodies[id];
    const Point present = body_has(body, BODY_TRAVELLING) ? motion->journeys[id].goal : body->position;
    goal = within_plane(motion, point_image_near(goal, present, motion->girth));
    range = CLAMP(range, 0, LONGEST_RANGE);
    if (continues_journey(motion, id, goal, range)) {
        motion->journeys[id].goal = goal;
        return;
    }
    begin_journey(motion, id, goal, range);
    if (range == 0) {
        motion->bodies[id].flags |= BODY_NEW_ORDER;
        motion->rosters[motion->bodies[id].colony].has_new_orders = true;
    }
}

void motion_approach(Motion *motion, BodyId id, BodyId target, int32_t gap) {
    const Body *body = &motion->bodies[id];
    const Body *other = &motion->bodies[target];
    const int32_t range = body->radius + other->radius + CLAMP(gap, 0, LONGEST_RANGE);
    Journey *journey = &motion->journeys[id];
    if (body_has(body, BODY_TRAVELLING) && journey->target == target && journey->range == range &&
        journey_track_target(motion, journey))
        return;
    journey = begin_journey(motion, id, other->position, range);
    journey->target = target;
    journey->target_serial = motion->serials[target];
    journey->target_colony = other->colony;
}

void motion_drive(Motion *motion, BodyId id, Point velocity) {
    Mover *mover = &motion->movers[id];
    if (!body_has(&motion->bodies[id], BODY_DRIVING))
        mover->troubles = 0;
    motion_stop(motion, id);
    if (point_is_zero(velocity))
        return;
    motion->bodies[id].flags |= BODY_DRIVING;
    mover->intent = point_length(velocity) > BODY_MAX_SPEED ? point_with_length(velocity, BODY_MAX_SPEED) : velocity;
}

void motion_stop(Motion *motion, BodyId id) {
    body_unset(&motion->bodies[id], BODY_ORDER_FLAGS);
}

bool motion_has_order(const Motion *motion, BodyId id) {
    return body_has(&motion->bodies[id], BODY_TRAVELLING | BODY_DRIVING);
}
