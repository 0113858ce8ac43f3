// The enemies and wrecks that each side follows or remembers.
#pragma once

#include "server/sim/core/state.h"

// An object that has come into a side's sight, or left it.
typedef struct {
    Point position;
    Object *object;
} SightChange;

// Its state now, with no id.
Contact contact_of_object(const World *world, const Object *object);
Contact contact_of_sighting(const World *world, const Sighting *sighting);

// After the side's chart has been refreshed.
void contacts_refresh(World *world, Side *side);
// Shows a new wreck to the sides that see its place.
void contacts_show(World *world, Object *wreck);
// Before an object leaves its place other than by moving: each side that follows it is left with a memory.
void contacts_hide(World *world, Object *object);
// Before an object is destroyed: each side that follows it sees that.
void contacts_destroy(World *world, Object *object);

// Whether an enemy will do as a target. `context` is the caller's.
typedef bool (*TargetTest)(const World *world, const Body *enemy, const void *context);

// Of the enemies in the side's sight that reach into the disc and pass `test`, if there is one, the nearest; or NULL.
Object *contacts_nearest_enemy(const World *world, size_t side, Point centre, int32_t radius, uint32_t layers,
                               TargetTest test, const void *context);

// The side's ids and sightings. Objects are archived later, and a loader then calls contacts_relink for each,
// and last contacts_check_links.
void contacts_archive(World *world, Side *side, Archive *archive);
void contacts_relink(World *world, Object *object, Archive *archive);
void contacts_check_links(const World *world, const Side *side, Archive *archive);
