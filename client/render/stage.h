// What every part of the scene is given for one frame.
#pragma once

#include "client/render/batch.h"
#include "client/render/camera.h"
#include "client/render/theme.h"
#include "protocol/view/view.h"

// A rectangle of the sector, in metres.
typedef struct {
    double left, top, right, bottom;
} WorldRect;

typedef struct {
    Batch *batch;
    const View *view;
    Camera camera;
    float zoom;            // the camera's pixels for a metre
    WorldRect shown;       // what the window covers
    double seconds;        // of the match; it stands still in a pause
    float elapsed_seconds; // of the match, since the last frame
} Stage;

static inline Vec2 stage_place(const Stage *stage, double x_m, double y_m) {
    return camera_to_screen(&stage->camera, (WorldPoint){x_m, y_m});
}

// With its edges on whole pixels, so that neighbours leave no crack between them.
static inline Rect stage_rect(const Stage *stage, WorldRect area) {
    const Vec2 first = camera_project(&stage->camera, (WorldPoint){area.left, area.top});
    const Vec2 last = camera_project(&stage->camera, (WorldPoint){area.right, area.bottom});
    return (Rect){roundf(first.x), roundf(first.y), roundf(last.x) - roundf(first.x), roundf(last.y) - roundf(first.y)};
}

static inline WorldRect stage_shifted(WorldRect area, double east_m) {
    return (WorldRect){area.left + east_m, area.top, area.right + east_m, area.bottom};
}

// The ground that is drawn: the sector, or if it wraps, a width of it round the camera.
static inline WorldRect stage_land(const Stage *stage) {
    const ViewMatch *match = view_match(stage->view);
    const WorldRect sector = {0, 0, match->width_m, match->height_m};
    return stage->camera.girth_m == 0 ? sector : stage_shifted(sector, stage->camera.centre.x - sector.right / 2);
}

// Whether anything within `reach_m` of the point can be on screen.
static inline bool stage_shows(const Stage *stage, double x_m, double y_m, double reach_m) {
    x_m = camera_image_x(&stage->camera, x_m);
    return x_m + reach_m > stage->shown.left && x_m - reach_m < stage->shown.right &&
           y_m + reach_m > stage->shown.top && y_m - reach_m < stage->shown.bottom;
}

// The number to give team_colour and team_shape. In a fight, a whole team has one.
static inline unsigned colour_slot_of(const View *view, int32_t colony) {
    const ViewMatch *match = view_match(view);
    return match->is_fight ? match->participants[colony].team : match->participants[colony].colour;
}

// From steps of 1/1024 m.
static inline float stage_metres(int32_t length) {
    return (float)length / METRE;
}

static inline float stage_share(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}
