// How one side's idea of the ground differs from the terrain as it is now.
#pragma once

#include "common/base/archive.h"
#include "maps/terrain.h"

// A cell that has changed out of the side's sight.
typedef struct {
    Cell cell;
    TerrainKind kind; // what the side takes it for
} StaleCell;

// Something that the side has found standing in the way: a wreck, a building, an enemy.
typedef struct {
    Point centre;
    int32_t radius;
    uint32_t seen_tick;
    bool is_wreck;
} Obstacle;

enum { MAX_OBSTACLES = 1024 };

typedef struct {
    GArray *stale_cells; // of StaleCell, one at most for a cell
    GArray *obstacles;   // of Obstacle, MAX_OBSTACLES at most
} Beliefs;

void beliefs_init(Beliefs *beliefs);
void beliefs_clear(Beliefs *beliefs);
void beliefs_archive(Beliefs *beliefs, const Terrain *terrain, Archive *archive);

// Does nothing if the side is already out of date about that cell.
void beliefs_keep_stale(Beliefs *beliefs, StaleCell stale);
