#include "server/sim/motion/routing.h"

#include "server/sim/motion/journey.h"
#include "server/sim/motion/plan.h"

enum {
    NODES_PER_TICK = 6000,
    BODIES_PER_NODE = 12, // a large colony has more
    MOST_DEBT = 5 * NODES_PER_TICK,
    SHARED_PLANS = 16,
    SHARING_RANGE = 48 * METRE,
    WIDEST_LANE = 20 * METRE,
    LANE_DETOUR = 10 * COST_PER_METRE,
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

static Cell first_cell(const Plan *plan) {
    return plan->route.count > 0 ? waypoint_cell(&plan->chart->plane, plan->route.waypoints[0]) : plan->end;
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
    if (point_length(offset) > WIDEST_LANE)
        offset = point_with_length(offset, WIDEST_LANE);
    Cell previous = start;
    for (int32_t i = 0; i + (route->partial ? 1 : 0) < route->count; i++) {
        const Cell own = waypoint_cell(&plan->chart->plane, route->waypoints[i]);
        const Cell next =
            i + 1 < route->count ? waypoint_cell(&plan->chart->plane, route->waypoints[i + 1]) : plan->end;
        const int32_t longest = line_length(previous, own) + line_length(own, next) + LANE_DETOUR;
        for (int32_t part = 1; part <= 4; part *= 2) {
            const Cell shifted = cell_of(point_add(cell_centre(own), point_scale(offset, 1, part)));
            if (line_length(previous, shifted) + line_length(shifted, next) <= longest &&
                chart_is_open(plan->chart, shifted) && line_is_easy(plan->chart, previous, shifted) &&
                line_is_easy(plan->chart, shifted, next)) {
                route->waypoints[i] = waypoint_at(&plan->chart->plane, shifted);
                break;
            }
        }
        previous = waypoint_cell(&plan->chart->plane, route->waypoints[i]);
    }
}

// Whether a place belongs with the plan's end: in view of it, or behind something small. Not across a wall or a river.
static bool is_beside_end(Pathfinder *pathfinder, const Plan *plan, Cell place, int32_t *nodes) {
    if (!chart_is_open(plan->chart, place))
        return false;
    if (line_is_open(plan->chart, plan->end, place))
        return true;
    const Path path = pathfinder_find_short(pathfinder, plan->chart, plan->end, place);
    *nodes += path.nodes;
    int32_t length = 0;
    for (size_t i = 1; i < path.count; i++)
        length += line_length(path.corners[i - 1].cell, path.corners[i].cell);
    return path.end == PATH_COMPLETE && length <= line_length(plan->end, place) * 5 / 4;
}

// Replaces the waypoints after the first `kept` with a short way to the place, if there is one.
static bool branch_off(Pathfinder *pathfinder, Chart *chart, Route *route, Cell start, uint8_t kept, Cell place,
                       int32_t *nodes) {
    const Cell fork = kept > 0 ? waypoint_cell(&chart->plane, route->waypoints[kept - 1]) : start;
    const Path path = pathfinder_find_short(pathfinder, chart, fork, place);
    *nodes += path.nodes;
    if (path.end != PATH_COMPLETE)
        return false;
    route->count = kept;
    route->partial = kept + path.count > MAX_WAYPOINTS + 2;
    for (size_t i = 1; i + 1 < path.count && route->count < MAX_WAYPOINTS; i++)
        route->waypoints[route->count++] = waypoint_at(&chart->plane, path.corners[i].cell);
    return true;
}

// The waypoints that lie within the group's final extent lead to its middle, and are of no use to those at its edge.
static int32_t lead_to_place(Pathfinder *pathfinder, const Plan *plan, Route *route, Cell start, Point place) {
    const Cell cell = cell_of(place);
    uint8_t kept = route->count;
    while (kept > 0 && cell_distance_squared(waypoint_cell(&plan->chart->plane, route->waypoints[kept - 1]),
                                             plan->end) < 2 * cell_distance_squared(cell, plan->end))
        kept--;
    int32_t nodes = 0;
    if (branch_off(pathfinder, plan->chart, route, start, kept, cell, &nodes) ||
        (kept < route->count && branch_off(pathfinder, plan->chart, route, start, route->count, cell, &nodes)))
        route->spot = plan_standing_point(plan->chart, place);
    return nodes;
}

// Returns the nodes spent.
static int32_t adopt(Motion *motion, Journey *journey, const Plan *plan, Cell start) {
    Route *route = &journey->route;
    *route = plan->route;
    if (point_is_zero(journey->offset) || plan->chart == NULL)
        return 0;
    int32_t nodes = ADAPTING_NODES * (route->count + 1);
    shift_into_lane(route, plan, start, journey->offset);
    // A place that the ground does not allow is drawn in towards the middle.
    for (int32_t quarters = 4; quarters > 0 && !route->partial; quarters--) {
        const Point place = point_add(plan->route.spot, point_scale(journey->offset, quarters, 4));
        if (is_beside_end(motion->pathfinder, plan, cell_of(place), &nodes))
            return nodes + lead_to_place(motion->pathfinder, plan, route, start, place);
    }
    return nodes;
}

// In the air, or with a clear run to its own place, a body needs no plan.
static bool go_straight(Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    Journey *journey = &motion->journeys[id];
    Point spot = within_plane(motion, point_add(journey->goal, journey->offset));
    if (body->layer == BODY_LAYER_GROUND) {
        Chart *chart = journey_chart(motion, id, CHART_USUAL);
        if (point_is_zero(journey->offset) || journey->route.guide.following ||
            point_distance_squared(body->position, spot) > square(PLAN_STRAIGHT_RANGE) ||
            !line_is_easy(chart, cell_of(body->position), cell_of(spot)) ||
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
        return adopt(motion, journey, neighbours_plan, start);

    const Plan plan = plan_route(motion, id);
    if (in_group && plan.chart != NULL) {
        const size_t slot = shared->count++ % SHARED_PLANS;
        shared->entries[slot].plan = plan;
        shared->entries[slot].usual_chart = journey->chart;
        shared->entries[slot].origin = motion->bodies[id].position;
    }
    return plan.nodes + adopt(motion, journey, &plan, plan.start);
}

static int32_t serve(Motion *motion, BodyId id, SharedPlans *shared) {
    Journey *journey = &motion->journeys[id];
    body_unset(&motion->bodies[id], BODY_WANTS_ROUTE);
    if (journey_ends_here(motion, id))
        return 0;
    journey->progress.least_left = INT32_MAX;
    journey->progress.steered_tick = motion->tick;
    motion->movers[id].steer_in = 0;
    return find_route(motion, id, shared);
}

void routing_serve(Motion *motion, Roster *roster) {
    const guint count = roster->ids->len;
    // Wrecks do not count, since an enemy can remove them unseen.
    const int32_t allowance = NODES_PER_TICK + (int32_t)((count - roster->wreck_count) / BODIES_PER_NODE);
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
