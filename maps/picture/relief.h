// The cells under a picture, turned into smooth distances from the outline of each kind of ground.
#pragma once

#include "maps/terrain.h"

// What a picture shows.
typedef struct {
    double left_m, top_m;
    double pixels_per_metre;
    int32_t width, height; // pixels
} PictureFrame;

typedef enum { RELIEF_SAND, RELIEF_SWAMP, RELIEF_WATER, RELIEF_DEEP, RELIEF_ROCK, RELIEF_LAYER_COUNT } ReliefLayer;

// Distances are exact up to this many paces, and for this far round the frame, so neighbouring pictures agree.
enum { RELIEF_REACH = 16 };

// Distances are in paces. A pace is a metre, unless the picture is so small that bands a few metres wide would vanish.
typedef struct {
    PictureFrame frame;
    float pixels_per_pace;
    int32_t girth_m; // the sector's width, if it wraps; otherwise 0
    Cell first;      // the cell of the first sample
    int32_t stride;  // cells between samples
    int32_t across, down;
    TerrainMask present;
    uint8_t *kinds;
    float *depths[RELIEF_LAYER_COUNT]; // positive inside; NULL where the layer is absent
} Relief;

// No cell further than this outside a frame can change its relief.
int32_t relief_influence_m(double pixels_per_metre);

Relief relief_measure(const Terrain *terrain, PictureFrame frame);
void relief_clear(Relief *relief);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relief, relief_clear)

// How far inside each layer a point is, from -RELIEF_REACH to RELIEF_REACH.
void relief_depths_at(const Relief *relief, double x_m, double y_m, float depths[RELIEF_LAYER_COUNT]);
