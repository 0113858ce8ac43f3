#include "client/screens/arcade/sticks.h"
#include "tests/support/test.h"

#include <SDL.h>

static void press(Sticks *sticks, SDL_Scancode key, bool is_down) {
    const SDL_Event event = {
        .key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .state = is_down, .keysym.scancode = key}};
    ck_assert(sticks_handle_event(sticks, &event));
}

static void pump(Sticks *sticks) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        sticks_handle_event(sticks, &event);
}

static SDL_Joystick *plug_in(Sticks *sticks) {
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    ck_assert_int_ge(device, 0);
    pump(sticks);
    return SDL_JoystickOpen(device);
}

TEST(the_last_direction_pressed_counts_and_a_second_player_takes_the_arrows) {
    KeyBindings keys;
    keys_init(&keys);
    Sticks sticks = {.keys = &keys};
    press(&sticks, SDL_SCANCODE_W, true);
    press(&sticks, SDL_SCANCODE_LEFT, true);
    press(&sticks, SDL_SCANCODE_W, true); // the keyboard's repeat
    press(&sticks, SDL_SCANCODE_SPACE, true);
    ck_assert_int_eq(sticks_value(&sticks, 0), STICK_LEFT + STICK_FIRE);
    sticks.has_second = true;
    ck_assert_int_eq(sticks_value(&sticks, 0), STICK_UP + STICK_FIRE);
    ck_assert_int_eq(sticks_value(&sticks, 1), STICK_LEFT);
    press(&sticks, SDL_SCANCODE_LEFT, false);
    ck_assert_int_eq(sticks_value(&sticks, 1), STICK_AT_REST);
    keys_bind(&keys, KEY_DRIVE2_DOWN, (KeyChord){SDL_SCANCODE_K, 0});
    press(&sticks, SDL_SCANCODE_K, true);
    ck_assert_int_eq(sticks_value(&sticks, 1), STICK_DOWN);
    keys_clear(&keys);
}

TEST(two_gamepads_drive_by_pad_and_lever_until_unplugged) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000"); // any real ones
    Sticks sticks;
    sticks_open(&sticks, &(KeyBindings){0});
    SDL_Joystick *first = plug_in(&sticks);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_Joystick *second = plug_in(&sticks);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 5000);
    pump(&sticks);
    ck_assert_int_eq(sticks_value(&sticks, 0), STICK_DOWN + STICK_FIRE);
    ck_assert(!sticks_show_second_player(&sticks));

    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 30000);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, -20000);
    pump(&sticks);
    ck_assert(sticks_show_second_player(&sticks));
    sticks.has_second = true;
    ck_assert_int_eq(sticks_value(&sticks, 0), STICK_DOWN + STICK_FIRE);
    ck_assert_int_eq(sticks_value(&sticks, 1), STICK_RIGHT);

    SDL_JoystickClose(second);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    pump(&sticks);
    sticks.has_second = false;
    ck_assert_int_eq(sticks_value(&sticks, 0), STICK_DOWN + STICK_FIRE);
    SDL_JoystickClose(first);
    sticks_close(&sticks);
    SDL_Quit();
}
