#pragma once

#include "maps/terrain.h"

// Follows the segment cell by cell. If it enters one of the `stoppers`, returns true and moves `*to` back to there.
bool line_of_fire_stopped(const Terrain *terrain, Point from, Point *to, TerrainMask stoppers);

static inline bool line_of_fire_clear(const Terrain *terrain, Point from, Point to, TerrainMask stoppers) {
    return !line_of_fire_stopped(terrain, from, &to, stoppers);
}
