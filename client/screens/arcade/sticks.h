// The players' sticks, from the keyboard and gamepads. Keys go by their place, whatever the layout.
#pragma once

#include "client/settings/keys.h"
#include <SDL_events.h>
#include <SDL_gamecontroller.h>
#include <stdbool.h>

enum { SEAT_COUNT = 2 };

// What a stick's signal carries: a StickWay, plus STICK_FIRE while the button is held.
typedef enum { STICK_AT_REST, STICK_UP, STICK_RIGHT, STICK_DOWN, STICK_LEFT } StickWay;
enum { STICK_FIRE = 8 };

enum { MAX_HELD_CONTROLS = 32 };

typedef struct {
    int source; // a set of keys, or a gamepad
    int code;   // which of its keys, buttons or levers
    int value;  // a StickWay or STICK_FIRE
} HeldControl;

typedef struct {
    const KeyBindings *keys;
    bool has_second; // a second player has the second set of keys, and the last gamepad
    SDL_GameController *pads[SEAT_COUNT];
    HeldControl held[MAX_HELD_CONTROLS]; // oldest first
    size_t held_count;
} Sticks;

// Starts SDL's gamepads. Those that are plugged in, then or later, come as events.
void sticks_open(Sticks *sticks, const KeyBindings *keys);
void sticks_close(Sticks *sticks);

// Returns whether the event was a stick's.
bool sticks_handle_event(Sticks *sticks, const SDL_Event *event);

// Of the directions that a player holds, the last one pressed counts.
int sticks_value(const Sticks *sticks, size_t seat);

// Whether a second gamepad is being used, whose holder must want to play.
bool sticks_show_second_player(const Sticks *sticks);
