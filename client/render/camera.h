// Which part of the sector is on screen. World coordinates are metres, y downwards; screen ones are output pixels.
#pragma once

#include "client/render/plane.h"

#include <math.h>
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
    double girth_m; // the width of a sector that wraps, or 0. Each thing shows once, at its image nearest the centre
} Camera;

// In the first image of a sector that wraps: from 0 up to `girth_m`.
static inline double wrapped_x(double x_m, double girth_m) {
    return x_m - girth_m * floor(x_m / girth_m);
}

static inline double camera_image_x(const Camera *camera, double x_m) {
    return camera->girth_m == 0 ? x_m : camera->centre.x + remainder(x_m - camera->centre.x, camera->girth_m);
}

// Takes the point as it is, whichever image it lies in.
static inline Vec2 camera_project(const Camera *camera, WorldPoint point) {
    return (Vec2){(float)((point.x - camera->centre.x) * camera->pixels_per_metre + camera->width / 2.0),
                  (float)((point.y - camera->centre.y) * camera->pixels_per_metre + camera->height / 2.0)};
}

static inline Vec2 camera_to_screen(const Camera *camera, WorldPoint point) {
    return camera_project(camera, (WorldPoint){camera_image_x(camera, point.x), point.y});
}

static inline WorldPoint camera_to_world(const Camera *camera, Vec2 point) {
    return (WorldPoint){camera->centre.x + (point.x - camera->width / 2.0) / camera->pixels_per_metre,
                        camera->centre.y + (point.y - camera->height / 2.0) / camera->pixels_per_metre};
}
