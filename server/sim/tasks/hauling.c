// Filling and emptying holds. A unit or a wreck moves whole, once the time for its mass has passed.
#include "server/sim/core/ground.h"
#include "server/sim/economy/refining.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/tasks/approach.h"
#include "server/sim/tasks/procedure.h"

enum { DROP_PATIENCE_TICKS = 15 * TICKS_PER_SECOND }; // how long it waits for room for one passenger

// Returns true once the object is aboard.
static bool hoist(World *world, Unit *worker, Task *task, Unit *carrier, Object *object) {
    worker->activity |= ACTIVITY_TRANSFERRING;
    task->progress += worker->model->figures.transfer_g;
    if (task->progress < object_mass_g(object))
        return false;
    task->progress = 0;
    hold_board(world, carrier, object);
    return true;
}

// Returns whether there was any to pass.
static bool pass_concentrate(World *world, Unit *worker, Unit *from, Unit *to) {
    const int64_t room_g = hold_room_g(to);
    const int64_t mass_g = MIN(MIN(from->concentrate_g, room_g), worker->model->figures.transfer_g);
    if (mass_g == 0)
        return false;
    hold_add_concentrate(world, from, -mass_g);
    hold_add_concentrate(world, to, mass_g);
    worker->activity |= ACTIVITY_TRANSFERRING;
    return true;
}

static const Sighting *known_wreck(const World *world, const Unit *unit, ObjectId id) {
    const Sighting *sighting = side_sighting(&world->sides[unit->side], id);
    return sighting && sighting->last.kind == CONTACT_WRECK ? sighting : NULL;
}

// The unit of the colony, or the wreck in sight, that has this id.
static Object *freight(const World *world, const Unit *unit, ObjectId id) {
    Unit *comrade = comrade_at_large(world, unit, id);
    const Sighting *wreck = known_wreck(world, unit, id);
    if (comrade)
        return &comrade->object;
    return wreck ? wreck->object : NULL;
}

static bool can_load(const World *world, const Unit *unit, Action *action) {
    const Object *object = freight(world, unit, action->target);
    const Sighting *wreck = known_wreck(world, unit, action->target);
    return object ? hold_takes(unit, object) : wreck && wreck->last.mass_g <= hold_room_g(unit);
}

static TaskState load(World *world, Unit *unit, Task *task) {
    if (!can_load(world, unit, &task->action))
        return TASK_FAILED;
    Object *object = freight(world, unit, task->action.target);
    if (!object) {
        approach_memory(world, unit, task, known_wreck(world, unit, task->action.target));
        return TASK_GOING;
    }
    return approach_contact(world, unit, task, object) && hoist(world, unit, task, unit, object) ? TASK_DONE
                                                                                                 : TASK_GOING;
}

const Procedure LOAD_PROCEDURE = {.accepts = can_load, .advance = load};

static bool can_unload(const World *world, const Unit *unit, Action *action) {
    if (action->target == unit->id)
        return unit_has(unit, BLOCK_HOLD) && unit_runs(unit, BLOCK_REFINERY);
    return unit_has(unit, BLOCK_HOLD) && cargo_receiver(world, unit, action->target);
}

// A refinery draws on its own hold unasked, so there is only the waiting to do.
static TaskState unload_into_own_refinery(const Unit *unit) {
    if (!unit_runs(unit, BLOCK_REFINERY))
        return TASK_FAILED;
    return refining_has_feed(unit) ? TASK_GOING : TASK_DONE;
}

static TaskState unload_into_hold(World *world, Unit *unit, Task *task, Unit *receiver) {
    if (pass_concentrate(world, unit, unit, receiver))
        return TASK_GOING;
    for (guint i = 0; i < hold_passenger_count(unit); i++) {
        Object *passenger = g_ptr_array_index(unit->passengers, i);
        if (hold_takes(receiver, passenger)) {
            hoist(world, unit, task, receiver, passenger);
            return TASK_GOING;
        }
    }
    return TASK_DONE;
}

static TaskState unload(World *world, Unit *unit, Task *task) {
    if (task->action.target == unit->id)
        return unload_into_own_refinery(unit);
    Unit *receiver = comrade_at_large(world, unit, task->action.target);
    if (!receiver)
        return TASK_FAILED;
    if (!approach_contact(world, unit, task, &receiver->object))
        return TASK_GOING;
    if (!unit_has(receiver, BLOCK_REFINERY))
        return unload_into_hold(world, unit, task, receiver);
    if (refining_deliver(world, unit, receiver, unit->model->figures.transfer_g) > 0)
        unit->activity |= ACTIVITY_TRANSFERRING;
    return refining_has_feed(unit) ? TASK_GOING : TASK_DONE;
}

const Procedure UNLOAD_PROCEDURE = {.accepts = can_unload, .advance = unload};

static bool can_take_from(const World *world, const Unit *unit, Action *action) {
    const Unit *source = comrade_at_large(world, unit, action->target);
    return unit_has(unit, BLOCK_HOLD) && source && unit_has(source, BLOCK_HOLD);
}

static TaskState take_from(World *world, Unit *unit, Task *task) {
    Unit *source = comrade_at_large(world, unit, task->action.target);
    if (!source)
        return TASK_FAILED;
    const Action *its_own = &source->tasks[SLOT_MOVEMENT].action;
    const bool pours_already = its_own->kind == ACTION_UNLOAD && its_own->target == unit->id; // the rate is the pair's
    if (!approach_contact(world, unit, task, &source->object) || pours_already)
        return TASK_GOING;
    return pass_concentrate(world, unit, source, unit) ? TASK_GOING : TASK_DONE;
}

const Procedure TAKE_FROM_PROCEDURE = {.accepts = can_take_from, .advance = take_from};

static TaskState drop(World *world, Unit *unit, Task *task) {
    if (unit->concentrate_g > 0) {
        ground_spill(world, cell_of(place_of(world, unit)), unit->concentrate_g);
        hold_add_concentrate(world, unit, -unit->concentrate_g);
    }
    const guint count = hold_passenger_count(unit);
    if (count == 0)
        return TASK_DONE;
    // They try in turn, so that a boat on dry land does not keep the others in.
    if (hold_put_out(world, g_ptr_array_index(unit->passengers, (guint)task->wait_ticks % count)))
        task->wait_ticks = 0;
    return task->wait_ticks++ < DROP_PATIENCE_TICKS ? TASK_GOING : TASK_FAILED;
}

const Procedure DROP_PROCEDURE = {.accepts = has_hold, .advance = drop};
