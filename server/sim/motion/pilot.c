#include "server/sim/motion/pilot.h"

#include "server/sim/motion/journey.h"
#include "server/sim/motion/right_of_way.h"
#include "server/sim/motion/surroundings.h"
#include "server/sim/motion/survey.h"

#include <stdlib.h>

enum {
    LOOK_AHEAD_TICKS = 14,
    LEAST_LOOK_AHEAD = 3 * METRE,
    MOST_LOOK_AHEAD = 8 * METRE,
    LONGEST_HORIZON_TICKS = 200,
    WALL_LOOK_AHEAD = 2 * METRE,
    CORNER_RANGE = 6 * METRE, // from here on it looks past a waypoint
    TOUCHING = METRE * 3 / 4,

    SETTLING_TICKS = 8, // stalled for this long against those who have arrived, it has arrived too
    NOTING_TICKS = 8,
    BLOCKED_TICKS = TICKS_PER_SECOND,
    SETBACK_TICKS = 2 * TICKS_PER_SECOND,
    SETBACK_RANGE = 8 * METRE,
    MOST_SETBACKS_ALONE = 5,
    MOST_SETBACKS_IN_TRAFFIC = 60,

    CARE_FOR_YIELDING = 110,
};

// One traveller, for the length of one decision.
typedef struct {
    Motion *motion;
    BodyId id;
    const Body *body;
    Mover *mover;
    Journey *journey;
    int32_t speed;
    int32_t left; // to its aim
} Pilot;

// What it finds next to it.
typedef struct {
    bool spot_is_taken;
    bool by_settled;  // a friend who has settled at the same goal
    bool by_obstacle; // something that will not give way
    bool in_traffic;  // a friend on the move
} Company;

static bool on_last_leg(const Route *route) {
    return route->next == route->count && !route->partial;
}

static Point aim_of(const Pilot *pilot, int32_t index) {
    const Route *route = &pilot->journey->route;
    if (index < route->count)
        return cell_centre(waypoint_cell(route->waypoints[index]));
    if (route->partial)
        return pilot->body->position;
    return within_sector(pilot->motion, point_add(route->spot, point_sub(pilot->journey->goal, route->goal)));
}

static MotionEventKind outcome_at_spot(const Route *route) {
    return route->reaches ? MOTION_ARRIVED : MOTION_FAILED;
}

// Whether the way to the next waypoint but one is open, and no dearer than by the next.
static bool can_cut_corner(const Pilot *pilot) {
    const Route *route = &pilot->journey->route;
    Chart *chart = journey_chart(pilot->motion, pilot->id, route->chart_choice);
    const Cell corner = waypoint_cell(route->waypoints[route->next]);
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

static void measure_progress(const Pilot *pilot) {
    Progress *progress = &pilot->journey->progress;
    const uint32_t elapsed = MIN(pilot->motion->tick - progress->steered_tick, PILOT_INTERVAL_TICKS);
    progress->steered_tick = pilot->motion->tick;
    if (progress->least_left == INT32_MAX) {
        progress->least_left = pilot->left;
    } else if (pilot->left < progress->least_left - pilot->speed / 2) {
        progress->least_left = pilot->left;
        progress->stalled_ticks = 0;
    } else if (pilot->mover->troubles != 0 || progress->turn != 0) {
        progress->stalled_ticks = (uint16_t)(progress->stalled_ticks + elapsed);
    }
    if (progress->setbacks > 0 &&
        point_distance_squared(progress->anchor, pilot->body->position) > square(SETBACK_RANGE))
        progress->setbacks = 0;
}

// Weighs each neighbour for steering, and notes those that are touching.
static Company size_up(const Pilot *pilot, size_t count) {
    Motion *motion = pilot->motion;
    const Journey *journey = pilot->journey;
    const bool has_spot = on_last_leg(&journey->route) && (journey->range == 0 || !journey->route.reaches);
    const Point to_aim = point_sub(pilot->mover->aim, pilot->body->position);
    Company company = {0};
    for (size_t i = 0; i < count; i++) {
        Neighbour *neighbour = &motion->lists.neighbours[i];
        const Body *other = &motion->bodies[neighbour->tag];
        const bool standing = !body_has(other, BODY_TRAVELLING | BODY_DRIVING | BODY_PUSHED);
        const bool on_spot =
            has_spot && standing && point_distance_squared(neighbour->offset, to_aim) <= square(neighbour->clearance);
        if (on_spot || neighbour->tag == journey->target)
            neighbour->care = 0;
        if (point_dot(neighbour->offset, neighbour->offset) > square(neighbour->clearance + TOUCHING))
            continue;
        company.spot_is_taken |= on_spot;
        company.by_settled |= journey->range == 0 && way_shares_goal(motion, pilot->id, neighbour->tag);
        company.in_traffic |= !standing && bodies_are_allies(pilot->body, other);
        company.by_obstacle |= !body_has(other, BODY_MOVED) && way_is_obstacle(motion, pilot->id, neighbour->tag);
    }
    return company;
}

// Returns false if the journey is over.
static bool handle_stall(const Pilot *pilot, Company company, uint16_t stalled_before) {
    Progress *progress = &pilot->journey->progress;
    if (company.spot_is_taken || (company.by_settled && progress->stalled_ticks >= SETTLING_TICKS)) {
        journey_end(pilot->motion, pilot->id, outcome_at_spot(&pilot->journey->route));
        return false;
    }
    if (stalled_before < NOTING_TICKS && progress->stalled_ticks >= NOTING_TICKS && company.by_obstacle) {
        survey_note_obstacles(pilot->motion, pilot->id);
        journey_request_route(pilot->motion, pilot->id);
    }
    if (stalled_before < BLOCKED_TICKS && progress->stalled_ticks >= BLOCKED_TICKS && progress->setbacks == 0)
        report_event(pilot->motion, pilot->id, MOTION_BLOCKED);
    if (progress->stalled_ticks < SETBACK_TICKS)
        return true;

    if (progress->setbacks == 0)
        progress->anchor = pilot->body->position;
    progress->stalled_ticks = 0;
    if (++progress->setbacks >= (company.in_traffic ? MOST_SETBACKS_IN_TRAFFIC : MOST_SETBACKS_ALONE)) {
        journey_end(pilot->motion, pilot->id, MOTION_FAILED);
        return false;
    }
    survey_note_obstacles(pilot->motion, pilot->id);
    journey_request_route(pilot->motion, pilot->id);
    return true;
}

static int32_t choose_turn(const Pilot *pilot, Point velocity, int32_t look_ahead, size_t count) {
    Motion *motion = pilot->motion;
    const int32_t horizon_ticks = CLAMP(MIN(look_ahead, pilot->left) / pilot->speed, 1, LONGEST_HORIZON_TICKS);
    if (!steering_is_threatened((Neighbours){motion->lists.neighbours, count}, velocity, horizon_ticks))
        return 0;
    const Claim claim = way_claim(motion, pilot->id);
    for (size_t i = 0; i < count; i++) {
        Neighbour *neighbour = &motion->lists.neighbours[i];
        if (neighbour->care > 0 && way_is_given(motion, &claim, neighbour->tag))
            neighbour->care = CARE_FOR_YIELDING;
    }
    count = surroundings_ground(motion, pilot->id, WALL_LOOK_AHEAD, count);
    return steering_choose_turn((Neighbours){motion->lists.neighbours, count}, velocity, horizon_ticks,
                                pilot->journey->progress.turn);
}

static void set_course(const Pilot *pilot) {
    Mover *mover = pilot->mover;
    Progress *progress = &pilot->journey->progress;
    const uint16_t stalled_before = progress->stalled_ticks;
    measure_progress(pilot);
    const Point way = point_sub(mover->aim, pilot->body->position);
    const int32_t look_ahead = CLAMP(pilot->speed * LOOK_AHEAD_TICKS, LEAST_LOOK_AHEAD, MOST_LOOK_AHEAD);
    const Point ahead = point_add(pilot->body->position, point_scale(way, look_ahead * 3 / 8, MAX(pilot->left, 1)));
    const size_t count = surroundings_bodies(pilot->motion, pilot->id, ahead, look_ahead * 5 / 8);
    if (!handle_stall(pilot, size_up(pilot, count), stalled_before))
        return;
    const Point velocity = point_scale(way, pilot->speed, MAX(pilot->left, 1));
    progress->turn = (int8_t)(count == 0 ? 0 : choose_turn(pilot, velocity, look_ahead, count));
    // Rounding alone is no reason to change a velocity: clients are told of every change.
    const Point intent = steering_turned(velocity, progress->turn);
    if (point_distance_squared(intent, mover->intent) > square(pilot->speed / 128))
        mover->intent = intent;
}

void pilot_steer(Motion *motion, BodyId id) {
    Mover *mover = &motion->movers[id];
    Journey *journey = &motion->journeys[id];
    Pilot pilot = {motion, id, &motion->bodies[id], mover, journey, MAX(MIN(mover->speed, journey->pace), 1), 0};
    // Each keeps its own phase, which spreads the work evenly over the ticks.
    mover->steer_in = (uint8_t)(PILOT_INTERVAL_TICKS - (motion->tick + motion->serials[id]) % PILOT_INTERVAL_TICKS);
    if (!journey_track_target(motion, journey)) {
        journey_end(motion, id, MOTION_FAILED);
        return;
    }
    if (!journey->route.planned)
        return;
    pass_waypoints(&pilot);
    mover->aim = aim_of(&pilot, journey->route.next);
    pilot.left = point_distance(mover->aim, pilot.body->position);
    if (route_is_stale(&pilot))
        journey_request_route(motion, id);
    const int32_t watching_range = journey->range + (PILOT_INTERVAL_TICKS + 1) * (mover->speed + METRE);
    mover->watches_range =
        journey->range > 0 && point_distance_squared(pilot.body->position, journey->goal) <= square(watching_range);
    if (mover->speed > 0)
        set_course(&pilot);
    mover->troubles = 0;
}

void pilot_check_arrival(Motion *motion, BodyId id) {
    Journey *journey = &motion->journeys[id];
    const Point position = motion->bodies[id].position;
    if (!journey_track_target(motion, journey))
        journey_end(motion, id, MOTION_FAILED);
    else if (point_distance_squared(position, journey->goal) <= square(journey->range) && journey->range > 0)
        journey_end(motion, id, MOTION_ARRIVED);
    else if (!point_equal(position, motion->movers[id].aim))
        return;
    else if (on_last_leg(&journey->route) && point_equal(journey->goal, journey->route.goal))
        journey_end(motion, id, outcome_at_spot(&journey->route));
    else {
        if (on_last_leg(&journey->route))
            journey_request_route(motion, id);
        motion->movers[id].steer_in = 0;
    }
}
