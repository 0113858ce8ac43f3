#include "server/sim/motion/pilot.h"

#include "server/sim/motion/avoidance.h"
#include "server/sim/motion/berth.h"
#include "server/sim/motion/journey.h"
#include "server/sim/motion/patience.h"

enum { CORNER_RANGE = 6 * METRE }; // from here on it looks past a waypoint

static Point aim_of(const Pilot *pilot, int32_t index) {
    const Route *route = &pilot->journey->route;
    if (index < route->count)
        return cell_centre(waypoint_cell(&pilot->motion->plane, route->waypoints[index]));
    if (route->partial)
        return pilot->body->position;
    return within_plane(pilot->motion, point_add(route->spot, point_sub(pilot->journey->goal, route->goal)));
}

// Whether the way to the next waypoint but one is open, and no dearer than by the next.
static bool can_cut_corner(const Pilot *pilot) {
    const Route *route = &pilot->journey->route;
    Chart *chart = journey_chart(pilot->motion, pilot->id, route->chart_choice);
    const Cell corner = waypoint_cell(&pilot->motion->plane, route->waypoints[route->next]);
    const Cell beyond = cell_of(aim_of(pilot, route->next + 1));
    Cell here;
    if (!chart_nearest_open(chart, pilot->body->position, 1, &here))
        return false;
    if (!chart_is_open(chart, beyond))
        return line_length(here, corner) <= COST_PER_METRE + pilot->body->radius / (METRE / COST_PER_METRE);
    const int32_t direct = line_cost(chart, here, beyond);
    return direct != LINE_BLOCKED && (direct == line_length(here, beyond) ||
                                      direct <= line_cost(chart, here, corner) + line_cost(chart, corner, beyond));
}

static void pass_waypoints(const Pilot *pilot) {
    Route *route = &pilot->journey->route;
    while (route->next < route->count) {
        const int32_t left = point_distance(aim_of(pilot, route->next), pilot->body->position);
        const bool near = left <= CORNER_RANGE + 2 * pilot->body->radius;
        const bool is_last = route->partial && route->next + 1 == route->count;
        if (is_last && near)
            journey_request_route(pilot->motion, pilot->id);
        if (left > 0 && (is_last || !(near || pilot->mover->troubles != 0) || !can_cut_corner(pilot)))
            return;
        route->next++;
        pilot->journey->progress.least_left = INT32_MAX;
    }
    if (route->partial)
        journey_request_route(pilot->motion, pilot->id);
}

// The goal may have moved, or the traveller have been jostled behind something.
static bool route_is_stale(const Pilot *pilot) {
    const Journey *journey = pilot->journey;
    const Point position = pilot->body->position;
    if (!point_equal(journey->goal, journey->route.goal) &&
        point_distance(journey->goal, journey->route.goal) >
            point_distance(position, journey->goal) / 8 + (journey->range > 0 ? 2 * METRE : 0))
        return true;
    if ((pilot->mover->troubles & TROUBLE_GROUND) == 0)
        return false;
    Chart *chart = journey_chart(pilot->motion, pilot->id, journey->route.chart_choice);
    Cell here;
    return chart_is_open(chart, cell_of(pilot->mover->aim)) && chart_nearest_open(chart, position, 1, &here) &&
           !line_is_open(chart, here, cell_of(pilot->mover->aim));
}

static void set_course(Pilot *pilot) {
    Mover *mover = pilot->mover;
    berth_adjust_aim(pilot);
    pilot->left = point_distance(mover->aim, pilot->body->position);
    mover->heading = point_scale(point_sub(mover->aim, pilot->body->position), METRE, MAX(pilot->left, 1));
    avoidance_look_ahead(pilot);
    if (!patience_review(pilot))
        return;
    // Rounding alone is no reason to change a velocity: clients are told of every change.
    const Point velocity = avoidance_choose_velocity(pilot);
    if (point_distance_squared(velocity, mover->intent) > square(pilot->speed / 128))
        mover->intent = velocity;
}

void pilot_steer(Motion *motion, BodyId id) {
    Mover *mover = &motion->movers[id];
    Journey *journey = &motion->journeys[id];
    Pilot pilot = {motion, id, &motion->bodies[id], mover, journey, MAX(MIN(mover->speed, journey->pace), 1), 0, 0};
    // Each keeps its own phase, which spreads the work evenly over the ticks.
    mover->steer_in = (uint8_t)(PILOT_INTERVAL_TICKS - (motion->tick + journey->progress.phase) % PILOT_INTERVAL_TICKS);
    if (!journey_track_target(motion, journey)) {
        journey_end(motion, id, MOTION_FAILED);
        return;
    }
    if (!journey->route.planned)
        return;
    pass_waypoints(&pilot);
    mover->aim = aim_of(&pilot, journey->route.next);
    if (route_is_stale(&pilot))
        journey_request_route(motion, id);
    const int32_t watching_range = journey->range + (PILOT_INTERVAL_TICKS + 1) * (mover->speed + METRE);
    mover->watches_range =
        journey->range > 0 && point_distance_squared(pilot.body->position, journey->goal) <= square(watching_range);
    if (mover->speed > 0)
        set_course(&pilot);
    mover->troubles = 0;
}

static void reach_aim(Motion *motion, BodyId id) {
    const Journey *journey = &motion->journeys[id];
    motion->movers[id].steer_in = 0;
    if (!route_on_last_leg(&journey->route) || !journey_has_spot(journey))
        return;
    if (point_equal(journey->goal, journey->route.goal))
        journey_conclude(motion, id);
    else
        journey_request_route(motion, id);
}

void pilot_check_arrival(Motion *motion, BodyId id) {
    if (!journey_ends_here(motion, id) && point_equal(motion->bodies[id].position, motion->movers[id].aim))
        reach_aim(motion, id);
}
