// A unit's three slots for actions. They are all vacant while it is in a hold.
#pragma once

#include "server/sim/core/state.h"

// Bit `slot` is set for each slot that the kind of action takes.
unsigned slots_taken_by(ActionKind kind);
// The index in Unit.tasks at which it is kept.
ActionSlot slot_keeping(ActionKind kind);

// The task that takes the slot, or NULL.
Task *slot_holder(Unit *unit, ActionSlot slot);
const Task *slot_const_holder(const Unit *unit, ActionSlot slot);

// Frees its slots and reports the result, for a task whose successor will steer the unit.
void task_vacate(World *world, Unit *unit, Task *task, ActionResult result);
// The same, and stops the unit if movement was among the slots.
void task_end(World *world, Unit *unit, Task *task, ActionResult result);
void tasks_end_all(World *world, Unit *unit, ActionResult result);

// How readily the unit gives way while it does no work.
BodyStance resting_stance(const Unit *unit);
