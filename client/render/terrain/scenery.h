// What stands on the ground in a close view. Each thing comes from a hash of its place, so tiles agree where they meet.
// The Cairo context is in metres from the top left corner of the relief's frame.
#pragma once

#include "client/render/pen.h"
#include "common/base/random.h"
#include "maps/picture/relief.h"

// Small craters, pebbles, rubble and reeds.
void scenery_paint_litter(cairo_t *cairo, const Relief *relief);
// Rock, as tiers of six-sided columns.
void scenery_paint_boulders(cairo_t *cairo, const Relief *relief);
// Courses of brick and plates of steel, a cell at a time.
void scenery_paint_walls(cairo_t *cairo, const Relief *relief);

static inline Random scenery_random(uint64_t purpose, int32_t x, int32_t y) {
    return (Random){random_derive(purpose, (uint64_t)(uint32_t)y << 32 | (uint32_t)x)};
}

static inline double scenery_roll(Random *random, double low, double high) {
    return low + (high - low) * random_fraction(random);
}

// The squares of a lattice that lie within `margin_m` of the frame.
typedef struct {
    Cell first, last;
} LatticeRange;

static inline LatticeRange scenery_range(const PictureFrame *frame, double step_x_m, double step_y_m, double margin_m) {
    const double right_m = frame->left_m + frame->width / frame->pixels_per_metre;
    const double bottom_m = frame->top_m + frame->height / frame->pixels_per_metre;
    return (LatticeRange){
        {(int32_t)floor((frame->left_m - margin_m) / step_x_m), (int32_t)floor((frame->top_m - margin_m) / step_y_m)},
        {(int32_t)floor((right_m + margin_m) / step_x_m), (int32_t)floor((bottom_m + margin_m) / step_y_m)},
    };
}
