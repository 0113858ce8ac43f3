// Steps that many actions share: finding their target, and driving to it.
#pragma once

#include "server/sim/core/objects.h"

// A unit of the same side that is not in a hold, or NULL.
Unit *friend_at_large(const World *world, const Unit *unit, ObjectId id);
// Likewise, but another unit of the same colony.
Unit *comrade_at_large(const World *world, const Unit *unit, ObjectId id);
// Likewise, but one with a hold or a refinery.
Unit *cargo_receiver(const World *world, const Unit *unit, ObjectId id);

// The unit of that kind nearest to a point, among the asker's colony or with `allies_too` its side; neither the asker
// nor `except`. NULL if there is none.
Unit *nearest_with(const World *world, const Unit *asker, Point point, BlockKind kind, bool allies_too,
                   const Unit *except);

// The values of Task.stage that these keep; an action that has stages of its own counts on from APPROACH_STAGES.
enum { APPROACH_NONE, APPROACH_BODY, APPROACH_POINT, APPROACH_STAGES };

// Each keeps the unit on its way, and costs next to nothing while it is.
void approach_body(World *world, const Unit *unit, Task *task, const Object *target, int32_t gap);
void approach_point(World *world, const Unit *unit, Task *task, Point point, int32_t range);
void approach_halt(World *world, const Unit *unit, Task *task);

// Drives to contact, and returns whether the unit is there. There it stands firm.
bool approach_contact(World *world, const Unit *unit, Task *task, const Object *target);
// Drives to where a contact was last seen.
void approach_memory(World *world, const Unit *unit, Task *task, const Sighting *sighting);
