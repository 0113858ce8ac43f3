// The actions that only take a unit somewhere.
#include "server/sim/core/energy.h"
#include "server/sim/core/line_of_fire.h"
#include "server/sim/economy/power.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/effects.h"
#include "server/sim/tasks/approach.h"
#include "server/sim/tasks/procedure.h"

enum {
    FOLLOW_SLACK = 2 * METRE, // how much farther the target may get before a follower sets off again
    JUMP_SPEED_FACTOR = 2,
    JUMP_LANDING_REACH = 3 * METRE,
};

static bool has_engine(const World *world G_GNUC_UNUSED, const Unit *unit, Action *action G_GNUC_UNUSED) {
    return unit->speed > 0;
}

static TaskState begin_move(World *world, Unit *unit, Task *task) {
    motion_travel(world->motion, unit->object.body, task->action.point, task->action.range);
    return TASK_GOING;
}

const Procedure MOVE_TO_PROCEDURE = {.accepts = has_engine, .begin = begin_move};

static TaskState begin_drive(World *world, Unit *unit, Task *task) {
    motion_drive(world->motion, unit->object.body, task->action.point);
    return TASK_GOING;
}

const Procedure DRIVE_PROCEDURE = {.accepts = has_engine, .begin = begin_drive};

static bool can_follow(const World *world, const Unit *unit, Action *action) {
    if (action->range == 0)
        action->range = world->contact - METRE;
    return unit->speed > 0 && action->target != unit->id &&
           (friend_at_large(world, unit, action->target) || side_sighting(&world->sides[unit->side], action->target));
}

static TaskState follow(World *world, Unit *unit, Task *task) {
    const Unit *friend = friend_at_large(world, unit, task->action.target);
    const Sighting *sighting = side_sighting(&world->sides[unit->side], task->action.target);
    if (!friend && !sighting)
        return TASK_FAILED;
    const Object *target = friend ? &friend->object : sighting->object;
    if (!target)
        approach_memory(world, unit, task, sighting);
    else if (hull_gap(world, body_of(world, &unit->object), body_of(world, target)) >
             task->action.range + MIN(FOLLOW_SLACK, task->action.range / 2))
        approach_body(world, unit, task, target, task->action.range);
    return TASK_GOING;
}

const Procedure FOLLOW_PROCEDURE = {.accepts = can_follow, .advance = follow};

// Sides that were following it must find it again, as they may not see where it went.
static void relocate(World *world, Unit *unit, Point to, EffectKind kind) {
    const Body *body = body_of(world, &unit->object);
    effect_record(world, (Effect){.kind = kind,
                                  .colony = body->colony,
                                  .in_air = body->layer == BODY_LAYER_AIR,
                                  .from = body->position,
                                  .to = to,
                                  .radius = body->radius});
    if (kind == EFFECT_TELEPORTED)
        contacts_hide(world, &unit->object);
    motion_place(world->motion, unit->object.body, to, (BodyLayer)body->layer);
}

static bool can_jump(const World *world, const Unit *unit, Action *action) {
    const Point from = place_of(world, unit);
    const int32_t reach = unit->model->figures.jump_range;
    const Point way = point_way(from, action->point, world->girth);
    const Point to = point_add(from, point_length(way) > reach ? point_with_length(way, reach) : way);
    action->point = point_wrapped(to, world->girth);
    return reach > 0 && line_of_fire_clear(world->terrain, from, to, 1U << TERRAIN_ROCK);
}

// The unit crouches for as long as the flight would take, and then is there: so it never overlaps what it clears.
static TaskState jump(World *world, Unit *unit, Task *task) {
    if (task->stage == 0) {
        const int32_t distance = point_length(point_way(place_of(world, unit), task->action.point, world->girth));
        if (!energy_pay(world, unit, times(power_moving_j(unit, distance), world->rules.energy.jump_factor)))
            return TASK_FAILED;
        task->stage = APPROACH_STAGES;
        task->wait_ticks = distance / MAX(1, unit->speed * JUMP_SPEED_FACTOR);
    }
    unit->activity |= ACTIVITY_JUMPING;
    if (task->wait_ticks-- > 0)
        return TASK_GOING;
    BodySpec spec = motion_spec(world->motion, unit->object.body);
    spec.position = task->action.point;
    if (!motion_find_room(world->motion, &spec, JUMP_LANDING_REACH, &spec.position))
        return TASK_FAILED;
    relocate(world, unit, spec.position, EFFECT_JUMPED);
    return TASK_DONE;
}

const Procedure JUMP_PROCEDURE = {.accepts = can_jump, .advance = jump};

static Unit *far_gate(const World *world, const Unit *unit, ObjectId id) {
    Unit *gate = friend_at_large(world, unit, id);
    return gate && gate != unit && unit_runs(gate, BLOCK_TELEPORT) ? gate : NULL;
}

static Unit *near_gate(const World *world, const Unit *unit, const Unit *far) {
    return far ? nearest_with(world, unit, place_of(world, unit), BLOCK_TELEPORT, true, far) : NULL;
}

static bool can_teleport(const World *world, const Unit *unit, Action *action) {
    if (action->target == 0) {
        const Unit *gate = nearest_with(world, unit, action->point, BLOCK_TELEPORT, true, NULL);
        action->target = gate ? gate->id : 0;
    }
    return near_gate(world, unit, far_gate(world, unit, action->target)) != NULL;
}

// The near gate pays, over as many ticks as its energy needs.
static TaskState teleport(World *world, Unit *unit, Task *task) {
    const Unit *far = far_gate(world, unit, task->action.target);
    Unit *near = near_gate(world, unit, far);
    if (!near)
        return TASK_FAILED;
    if (!approach_contact(world, unit, task, &near->object))
        return TASK_GOING;
    const int64_t cost_j = times(unit_mass_g(unit), near->model->figures.teleport_j_per_g);
    task->progress += energy_buy(world, near, MAX(0, cost_j - task->progress), 1);
    if (task->progress < cost_j)
        return TASK_GOING;
    BodySpec spec = motion_spec(world->motion, unit->object.body);
    spec.position = point_add(place_of(world, far), point_way(spec.position, place_of(world, near), world->girth));
    if (!find_door(world, far, &spec))
        return TASK_GOING;
    relocate(world, unit, spec.position, EFFECT_TELEPORTED);
    return TASK_DONE;
}

const Procedure TELEPORT_PROCEDURE = {.accepts = can_teleport, .advance = teleport};
