#include "server/sim/motion/journey.h"

#include "common/base/random.h"

// A gap may have its middle half a metre from the nearest cell's centre.
static const int32_t NARROWING[CHART_CHOICE_COUNT] = {[CHART_TIGHT] = METRE * 5 / 16, [CHART_TIGHTER] = METRE * 5 / 8};

void journey_request_route(Motion *motion, BodyId id) {
    Body *body = &motion->bodies[id];
    body->flags |= BODY_WANTS_ROUTE;
    motion->rosters[body->colony].wants_routes = true;
}

void journey_start_afresh(Motion *motion, BodyId id) {
    const Point position = motion->bodies[id].position;
    Journey *journey = &motion->journeys[id];
    journey->goal = point_image_near(journey->goal, position, motion->girth);
    Mover *mover = &motion->movers[id];
    mover->intent = mover->heading = mover->aim = (Point){0};
    mover->steer_in = 0;
    mover->troubles = 0;
    mover->watches_range = false;
    journey->route = (Route){0};
    journey->progress = (Progress){.least_distance = INT32_MAX,
                                   .phase = (uint8_t)random_derive((uint64_t)position.x, (uint64_t)position.y),
                                   .anchor = position};
    journey_request_route(motion, id);
}

// Returns whether it is still in the plane.
static bool shift_point(const Motion *motion, Point *point, int32_t shift) {
    point->x += shift;
    return point_equal(*point, within_plane(motion, *point));
}

void journey_shift(Motion *motion, BodyId id, int32_t shift) {
    Journey *journey = &motion->journeys[id];
    Route *route = &journey->route;
    if (!body_has(&motion->bodies[id], BODY_TRAVELLING))
        return;
    journey->progress.anchor.x += shift;
    route->guide = (Guide){0};
    bool fits = shift_point(motion, &journey->goal, shift) && route->planned &&
                shift_point(motion, &route->goal, shift) && shift_point(motion, &route->spot, shift) &&
                shift_point(motion, &motion->movers[id].aim, shift);
    for (int32_t i = route->next; fits && i < route->count; i++) {
        Point waypoint = cell_centre(waypoint_cell(&motion->plane, route->waypoints[i]));
        fits = shift_point(motion, &waypoint, shift);
        route->waypoints[i] = waypoint_at(&motion->plane, cell_of(waypoint));
    }
    if (!fits)
        journey_start_afresh(motion, id);
}

void journey_end(Motion *motion, BodyId id, MotionEventKind outcome) {
    Body *body = &motion->bodies[id];
    body_unset(body, BODY_ORDER_FLAGS);
    if (motion->journeys[id].range == 0)
        body->flags |= BODY_SETTLED;
    motion->journeys[id].route.reaches = outcome == MOTION_ARRIVED;
    add_event(motion, id, outcome);
}

bool journey_conclude(Motion *motion, BodyId id) {
    // Finding that there is no way takes the longest search, and a program may well ask again as soon as it is told.
    enum { SOONEST_FAILURE_TICKS = TICKS_PER_SECOND };
    const Journey *journey = &motion->journeys[id];
    if (!journey->route.reaches && motion->tick - journey->order_tick < SOONEST_FAILURE_TICKS)
        return false;
    journey_end(motion, id, journey->route.reaches ? MOTION_ARRIVED : MOTION_FAILED);
    return true;
}

bool journey_track_target(const Motion *motion, Journey *journey) {
    const BodyId target = journey->target;
    if (target == BODY_NONE)
        return true;
    if (target >= motion->slot_count || !body_has(&motion->bodies[target], BODY_EXISTS) ||
        motion->serials[target] != journey->target_serial || motion->bodies[target].colony != journey->target_colony)
        return false;
    journey->goal =
        within_plane(motion, point_image_near(motion->bodies[target].position, journey->goal, motion->girth));
    return true;
}

bool journey_ends_here(Motion *motion, BodyId id) {
    Journey *journey = &motion->journeys[id];
    const bool lost = !journey_track_target(motion, journey);
    const bool in_range = journey->range > 0 &&
                          point_distance_squared(motion->bodies[id].position, journey->goal) <= square(journey->range);
    if (lost || in_range)
        journey_end(motion, id, lost ? MOTION_FAILED : MOTION_ARRIVED);
    return lost || in_range;
}

Chart *journey_chart(Motion *motion, BodyId id, ChartChoice choice) {
    Journey *journey = &motion->journeys[id];
    if (choice == CHART_USUAL && journey->chart != NULL)
        return journey->chart;
    const Body *body = &motion->bodies[id];
    const Hull hull = {.radius = body->radius - NARROWING[choice],
                       .footing = motion->movers[id].footing,
                       .side = body->side % MAX_COLONIES,
                       .heeds_units = choice != CHART_BARE};
    Chart *chart = pathfinder_chart(motion->pathfinder, hull);
    if (choice == CHART_USUAL)
        journey->chart = chart;
    return chart;
}
