#include "server/sim/motion/right_of_way.h"

#include "common/base/random.h"
#include "server/sim/motion/travel.h"

enum {
    PATIENCE_TICKS = TICKS_PER_SECOND,
    DOCKING_RANGE = 16 * METRE,
    HEAVY_FACTOR = 6,   // a friend this much heavier is gone round, if there is a way
    HOSTILE_FACTOR = 2, // an enemy must be this much lighter to be shoved
    IDLE_PUSH_TICKS = 3,
    BUSY_PUSH_TICKS = 2,
};

typedef enum { RANK_IDLE, RANK_DOCKING, RANK_TRAVELLING, RANK_DRIVING, RANK_CLEARING } RankClass;

// Those that are leaving a refinery go before those that are coming to it. Otherwise the older order goes first, and
// a group goes as one.
static uint64_t own_rank(const Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    const uint64_t identity = (motion->serials[id] & 0xffff) << 4 | body->colony;
    if (body_has(body, BODY_DRIVING))
        return (uint64_t)RANK_DRIVING << 60 | identity;
    if (!body_has(body, BODY_TRAVELLING))
        return RANK_IDLE;
    const Journey *journey = &motion->journeys[id];
    const bool docking = journey->target != BODY_NONE && point_distance_squared(body->position, journey->goal) <=
                                                             square(journey->range + DOCKING_RANGE);
    const uint64_t seniority = docking ? journey->order_tick : ~journey->order_tick;
    const uint64_t group =
        journey->range > 0 ? 0 : random_derive((uint64_t)journey->goal.x, (uint64_t)journey->goal.y) & 0xff;
    return (uint64_t)(docking ? RANK_DOCKING : RANK_TRAVELLING) << 60 | seniority << 28 | group << 20 | identity;
}

Claim way_claim(const Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    const Push *push = &motion->movers[id].push;
    const uint64_t rank = own_rank(motion, id);
    if (body_has(body, BODY_PUSHED) && push->rank >= rank)
        return (Claim){id, push->rank, push->insistent, true};
    const Progress *progress = &motion->journeys[id].progress;
    const bool insistent =
        body_has(body, BODY_TRAVELLING) && (progress->stalled_ticks >= PATIENCE_TICKS || progress->setbacks > 0);
    return (Claim){id, rank, insistent, false};
}

static bool is_movable(const Motion *motion, BodyId id) {
    return motion->movers[id].speed > 0 && motion->movers[id].stance != STANCE_FIXED;
}

static bool outweighs(const Motion *motion, BodyId id, BodyId other, int32_t factor) {
    return motion->masses_g[id] > factor * motion->masses_g[other];
}

static bool is_travelling(const Motion *motion, const Claim *claim) {
    return !claim->passes_on && body_has(&motion->bodies[claim->id], BODY_TRAVELLING);
}

static bool idle_friend_gives_way(const Motion *motion, const Claim *claim, BodyId other) {
    const Journey *journey = &motion->journeys[claim->id];
    if (is_travelling(motion, claim) && journey->range == 0 && way_shares_goal(motion, claim->id, other))
        return false;
    if (outweighs(motion, other, claim->id, HEAVY_FACTOR))
        return is_travelling(motion, claim) && claim->insistent &&
               (journey->route.chart_choice != CHART_USUAL || journey->progress.setbacks > 1);
    return claim->insistent || motion->movers[other].stance == STANCE_YIELDING;
}

bool way_is_given(const Motion *motion, const Claim *claim, BodyId other) {
    const Body *body = &motion->bodies[other];
    if (!is_movable(motion, other) || (is_travelling(motion, claim) && motion->journeys[claim->id].target == other))
        return false;
    if (body_has(body, BODY_PUSHED) && motion->movers[other].push.rank > claim->rank)
        return false;
    if (!bodies_are_allies(&motion->bodies[claim->id], body))
        return !claim->passes_on && outweighs(motion, claim->id, other, HOSTILE_FACTOR);
    if (body_has(body, BODY_TRAVELLING | BODY_DRIVING))
        return claim->rank > own_rank(motion, other);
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
    if (!way_is_given(motion, claim, other))
        return;
    const Body *body = &motion->bodies[other];
    const bool busy = body_has(body, BODY_TRAVELLING | BODY_DRIVING);
    const Point offset = point_sub(body->position, motion->bodies[claim->id].position);
    Point direction = point_with_length(offset, METRE);
    if (!busy || point_dot(motion->movers[other].intent, step) <= 0) {
        const Point left = point_with_length((Point){step.y, -step.x}, METRE);
        direction = point_cross(step, offset) > 0 ? point_sub(direction, left) : point_add(direction, left);
    }
    // It moves as fast as it is being closed on, and a little more.
    const int32_t closing = (int32_t)(point_dot(step, offset) / point_length(offset));
    const int32_t speed = MIN(closing + point_length(step) / 3 + 1, motion->movers[other].speed);
    give_push(motion, other,
              (Push){claim->rank, point_with_length(direction, speed), busy ? BUSY_PUSH_TICKS : IDLE_PUSH_TICKS,
                     claim->insistent});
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
              (Push){(uint64_t)RANK_CLEARING << 60, point_with_length(direction, clearing->motion->movers[id].speed), 1,
                     true});
}

void motion_clear_area(Motion *motion, Point centre, int32_t radius, BodyLayer layer, int32_t side) {
    Clearing clearing = {motion, centre, radius, layer, side};
    grid_visit_around(&motion->grid, motion->bodies, centre, radius, clear_body, &clearing);
}
