// A line of editable text, with a selection, the clipboard, undo and input methods.
#pragma once

#include "client/ui/ui.h"

typedef struct {
    const char *name;
    const char *placeholder;
    const char *hint; // a faint word at the right end, such as "Enter"
    Font font;
    float width, height, grow;
    int max_characters; // 0 for 1,000
    bool digits_only;
    bool takes_focus;      // when it first appears
    bool selects_on_click; // all of its text, with the click that gives it the keyboard
    bool keeps_focus;      // after Enter, as a room's chat does
    bool disabled, invalid;
} UiField;

typedef struct {
    bool focused;
    bool changed;
    bool submitted; // Enter
    bool cancelled; // Escape
    bool left;      // it has lost the keyboard, by whatever means
} UiFieldResponse;

// `text` is the caller's, is valid UTF-8, and may be changed between passes.
UiFieldResponse ui_field(Ui *ui, GString *text, const UiField *field);
#define UI_FIELD(ui, text, ...) ui_field(ui, text, &(UiField){__VA_ARGS__})
