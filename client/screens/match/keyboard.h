// The keys of a match. They go by their place on the keyboard, whatever its layout.
#pragma once

#include "client/screens/match/hud/hud.h"

// Zeroed, it is at rest. A key that selects also looks at what it selected, when it is pressed twice.
typedef struct {
    KeyAction last_action;
    uint32_t last_press_ms;
} Keyboard;

// For every key that goes down or up.
void keyboard_note_modifiers(Hud *hud, const SDL_KeyboardEvent *event);
void keyboard_press(Keyboard *keyboard, Hud *hud, const SDL_KeyboardEvent *event);

// The way in which the held keys push the view: each axis is -1, 0 or 1.
Vec2 keyboard_push(const Hud *hud);
