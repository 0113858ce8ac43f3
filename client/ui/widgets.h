// The usual controls, built from the boxes of ui.h. Those that edit a value return whether they changed it.
#pragma once

#include "client/ui/ui.h"

enum { CONTROL_HEIGHT = 32, TALL_CONTROL_HEIGHT = 38 };

typedef struct {
    const char *name;
    const char *text; // either may be left out
    Icon icon;
    Look look; // LOOK_BUTTON by default
    Colour colour;
    float width, min_width, height, grow;
    bool active, disabled;
    const char *tooltip;
} UiButton;

bool ui_button(Ui *ui, const UiButton *button);
#define UI_BUTTON(ui, ...) ui_button(ui, &(UiButton){__VA_ARGS__})

// Spare room; a hairline across the parent's direction.
void ui_spacer(Ui *ui);
void ui_divider(Ui *ui);

// A word on a tinted ground; a key's cap; a team's shape in its colour.
void ui_chip(Ui *ui, const char *text, Colour colour);
void ui_key_cap(Ui *ui, const char *text, Colour colour);
void ui_team_mark(Ui *ui, unsigned slot, float size);

typedef struct {
    float share; // 0 to 1
    Colour colour;
    float width, height, grow;
    int segments; // 0 for an unbroken bar
} UiBar;

void ui_bar(Ui *ui, const UiBar *bar);
#define UI_BAR(ui, ...) ui_bar(ui, &(UiBar){__VA_ARGS__})

bool ui_toggle(Ui *ui, const char *name, bool *on, bool disabled);

// `share` runs from 0 to 1.
bool ui_slider(Ui *ui, const char *name, float *share, float width);
bool ui_tinted_slider(Ui *ui, const char *name, float *share, float width, Colour colour);

// Of the innermost open box, which scrolls.
void ui_scroll_to_end(Ui *ui);

typedef struct {
    const char *name; // in the listing; by default its text
    const char *text;
    const char *detail; // a second, fainter line in a list
    Icon icon;
    Colour icon_colour;
    bool disabled;
} UiOption;

typedef struct {
    const char *name;
    const UiOption *options;
    int count;
    const char *placeholder; // shown while the chosen index is none of the options'
    bool hides_text;         // a drop-down shows only the icon of what is chosen
    bool repeats;            // segments report a click on the one already chosen
    float width, height, grow;
    bool disabled;
    const char *tooltip;
} UiChoice;

// The options side by side; or in a list that drops down.
bool ui_segments(Ui *ui, int *chosen, const UiChoice *choice);
bool ui_dropdown(Ui *ui, int *chosen, const UiChoice *choice);
#define UI_SEGMENTS(ui, chosen, ...) ui_segments(ui, chosen, &(UiChoice){__VA_ARGS__})
#define UI_DROPDOWN(ui, chosen, ...) ui_dropdown(ui, chosen, &(UiChoice){__VA_ARGS__})

// A row of a popup's list. Returns whether it was clicked.
bool ui_option(Ui *ui, const UiOption *option, bool chosen);
