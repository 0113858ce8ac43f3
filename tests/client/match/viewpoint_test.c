#include "client/screens/match/control/viewpoint.h"
#include "tests/support/test.h"

static const Vec2 WINDOW = {1600, 900};

static void settle(Viewpoint *viewpoint) {
    for (int frame = 0; frame < 120; frame++)
        viewpoint_update(viewpoint, WINDOW, 1.0F / 60);
}

TEST(zooming_keeps_the_ground_under_the_pointer) {
    Viewpoint viewpoint = viewpoint_of_sector(2048, 2048, false, WINDOW);
    const Vec2 pointer = {1300, 200};
    const WorldPoint before = camera_to_world(&viewpoint.camera, pointer);
    viewpoint_zoom(&viewpoint, 4, pointer);
    settle(&viewpoint);
    const WorldPoint after = camera_to_world(&viewpoint.camera, pointer);
    ck_assert_double_gt(viewpoint.camera.pixels_per_metre, 2 * CAMERA_DEFAULT_PIXELS_PER_METRE);
    ck_assert_double_eq_tol(after.x, before.x, 0.01);
    ck_assert_double_eq_tol(after.y, before.y, 0.01);
}

TEST_LOOP(zoomed_right_out_any_sector_is_whole_and_clear_of_the_panels, 4) {
    static const int32_t SIDES[][2] = {{64, 64}, {512, 512}, {65535, 64}, {65535, 65535}};
    Viewpoint viewpoint = viewpoint_of_sector(SIDES[run][0], SIDES[run][1], false, WINDOW);
    viewpoint_centre_on(&viewpoint, (WorldPoint){0, 0});
    viewpoint_zoom(&viewpoint, -100, (Vec2){0, 0});
    settle(&viewpoint);
    const Rect window = {0, 0.05F * WINDOW.y, WINDOW.x, 0.7F * WINDOW.y};
    ck_assert(rect_contains(window, camera_to_screen(&viewpoint.camera, (WorldPoint){0, 0})));
    ck_assert(rect_contains(window, camera_to_screen(&viewpoint.camera, viewpoint.sector_size)));
}

TEST(scrolling_reaches_the_corner_and_stops_there) {
    Viewpoint viewpoint = viewpoint_of_sector(512, 512, false, WINDOW);
    viewpoint_scroll(&viewpoint, (Vec2){1e6F, -1e6F});
    ck_assert_double_eq(viewpoint.camera.centre.x, 512);
    ck_assert_double_eq(viewpoint.camera.centre.y, 0);
}

TEST(the_camera_goes_on_round_a_sector_that_wraps) {
    Viewpoint viewpoint = viewpoint_of_sector(512, 512, true, WINDOW);
    viewpoint_centre_on(&viewpoint, (WorldPoint){2, 256});
    const Camera *camera = &viewpoint.camera;
    const Vec2 over_the_seam = camera_to_screen(camera, (WorldPoint){509, 256});
    ck_assert_double_eq_tol(over_the_seam.x, WINDOW.x / 2 - 5 * camera->pixels_per_metre, 0.01);
    viewpoint_scroll(&viewpoint, (Vec2){(float)(-10 * camera->pixels_per_metre), 0});
    ck_assert_double_eq_tol(camera->centre.x, 504, 0.01);
}
