// The order of work in a tick, and stage 3: where each body's velocity would take it.
#include "common/base/memory.h"
#include "common/base/random.h"
#include "server/sim/motion/collide.h"
#include "server/sim/motion/group.h"
#include "server/sim/motion/pilot.h"
#include "server/sim/motion/routing.h"
#include "server/sim/motion/survey.h"

// The ground round a body is looked at again when its firm run is down to this, or after this far where it had none.
enum { RESURVEY_RUN = METRE };

enum { DISTRICT_PERIOD_TICKS = 2 * TICKS_PER_SECOND, FEW_BODIES = 4 };

static void begin_lists(Motion *motion) {
    TickLists *lists = &motion->lists;
    if (lists->capacity < motion->slot_capacity) {
        lists->capacity = motion->slot_capacity;
        lists->moves = g_renew(Move, lists->moves, lists->capacity);
        lists->watchers = g_renew(BodyId, lists->watchers, lists->capacity);
        lists->neighbours = g_renew(Neighbour, lists->neighbours, lists->capacity + GROUND_MAX_OBSTACLES);
    }
    lists->move_count = lists->watcher_count = 0;
    if (motion->events->len > 0)
        g_array_set_size(motion->events, 0);
}

// The share of its speed that the ground under it leaves it.
static int32_t ground_pace(Motion *motion, const Body *body, Mover *mover) {
    if (body->layer != BODY_LAYER_GROUND)
        return PACE_FULL;
    if (mover->firm_run <= RESURVEY_RUN && mover->rough_run <= 0) {
        mover->firm_run = ground_firm_run(motion->ground, mover->footing.passable, body->position, body->radius);
        mover->rough_run = mover->firm_run == 0 ? 2 * RESURVEY_RUN : 0;
    }
    if (mover->firm_run > 0)
        return PACE_FULL;
    return footing_pace(mover->footing, ground_going(motion->ground, cell_of(body->position)));
}

static Point limited(Point velocity, int32_t speed) {
    return point_dot(velocity, velocity) > square(speed + 1) ? point_with_length(velocity, speed) : velocity;
}

// Keeps what it can of its own velocity, while moving away at least as fast as it is pushed. Met head on, it backs off.
static Point yield_to_push(Body *body, Mover *mover, Point velocity) {
    const Point push = mover->push.velocity;
    mover->troubles |= body_has(body, BODY_TRAVELLING) ? TROUBLE_PUSHED : 0;
    mover->push.ticks--;
    if (point_dot(velocity, push) * 2 < -(int64_t)point_length(velocity) * point_length(push))
        return push;
    const int64_t wanted = point_dot(push, push);
    const int64_t had = point_dot(velocity, push);
    return had >= wanted ? velocity : point_add(velocity, point_scale(push, wanted - had, wanted));
}

static Point slowed(Point velocity, int32_t pace) {
    const Point slow = pace == PACE_FULL ? velocity : point_scale(velocity, pace, PACE_FULL);
    return point_is_zero(slow) ? velocity : slow;
}

static void propose_move(Motion *motion, BodyId id) {
    Body *body = &motion->bodies[id];
    Mover *mover = &motion->movers[id];
    if (body_has(body, BODY_PUSHED) && mover->push.ticks == 0)
        body_unset(body, BODY_PUSHED);
    if (body_has(body, BODY_TRAVELLING) && (mover->steer_in == 0 || --mover->steer_in == 0))
        pilot_steer(motion, id);

    Point velocity = body_has(body, BODY_TRAVELLING | BODY_DRIVING) ? mover->intent : (Point){0};
    if (body_has(body, BODY_PUSHED))
        velocity = yield_to_push(body, mover, velocity);
    Point step = {0};
    if (mover->speed > 0 && !point_is_zero(velocity))
        step = slowed(limited(velocity, mover->speed), ground_pace(motion, body, mover));

    if (body_has(body, BODY_TRAVELLING)) {
        const Point to_aim = point_sub(mover->aim, body->position);
        const bool at_aim = point_dot(to_aim, to_aim) <= point_dot(step, step);
        if (at_aim && !body_has(body, BODY_PUSHED))
            step = to_aim;
        if (at_aim || mover->watches_range)
            motion->lists.watchers[motion->lists.watcher_count++] = id;
    }
    if (!point_is_zero(step) || body_has(body, BODY_MOVED))
        motion->lists.moves[motion->lists.move_count++] = (Move){id, step};
}

static bool is_about_to_steer(const Motion *motion, BodyId id) {
    return body_has(&motion->bodies[id], BODY_TRAVELLING) && motion->movers[id].steer_in <= 1;
}

// In a large match each step of steering would wait on memory, so what it needs is sent for ahead of time.
G_ALWAYS_INLINE static inline void prefetch_steering(const Motion *motion, BodyId early, BodyId soon) {
    if (is_about_to_steer(motion, early)) {
        grid_prefetch_lists(&motion->grid, motion->bodies[early].position);
        memory_prefetch(&motion->journeys[early], sizeof(Journey));
    }
    if (is_about_to_steer(motion, soon))
        grid_prefetch_bodies(&motion->grid, motion->bodies, motion->bodies[soon].position);
}

static void propose_moves(Motion *motion, const Roster *roster) {
    const bool prefetching = motion->slot_count >= PREFETCH_FROM_BODIES;
    for (guint i = 0; i < roster->ids->len; i++) {
        if (prefetching && i + 2 * PREFETCH_LEAD < roster->ids->len)
            prefetch_steering(motion, roster_at(roster, i + 2 * PREFETCH_LEAD), roster_at(roster, i + PREFETCH_LEAD));
        const BodyId id = roster_at(roster, i);
        if (body_has(&motion->bodies[id], BODY_TRAVELLING | BODY_DRIVING | BODY_PUSHED | BODY_MOVED))
            propose_move(motion, id);
    }
}

// Among a few bodies, none of which is steered or near enough to touch another, any order gives the same result.
static bool order_matters(const Motion *motion) {
    if (motion->slot_count > FEW_BODIES || motion->tick == 0)
        return true;
    for (BodyId id = 0; id < motion->slot_count; id++) {
        const Body *body = &motion->bodies[id];
        if (body_has(body, BODY_TRAVELLING))
            return true;
        for (BodyId other = 0; other < id; other++) {
            const int32_t steps = motion->movers[id].speed + motion->movers[other].speed;
            const int32_t reach = body_outline(body) + body_outline(&motion->bodies[other]) + 2 * steps + METRE;
            const Point way = way_between(motion, id, other);
            if (point_dot(way, way) <= square(reach))
                return true;
        }
    }
    return false;
}

// Like shuffle_colonies, for when no draw is needed.
static uint32_t list_colonies(const Motion *motion, int32_t *order) {
    uint32_t places = 0;
    _Pragma("GCC unroll 16") for (int32_t colony = 0; colony < MAX_COLONIES; colony++) {
        order[colony] = colony;
        places |= (uint32_t)(motion->rosters[colony].next_serial != 0) << colony;
    }
    return places;
}

// Whoever moves first takes the room, so the colonies' order is drawn afresh for each tick, by a shuffle of all
// MAX_COLONIES. Only those that need a turn are followed through it: after the first tick, which fills its budget, a
// colony that has never had a body needs none. Returns a bit for each place in `order` that is set.
static uint32_t shuffle_colonies(const Motion *motion, int32_t *order) {
    Random random = {random_mix(motion->tick)};
    int32_t swaps[MAX_COLONIES];
    _Pragma("GCC unroll 16") for (int32_t i = 0; i < MAX_COLONIES; i++) swaps[i] = random_between(&random, 0, i);
    uint32_t places = 0;
    for (int32_t colony = 0; colony < MAX_COLONIES; colony++) {
        if (motion->rosters[colony].next_serial == 0 && motion->tick > 0)
            continue;
        int32_t place = swaps[colony];
        for (int32_t later = colony + 1; later < MAX_COLONIES; later++)
            place += (later - place) * (swaps[later] == place);
        order[place] = colony;
        places |= 1U << place;
    }
    return places;
}

MotionReport motion_tick(Motion *motion) {
    begin_lists(motion);
    survey_update(motion);
    if (motion->tick % DISTRICT_PERIOD_TICKS == 1)
        grid_forget_past_sides(&motion->grid, motion->bodies, motion->slot_count);
    int32_t order[MAX_COLONIES];
    const bool may_meet = order_matters(motion);
    uint32_t places = may_meet ? shuffle_colonies(motion, order) : list_colonies(motion, order);
    for (; places; places &= places - 1) {
        Roster *roster = &motion->rosters[order[__builtin_ctz(places)]];
        groups_form(motion, roster);
        routing_serve(motion, roster);
        propose_moves(motion, roster);
    }
    collide_moves(motion, may_meet);
    const TickLists *lists = &motion->lists;
    for (size_t i = 0; i < lists->watcher_count; i++)
        pilot_check_arrival(motion, lists->watchers[i]);
    motion->tick++;
    return (MotionReport){(const MotionEvent *)motion->events->data, motion->events->len};
}
