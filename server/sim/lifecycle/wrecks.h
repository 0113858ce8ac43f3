#pragma once

#include "server/sim/core/state.h"

// A body for a wreck of that design, as motion_add and the searches for room want it.
BodySpec wreck_body_spec(const World *world, const Object *object, Point position);

// Leaves a wreck of a unit that was destroyed, in `body`, which it takes over.
void wreck_create(World *world, const Object *unit, BodyId body, int64_t mass_g);
// Whatever mass it still has leaves the world. Sides that follow it are left with a memory.
void wreck_remove(World *world, Wreck *wreck);

// Its time runs only while it lies on the ground.
void wreck_lifted(const World *world, Wreck *wreck);
void wreck_put_down(World *world, Wreck *wreck);
void wrecks_expire(World *world);

void wrecks_archive(World *world, Archive *archive);
// What units and wrecks share, but for the colony and the design.
void object_archive(World *world, Object *object, uint32_t owner, Archive *archive);
