// Long journeys follow the sector's graph of regions, and are searched cell by cell only a short way ahead.
#pragma once

#include "common/base/archive.h"
#include "common/base/key_heap.h"
#include "maps/landmarks.h"

// How far along the graph a traveller is. Starts as {0}.
typedef struct {
    bool following;
    bool needed;   // a plain search has failed to get there, so it keeps to the graph right to the last region
    bool finished; // it has come to the last region
    uint16_t from; // the link that it is on; at first both are the region that it makes for
    uint16_t to;
} Guide;

void guide_archive(Guide *guide, const RegionGraph *graph, Archive *archive);

// Working space, for one thread. Starts as {0}; free the heap at the end.
typedef struct {
    KeyHeap heap;
    uint32_t distance_m[MAX_REGIONS]; // to the goal's region
    uint16_t next[MAX_REGIONS];
} GuideScratch;

// Moves the guide on, and returns the place to make for next, unless it has finished. Adds its work to `nodes`.
Point guide_advance(Guide *guide, const RegionGraph *graph, Point position, Point goal, GuideScratch *scratch,
                    int32_t *nodes);
