// All that is decided about a sector before any of its cells is made. Its size does not grow with the sector's area.
#pragma once

#include "maps/generator/sea.h"
#include "maps/generator/strokes.h"
#include "maps/landmarks.h"
#include "maps/noise.h"
#include "maps/sector.h"

enum { MAX_SYMMETRY = 5 };

// A layer appears where its noise passes a level, so a lower level gives more of it. All are in NOISE_ONE.
typedef struct {
    int32_t mountains, seas; // of the elevation, upwards and downwards
    int32_t swamps, deserts; // of the moisture, likewise
    int32_t outcrops, ponds; // of the detail, likewise
    int32_t ridge_width;     // ridges and rivers follow the zeros of a noise, where it is smaller than this
    int32_t river_width;
} Climate;

// A noise, and the depth of ground that NOISE_ONE of it stands for.
typedef struct {
    Noise noise;
    int32_t relief;
} Landform;

typedef struct {
    SectorSpec spec;
    Point middle;
    char description[64];

    // The land repeats this many times round the middle; turns[i] is the direction of copy i, of length 2^20.
    int symmetry;
    Point turns[MAX_SYMMETRY];
    int32_t seam_width; // over which one copy fades into the next

    Climate climate;
    int octaves;
    Landform elevation, ridges, moisture, detail;
    Landform warp_x, warp_y, roughness, verge; // these do not repeat, so no two copies are quite alike

    Strokes *features;  // lakes, ridges, craters; bent by the warp
    Strokes *clearings; // land that nothing may block
    Sea sea;            // it covers even those

    RegionGraph graph; // the first regions are the starts
    Region *regions;   // what the graph points to
    RegionLink *links;
} SectorPlan;

void plan_free(SectorPlan *plan);
