// Which part of the sector is on screen. World coordinates are metres, y downwards; screen ones are output pixels.
#pragma once

#include "client/render/plane.h"

#include <stdint.h>

#define CAMERA_DEFAULT_PIXELS_PER_METRE 14.0 // in a window 900 pixels high
#define CAMERA_MAX_PIXELS_PER_METRE 64.0

// A unit whose hull's radius on screen is less than this many pixels is drawn as an icon of about this radius.
#define SCENE_ICON_RADIUS 5.5F

typedef struct {
    double x;
    double y;
} WorldPoint;

typedef struct {
    WorldPoint centre; // drawn in the middle of the window
    double pixels_per_metre;
    int32_t width; // of the window
    int32_t height;
} Camera;

static inline Vec2 camera_to_screen(const Camera *camera, WorldPoint point) {
    return (Vec2){(float)((point.x - camera->centre.x) * camera->pixels_per_metre + camera->width / 2.0),
                  (float)((point.y - camera->centre.y) * camera->pixels_per_metre + camera->height / 2.0)};
}

static inline WorldPoint camera_to_world(const Camera *camera, Vec2 point) {
    return (WorldPoint){camera->centre.x + (point.x - camera->width / 2.0) / camera->pixels_per_metre,
                        camera->centre.y + (point.y - camera->height / 2.0) / camera->pixels_per_metre};
}
