// The mouse on the battlefield: selecting, ordering, dragging the ground, zooming, and scrolling at the edges.
#pragma once

#include "client/screens/match/hud/hud.h"

// Zeroed, it is at rest.
typedef struct {
    bool has_moved; // until then, where the pointer is is not known
    bool is_selecting;
    bool is_drawing_line; // the press gave the first of an order's two points
    WorldPoint anchor;    // where the left button went down; on the ground, so that a box grows as the view scrolls
    uint32_t pressed_object, last_clicked_object;
    bool is_dragging_ground;
} Mouse;

void mouse_handle_event(Mouse *mouse, Hud *hud, const SDL_Event *event);

// Once a frame. Returns the way in which the pointer pushes the view: each axis is -1, 0 or 1.
Vec2 mouse_update(Mouse *mouse, Hud *hud);
