// A picture in memory to draw on, with no window.
#pragma once

#include "client/render/batch.h"

#include <glib.h>

typedef struct {
    SDL_Surface *surface; // black at first
    SDL_Renderer *renderer;
    Batch *batch;
} Canvas;

Canvas *canvas_new(int width, int height);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

// As 0xRRGGBB, with all that the batch holds drawn.
uint32_t canvas_pixel(const Canvas *canvas, int x, int y);
