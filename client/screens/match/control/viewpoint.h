// Moves the camera. Its centre never leaves the sector, and it zooms from one unit out to the whole of it.
#pragma once

#include "client/render/camera.h"

#include <stdbool.h>

#define VIEWPOINT_ZOOM_PER_NOTCH 1.22

typedef struct {
    Camera camera;
    WorldPoint sector_size;
    double wanted_pixels_per_metre; // the camera eases towards it
    Vec2 zoom_anchor;               // the pixel whose ground stays put meanwhile
    float shift;                    // pixels by which a panel on the right moves the middle of what is seen to the left
} Viewpoint;

Viewpoint viewpoint_of_sector(int32_t width_m, int32_t height_m, bool wraps, Vec2 window_size);

// Once a frame.
void viewpoint_update(Viewpoint *viewpoint, Vec2 window_size, float elapsed_s);

void viewpoint_centre_on(Viewpoint *viewpoint, WorldPoint point);
// What was in the middle stays there.
void viewpoint_set_shift(Viewpoint *viewpoint, float pixels);
void viewpoint_scroll(Viewpoint *viewpoint, Vec2 pixels);

// Positive `notches` of the wheel zoom in.
void viewpoint_zoom(Viewpoint *viewpoint, float notches, Vec2 anchor);
// Zooms at once, as near to that as it can.
void viewpoint_show_height(Viewpoint *viewpoint, double height_m);
