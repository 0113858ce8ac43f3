#include "server/nav/steering.h"

#include <glib.h>
#include <stdlib.h>

enum {
    UNIT_SHIFT = 12,
    TANGENT_SLACK = 12, // more than rounding can take from a step
    MAX_SLIDE_BOUNCES = 3,
    TOUCH_NEVER = INT32_MAX,
    TICK_PARTS = 256,
};

// By the size of the turn: 0, 12, 26, 43, 63 and 88 degrees.
static const struct {
    int32_t cosine;
    int32_t sine;
    int32_t penalty;
} TURNS[STEERING_MAX_TURN + 1] = {
    {4096, 0, 0}, {4006, 851, 11}, {3681, 1795, 29}, {2995, 2793, 60}, {1859, 3649, 112}, {143, 4093, 184},
};

Point steering_turned(Point velocity, int32_t turn) {
    const int64_t cosine = TURNS[abs(turn)].cosine;
    const int64_t sine = turn < 0 ? -TURNS[-turn].sine : TURNS[turn].sine;
    return (Point){(int32_t)((velocity.x * cosine - velocity.y * sine) / (1 << UNIT_SHIFT)),
                   (int32_t)((velocity.x * sine + velocity.y * cosine) / (1 << UNIT_SHIFT))};
}

// When a point moving at `velocity` comes within `clearance` of `offset`, in TICK_PARTS of a tick, rounded down.
static inline int32_t time_to_touch(Point offset, Point velocity, int32_t clearance) {
    const int64_t along = point_dot(offset, velocity);
    const int64_t speed_squared = point_dot(velocity, velocity);
    const int64_t discriminant = square(clearance) * speed_squared - square(point_cross(offset, velocity));
    if (along <= 0 || discriminant < 0)
        return TOUCH_NEVER;
    const int64_t time = (along - integer_sqrt(discriminant)) * TICK_PARTS / speed_squared;
    return (int32_t)CLAMP(time, 0, TOUCH_NEVER);
}

const Neighbour *steering_first_touched(Neighbours neighbours, Point step) {
    const Neighbour *first = NULL;
    int32_t first_time = 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Neighbour *neighbour = &neighbours.items[i];
        if (!steering_touches(neighbour, step))
            continue;
        const int32_t time = time_to_touch(neighbour->offset, step, neighbour->clearance);
        if (first == NULL || time < first_time) {
            first = neighbour;
            first_time = time;
        }
    }
    return first;
}

// The direction that just misses a neighbour, passing to its right (side 1) or its left (-1).
static Point tangent(const Neighbour *neighbour, int32_t side) {
    const Point offset = neighbour->offset;
    const int64_t across = neighbour->clearance + TANGENT_SLACK;
    const int64_t spare = point_dot(offset, offset) - square(across);
    const int64_t along = spare > 0 ? integer_sqrt(spare) : -across / 32;
    return (Point){(int32_t)((offset.x * along - offset.y * across * side) / across),
                   (int32_t)((offset.y * along + offset.x * across * side) / across)};
}

static Point slide_to_side(Neighbours neighbours, const Neighbour *touched, Point step, int32_t least_length,
                           int32_t side) {
    for (int32_t bounce = 0; bounce < MAX_SLIDE_BOUNCES; bounce++) {
        const Point direction = tangent(touched, side);
        const int32_t length = MAX(point_length(direction), 1);
        const int64_t kept = point_dot(direction, step) / length;
        if (kept < -least_length / 4)
            break;
        const Point slide = point_scale(direction, MAX(kept, least_length), length);
        touched = steering_first_touched(neighbours, slide);
        if (touched == NULL)
            return slide;
    }
    return (Point){0};
}

Point steering_slide(Neighbours neighbours, Point step, int32_t least_length) {
    const Neighbour *touched = steering_first_touched(neighbours, step);
    const int32_t nearer_side = point_cross(touched->offset, step) >= 0 ? 1 : -1;
    const Point slide = slide_to_side(neighbours, touched, step, least_length, nearer_side);
    if (!point_is_zero(slide))
        return slide;
    const int32_t time = time_to_touch(touched->offset, step, touched->clearance + TANGENT_SLACK);
    const Point closer = point_scale(step, MIN(time, TICK_PARTS), TICK_PARTS);
    return steering_first_touched(neighbours, closer) == NULL ? closer : (Point){0};
}

// Grows with how soon the worst collision comes. Stops counting at `enough`.
static int32_t danger(Neighbours neighbours, Point velocity, int32_t horizon_ticks, int32_t enough) {
    const int32_t horizon = horizon_ticks * TICK_PARTS;
    int32_t worst = 0;
    for (size_t i = 0; i < neighbours.count && worst < enough; i++) {
        const Neighbour *neighbour = &neighbours.items[i];
        const int32_t time =
            time_to_touch(neighbour->offset, point_sub(velocity, neighbour->velocity), neighbour->clearance);
        if (time < horizon)
            worst = MAX(worst, neighbour->care / 4 + neighbour->care * (horizon - time) / horizon);
    }
    return worst;
}

bool steering_is_threatened(Neighbours neighbours, Point velocity, int32_t horizon_ticks) {
    return danger(neighbours, velocity, horizon_ticks, 1) > 0;
}

int32_t steering_choose_turn(Neighbours neighbours, Point velocity, int32_t horizon_ticks, int32_t last_turn) {
    enum { CHANGE_OF_SIDE = 60, LEFT = 40 };
    int32_t best_turn = 0;
    int32_t best_score = danger(neighbours, velocity, horizon_ticks, INT32_MAX);
    for (int32_t size = 1; size <= STEERING_MAX_TURN; size++) {
        for (int32_t turn = size; turn >= -size; turn -= 2 * size) {
            int32_t score = TURNS[size].penalty + (turn * last_turn < 0 ? CHANGE_OF_SIDE : 0) + (turn < 0 ? LEFT : 0);
            if (score >= best_score)
                continue;
            score += danger(neighbours, steering_turned(velocity, turn), horizon_ticks, best_score - score);
            if (score < best_score) {
                best_turn = turn;
                best_score = score;
            }
        }
    }
    return best_turn;
}
