// A box that has the keyboard as a field does, but leaves the text, its picture and every key to its builder.
#pragma once

#include "client/ui/ui.h"

typedef struct {
    UiResponse pointer;
    int clicks; // 2 for a double click, 3 for a triple
    Vec2 wheel; // notches, right and down
    bool focused;
    const char *typed;       // in this pass, or NULL
    const char *composition; // an input method's unfinished text; may be empty
} UiTextArea;

// Close it with ui_close. A click gives it the keyboard, and so does `takes_focus`.
UiTextArea ui_text_area_open(Ui *ui, const UiBox *box, bool takes_focus);

// The key that this pass is for, even if a field has the keyboard; NULL if there is none, or a dialog lies above.
// Whoever acts on it drops it.
const SDL_Keysym *ui_peek_key(const Ui *ui);
void ui_drop_key(Ui *ui);

// Notches, right and down, turned in this pass over the open box.
Vec2 ui_wheel(const Ui *ui);

// While painting: tells an input method where the caret is, in pixels, so that it puts its list beside that.
void ui_place_input_method(const Ui *ui, Rect caret);

// Takes the keyboard from whatever has it.
void ui_release_focus(Ui *ui);

// Changes the open box, for a builder that knows only now what it shows.
void ui_set_picture(Ui *ui, const void *subject, const char *value);
