// The places of a sector that matter beyond their own cells: deposits and the graph of regions.
#pragma once

#include "common/base/geometry.h"

#include <stdint.h>

enum {
    KNOWN_DEPOSIT_RANGE_M = 100, // a colony knows the deposits whose centres are this near its start
    CORRIDOR_RADIUS_M = 7,       // room for a base, whose hull's radius is under 5 m
    MAX_REGIONS = 64 * 64,
    RICH_ORE_G = 50 * 1000 * 1000, // a deposit's cell holds at least this; any other cell, 2 t at most
};

// A connected area of rich cells, on land.
typedef struct {
    Point centre;     // the middle of one of its cells
    int32_t radius_m; // the middles of all its cells are within this of the centre
    int64_t ore_g;    // in all its cells, before any is dug
} TerrainDeposit;

// Every cell within CORRIDOR_RADIUS_M of the straight line between the centres of two linked regions is land (sand
// and swamp included), or lies past the sector's edge.
typedef struct {
    uint16_t to;      // a region's index
    int32_t length_m; // rounded up
} RegionLink;

typedef struct {
    Point centre;
    uint32_t first_link; // its links are RegionGraph.links[first_link ...]; each is listed at both its ends
    uint32_t link_count;
} Region;

// The land routes of a generated sector: one connected graph, with a region at each start and each deposit. Regions
// are about 100 m apart, and up to 1,100 m in the largest sectors. A hand-made map has no regions.
typedef struct {
    const Region *regions;
    const RegionLink *links;
    uint32_t region_count; // at most MAX_REGIONS
} RegionGraph;

// The index of the region whose centre is nearest. The graph must not be empty. Takes a few microseconds.
uint32_t region_graph_nearest(const RegionGraph *graph, Point point);
