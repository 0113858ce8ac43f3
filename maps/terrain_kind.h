// What a cell of a sector can be.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The values are stored in saves and sent to clients: add new ones at the end.
typedef enum {
    TERRAIN_PLAIN,
    TERRAIN_SAND,
    TERRAIN_SWAMP,
    TERRAIN_SHALLOW_WATER,
    TERRAIN_DEEP_WATER,
    TERRAIN_ROCK,
    TERRAIN_BRICK,
    TERRAIN_STEEL,
    TERRAIN_KIND_COUNT
} TerrainKind;

// A set of kinds: bit `1 << kind` for each.
typedef uint8_t TerrainMask;

enum {
    TERRAIN_MASK_LAND = 1 << TERRAIN_PLAIN | 1 << TERRAIN_SAND | 1 << TERRAIN_SWAMP,
    TERRAIN_MASK_WATER = 1 << TERRAIN_SHALLOW_WATER | 1 << TERRAIN_DEEP_WATER,
    TERRAIN_MASK_WALL = 1 << TERRAIN_BRICK | 1 << TERRAIN_STEEL,
    TERRAIN_MASK_SOLID = 1 << TERRAIN_ROCK | TERRAIN_MASK_WALL, // stops shots along the ground
};

static inline bool terrain_mask_has(TerrainMask mask, TerrainKind kind) {
    return (mask >> kind & 1) != 0;
}
