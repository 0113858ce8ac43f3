// The sea of a sector of islands. It runs between each two neighbouring starts, round the edge, and round an islet in
// the middle.
#pragma once

#include "common/base/limits.h"
#include "maps/noise.h"
#include "maps/sector.h"

typedef struct {
    Point starts[MAX_COLONIES];
    int32_t start_count;
    Point extent;
    int32_t channel; // half the usual width of a strait
    int32_t rim;     // the usual width of the water along the edge
    int32_t reach;   // of an island from its start
    int32_t islet;   // the radius of the land in the middle; 0 where there is no room for it
} Sea;

// `starts` go round a ring.
Sea sea_plan(SectorSpec spec, const Point *starts);

// How far out to sea a point is; negative on land. `height`, a noise, bends the coasts.
int32_t sea_depth(const Sea *sea, Point point, int32_t height);
// Whether the point is on the shoal that joins two neighbouring islands.
bool sea_is_shoal(const Sea *sea, Point point, int32_t height);
