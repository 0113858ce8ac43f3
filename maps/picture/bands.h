// Paints the ground as flat bands of colour that follow the outlines of its cells.
#pragma once

#include "maps/picture/relief.h"

typedef enum {
    GROUND_AS_MAP,
    GROUND_CLOSE_UP, // with cracks, ripples and foam; rock is left as a dark bed to draw boulders on
} GroundStyle;

// Fills the relief's frame with opaque 0xAARRGGBB pixels, row after row.
void bands_paint(const Relief *relief, GroundStyle style, uint32_t *pixels);
