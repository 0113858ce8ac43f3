#include "client/screens/match/mouse.h"

#include "client/screens/match/control/request.h"
#include "client/screens/match/supply/supply.h"

enum { LEAST_DRAG = 6, EDGE_WIDTH = 4 }; // pixels

static Rect box_to(const Mouse *mouse, const Hud *hud, Vec2 pointer) {
    const Vec2 anchor = camera_to_screen(&hud->viewpoint.camera, mouse->anchor);
    const Rect box = {fminf(anchor.x, pointer.x), fminf(anchor.y, pointer.y), fabsf(anchor.x - pointer.x) + 1,
                      fabsf(anchor.y - pointer.y) + 1};
    return fmaxf(box.width, box.height) > LEAST_DRAG ? box : (Rect){0};
}

static Target target_of(const Hud *hud, const SDL_MouseButtonEvent *event) {
    return target_at(hud->view, &hud->viewpoint.camera, (Vec2){(float)event->x, (float)event->y});
}

static bool awaits_end_of_line(const Hud *hud) {
    return request_takes_line(&hud->control) && hud->control.request.arguments->len == 1;
}

static void press(Mouse *mouse, Hud *hud, const SDL_MouseButtonEvent *event) {
    const Target target = target_of(hud, event);
    if (event->button == SDL_BUTTON_MIDDLE) {
        mouse->is_dragging_ground = true;
    } else if (event->button == SDL_BUTTON_RIGHT) {
        hud_right_click(hud, target);
    } else if (event->button == SDL_BUTTON_LEFT) {
        mouse->is_selecting = !hud_take_aim(hud, road_plan_snap(hud, target));
        mouse->is_drawing_line = awaits_end_of_line(hud);
        mouse->anchor = target.point;
        mouse->pressed_object = target.object;
    }
}

static void finish_selecting(Mouse *mouse, Hud *hud, const SDL_MouseButtonEvent *event) {
    Selection *selection = &hud->control.selection;
    const Camera *camera = &hud->viewpoint.camera;
    const Rect box = box_to(mouse, hud, (Vec2){(float)event->x, (float)event->y});
    const ViewObject *object = view_object(hud->view, mouse->pressed_object);
    const bool is_second_click = event->clicks >= 2 && mouse->last_clicked_object == mouse->pressed_object;
    if (!rect_is_empty(box))
        pick_box(selection, hud->view, camera, box, hud->held.shift);
    else if (object && (is_second_click || hud->held.ctrl))
        pick_alike(selection, hud->view, camera, object, hud->held.shift);
    else if (object)
        pick_object(selection, hud->view, object, hud->held.shift);
    else if (!hud->held.shift)
        selection_empty(selection);
    mouse->last_clicked_object = mouse->pressed_object;
    mouse->is_selecting = false;
}

// After a mere click, the line waits for a second one.
static void finish_line(Mouse *mouse, Hud *hud, const SDL_MouseButtonEvent *event) {
    if (awaits_end_of_line(hud) && !rect_is_empty(box_to(mouse, hud, (Vec2){(float)event->x, (float)event->y})))
        hud_take_aim(hud, road_plan_snap(hud, target_of(hud, event)));
    mouse->is_drawing_line = false;
}

void mouse_handle_event(Mouse *mouse, Hud *hud, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        press(mouse, hud, &event->button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        if (event->button.button == SDL_BUTTON_LEFT && mouse->is_selecting)
            finish_selecting(mouse, hud, &event->button);
        if (event->button.button == SDL_BUTTON_LEFT && mouse->is_drawing_line)
            finish_line(mouse, hud, &event->button);
        mouse->is_dragging_ground &= event->button.button != SDL_BUTTON_MIDDLE;
    } else if (event->type == SDL_MOUSEMOTION) {
        mouse->has_moved = true;
        if (mouse->is_dragging_ground)
            viewpoint_scroll(&hud->viewpoint, (Vec2){(float)-event->motion.xrel, (float)-event->motion.yrel});
    } else if (event->type == SDL_MOUSEWHEEL) {
        viewpoint_zoom(&hud->viewpoint, event->wheel.preciseY, ui_pointer(hud->ui));
    }
}

static float push_at(float position, float extent) {
    if (position < EDGE_WIDTH)
        return -1;
    return position >= extent - EDGE_WIDTH ? 1 : 0;
}

Vec2 mouse_update(Mouse *mouse, Hud *hud) {
    const App *app = hud->app;
    const Vec2 pointer = ui_pointer(hud->ui);
    hud->drag_box = mouse->is_selecting ? box_to(mouse, hud, pointer) : (Rect){0};
    if (!app->settings->edge_scrolling || !mouse->has_moved || mouse->is_dragging_ground ||
        hud->dialogs.shown != DIALOG_NONE || SDL_GetMouseFocus() != app->window)
        return (Vec2){0};
    return (Vec2){push_at(pointer.x, app->size.x), push_at(pointer.y, app->size.y)};
}
