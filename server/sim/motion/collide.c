#include "server/sim/motion/collide.h"

#include "server/sim/motion/journey.h"
#include "server/sim/motion/right_of_way.h"
#include "server/sim/motion/surroundings.h"

#include <stdlib.h>

static void take_step(Motion *motion, BodyId id, Point step) {
    Body *body = &motion->bodies[id];
    body->velocity_x = (int16_t)step.x;
    body->velocity_y = (int16_t)step.y;
    if (point_is_zero(step)) {
        body_unset(body, BODY_MOVED);
        return;
    }
    body->flags |= BODY_MOVED;
    const int32_t distance = point_length(step);
    Mover *mover = &motion->movers[id];
    mover->firm_run = MAX(mover->firm_run - distance - 1, 0);
    mover->rough_run = MAX(mover->rough_run - distance, 0);
    const Point onward = point_add(body->position, step);
    const Point position = point_wrapped(onward, motion->girth);
    grid_move(&motion->grid, motion->bodies, motion->serials, id, position);
    if (G_UNLIKELY(position.x != onward.x))
        journey_shift(motion, id, position.x - onward.x);
}

static Neighbours near_step(Motion *motion, const Move *move, bool may_meet) {
    const int32_t across = abs(move->step.x);
    const int32_t down = abs(move->step.y);
    const int32_t reach = MAX(across, down) + MIN(across, down) / 2 + 3; // no less than the step's length
    const size_t bodies =
        may_meet ? surroundings_bodies(motion, move->id, motion->bodies[move->id].position, reach) : 0;
    return (Neighbours){motion->lists.neighbours, surroundings_ground(motion, move->id, reach, bodies)};
}

static Point step_within_plane(const Motion *motion, BodyId id, Point step) {
    const Point position = motion->bodies[id].position;
    return point_sub(within_plane(motion, point_add(position, step)), position);
}

// Pushes whatever the step would touch, and returns the troubles met.
static uint8_t push_neighbours(Motion *motion, const Move *move, Neighbours neighbours) {
    const Claim claim = way_claim(motion, move->id);
    uint8_t troubles = 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Neighbour *neighbour = &neighbours.items[i];
        if (!steering_touches(neighbour, move->step))
            continue;
        troubles |= neighbour->tag == TAG_GROUND ? TROUBLE_GROUND : TROUBLE_BODY;
        if (neighbour->tag != TAG_GROUND)
            way_push(motion, &claim, neighbour->tag, move->step);
    }
    return troubles;
}

// A wall of cells is bumpy, but one that is driven into at a slant should be slid along like a smooth one.
static bool slide_along_wall(Neighbours neighbours, Point step, Point *slide) {
    const Point across = {step.x, 0};
    const Point down = {0, step.y};
    const bool across_first = abs(step.x) >= abs(step.y);
    const Point choices[] = {across_first ? across : down, across_first ? down : across};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (steering_first_touched(neighbours, choices[i]) == NULL) {
            *slide = choices[i];
            return true;
        }
    }
    return false;
}

// One that is pushed into a corner takes any way out, even partly back: this is what breaks arches across a gap.
static void wriggle(Neighbours neighbours, Point step, uint32_t tick, Point *slide) {
    enum { TURN = FULL_TURN / 12, MOST_TURNS = 5, SAME_SIDE_TICKS = 8 };
    const Angle ahead = point_angle(step);
    for (uint32_t i = 2; i < 2 * MOST_TURNS + 2; i++) {
        const int32_t side = (i + tick / SAME_SIDE_TICKS) % 2 == 0 ? -1 : 1;
        const Point way_out = point_at_angle((Angle)(ahead + side * (int32_t)(i / 2) * TURN), point_length(step) / 2);
        if (steering_first_touched(neighbours, way_out) == NULL) {
            *slide = way_out;
            return;
        }
    }
}

static Point resolve(Motion *motion, const Move *move, Neighbours neighbours) {
    const Body *body = &motion->bodies[move->id];
    Mover *mover = &motion->movers[move->id];
    const uint8_t troubles = push_neighbours(motion, move, neighbours);
    if (troubles == 0)
        return move->step;
    const bool driving = body_has(body, BODY_DRIVING);
    if (driving && mover->troubles == 0)
        add_event(motion, move->id, MOTION_BLOCKED);
    mover->troubles |= troubles;
    Point slide;
    if (!driving || troubles != TROUBLE_GROUND || !slide_along_wall(neighbours, move->step, &slide))
        slide = steering_slide(neighbours, move->step, driving ? 0 : point_length(move->step));
    if (body_has(body, BODY_PUSHED) && point_length(slide) < point_length(move->step) / 8)
        wriggle(neighbours, move->step, motion->tick, &slide);
    return point_equal(slide, step_within_plane(motion, move->id, slide)) ? slide : (Point){0};
}

void collide_moves(Motion *motion, bool may_meet) {
    TickLists *lists = &motion->lists;
    const Body *bodies = motion->bodies;
    // Those that are free to move go first: in a column, that is often all the room that the others need.
    size_t held = 0;
    for (size_t i = 0; i < lists->move_count; i++) {
        if (motion->slot_count >= PREFETCH_FROM_BODIES && i + 2 * PREFETCH_LEAD < lists->move_count) {
            grid_prefetch_lists(&motion->grid, bodies[lists->moves[i + 2 * PREFETCH_LEAD].id].position);
            grid_prefetch_bodies(&motion->grid, bodies, bodies[lists->moves[i + PREFETCH_LEAD].id].position);
        }
        Move move = lists->moves[i];
        move.step = step_within_plane(motion, move.id, move.step);
        const Neighbours neighbours = near_step(motion, &move, may_meet);
        if (neighbours.count > 0 && steering_first_touched(neighbours, move.step) != NULL) {
            lists->moves[held++] = move;
            continue;
        }
        take_step(motion, move.id, move.step);
        if (body_has(&motion->bodies[move.id], BODY_DRIVING))
            motion->movers[move.id].troubles = 0;
    }
    while (held > 0) {
        const Move *move = &lists->moves[--held];
        take_step(motion, move->id, resolve(motion, move, near_step(motion, move, may_meet)));
    }
}
