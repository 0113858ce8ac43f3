// What holds carry. A passenger, unit or wreck, has no body, and carries no passengers itself.
#pragma once

#include "server/sim/core/state.h"

int64_t hold_room_g(const Unit *unit);
// Takes concentrate out, for a negative mass.
void hold_add_concentrate(World *world, Unit *unit, int64_t mass_g);

guint hold_passenger_count(const Unit *unit);
// Whether the object may ride in the unit, and there is room for it.
bool hold_takes(const Unit *carrier, const Object *object);
// Takes in an object from the ground, the air or another hold. A unit's actions fail.
void hold_board(World *world, Unit *carrier, Object *object);
// Puts a passenger on the ground beside its carrier; or, where there is no room, asks friends to make some.
bool hold_put_out(World *world, Object *passenger);
// Takes some of a carried wreck's mass; the wreck goes with the last of it.
void hold_strip_wreck(World *world, Wreck *wreck, int64_t mass_g);

// Finds room for a body beside a host, towards `spec->position`, and moves the spec there. Failing that, it asks
// the host's friends to clear a place, and tries another side of the host every few seconds.
bool find_door(World *world, const Unit *host, BodySpec *spec);

// After all units and wrecks.
void holds_archive(World *world, Archive *archive);
