// Walking, jumping and turning by the unit's own heading, as chips ask for them. The action's target holds the
// manoeuvre and the way. The task's progress is what is left: ticks of a walk, or microradians of a turn.
#include "server/sim/machines/legs.h"
#include "server/sim/tasks/procedure.h"

#define MICRORADIAN 1e-6

enum { LONGEST_AMOUNT = 1 << 15, PLAIN_UNIT_TURN = 100000 }; // the second in microradians a tick

static const Angle WAY_ANGLES[WAY_COUNT] = {0, FULL_TURN / 2, FULL_TURN * 3 / 4, FULL_TURN / 4};

static Manoeuvre manoeuvre_of(const Action *action) {
    return (Manoeuvre)(action->target / WAY_COUNT % MANOEUVRE_COUNT);
}

static Way way_of(const Action *action) {
    return (Way)(action->target % WAY_COUNT);
}

// The tick makes it differ from the same manoeuvre given earlier, so that it begins afresh.
Action unit_manoeuvre(const World *world, const Unit *unit, Manoeuvre manoeuvre, Way way, int64_t amount) {
    if (manoeuvre == MANOEUVRE_JUMP && !mech_of(world, unit)) {
        const Angle angle = (Angle)(point_angle(unit->object.facing) + WAY_ANGLES[way % WAY_COUNT]);
        return (Action){.kind = ACTION_JUMP,
                        .point =
                            point_add(place_of(world, unit), point_at_angle(angle, unit->model->figures.jump_range))};
    }
    return (Action){.kind = ACTION_MANOEUVRE,
                    .target = manoeuvre * WAY_COUNT + way,
                    .range = (int32_t)CLAMP(amount, 0, LONGEST_AMOUNT),
                    .amount_g = world->now};
}

static bool can_manoeuvre(const World *world, const Unit *unit, Action *action) {
    const Mech *mech = mech_of(world, unit);
    const Manoeuvre manoeuvre = manoeuvre_of(action);
    const Way way = way_of(action);
    if (!mech) {
        const bool sidesteps = manoeuvre == MANOEUVRE_WALK && way >= WAY_LEFT;
        const Figures *figures = &unit->model->figures;
        return unit->speed > 0 && (!sidesteps || figures->jump_range > 0 || figures->chassis == CHASSIS_ROTOR);
    }
    if (mech->commitment != COMMITMENT_NONE)
        return false;
    return manoeuvre == MANOEUVRE_JUMP ? legs_can_jump(mech, way)
                                       : manoeuvre != MANOEUVRE_WALK || legs_can_walk(mech, way);
}

// A plain unit faces the way that it moves, so its task keeps the heading that it is to have, in `wait_ticks`.
static TaskState begin_manoeuvre(World *world, Unit *unit, Task *task) {
    const Action *action = &task->action;
    Mech *mech = mech_of(world, unit);
    motion_stop(world->motion, unit->object.body);
    if (!mech)
        task->wait_ticks = point_angle(unit->object.facing);
    if (manoeuvre_of(action) == MANOEUVRE_WALK)
        task->progress = action->range;
    else if (manoeuvre_of(action) == MANOEUVRE_TURN)
        task->progress = nearest_whole(radians_of(action->range) / MICRORADIAN);
    else if (manoeuvre_of(action) == MANOEUVRE_JUMP && mech)
        legs_begin_jump(mech, way_of(action));
    return TASK_GOING;
}

// Radians clockwise.
static double take_turn(Task *task, int64_t most) {
    const int64_t step = MIN(task->progress, most);
    task->progress -= step;
    return (double)(way_of(&task->action) == WAY_LEFT ? -step : step) * MICRORADIAN;
}

static TaskState advance_machine(World *world, Mech *mech, Task *task) {
    if (task->progress == 0)
        return mech->commitment == COMMITMENT_NONE ? TASK_DONE : TASK_GOING;
    if (manoeuvre_of(&task->action) == MANOEUVRE_TURN) {
        const double turn = take_turn(task, nearest_whole(mech->figures->platform->turn / MICRORADIAN));
        return legs_turn(world, mech, turn) ? TASK_GOING : TASK_FAILED;
    }
    task->progress--;
    return legs_walk(world, mech, way_of(&task->action)) ? TASK_GOING : TASK_FAILED;
}

static TaskState advance_plain_unit(World *world, Unit *unit, Task *task) {
    const TaskState progress = task->progress == 0 ? TASK_DONE : TASK_GOING;
    if (manoeuvre_of(&task->action) == MANOEUVRE_TURN) {
        task->wait_ticks =
            (Angle)(task->wait_ticks + lround(take_turn(task, PLAIN_UNIT_TURN) * FULL_TURN / (2 * G_PI)));
    } else if (task->progress > 0) {
        task->progress--;
        motion_drive(world->motion, unit->object.body,
                     point_at_angle((Angle)(task->wait_ticks + WAY_ANGLES[way_of(&task->action)]), unit->speed));
    }
    unit->object.facing = point_at_angle((Angle)task->wait_ticks, FACING_LENGTH);
    return progress;
}

static TaskState advance_manoeuvre(World *world, Unit *unit, Task *task) {
    Mech *mech = mech_of(world, unit);
    return mech ? advance_machine(world, mech, task) : advance_plain_unit(world, unit, task);
}

const Procedure MANOEUVRE_PROCEDURE = {
    .accepts = can_manoeuvre, .begin = begin_manoeuvre, .advance = advance_manoeuvre};
