// An editor on the colony in test_path("colony"), with no window: events go in, and the listing comes out.
#pragma once

#include "client/editor/editor.h"
#include "tests/client/support/canvas.h"
#include "tests/support/test.h"

typedef struct {
    Canvas *canvas;
    Ui *ui;
    Editor *editor;
    EditorOptions options;
    double seconds;
    char *listing;
    int gutter_line; // the last that was reported
} Sitting;

// Opens main.mir, which is first given `text` unless that is NULL, and gives it the keyboard.
Sitting *sitting_new(const char *text);
// The same for the files as they are in `home`, in place of the test's own folder.
Sitting *sitting_in(const char *home);
void sitting_free(Sitting *sitting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sitting, sitting_free)

// A second goes by, and a frame is drawn.
void sitting_wait(Sitting *sitting);
// Until the widget's text contains `part`.
void sitting_wait_for(Sitting *sitting, const char *path, const char *part);

void sitting_feed(Sitting *sitting, SDL_Event event);
void sitting_press(Sitting *sitting, SDL_Scancode key, uint16_t modifiers);
// A character at a time; "\n" is the Enter key.
void sitting_type(Sitting *sitting, const char *text);

// Widgets are found by the end of their path. The text lasts until the next pass, and is NULL if there is none.
const char *sitting_read(Sitting *sitting, const char *path);
bool sitting_shows(Sitting *sitting, const char *path, const char *part);
// In a line of code, the middle of a cell, from 0; in any other widget, 0 is near its left end.
Vec2 sitting_point(Sitting *sitting, const char *path, int cell);
void sitting_use_button(Sitting *sitting, uint32_t type, Vec2 at, uint8_t button, uint8_t clicks);
void sitting_click(Sitting *sitting, const char *path, int cell);

// main.mir as the editor has it, and as it is stored.
void sitting_assert_text(Sitting *sitting, const char *text);
void assert_stored(const char *bytes);
void store(const char *name, const char *bytes);

#define ASSERT_READS(sitting, path, part) \
    ck_assert_msg(sitting_shows(sitting, path, part), "no \"%s\" in %s:\n%.3000s", part, path, (sitting)->listing)
