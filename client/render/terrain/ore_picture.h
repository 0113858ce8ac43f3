// A deposit as it lies on the ground: a wash, contours, and a dot for each cell that grows with its ore.
#pragma once

#include "common/base/geometry.h"

// Tonnes in each cell of a square, row by row. Its outermost cells hold none.
typedef struct {
    Cell corner;
    int32_t side;
    float *tonnes;
} OreField;

// (side * pixels_per_cell) squared pixels, of bytes R, G, B, A. Release with g_free.
uint8_t *ore_picture_paint(const OreField *field, int32_t pixels_per_cell);
