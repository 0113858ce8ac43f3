// Recharging and repairing.
#include "server/sim/core/energy.h"
#include "server/sim/economy/power.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/tasks/approach.h"
#include "server/sim/tasks/procedure.h"

static bool can_charge(const World *world, const Unit *unit, Action *action) {
    const Unit *giver = friend_at_large(world, unit, action->target);
    return giver && giver != unit && unit_has(giver, BLOCK_REACTOR);
}

// The action only keeps the unit in contact, and a rotor on the ground: energy passes by itself.
static TaskState charge(World *world, Unit *unit, Task *task) {
    if (!can_charge(world, unit, &task->action))
        return TASK_FAILED;
    const Unit *giver = friend_at_large(world, unit, task->action.target);
    if (unit->model->figures.energy_j - unit->energy_j <= power_greatest_intake_j(world, unit))
        return TASK_DONE;
    if (approach_contact(world, unit, task, &giver->object) && body_of(world, &unit->object)->layer == BODY_LAYER_AIR) {
        BodySpec spec = motion_spec(world->motion, unit->object.body);
        spec.layer = BODY_LAYER_GROUND;
        approach_halt(world, unit, task);
        if (find_door(world, giver, &spec))
            motion_place(world->motion, unit->object.body, spec.position, BODY_LAYER_GROUND);
    }
    return TASK_GOING;
}

const Procedure CHARGE_PROCEDURE = {.accepts = can_charge, .advance = charge};

static bool can_repair(const World *world, const Unit *unit, Action *action) {
    return unit_runs(unit, BLOCK_REPAIR) && friend_at_large(world, unit, action->target);
}

static TaskState repair(World *world, Unit *unit, Task *task) {
    if (!can_repair(world, unit, &task->action))
        return TASK_FAILED;
    Unit *patient = friend_at_large(world, unit, task->action.target);
    const int64_t lack_j = patient->model->figures.armour_j - patient->armour_j;
    if (lack_j == 0)
        return TASK_DONE;
    if (!approach_contact(world, unit, task, &patient->object))
        return TASK_GOING;
    const int64_t mended_j =
        energy_buy(world, unit, MIN(lack_j, unit->model->figures.repair_j), world->rules.repair.energy_per_mj);
    patient->armour_j += mended_j;
    if (mended_j > 0)
        unit->activity |= ACTIVITY_REPAIRING;
    return mended_j == lack_j ? TASK_DONE : TASK_GOING;
}

const Procedure REPAIR_PROCEDURE = {.accepts = can_repair, .advance = repair};
