// How the world names things.
#pragma once

#include <stdint.h>

typedef struct World World;

// A side's number for one of its own units, an enemy or a wreck. Each side counts from 1 in the order in which it
// came to know them and never uses a number twice, so its ids tell it nothing about what it has not seen. 0 is none.
typedef uint32_t ObjectId;

// Bit `side` is set for each side in the set.
typedef uint16_t SideSet;

// In place of a side, where a function says so: the spectator's view, with ids that no player may be shown.
enum { ALL_SEEING = 16 };

// What collides with what. Rockets have a layer to themselves and collide with nothing.
typedef enum { UNIT_ON_GROUND, UNIT_IN_AIR, UNIT_IN_HOLD } UnitPlace;
