#include "server/sim/motion/right_of_way.h"

#include "common/base/random.h"
#include "server/sim/motion/travel.h"

enum {
    INSISTING_TICKS = TICKS_PER_SECOND / 2,
    INSISTING_WEAR_DOCKING = 2, // those at work round its target are not lightly shoved off
    SHOVING_WEAR = 40,          // for a heavy friend that its route could not avoid
    DOCKING_RANGE = 16 * METRE,
    BULKY_RADIUS = 3 * METRE,
    HEAVY_FACTOR = 6,   // a friend this much heavier is gone round, if there is a way
    HOSTILE_FACTOR = 2, // an enemy must be this much lighter to be shoved
    IDLE_PUSH_TICKS = 5,
    BUSY_PUSH_TICKS = 2,
    DEEPEST_PUSH = 24,
    LENDING_TICKS = 8,
};

typedef enum { RANK_IDLE, RANK_DOCKING, RANK_TRAVELLING, RANK_BULKY, RANK_DRIVING, RANK_CLEARING } RankClass;

static bool is_docking(const Motion *motion, BodyId id) {
    const Journey *journey = &motion->journeys[id];
    return journey->target != BODY_NONE &&
           point_distance_squared(motion->bodies[id].position, journey->goal) <= square(journey->range + DOCKING_RANGE);
}

// Those that are leaving a refinery go before those that are coming to it, and a hull that is hard to get out of the
// way goes before small ones. Otherwise the older order goes first, and a group goes as one.
static uint64_t own_rank(const Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    const uint64_t identity = (motion->serials[id] & 0xffff) << 4 | body->colony;
    if (body_has(body, BODY_DRIVING))
        return (uint64_t)RANK_DRIVING << 60 | identity;
    if (!body_has(body, BODY_TRAVELLING))
        return RANK_IDLE;
    const Journey *journey = &motion->journeys[id];
    const bool docking = is_docking(motion, id);
    const RankClass under_way = body->radius >= BULKY_RADIUS ? RANK_BULKY : RANK_TRAVELLING;
    const uint64_t seniority = docking ? journey->order_tick : ~journey->order_tick;
    const uint64_t group =
        journey->range > 0 ? 0 : random_derive((uint64_t)journey->goal.x, (uint64_t)journey->goal.y) & 0xff;
    return (uint64_t)(docking ? RANK_DOCKING : under_way) << 60 | seniority << 28 | group << 20 | identity;
}

static uint64_t standing_rank(const Motion *motion, BodyId id) {
    const Progress *progress = &motion->journeys[id].progress;
    const bool lent = body_has(&motion->bodies[id], BODY_TRAVELLING) && motion->tick < progress->lent_until;
    return MAX(own_rank(motion, id), lent ? progress->lent_rank : 0);
}

void way_lend_rank(Motion *motion, BodyId id, BodyId other) {
    const uint64_t rank = standing_rank(motion, id);
    if (rank < standing_rank(motion, other))
        return;
    motion->journeys[other].progress.lent_rank = rank;
    motion->journeys[other].progress.lent_until = motion->tick + LENDING_TICKS;
}

Flow way_flow(const Motion *motion, BodyId id, BodyId other) {
    const Body *a = &motion->bodies[id];
    const Body *b = &motion->bodies[other];
    if (!body_has(a, BODY_TRAVELLING) || !body_has(b, BODY_TRAVELLING) || !bodies_are_allies(a, b) ||
        motion->movers[other].speed == 0)
        return FLOW_APART;
    const Point heading = motion->movers[id].heading;
    const Point others_heading = motion->movers[other].heading;
    const Point way = point_sub(motion->journeys[id].goal, a->position);
    const Point between = way_between(motion, id, other);
    const Point others_way = point_add(between, point_sub(motion->journeys[other].goal, b->position));
    if (point_dot(heading, others_heading) <= 0 || point_dot(way, others_way) < 0)
        return FLOW_APART;
    const int64_t lead = point_dot(between, point_add(heading, others_heading));
    return lead > 0 || (lead == 0 && own_rank(motion, other) > own_rank(motion, id)) ? FLOW_AHEAD : FLOW_BEHIND;
}

static bool is_insistent(const Motion *motion, BodyId id) {
    const Progress *progress = &motion->journeys[id].progress;
    return body_has(&motion->bodies[id], BODY_TRAVELLING) &&
           (progress->stalled_ticks >= INSISTING_TICKS || progress->wear > 0);
}

Claim way_claim(const Motion *motion, BodyId id) {
    const Push *push = &motion->movers[id].push;
    if (body_has(&motion->bodies[id], BODY_PUSHED))
        return (Claim){id, push->origin, push->rank, push->depth, push->insistent};
    return (Claim){id, id, standing_rank(motion, id), 0, is_insistent(motion, id)};
}

static bool is_movable(const Motion *motion, BodyId id) {
    return motion->movers[id].speed > 0 && motion->movers[id].stance != STANCE_FIXED;
}

static bool outweighs(const Motion *motion, BodyId id, BodyId other, int32_t factor) {
    return motion->masses_g[id] > factor * motion->masses_g[other];
}

static bool is_travelling(const Motion *motion, const Claim *claim) {
    return claim->depth == 0 && body_has(&motion->bodies[claim->id], BODY_TRAVELLING);
}

// Those who have settled are not disturbed by the rest of their group as it comes in.
static bool comes_to_join(const Motion *motion, BodyId origin, BodyId other) {
    if (!motion_exists(motion, origin))
        return false;
    const Body *body = &motion->bodies[origin];
    const bool has_goal =
        body_has(body, BODY_SETTLED) || (body_has(body, BODY_TRAVELLING) && motion->journeys[origin].range == 0);
    return has_goal && way_shares_goal(motion, origin, other);
}

static bool idle_friend_gives_way(const Motion *motion, const Claim *claim, BodyId other) {
    const Journey *journey = &motion->journeys[claim->id];
    if (comes_to_join(motion, claim->origin, other))
        return false;
    if (outweighs(motion, other, claim->id, HEAVY_FACTOR))
        return is_travelling(motion, claim) && claim->insistent &&
               (journey->route.chart_choice != CHART_USUAL || journey->progress.wear >= SHOVING_WEAR);
    if (motion->movers[other].stance == STANCE_YIELDING)
        return true;
    const bool at_target =
        is_travelling(motion, claim) && journey->target != BODY_NONE &&
        point_length(point_way(motion->bodies[other].position, journey->goal, motion->girth)) <= journey->range + METRE;
    return at_target ? journey->progress.wear >= INSISTING_WEAR_DOCKING : claim->insistent;
}

static bool busy_friend_gives_way(const Motion *motion, const Claim *claim, BodyId other) {
    const uint64_t rank = standing_rank(motion, other);
    if (claim->depth > 0)
        return claim->rank >= rank && other != claim->origin;
    const Flow flow = way_flow(motion, claim->id, other);
    if (flow != FLOW_APART)
        return flow == FLOW_BEHIND;
    return claim->rank != rank ? claim->rank > rank : own_rank(motion, claim->id) > own_rank(motion, other);
}

bool way_is_given(const Motion *motion, const Claim *claim, BodyId other) {
    const Body *body = &motion->bodies[other];
    const Push *present = &motion->movers[other].push;
    if (!is_movable(motion, other) || claim->depth >= DEEPEST_PUSH ||
        (is_travelling(motion, claim) && motion->journeys[claim->id].target == other))
        return false;
    if (body_has(body, BODY_PUSHED) &&
        (present->rank > claim->rank || (present->rank == claim->rank && present->depth <= claim->depth)))
        return false;
    if (!bodies_are_allies(&motion->bodies[claim->id], body))
        return claim->depth == 0 && outweighs(motion, claim->id, other, HOSTILE_FACTOR);
    if (body_has(body, BODY_TRAVELLING | BODY_DRIVING))
        return busy_friend_gives_way(motion, claim, other);
    return idle_friend_gives_way(motion, claim, other);
}

bool way_is_obstacle(const Motion *motion, BodyId traveller, BodyId other) {
    const Body *body = &motion->bodies[other];
    if (!is_movable(motion, other))
        return true;
    if (!bodies_are_allies(&motion->bodies[traveller], body))
        return !outweighs(motion, traveller, other, HOSTILE_FACTOR);
    return !body_has(body, BODY_TRAVELLING | BODY_DRIVING) && outweighs(motion, other, traveller, HEAVY_FACTOR);
}

static void give_push(Motion *motion, BodyId id, Push push) {
    motion->bodies[id].flags |= BODY_PUSHED;
    motion->movers[id].push = push;
}

void way_push(Motion *motion, const Claim *claim, BodyId other, Point step) {
    const Flow flow = claim->depth == 0 ? way_flow(motion, claim->id, other) : FLOW_APART;
    if (flow == FLOW_AHEAD)
        way_lend_rank(motion, claim->id, other);
    if (!way_is_given(motion, claim, other))
        return;
    const Body *body = &motion->bodies[other];
    const Point offset = way_between(motion, claim->id, other);
    Push push = {.rank = claim->rank,
                 .origin = claim->origin,
                 .ticks = body_has(body, BODY_TRAVELLING | BODY_DRIVING) ? BUSY_PUSH_TICKS : IDLE_PUSH_TICKS,
                 .depth = (uint8_t)(claim->depth + 1),
                 .insistent = claim->insistent};
    int32_t speed = point_length(step);
    if (flow == FLOW_BEHIND) {
        // One of its own stream is only eased aside.
        speed = (int32_t)(point_dot(step, offset) / point_length(offset)) + speed / 8;
        push.rank = MAX(claim->rank, standing_rank(motion, other));
        push.ticks = 1;
    }
    push.velocity = point_with_length(offset, MIN(speed + 1, motion->movers[other].speed));
    give_push(motion, other, push);
}

typedef struct {
    Motion *motion;
    Point centre;
    int32_t radius;
    BodyLayer layer;
    int32_t side;
} Clearing;

static inline void clear_body(void *context, BodyId id, const Body *body) {
    const Clearing *clearing = context;
    const Point offset = point_sub(body->position, clearing->centre);
    if (body->layer != clearing->layer || body->side != clearing->side || !is_movable(clearing->motion, id) ||
        point_dot(offset, offset) > square(clearing->radius + body->radius))
        return;
    const Point direction = point_is_zero(offset) ? (Point){METRE, 0} : offset;
    give_push(clearing->motion, id,
              (Push){.rank = (uint64_t)RANK_CLEARING << 60,
                     .velocity = point_with_length(direction, clearing->motion->movers[id].speed),
                     .origin = BODY_NONE,
                     .ticks = 1,
                     .depth = 1,
                     .insistent = true});
}

void motion_clear_area(Motion *motion, Point centre, int32_t radius, BodyLayer layer, int32_t side) {
    Clearing clearing = {motion, centre, radius, layer, side};
    grid_visit_around(&motion->grid, motion->bodies, centre, radius, clear_body, &clearing);
}
