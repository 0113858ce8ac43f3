#include "server/sim/motion/patience.h"

#include "server/sim/motion/journey.h"
#include "server/sim/motion/pilot.h"
#include "server/sim/motion/right_of_way.h"
#include "server/sim/motion/survey.h"

enum {
    TOUCHING = METRE * 3 / 4,
    FURTHEST_CONTENT = 12 * METRE,

    // What it does after being stalled for so many ticks.
    SETTLING_TICKS = 8,
    NOTING_TICKS = 8,
    BLOCKED_TICKS = TICKS_PER_SECOND,
    SETBACK_TICKS = 2 * TICKS_PER_SECOND,
    BACKING_TICKS = 10,
    LINGERING_TICKS = 8 * TICKS_PER_SECOND,

    // Each setback wears it down: little in traffic, which clears, and more against what will not move.
    PATIENCE = 120,
    BACKING_WEAR = 2, // from this on, it backs off after each
    WEAR_IN_TRAFFIC = 1,
    WEAR_AT_OBSTACLE = 24,
    WEAR_AMONG_FAILED = PATIENCE * 2 / 3,
    WEAR_CIRCLING = 4,

    STRIDE = 12 * METRE, // this far on, it starts afresh
    STRIDE_TICKS = 32,   // or for a slow body, as far as it goes in this time
    CIRCLING_RANGE = 32 * METRE,
    OLD_JOURNEY_TICKS = 180 * TICKS_PER_SECOND,
};

// What it finds next to it.
typedef struct {
    bool spot_is_taken;
    bool by_arrived;  // a friend who has settled at the same goal
    bool by_failed;   // one who has given it up
    bool by_obstacle; // something that will not give way
    bool in_traffic;  // a friend on the move is near
} Company;

// Each new route is a new measure of progress, so going to and fro can look like it. These measures cannot be fooled.
static void measure_headway(const Pilot *pilot, uint32_t elapsed) {
    Progress *progress = &pilot->journey->progress;
    const Point position = pilot->body->position;
    const int32_t stride = MIN(STRIDE, pilot->speed * STRIDE_TICKS);
    const int32_t distance = point_distance(position, pilot->journey->goal);
    const bool nearer = distance < progress->least_distance - stride / 6;
    const bool moved_on = point_distance_squared(progress->anchor, position) > square(stride);
    if (nearer)
        progress->least_distance = distance;
    if (nearer || moved_on) {
        progress->anchor = position;
        progress->lingering_ticks = 0;
    }
    progress->lingering_ticks = (uint8_t)(progress->lingering_ticks + elapsed);
    // A route may lead away from the goal; but close by, moving on and getting no nearer is circling.
    // So, on an old journey, is being jostled out of that range and coming back.
    const bool is_old = pilot->motion->tick - pilot->journey->order_tick > OLD_JOURNEY_TICKS;
    const int32_t closest = is_old ? MIN(distance, progress->least_distance) : distance;
    if (nearer || (moved_on && closest > pilot->journey->range + CIRCLING_RANGE))
        progress->wear = 0;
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
    } else if (pilot->mover->troubles != 0 || progress->turn != 0 || progress->queueing) {
        progress->stalled_ticks = (uint16_t)(progress->stalled_ticks + elapsed);
    }
    measure_headway(pilot, elapsed);
}

static void meet_toucher(const Pilot *pilot, BodyId other, Company *company) {
    const Motion *motion = pilot->motion;
    if (pilot->journey->range == 0 && way_shares_goal(motion, pilot->id, other)) {
        const bool arrived = motion->journeys[other].route.reaches;
        company->by_arrived |= arrived;
        company->by_failed |= !arrived;
    }
    company->by_obstacle |= !body_has(&motion->bodies[other], BODY_MOVED) && way_is_obstacle(motion, pilot->id, other);
}

static Company size_up(const Pilot *pilot) {
    const Journey *journey = pilot->journey;
    const bool nearly_there = route_on_last_leg(&journey->route) && journey_has_spot(journey);
    const Point to_aim = point_sub(pilot->mover->aim, pilot->body->position);
    Company company = {0};
    for (size_t i = 0; i < pilot->neighbour_count; i++) {
        Neighbour *neighbour = &pilot->motion->lists.neighbours[i];
        const Body *other = &pilot->motion->bodies[neighbour->tag];
        const bool standing = !body_has(other, BODY_TRAVELLING | BODY_DRIVING | BODY_PUSHED);
        const bool on_spot = nearly_there && standing &&
                             point_distance_squared(neighbour->offset, to_aim) <= square(neighbour->clearance);
        if (on_spot || neighbour->tag == journey->target)
            neighbour->care = 0;
        company.in_traffic |= !standing && bodies_are_allies(pilot->body, other);
        if (point_dot(neighbour->offset, neighbour->offset) <= square(neighbour->clearance + TOUCHING)) {
            company.spot_is_taken |= on_spot;
            meet_toucher(pilot, neighbour->tag, &company);
        }
    }
    return company;
}

static int32_t wear_of_setback(const Pilot *pilot, Company company) {
    const Journey *journey = pilot->journey;
    if (company.by_failed)
        return WEAR_AMONG_FAILED;
    if (!company.in_traffic || company.by_obstacle)
        return WEAR_AT_OBSTACLE;
    const bool circling = journey->target == BODY_NONE && journey->progress.least_distance < journey->range + STRIDE;
    return circling ? WEAR_CIRCLING : WEAR_IN_TRAFFIC;
}

static bool suffer_setback(const Pilot *pilot, Company company) {
    Progress *progress = &pilot->journey->progress;
    // Hulls wedge one another in narrow places. If pressing on has not helped, letting go may.
    if (progress->wear >= BACKING_WEAR && !progress->queueing && (pilot->mover->troubles & TROUBLE_PUSHED) == 0)
        progress->backing_until = pilot->motion->tick + BACKING_TICKS;
    progress->stalled_ticks = 0;
    progress->lingering_ticks = 0;
    const bool news = survey_note_obstacles(pilot->motion, pilot->id);
    progress->wear = (uint8_t)(progress->wear + (news ? WEAR_IN_TRAFFIC : wear_of_setback(pilot, company)));
    if (progress->wear >= PATIENCE) {
        journey_end(pilot->motion, pilot->id, MOTION_FAILED);
        return false;
    }
    journey_request_route(pilot->motion, pilot->id);
    return true;
}

static bool is_as_near_as_can_be(const Pilot *pilot, Company company) {
    const Progress *progress = &pilot->journey->progress;
    const Route *route = &pilot->journey->route;
    if (company.spot_is_taken)
        return true;
    if (progress->stalled_ticks < SETTLING_TICKS)
        return false;
    if (company.by_arrived || (company.by_failed && !route->reaches))
        return true;
    // Among friends who mill about its spot, each setback makes it content to stop a hull further off.
    const int32_t content = MIN((progress->wear + 1) * 2 * pilot->body->radius, FURTHEST_CONTENT);
    return company.in_traffic && !company.by_obstacle && route_on_last_leg(route) && journey_has_spot(pilot->journey) &&
           pilot->left <= content;
}

bool patience_review(const Pilot *pilot) {
    const Progress *progress = &pilot->journey->progress;
    const uint16_t stalled_before = progress->stalled_ticks;
    measure_progress(pilot);
    const Company company = size_up(pilot);
    if (is_as_near_as_can_be(pilot, company) && journey_conclude(pilot->motion, pilot->id))
        return false;
    if (stalled_before < NOTING_TICKS && progress->stalled_ticks >= NOTING_TICKS && company.by_obstacle) {
        survey_note_obstacles(pilot->motion, pilot->id);
        journey_request_route(pilot->motion, pilot->id);
    }
    if (stalled_before < BLOCKED_TICKS && progress->stalled_ticks >= BLOCKED_TICKS && progress->wear == 0)
        add_event(pilot->motion, pilot->id, MOTION_BLOCKED);
    return (progress->stalled_ticks < SETBACK_TICKS && progress->lingering_ticks < LINGERING_TICKS) ||
           suffer_setback(pilot, company);
}
