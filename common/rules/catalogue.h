// The kinds of chassis, block and technology, and their names in files and scripts.
//
// Saves and the protocol carry these numbers, so new kinds go at the end of their list.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CHASSIS_WHEELED,
    CHASSIS_TRACKED,
    CHASSIS_BIPED,
    CHASSIS_MULTILEG,
    CHASSIS_ROTOR,
    CHASSIS_BOAT,
    CHASSIS_COUNT,
} Chassis;

typedef enum {
    BLOCK_REACTOR,
    BLOCK_ACCUMULATOR,
    BLOCK_RADAR,
    BLOCK_ANALYSER,
    BLOCK_SHIELD,
    BLOCK_CANNON,
    BLOCK_ROCKETS,
    BLOCK_DISCHARGER,
    BLOCK_DRILL,
    BLOCK_HOLD,
    BLOCK_REPAIR,
    BLOCK_TELEPORT,
    BLOCK_REFINERY,
    BLOCK_FACTORY,
    BLOCK_LABORATORY,
    BLOCK_DEPOT, // from here on, they do nothing without supply lines
    BLOCK_GRADER,
    BLOCK_HARBOUR,
    BLOCK_AIRFIELD,
    BLOCK_BEACON,
    BLOCK_KIND_COUNT,
} BlockKind;

typedef enum {
    TECH_REACTOR,
    TECH_ACCUMULATOR,
    TECH_RADAR,
    TECH_SHIELD_CAPACITY,
    TECH_SHIELD_RECHARGE,
    TECH_ARMOUR,
    TECH_SPEED,
    TECH_LOAD,
    TECH_CANNON,
    TECH_ROCKETS,
    TECH_DISCHARGER,
    TECH_DRILLING,
    TECH_TRANSFER,
    TECH_REPAIR,
    TECH_REFINING,
    TECH_PRODUCTION,
    TECH_RELOAD, // this one and the next two fall with their level
    TECH_MOVEMENT,
    TECH_TELEPORT,
    TECH_BOATS, // from here on, they exist only with supply lines, and have one level
    TECH_SHALLOW_WATER,
    TECH_DEEP_WATER,
    TECH_RAILWAYS,
    TECH_METALLURGY,
    TECH_OPTICS,
    TECH_FISSION,
    TECH_COUNT,
} Tech;

#define FIRST_SUPPLY_BLOCK BLOCK_DEPOT
#define FIRST_SUPPLY_TECH TECH_BOATS

// Bit `tech` is set for each technology in the set.
typedef uint32_t TechSet;

// Bit `kind` is set for each kind of block in the set.
typedef uint32_t BlockSet;

enum { BLOCK_SET_WEAPONS = 1 << BLOCK_CANNON | 1 << BLOCK_ROCKETS | 1 << BLOCK_DISCHARGER };

static inline BlockSet block_set_of(BlockKind kind) {
    return 1U << (unsigned)kind;
}

static inline bool block_set_has(BlockSet set, BlockKind kind) {
    return (set & block_set_of(kind)) != 0;
}

static inline bool block_is_weapon(BlockKind kind) {
    return block_set_has(BLOCK_SET_WEAPONS, kind);
}

// "tracked", "rockets", "shieldRecharge": indexed by kind, and ended by NULL.
extern const char *const CHASSIS_NAMES[CHASSIS_COUNT + 1];
extern const char *const BLOCK_NAMES[BLOCK_KIND_COUNT + 1];
extern const char *const TECH_NAMES[TECH_COUNT + 1];

// The index of `name` in one of those lists, ignoring letter case; or -1.
int catalogue_find(const char *const *names, const char *name);

// Whether a design may have more than one.
bool block_is_repeatable(BlockKind kind);

typedef struct {
    int32_t level[TECH_COUNT];
} TechLevels;

// What a technology multiplies its figure by: 1.5 - 2 / (level + 4), or 0.5 + 2 / (level + 4) where less is better.
double tech_factor(Tech tech, int32_t level);
