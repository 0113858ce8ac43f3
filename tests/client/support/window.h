// Runs the real mirror44 on an X server of its own, and works it with mouse and keyboard through xdotool.
//
// Widgets are found in the program's own listing (client/ui/listing.h) by the end of their path: "start", or
// "slot-2/team". Whatever waits fails the test after a long while, and prints what was on the screen.
// TEST_PATIENCE_S in the environment shortens that while.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct TestWindow TestWindow;

typedef struct {
    int width, height;            // 1280 by 720 unless given
    const char *home;             // test_path("home") unless given
    const char *settings;         // lines for a home that has no settings.ini yet, each under its own heading
    const char *layout;           // the keyboard's, such as "ru"
    const char *const *arguments; // ends with NULL
    // Called over and over in every wait, from opening to closing: for a test that has sessions of its own to poll.
    void (*work)(void *context);
    void *work_context;
} WindowOptions;

typedef struct {
    char path[256];
    int x, y, width, height;
    char states[64];
    char text[1024];
} Widget;

// Returns once the first screen is up. A new home's settings limit the frame rate, and turn edge scrolling off.
TestWindow *window_open(const WindowOptions *options);
#define WINDOW_OPEN(...) window_open(&(WindowOptions){__VA_ARGS__})
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Asks the program to quit, and asserts that it does so cleanly.
void window_close(TestWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestWindow, window_close)

// Of its X server: ":7".
const char *window_display_name(const TestWindow *window);

// ---- Looking

// Of Widget: all whose path ends so, as of now. An empty path gives every one.
GArray *window_list(TestWindow *window, const char *path);
bool window_shows(TestWindow *window, const char *path);

Widget window_wait(TestWindow *window, const char *path);
Widget window_wait_text(TestWindow *window, const char *path, const char *part);
Widget window_wait_state(TestWindow *window, const char *path, const char *state);
void window_wait_gone(TestWindow *window, const char *path);

// `what` says what was waited for.
typedef bool WindowCondition(TestWindow *window, void *context);
void window_wait_until(TestWindow *window, WindowCondition *holds, void *context, const char *what);

// No label or control lacks room, and no two controls overlap.
void window_assert_fits(TestWindow *window);

// ---- Acting. Each returns once the program has taken the input in, and the listing shows what that did at once. What
// needs the server's answer, or another frame, must still be waited for.

// For input that was sent by other means.
void window_catch_up(TestWindow *window);

// These wait until the widget is enabled and under no dialog, and scroll it into sight. The screen stands still from
// the look until the click.
void window_hover(TestWindow *window, const char *path);
void window_click(TestWindow *window, const char *path);
// `modifier` is such as "shift".
void window_click_with(TestWindow *window, const char *modifier, const char *path);
void window_right_click(TestWindow *window, const char *path);
// Opens a drop-down, and clicks one of its options.
void window_choose(TestWindow *window, const char *path, const char *option);
// Replaces a field's text, and leaves the keyboard with it.
void window_fill(TestWindow *window, const char *path, const char *text);

// `button` is 1 for left, 2 for middle, 3 for right, 4 and 5 for the wheel.
void window_click_at(TestWindow *window, int x, int y, int button);
void window_drag(TestWindow *window, int from_x, int from_y, int to_x, int to_y);

// Keys as xdotool names them: "Return", "ctrl+1"; or an X key code, such as "24" for the key at Q.
void window_key(TestWindow *window, const char *keys);
void window_type(TestWindow *window, const char *text);

// Any commands of xdotool, with words split at spaces: "keydown shift click 3 keyup shift".
void window_do(TestWindow *window, const char *format, ...) G_GNUC_PRINTF(2, 3);
