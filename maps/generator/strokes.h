// The strokes with which a sector is drawn, and an index that finds those near a point.
#pragma once

#include "common/base/geometry.h"

#include <glib.h>

typedef enum { LAYER_ROCK, LAYER_WATER, LAYER_SAND, LAYER_SWAMP, LAYER_CLEARING, LAYER_COUNT } Layer;

// How far inside each layer a point lies; negative outside, but never below -STROKE_INFLUENCE.
typedef struct {
    int32_t in[LAYER_COUNT];
} Depths;

enum { STROKE_INFLUENCE = 32 * METRE };

static inline Depths depths_outside(void) {
    Depths depths;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        depths.in[layer] = -STROKE_INFLUENCE;
    return depths;
}

// The greater of two depths, and more still where they are within `rounding`, which rounds the corner between their
// outlines.
static inline int32_t smooth_greatest(int32_t a, int32_t b, int32_t rounding) {
    const int64_t closeness = MAX(0, rounding - ABS(a - b));
    return MAX(a, b) + (int32_t)(square(closeness) / (INT64_C(4) * rounding));
}

// All that lies within a radius of a line. The radius changes evenly from one end to the other.
typedef struct {
    Layer layer;
    Point from, to;
    int32_t from_radius, to_radius;
} Stroke;

typedef struct Strokes Strokes;

Strokes *strokes_new(int32_t width_m, int32_t height_m);
void strokes_free(Strokes *strokes);
void strokes_add(Strokes *strokes, Stroke stroke);

// Raises each depth to that of the deepest stroke of its layer at the point.
void strokes_apply(const Strokes *strokes, Point point, Depths *depths);
