#include "server/sim/core/slots.h"

#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"

enum { MOVES = 1 << SLOT_MOVEMENT, FIRES = 1 << SLOT_WEAPONS, WORKS = 1 << SLOT_WORK };

static const uint8_t SLOTS[ACTION_KIND_COUNT] = {
    [ACTION_MOVE_TO] = MOVES,
    [ACTION_FOLLOW] = MOVES,
    [ACTION_DRIVE] = MOVES,
    [ACTION_JUMP] = MOVES,
    [ACTION_ATTACK] = MOVES | FIRES,
    [ACTION_ATTACK_AT] = MOVES | FIRES,
    [ACTION_FIRE_AT] = FIRES,
    [ACTION_AIM] = FIRES,
    [ACTION_DIG] = MOVES | WORKS,
    [ACTION_DIG_INTO] = MOVES | WORKS,
    [ACTION_PICK_UP] = MOVES | WORKS,
    [ACTION_LOAD] = MOVES | WORKS,
    [ACTION_UNLOAD] = MOVES | WORKS,
    [ACTION_DROP] = WORKS,
    [ACTION_CHARGE] = MOVES,
    [ACTION_REPAIR] = MOVES | WORKS,
    [ACTION_TELEPORT] = MOVES,
    [ACTION_TAKE_FROM] = MOVES | WORKS,
    [ACTION_MANOEUVRE] = MOVES,
    [ACTION_LAY_ROAD] = MOVES | WORKS,
    [ACTION_LAY_RAILWAY] = MOVES | WORKS,
};

unsigned slots_taken_by(ActionKind kind) {
    return SLOTS[kind];
}

ActionSlot slot_keeping(ActionKind kind) {
    return (ActionSlot)__builtin_ctz(SLOTS[kind]);
}

// A slot is taken by the task that is kept in it, or by the one that is kept in the movement slot.
static ActionSlot holder_index(const Unit *unit, ActionSlot slot) {
    return SLOTS[unit->tasks[SLOT_MOVEMENT].action.kind] >> slot & 1 ? SLOT_MOVEMENT : slot;
}

Task *slot_holder(Unit *unit, ActionSlot slot) {
    Task *task = &unit->tasks[holder_index(unit, slot)];
    return task->action.kind == ACTION_NONE ? NULL : task;
}

const Task *slot_const_holder(const Unit *unit, ActionSlot slot) {
    const Task *task = &unit->tasks[holder_index(unit, slot)];
    return task->action.kind == ACTION_NONE ? NULL : task;
}

BodyStance resting_stance(const Unit *unit) {
    enum {
        VISITED = 1 << BLOCK_REFINERY | 1 << BLOCK_FACTORY | 1 << BLOCK_TELEPORT | 1 << BLOCK_DEPOT | 1 << BLOCK_HARBOUR
    };
    return unit->model->figures.blocks & VISITED ? STANCE_FIRM : STANCE_YIELDING;
}

void task_vacate(World *world, Unit *unit, Task *task, ActionResult result) {
    if (task == &unit->tasks[SLOT_MOVEMENT])
        motion_set_stance(world->motion, unit->object.body, resting_stance(unit));
    report_action_end(colony_of(world, unit), unit->id, task->action.token, result, 0);
    *task = (Task){0};
}

void task_end(World *world, Unit *unit, Task *task, ActionResult result) {
    if (task == &unit->tasks[SLOT_MOVEMENT])
        motion_stop(world->motion, unit->object.body);
    task_vacate(world, unit, task, result);
}

void tasks_end_all(World *world, Unit *unit, ActionResult result) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (unit->tasks[slot].action.kind != ACTION_NONE)
            task_end(world, unit, &unit->tasks[slot], result);
    }
}
