// Hits and deaths. The hits of one tick are gathered first and then land together, so none can forestall another.
#pragma once

#include "server/sim/core/state.h"

typedef struct {
    Unit *field;    // whose field it meets first, or NULL
    Object *victim; // what takes whatever gets through, or NULL
    int64_t damage_j;
    Point point;
    const Unit *attacker; // or NULL
    int32_t colony;       // the attacker's, or -1
} Hit;

typedef struct {
    Object *object;
    Point position;
} Death;

// The unit whose field covers the object: itself, a friend, or NULL.
Unit *damage_shelter(const World *world, Object *object);

void damage_add_hit(World *world, Hit hit);
// A hit on a machine, which has no field and whose armour needs no energy. It lands at once, but dooms no sooner.
void damage_wear_armour(World *world, Unit *unit, int64_t damage_j, size_t attacking_colony);
// It becomes a whole wreck, with the next damage_settle.
void damage_doom(World *world, Unit *unit);
// Lands the gathered hits, and turns what they destroy into wrecks.
void damage_settle(World *world);
