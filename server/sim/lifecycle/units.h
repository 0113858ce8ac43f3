// The making and unmaking of units, and keeping their bodies in step with them.
#pragma once

#include "server/sim/core/state.h"

// Works out each of the colony's models at its present technology, and brings its units up to them.
void models_refresh(World *world, Colony *colony);

// A body for an empty unit of that design. A rotor's is in the air.
BodySpec unit_body_spec(const World *world, const Colony *colony, size_t design, Point position);

// Fills a vacant index. The unit has no body or id yet.
Unit *unit_allocate(Colony *colony, uint32_t index, size_t design);
// With full accumulators and whole armour. `spec` must have room. `factory` may be NULL.
Unit *unit_create(World *world, Colony *colony, size_t design, BodySpec spec, const Unit *factory);
// The same, at the nearest place that has room. NULL if there is none nearby, or the colony is at its limit.
Unit *unit_place(World *world, Colony *colony, size_t design, Point position);
// Reports it destroyed, with all that its hold carries, and vacates its index. Its body, if it has one, and the mass
// of its hull are the caller's to deal with.
void unit_remove(World *world, Unit *unit);
// Frees what a living unit owns.
void unit_release(Unit *unit);

// After a change in its cargo, its model or whether it is stranded.
void unit_refresh_body(World *world, Unit *unit);
