// Thousands of icons, stamped into one picture the size of the window. With no GPU that takes a small part of the time
// that as many sprites do.
#pragma once

#include "client/render/batch.h"

typedef struct Crowd Crowd;

Crowd *crowd_new(Batch *batch);
void crowd_free(Crowd *crowd);

// Whether so many icons are a crowd, in a window of this size.
bool crowd_is_worthwhile(size_t icons, int width, int height);

// Once a frame at most: begin, add, and draw.
void crowd_begin(Crowd *crowd, int width, int height);
void crowd_add(Crowd *crowd, unsigned slot, Vec2 centre, float side);
void crowd_draw(Crowd *crowd);
