#include "client/screens/match/control/viewpoint.h"

#include <glib.h>

static const double ZOOM_EASING_S = 0.05;
static const double USUAL_WINDOW_HEIGHT = 900;
static const double SHARE_CLEAR_OF_PANELS = 0.66; // of the window, into which the whole sector must fit
static const double RISE_ABOVE_PANELS = 0.1;      // of the window: the middle of that part lies above its own

Viewpoint viewpoint_of_sector(int32_t width_m, int32_t height_m, bool wraps, Vec2 window_size) {
    const double zoom = CAMERA_DEFAULT_PIXELS_PER_METRE * window_size.y / USUAL_WINDOW_HEIGHT;
    return (Viewpoint){
        .camera = {{width_m / 2.0, height_m / 2.0},
                   zoom,
                   (int32_t)window_size.x,
                   (int32_t)window_size.y,
                   wraps ? width_m : 0},
        .sector_size = {width_m, height_m},
        .wanted_pixels_per_metre = zoom,
    };
}

// Zoomed out, the centre is held further from the edges, until the whole sector sits in the middle of the window, or
// `shift` of the window before it.
static double confine(double centre_m, double side_m, double seen_m, double shift) {
    const double margin_m = MIN(side_m / 2, MAX(seen_m - side_m / 2, 0) / 2);
    const double shift_m = shift * seen_m * margin_m / (side_m / 2);
    return CLAMP(centre_m, margin_m + shift_m, side_m - margin_m + shift_m);
}

static void move_to(Viewpoint *viewpoint, WorldPoint point) {
    Camera *camera = &viewpoint->camera;
    const double shift_m = viewpoint->shift / camera->pixels_per_metre;
    const double seen_m = camera->width / camera->pixels_per_metre - 2 * shift_m;
    camera->centre = (WorldPoint){
        camera->girth_m > 0 ? wrapped_x(point.x, camera->girth_m)
                            : shift_m + confine(point.x - shift_m, viewpoint->sector_size.x, seen_m, 0),
        confine(point.y, viewpoint->sector_size.y, camera->height / camera->pixels_per_metre, RISE_ABOVE_PANELS)};
}

void viewpoint_centre_on(Viewpoint *viewpoint, WorldPoint point) {
    move_to(viewpoint, (WorldPoint){point.x + viewpoint->shift / viewpoint->camera.pixels_per_metre, point.y});
}

void viewpoint_set_shift(Viewpoint *viewpoint, float pixels) {
    const float change = pixels - viewpoint->shift;
    viewpoint->shift = pixels;
    if (change != 0)
        viewpoint_scroll(viewpoint, (Vec2){change, 0});
}

void viewpoint_scroll(Viewpoint *viewpoint, Vec2 pixels) {
    const Camera *camera = &viewpoint->camera;
    move_to(viewpoint, (WorldPoint){camera->centre.x + pixels.x / camera->pixels_per_metre,
                                    camera->centre.y + pixels.y / camera->pixels_per_metre});
}

void viewpoint_zoom(Viewpoint *viewpoint, float notches, Vec2 anchor) {
    const Camera *camera = &viewpoint->camera;
    const double whole_sector = SHARE_CLEAR_OF_PANELS * MIN(camera->width / viewpoint->sector_size.x,
                                                            camera->height / viewpoint->sector_size.y);
    const double wanted = viewpoint->wanted_pixels_per_metre * pow(VIEWPOINT_ZOOM_PER_NOTCH, notches);
    viewpoint->wanted_pixels_per_metre = MIN(MAX(wanted, whole_sector), CAMERA_MAX_PIXELS_PER_METRE);
    viewpoint->zoom_anchor = anchor;
}

void viewpoint_show_height(Viewpoint *viewpoint, double height_m) {
    viewpoint->wanted_pixels_per_metre = viewpoint->camera.height / height_m;
    viewpoint_zoom(viewpoint, 0, viewpoint->zoom_anchor);
    viewpoint->camera.pixels_per_metre = viewpoint->wanted_pixels_per_metre;
}

void viewpoint_update(Viewpoint *viewpoint, Vec2 window_size, float elapsed_s) {
    Camera *camera = &viewpoint->camera;
    camera->width = (int32_t)window_size.x;
    camera->height = (int32_t)window_size.y;
    const double remaining = viewpoint->wanted_pixels_per_metre / camera->pixels_per_metre;
    if (remaining == 1)
        return;
    const WorldPoint anchored = camera_to_world(camera, viewpoint->zoom_anchor);
    if (fabs(remaining - 1) < 0.005)
        camera->pixels_per_metre = viewpoint->wanted_pixels_per_metre;
    else
        camera->pixels_per_metre *= pow(remaining, 1 - exp(-elapsed_s / ZOOM_EASING_S));
    const WorldPoint drifted = camera_to_world(camera, viewpoint->zoom_anchor);
    move_to(viewpoint,
            (WorldPoint){camera->centre.x + anchored.x - drifted.x, camera->centre.y + anchored.y - drifted.y});
}
