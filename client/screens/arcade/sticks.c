#include "client/screens/arcade/sticks.h"

#include <SDL.h>
#include <glib.h>

enum { FIRST_KEYS, SECOND_KEYS, FIRST_PAD };
enum { LEVER_CODE = -1, LEVER_DEAD_ZONE = SDL_JOYSTICK_AXIS_MAX * 2 / 5 };

// In the order of each set's actions.
static const int KEY_VALUES[] = {STICK_UP, STICK_RIGHT, STICK_DOWN, STICK_LEFT, STICK_FIRE};

static const int BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = STICK_UP,     [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = STICK_RIGHT,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = STICK_DOWN, [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = STICK_LEFT,
    [SDL_CONTROLLER_BUTTON_A] = STICK_FIRE,         [SDL_CONTROLLER_BUTTON_B] = STICK_FIRE,
    [SDL_CONTROLLER_BUTTON_X] = STICK_FIRE,         [SDL_CONTROLLER_BUTTON_Y] = STICK_FIRE,
};

// Without gamepads, the keys still work.
void sticks_open(Sticks *sticks, const KeyBindings *keys) {
    *sticks = (Sticks){.keys = keys};
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void sticks_close(Sticks *sticks) {
    for (size_t i = 0; i < SEAT_COUNT; i++)
        g_clear_pointer(&sticks->pads[i], SDL_GameControllerClose);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void let_go(Sticks *sticks, size_t index) {
    memmove(&sticks->held[index], &sticks->held[index + 1], (--sticks->held_count - index) * sizeof *sticks->held);
}

// A value of 0 lets go. What is held already keeps its place in the order.
static void hold(Sticks *sticks, HeldControl control) {
    for (size_t i = sticks->held_count; i-- > 0;) {
        const HeldControl *held = &sticks->held[i];
        if (held->source != control.source || held->code != control.code)
            continue;
        if (held->value == control.value)
            return;
        let_go(sticks, i);
    }
    if (control.value != 0 && sticks->held_count < MAX_HELD_CONTROLS)
        sticks->held[sticks->held_count++] = control;
}

// With a value of 0 if the key is none. Right Ctrl cannot be bound, but lies well by the arrows, so it always fires.
static HeldControl control_of(const KeyBindings *keys, SDL_Scancode key) {
    for (KeyAction action = KEY_DRIVE_UP; action <= KEY_DRIVE2_FIRE; action++) {
        const div_t place = div((int)action - KEY_DRIVE_UP, G_N_ELEMENTS(KEY_VALUES));
        if (key_chord_equal(keys->actions[action], (KeyChord){key, 0}))
            return (HeldControl){FIRST_KEYS + place.quot, (int)key, KEY_VALUES[place.rem]};
    }
    const bool fires = key == SDL_SCANCODE_RCTRL || key == SDL_SCANCODE_KP_ENTER;
    return (HeldControl){SECOND_KEYS, (int)key, fires ? STICK_FIRE : 0};
}

static bool take_key(Sticks *sticks, const SDL_KeyboardEvent *event) {
    const HeldControl control = control_of(sticks->keys, event->keysym.scancode);
    hold(sticks, (HeldControl){control.source, control.code, event->state == SDL_PRESSED ? control.value : 0});
    return control.value != 0;
}

// With NULL, the first free place. -1 for none.
static int place_of(const Sticks *sticks, const SDL_GameController *pad) {
    for (int i = 0; i < SEAT_COUNT; i++) {
        if (sticks->pads[i] == pad)
            return i;
    }
    return -1;
}

static void plug_in(Sticks *sticks, int device) {
    const int place = place_of(sticks, NULL);
    if (place >= 0 && !SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        sticks->pads[place] = SDL_GameControllerOpen(device);
}

static void unplug(Sticks *sticks, int place) {
    g_clear_pointer(&sticks->pads[place], SDL_GameControllerClose);
    for (size_t i = sticks->held_count; i-- > 0;) {
        if (sticks->held[i].source == FIRST_PAD + place)
            let_go(sticks, i);
    }
}

static StickWay way_of_lever(SDL_GameController *pad) {
    const int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    const int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    if (MAX(ABS(x), ABS(y)) < LEVER_DEAD_ZONE)
        return STICK_AT_REST;
    if (ABS(x) > ABS(y))
        return x > 0 ? STICK_RIGHT : STICK_LEFT;
    return y > 0 ? STICK_DOWN : STICK_UP;
}

static bool take_pad_event(Sticks *sticks, const SDL_Event *event, SDL_JoystickID instance) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);
    const int place = pad ? place_of(sticks, pad) : -1;
    if (place < 0)
        return false;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(sticks, place);
        return true;
    }
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        hold(sticks, (HeldControl){FIRST_PAD + place, LEVER_CODE, (int)way_of_lever(pad)});
        return true;
    }
    const SDL_ControllerButtonEvent *button = &event->cbutton;
    const int value = button->button < SDL_CONTROLLER_BUTTON_MAX ? BUTTONS[button->button] : 0;
    hold(sticks, (HeldControl){FIRST_PAD + place, button->button, button->state == SDL_PRESSED ? value : 0});
    return value != 0;
}

bool sticks_handle_event(Sticks *sticks, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(sticks, &event->key);
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(sticks, event->cdevice.which);
        return true;
    case SDL_CONTROLLERDEVICEREMOVED:
        return take_pad_event(sticks, event, event->cdevice.which);
    case SDL_CONTROLLERAXISMOTION:
        return take_pad_event(sticks, event, event->caxis.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return take_pad_event(sticks, event, event->cbutton.which);
    default:
        return false;
    }
}

static size_t seat_of(const Sticks *sticks, int source) {
    const int last_pad = FIRST_PAD + (sticks->pads[1] != NULL);
    return sticks->has_second && (source == SECOND_KEYS || source == last_pad);
}

int sticks_value(const Sticks *sticks, size_t seat) {
    int way = STICK_AT_REST;
    int fire = 0;
    for (const HeldControl *held = sticks->held; held < sticks->held + sticks->held_count; held++) {
        if (seat_of(sticks, held->source) == seat)
            *(held->value == STICK_FIRE ? &fire : &way) = held->value;
    }
    return way + fire;
}

bool sticks_show_second_player(const Sticks *sticks) {
    for (size_t i = 0; sticks->pads[0] && i < sticks->held_count; i++) {
        if (sticks->held[i].source == FIRST_PAD + 1)
            return true;
    }
    return false;
}
