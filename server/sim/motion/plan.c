#include "server/sim/motion/plan.h"

#include "server/sim/motion/journey.h"

enum {
    START_REACH_M = 3,
    GOAL_REACH_M = 48,
    SNAPPING_NODES = 8,
    NEAR_ENOUGH = 2 * METRE,    // beyond the hull, from a goal on ground that it cannot cross
    CRAMPED_ENOUGH = 9 * METRE, // likewise, from a goal that is only too cramped, or is built on
    SHUT_IN_NODES = 100,        // a search that ends sooner has found the body shut in
};

Point plan_standing_point(Chart *chart, Point point) {
    const CellBox box = cell_box_around(point, METRE / 2);
    const bool fits = chart_is_open(chart, box.low) && chart_is_open(chart, box.high) &&
                      chart_is_open(chart, (Cell){box.low.x, box.high.y}) &&
                      chart_is_open(chart, (Cell){box.high.x, box.low.y});
    return fits ? point : cell_centre(cell_of(point));
}

// The open cell that stands for the goal; of those about equally near, one on the traveller's side.
static Cell goal_cell(Chart *chart, Point position, Point goal, int32_t *nodes) {
    if (chart_is_open(chart, cell_of(goal)))
        return cell_of(goal);
    *nodes += SNAPPING_NODES;
    Cell cell;
    const Point nearer = point_add(goal, point_with_length(point_sub(position, goal), METRE));
    return chart_nearest_open(chart, nearer, GOAL_REACH_M, &cell) ? cell : cell_of(goal);
}

// Whether a route that ends at `end` does what was asked.
static bool is_near_enough(const Motion *motion, BodyId id, Cell end) {
    const Journey *journey = &motion->journeys[id];
    const Cell goal = cell_of(journey->goal);
    const int32_t miss = point_distance(cell_centre(end), journey->goal);
    if (journey->range > 0)
        return miss <= journey->range + NEAR_ENOUGH;
    const bool passable =
        terrain_mask_has(motion->movers[id].footing.passable, terrain_at(motion->terrain, goal.x, goal.y));
    return miss <= motion->bodies[id].radius + (passable ? CRAMPED_ENOUGH : NEAR_ENOUGH);
}

static void take_path(const Motion *motion, BodyId id, Plan *plan, Path path, bool goal_is_open) {
    const Journey *journey = &motion->journeys[id];
    Route *route = &plan->route;
    const Cell end = path.corners[path.count - 1].cell;
    const bool at_goal = cell_equal(end, cell_of(journey->goal));
    // A goal that has room for the hull but lies behind a wall is not reached by standing at the wall.
    const bool cut_off = path.end == PATH_NEAREST && goal_is_open && journey->range == 0;
    route->reaches = path.end == PATH_PARTIAL || at_goal || (!cut_off && is_near_enough(motion, id, end));

    // With a range to come within, it makes for the goal itself once the open cells have run out.
    const bool presses_on = journey->range > 0 && route->reaches;
    const bool end_is_waypoint = path.end == PATH_PARTIAL || (presses_on && !at_goal);
    const size_t count = end_is_waypoint ? path.count - 1 : MAX(path.count, 2) - 2;
    route->partial = path.end == PATH_PARTIAL || count > MAX_WAYPOINTS;
    route->count = (uint8_t)MIN(count, MAX_WAYPOINTS);
    for (int32_t i = 0; i < route->count; i++)
        route->waypoints[i] = waypoint_at(&motion->plane, path.corners[i + 1].cell);
    plan->end = end;
    for (size_t i = 1; i < path.count; i++)
        plan->cost += path.corners[i].cost;
    plan->is_whole = path.end != PATH_PARTIAL;
    if (presses_on)
        route->spot = journey->goal;
    else
        route->spot = at_goal ? plan_standing_point(plan->chart, journey->goal) : cell_centre(end);
}

static Plan plan_on_chart(Motion *motion, BodyId id, ChartChoice choice) {
    const Point position = motion->bodies[id].position;
    const Journey *journey = &motion->journeys[id];
    Plan plan = {.route = {.planned = true, .chart_choice = (uint8_t)choice, .spot = position, .goal = journey->goal},
                 .nodes = 1};
    if (point_equal(journey->route.goal, journey->goal) || journey->target != BODY_NONE)
        plan.route.guide = journey->route.guide;
    Chart *chart = journey_chart(motion, id, choice);
    if (!chart_nearest_open(chart, position, START_REACH_M, &plan.start))
        return plan;
    plan.chart = chart;
    const Cell goal = goal_cell(chart, position, journey->goal, &plan.nodes);
    const Path path = pathfinder_find(motion->pathfinder, chart, plan.start, goal, &plan.route.guide);
    plan.nodes += path.nodes;
    take_path(motion, id, &plan, path, chart_is_open(chart, cell_of(journey->goal)));
    return plan;
}

static void try_other_chart(Motion *motion, BodyId id, ChartChoice choice, Plan *plan) {
    const Plan other = plan_on_chart(motion, id, choice);
    const int32_t nodes = plan->nodes + other.nodes;
    if (other.route.reaches)
        *plan = other;
    plan->nodes = nodes;
}

static Plan plan_to_goal(Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    Plan plan = plan_on_chart(motion, id, CHART_USUAL);
    const bool shut_in = plan.nodes < SHUT_IN_NODES;
    for (ChartChoice choice = CHART_TIGHT; choice <= CHART_TIGHTER && shut_in && !plan.route.reaches; choice++)
        try_other_chart(motion, id, choice, &plan);
    if (!plan.route.reaches && pathfinder_beliefs(motion->pathfinder, body->side % MAX_COLONIES)->obstacles->len > 0)
        try_other_chart(motion, id, CHART_BARE, &plan);
    return plan;
}

// Where the sector wraps, the other way round is tried if this one is closed, or is longer than that could be.
static void try_other_way_round(Motion *motion, BodyId id, Plan *plan) {
    Journey *journey = &motion->journeys[id];
    const Point position = motion->bodies[id].position;
    const Point goal = journey->goal;
    const Point image = {goal.x + (goal.x < position.x ? motion->girth : -motion->girth), goal.y};
    const bool may_be_shorter = plan->is_whole && line_length(cell_of(position), cell_of(image)) < plan->cost;
    if ((plan->route.reaches && !may_be_shorter) || !point_equal(image, within_plane(motion, image)))
        return;
    journey->goal = image;
    const Plan other = plan_to_goal(motion, id);
    const int32_t nodes = plan->nodes + other.nodes;
    if (other.route.reaches && (!plan->route.reaches || (other.is_whole && other.cost < plan->cost))) {
        *plan = other;
        journey->turnabouts++;
    }
    plan->nodes = nodes;
    journey->goal = plan->route.goal;
}

Plan plan_route(Motion *motion, BodyId id) {
    Plan plan = plan_to_goal(motion, id);
    if (motion->girth != 0 && motion->journeys[id].turnabouts < MAX_TURNABOUTS)
        try_other_way_round(motion, id, &plan);
    return plan;
}
