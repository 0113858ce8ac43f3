// How a chassis fares on each kind of ground.
#pragma once

#include "maps/terrain_kind.h"

enum { PACE_FULL = 256 };

// Ground that can be crossed, by how it slows.
typedef enum { GOING_FIRM, GOING_SAND, GOING_SWAMP, GOING_COUNT } Going;

typedef struct {
    TerrainMask passable; // TERRAIN_MASK_LAND, or TERRAIN_MASK_WATER for a boat
    uint16_t sand_pace;   // the share of its speed that it keeps: 1 to PACE_FULL
    uint16_t swamp_pace;
} Footing;

static inline int32_t footing_pace(Footing footing, Going going) {
    if (going == GOING_FIRM)
        return PACE_FULL;
    return going == GOING_SAND ? footing.sand_pace : footing.swamp_pace;
}

static inline bool footing_equal(Footing a, Footing b) {
    return a.passable == b.passable && a.sand_pace == b.sand_pace && a.swamp_pace == b.swamp_pace;
}
