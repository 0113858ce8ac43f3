#include "server/sim/motion/routing.h"

#include "server/sim/motion/journey.h"
#include "server/sim/motion/plan.h"

enum {
    NODES_PER_TICK = 3000,
    BODIES_PER_NODE = 6, // a large colony has more
    MOST_DEBT = 10 * NODES_PER_TICK,
    SHARED_PLANS = 16,
    SHARING_RANGE = 48 * METRE,
    ADAPTING_NODES = 3, // for each waypoint
};

// The latest plans of this tick. Nothing is shared from one tick to the next, so there is nothing to save.
typedef struct {
    struct {
        Plan plan;
        const Chart *usual_chart;
        Point origin;
    } entries[SHARED_PLANS];
    size_t count;
} SharedPlans;

// Whether the line is open, and not much slowed.
static bool is_easy(Chart *chart, Cell from, Cell to) {
    const int32_t length = line_length(from, to);
    return line_cost(chart, from, to) <= length + length / 32;
}

static Cell first_cell(const Plan *plan) {
    return plan->route.count > 0 ? waypoint_cell(plan->route.waypoints[0]) : plan->end;
}

// A neighbour's plan for the same goal that this body can join, or NULL.
static const Plan *find_shared(Motion *motion, BodyId id, const SharedPlans *shared, Cell *start) {
    const Point position = motion->bodies[id].position;
    const Journey *journey = &motion->journeys[id];
    for (size_t i = 0; i < MIN(shared->count, SHARED_PLANS); i++) {
        const Plan *plan = &shared->entries[i].plan;
        if (point_equal(plan->route.goal, journey->goal) && shared->entries[i].usual_chart == journey->chart &&
            point_distance_squared(shared->entries[i].origin, position) <= square(SHARING_RANGE) &&
            chart_nearest_open(plan->chart, position, 1, start) && line_is_open(plan->chart, *start, first_cell(plan)))
            return plan;
    }
    return NULL;
}

// Shifts each waypoint by the member's place in the group, or by part of that, where the ground allows: so a group
// goes round a corner abreast, and closes up for a gap.
static void shift_into_lane(Route *route, const Plan *plan, Cell start, Point offset) {
    Cell previous = start;
    for (int32_t i = 0; i + (route->partial ? 1 : 0) < route->count; i++) {
        const Cell own = waypoint_cell(route->waypoints[i]);
        const Cell next = i + 1 < route->count ? waypoint_cell(route->waypoints[i + 1]) : plan->end;
        for (int32_t part = 1; part <= 4; part *= 2) {
            const Cell shifted = cell_of(point_add(cell_centre(own), point_scale(offset, 1, part)));
            if (chart_is_open(plan->chart, shifted) && is_easy(plan->chart, previous, shifted) &&
                is_easy(plan->chart, shifted, next)) {
                route->waypoints[i] = waypoint_at(shifted);
                break;
            }
        }
        previous = waypoint_cell(route->waypoints[i]);
    }
}

// The member's place, drawn in towards the plan's end until that is in plain view of it.
static void choose_spot(Route *route, const Plan *plan, Cell start, Point offset) {
    for (int32_t eighths = 8; eighths > 0; eighths -= 2) {
        const Point spot = point_add(plan->route.spot, point_scale(offset, eighths, 8));
        if (!chart_is_open(plan->chart, cell_of(spot)) || !line_is_open(plan->chart, plan->end, cell_of(spot)))
            continue;
        route->spot = plan_standing_point(plan->chart, spot);
        const Cell last = route->count > 0 ? waypoint_cell(route->waypoints[route->count - 1]) : start;
        if (!line_is_open(plan->chart, last, cell_of(spot)))
            route->waypoints[route->count++] = waypoint_at(plan->end);
        return;
    }
}

static int32_t adopt(Journey *journey, const Plan *plan, Cell start) {
    journey->route = plan->route;
    if (point_is_zero(journey->offset) || plan->chart == NULL)
        return 0;
    shift_into_lane(&journey->route, plan, start, journey->offset);
    if (!journey->route.partial)
        choose_spot(&journey->route, plan, start, journey->offset);
    return ADAPTING_NODES * (journey->route.count + 1);
}

// In the air, or with a clear run to its own place, a body needs no plan.
static bool go_straight(Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    Journey *journey = &motion->journeys[id];
    Point spot = within_sector(motion, point_add(journey->goal, journey->offset));
    if (body->layer == BODY_LAYER_GROUND) {
        Chart *chart = journey_chart(motion, id, CHART_USUAL);
        if (point_is_zero(journey->offset) || journey->route.guide.following ||
            point_distance_squared(body->position, spot) > square(PLAN_STRAIGHT_RANGE) ||
            !is_easy(chart, cell_of(body->position), cell_of(spot)) ||
            !line_is_open(chart, cell_of(journey->goal), cell_of(spot)))
            return false;
        spot = plan_standing_point(chart, spot);
    }
    journey->route = (Route){.planned = true, .reaches = true, .spot = spot, .goal = journey->goal};
    return true;
}

// Returns the nodes spent.
static int32_t find_route(Motion *motion, BodyId id, SharedPlans *shared) {
    Journey *journey = &motion->journeys[id];
    if (go_straight(motion, id))
        return 1;
    const bool in_group = !point_is_zero(journey->offset);
    Cell start;
    const Plan *neighbours_plan = in_group ? find_shared(motion, id, shared, &start) : NULL;
    if (neighbours_plan != NULL)
        return adopt(journey, neighbours_plan, start);

    const Plan plan = plan_route(motion, id);
    if (in_group && plan.chart != NULL) {
        const size_t slot = shared->count++ % SHARED_PLANS;
        shared->entries[slot].plan = plan;
        shared->entries[slot].usual_chart = journey->chart;
        shared->entries[slot].origin = motion->bodies[id].position;
    }
    return plan.nodes + adopt(journey, &plan, plan.start);
}

static int32_t serve(Motion *motion, BodyId id, SharedPlans *shared) {
    Journey *journey = &motion->journeys[id];
    body_unset(&motion->bodies[id], BODY_WANTS_ROUTE);
    if (!journey_track_target(motion, journey)) {
        journey_end(motion, id, MOTION_FAILED);
        return 0;
    }
    if (journey->range > 0 &&
        point_distance_squared(motion->bodies[id].position, journey->goal) <= square(journey->range)) {
        journey_end(motion, id, MOTION_ARRIVED);
        return 0;
    }
    journey->progress.least_left = INT32_MAX;
    journey->progress.steered_tick = motion->tick;
    motion->movers[id].steer_in = 0;
    return find_route(motion, id, shared);
}

void routing_serve(Motion *motion, Roster *roster) {
    const guint count = roster->ids->len;
    const int32_t allowance = NODES_PER_TICK + (int32_t)(count / BODIES_PER_NODE);
    roster->budget = MIN(roster->budget + allowance, allowance);
    if (!roster->wants_routes || roster->budget <= 0)
        return;
    SharedPlans shared;
    shared.count = 0;
    const guint first = state_roster_index(motion, roster, roster->resume_serial);
    for (guint turn = 0; turn < count; turn++) {
        const BodyId id = roster_at(roster, first + turn < count ? first + turn : first + turn - count);
        if (!body_has(&motion->bodies[id], BODY_WANTS_ROUTE))
            continue;
        if (roster->budget <= 0) {
            roster->resume_serial = motion->serials[id];
            return;
        }
        const int32_t nodes = serve(motion, id, &shared);
        roster->budget = MAX(roster->budget - nodes, -MOST_DEBT);
    }
    roster->wants_routes = false;
}
