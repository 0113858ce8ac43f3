#include "server/sim/motion/avoidance.h"

#include "common/base/random.h"
#include "server/sim/motion/right_of_way.h"
#include "server/sim/motion/surroundings.h"

#include <stdlib.h>

enum {
    LOOK_AHEAD_TICKS = 14,
    LEAST_LOOK_AHEAD = 3 * METRE,
    MOST_LOOK_AHEAD = 8 * METRE,
    LONGEST_HORIZON_TICKS = 200,
    WALL_LOOK_AHEAD = 2 * METRE,
    CARE_FOR_YIELDING = 120,

    QUEUE_GAP = METRE * 3 / 10,
    QUEUE_CLOSING_TICKS = 6, // it closes a gap in the queue over about this long
    QUEUE_STEERING_TICKS = 2,
    BYPASS_LENGTH = 4 * METRE,
    // Bodies can wait for one another in a ring. So one this worn leaves the queue for a while after each setback.
    RESTLESS_WEAR = 4,
    RESTLESS_TICKS = 10,
};

static int32_t look_ahead_of(const Pilot *pilot) {
    return CLAMP(pilot->speed * LOOK_AHEAD_TICKS, LEAST_LOOK_AHEAD, MOST_LOOK_AHEAD);
}

void avoidance_look_ahead(Pilot *pilot) {
    const int32_t look_ahead = look_ahead_of(pilot);
    const Point ahead = point_add(pilot->body->position, point_scale(pilot->mover->heading, look_ahead * 3 / 8, METRE));
    pilot->neighbour_count = surroundings_bodies(pilot->motion, pilot->id, ahead, look_ahead * 5 / 8);
}

static Neighbours neighbours_of(const Pilot *pilot, size_t count) {
    return (Neighbours){pilot->motion->lists.neighbours, count};
}

static bool is_held_up(const Motion *motion, BodyId id) {
    const Progress *progress = &motion->journeys[id].progress;
    return progress->queueing || progress->stalled_ticks > 0 || motion->movers[id].troubles != 0 ||
           body_has(&motion->bodies[id], BODY_PUSHED);
}

typedef struct {
    BodyId leader; // or BODY_NONE
    int32_t speed; // that keeps its distance
} Queue;

// Friends ahead who are held up are waited for. Pressing on them would pack the crowd too tight to give way.
static Queue find_queue(const Pilot *pilot) {
    const Motion *motion = pilot->motion;
    const Point heading = pilot->mover->heading;
    Queue queue = {BODY_NONE, pilot->speed};
    if (pilot->journey->progress.wear >= RESTLESS_WEAR && pilot->journey->progress.stalled_ticks < RESTLESS_TICKS)
        return queue;
    for (size_t i = 0; i < pilot->neighbour_count; i++) {
        const Neighbour *neighbour = &motion->lists.neighbours[i];
        const int64_t along = point_dot(neighbour->offset, heading) / METRE;
        const int64_t across = point_cross(neighbour->offset, heading) / METRE;
        if (along <= 0 || llabs(across) >= neighbour->clearance ||
            way_flow(motion, pilot->id, neighbour->tag) != FLOW_AHEAD || !is_held_up(motion, neighbour->tag))
            continue;
        const int64_t gap = along - integer_sqrt(square(neighbour->clearance) - square(across));
        const int64_t safe = (gap - QUEUE_GAP) / QUEUE_CLOSING_TICKS + point_dot(neighbour->velocity, heading) / METRE;
        if (safe < queue.speed)
            queue = (Queue){neighbour->tag, (int32_t)MAX(safe, 0)};
    }
    return queue;
}

// Away from walls there is no need to queue, if there is a free way past on the right. Returns the turn, or 0.
static int32_t find_bypass(const Pilot *pilot, Point velocity) {
    if (surroundings_ground(pilot->motion, pilot->id, WALL_LOOK_AHEAD, pilot->neighbour_count) > pilot->neighbour_count)
        return 0;
    const int32_t horizon_ticks = CLAMP(BYPASS_LENGTH / pilot->speed, 1, LONGEST_HORIZON_TICKS);
    for (int32_t turn = 1; turn <= STEERING_MAX_TURN; turn++)
        if (!steering_is_threatened(neighbours_of(pilot, pilot->neighbour_count), steering_turned(velocity, turn),
                                    horizon_ticks))
            return turn;
    return 0;
}

static int32_t choose_turn(const Pilot *pilot, Point velocity) {
    Motion *motion = pilot->motion;
    const int32_t horizon_ticks =
        CLAMP(MIN(look_ahead_of(pilot), pilot->left) / pilot->speed, 1, LONGEST_HORIZON_TICKS);
    if (!steering_is_threatened(neighbours_of(pilot, pilot->neighbour_count), velocity, horizon_ticks))
        return 0;
    const Claim claim = way_claim(motion, pilot->id);
    for (size_t i = 0; i < pilot->neighbour_count; i++) {
        Neighbour *neighbour = &motion->lists.neighbours[i];
        if (neighbour->care > 0 && way_is_given(motion, &claim, neighbour->tag))
            neighbour->care = CARE_FOR_YIELDING;
    }
    const size_t count = surroundings_ground(motion, pilot->id, WALL_LOOK_AHEAD, pilot->neighbour_count);
    return steering_choose_turn(neighbours_of(pilot, count), velocity, horizon_ticks, pilot->journey->progress.turn);
}

// Backwards, and to one side or the other by chance.
static Point backing_velocity(const Pilot *pilot, Point velocity) {
    const Progress *progress = &pilot->journey->progress;
    Random random = {random_derive(progress->backing_until, progress->phase)};
    return steering_turned((Point){-velocity.x, -velocity.y},
                           random_between(&random, -STEERING_MAX_TURN, STEERING_MAX_TURN));
}

Point avoidance_choose_velocity(const Pilot *pilot) {
    Progress *progress = &pilot->journey->progress;
    const Point way = point_sub(pilot->mover->aim, pilot->body->position);
    Point velocity = point_scale(way, pilot->speed, MAX(pilot->left, 1));
    progress->queueing = false;
    if (pilot->motion->tick < progress->backing_until)
        return backing_velocity(pilot, velocity);
    if (pilot->neighbour_count == 0) {
        progress->turn = 0;
        return velocity;
    }
    const Queue queue = find_queue(pilot);
    const int32_t bypass = queue.leader == BODY_NONE ? 0 : find_bypass(pilot, velocity);
    if (queue.leader != BODY_NONE) {
        progress->queueing = bypass == 0;
        way_lend_rank(pilot->motion, pilot->id, queue.leader);
        pilot->mover->steer_in = MIN(pilot->mover->steer_in, QUEUE_STEERING_TICKS);
    }
    if (progress->queueing)
        velocity = point_scale(velocity, queue.speed, pilot->speed);
    progress->turn = (int8_t)(bypass != 0 || queue.speed == 0 ? bypass : choose_turn(pilot, velocity));
    return steering_turned(velocity, progress->turn);
}
