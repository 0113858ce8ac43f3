// An immediate-mode toolkit. A screen describes its boxes afresh in every pass; the toolkit then measures and places
// them, and answers the next pass's questions about the pointer from those places. A pass runs for each click or key
// that the toolkit takes, and once more before each frame, so building must do nothing but describe and react.
//
//     UI_COLUMN(ui, .name = "orders", .look = LOOK_PANEL, .anchor = ANCHOR_BOTTOM_RIGHT, .offset = {12, 12},
//               .padding = {16, 16}, .gap = 8) {
//         UI_LABEL(ui, _("Orders"), .font = FONT_HEADING);
//         if (UI_BUTTON(ui, .name = "stop", .text = _("Stop"), .icon = ICON_STOP)) {
//             ...
//         }
//     }
//
// Lengths given to the toolkit are points, which it multiplies by ui_scale; places that it gives back are pixels. The
// window always holds UI_LEAST_WIDTH by UI_LEAST_HEIGHT points. Strings are copied, and are never markup.
//
// A box that takes input or keeps state has a name: English, and unique below its nearest named ancestor. The names
// from the root down make its path ("orders/stop"), by which the widget listing shows it.
#pragma once

#include "client/render/batch.h"
#include "client/render/theme.h"
#include "client/ui/fonts.h"
#include "client/ui/icons.h"

#include <SDL_events.h>
#include <glib.h>

enum { UI_LEAST_WIDTH = 1280, UI_LEAST_HEIGHT = 720 };

typedef struct Ui Ui;

typedef enum {
    LOOK_PLAIN,   // only `fill` and `border`, if given; the pointer passes through one that has no fill
    LOOK_PANEL,   // cut corners, an accent tick and a shadow
    LOOK_CARD,    // a row or tile on a panel
    LOOK_WELL,    // sunk: fields, pictures
    LOOK_BUTTON,  // raised; shows hover, press, `active` and `disabled`
    LOOK_QUIET,   // a button that is invisible until hovered or active: list rows, icons
    LOOK_PRIMARY, // the accent button with cut corners
    LOOK_POPUP,   // floats above the rest
} Look;

// Across a box's direction. By default a row centres its children, and a column stretches them.
typedef enum { ALIGN_DEFAULT, ALIGN_START, ALIGN_CENTRE, ALIGN_END, ALIGN_STRETCH } Align;

// An anchored box leaves the flow and sits in its parent's rectangle, `offset` inwards from the edges named.
// The last three sit outside the parent, above all else, and are kept inside the window.
typedef enum {
    ANCHOR_NONE,
    ANCHOR_TOP_LEFT,
    ANCHOR_TOP,
    ANCHOR_TOP_RIGHT,
    ANCHOR_LEFT,
    ANCHOR_CENTRE,
    ANCHOR_RIGHT,
    ANCHOR_BOTTOM_LEFT,
    ANCHOR_BOTTOM,
    ANCHOR_BOTTOM_RIGHT,
    ANCHOR_FILL,
    ANCHOR_BELOW,
    ANCHOR_ABOVE,
    ANCHOR_BESIDE
} Anchor;

// Draws a box's own picture, over its look and under its children, when the frame is drawn.
typedef void UiPainter(Ui *ui, Batch *batch, Rect place, const void *subject);

// Zero is a sound default for every field.
typedef struct {
    const char *name;
    const char *value;   // what the listing says of it; by default, the text inside it
    bool row;            // children run left to right, not top to bottom
    float width, height; // 0 fits the content
    float min_width, min_height, max_width, max_height;
    float grow; // its share of the spare room along the parent's direction
    Vec2 padding;
    float gap;
    Align align;
    Align justify; // along the box's direction, where no child grows
    Anchor anchor;
    Vec2 offset;
    Look look;
    Colour fill, border; // replace the look's own
    bool active, disabled;
    bool clickable;      // implied by the three button looks
    bool scrolls;        // up and down, by wheel and bar; needs a name
    bool follows_end;    // a scrolling box stays at its end as it grows, as a chat does
    bool lifts_tooltips; // those of the boxes in it lie above it, and so cover none of them
    const char *tooltip; // shown for a disabled box too, to say why; needs a name
    UiPainter *paint;
    const void *subject; // must last until the frame is drawn: see ui_keep
} UiBox;

// What the pointer did to a box in this pass. A disabled box is only ever hovered.
typedef struct {
    bool hovered;
    bool pressed, held; // the left button went down on it; and is still down, wherever the pointer is now
    bool clicked, double_clicked, right_clicked;
    Vec2 pointer;
    Rect place; // where the last pass put it; empty at first
} UiResponse;

UiResponse ui_open(Ui *ui, const UiBox *box);
void ui_close(Ui *ui);

// Of the innermost open box.
UiResponse ui_response(const Ui *ui);

// Each opens a box for the block that follows. Never leave that block by return, break or goto.
#define UI_COLUMN(ui, ...) UI_SCOPE(ui, (ui_open(ui, &(UiBox){__VA_ARGS__}), true), ui_close)
#define UI_ROW(ui, ...) UI_COLUMN (ui, .row = true, __VA_ARGS__)
#define UI_SCOPE(ui, opened, close)                                              \
    for (bool G_PASTE(inside_, __LINE__) = (opened); G_PASTE(inside_, __LINE__); \
         close(ui), G_PASTE(inside_, __LINE__) = false)

// The block runs once the pointer has rested on the innermost open box, which needs a name.
bool ui_tooltip_open(Ui *ui);
#define UI_TOOLTIP(ui) UI_SCOPE(ui, ui_tooltip_open(ui), ui_close)

// A box with no children.
UiResponse ui_leaf(Ui *ui, const UiBox *box);
#define UI_LEAF(ui, ...) ui_leaf(ui, &(UiBox){__VA_ARGS__})

typedef struct {
    const char *name; // only to find it in the listing
    Font font;
    Colour colour; // by default the text colour; dim for a heading; grey inside a disabled box
    Align align;
    float width, grow;
    bool wraps;  // takes as many lines as it needs
    bool elides; // users' text, which may end in an ellipsis; any other label that is cut is listed as clipped
} UiLabel;

void ui_label(Ui *ui, const char *text, const UiLabel *label);
#define UI_LABEL(ui, text, ...) ui_label(ui, text, &(UiLabel){__VA_ARGS__})

void ui_icon(Ui *ui, Icon icon, float size, Colour colour);

// Memory that lasts until the next pass begins.
const char *ui_format(Ui *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);
const void *ui_keep(Ui *ui, const void *data, size_t size);

// Pixels to a point, and the window's size in points.
float ui_scale(const Ui *ui);
Vec2 ui_size(const Ui *ui);

// In pixels; whether it is over anything of the toolkit's; whether a field or dialog has the keyboard.
Vec2 ui_pointer(const Ui *ui);
bool ui_has_pointer(const Ui *ui);
bool ui_has_keyboard(const Ui *ui);
// Whether the left button went down on a box, and is still down.
bool ui_is_pressed(const Ui *ui);

// Whether this pass is for that key, and no widget has used it. True once. Only keys that the toolkit took come here:
// those pressed while it has the keyboard, and all of them on a screen that has no event handler.
bool ui_take_key(Ui *ui, SDL_Scancode key);
const SDL_KeyboardEvent *ui_take_any_key(Ui *ui);

// For something that will change by itself soon, on a screen that does not animate.
void ui_ask_for_pass(Ui *ui);
// The same for something that will change at a known time, on the clock of ui_seconds.
void ui_ask_for_pass_at(Ui *ui, double seconds);
double ui_seconds(const Ui *ui);

// Gives the keyboard to the field of that name below the innermost open box.
void ui_focus(Ui *ui, const char *name);

// Where the last pass put a box of this pass whose path ends so. False if there is none in sight.
bool ui_find_place(const Ui *ui, const char *path, Rect *place);

// While building, adds something drawn outside the toolkit, such as a unit, to the listing.
// Costs nothing unless ui_is_listing.
void ui_annotate(Ui *ui, const char *name, const char *value, Rect place);
bool ui_is_listing(const Ui *ui);

// For painters, and for drawing over the battlefield: places are pixels, sizes are points.
// The text's middle is at `at.y`; `align` says which part of it is at `at.x`.
void ui_draw_text(Ui *ui, const char *text, Font font, Vec2 at, Align align, Colour colour);
void ui_draw_icon(Ui *ui, Icon icon, Vec2 centre, float size, Colour colour);
float ui_text_width(Ui *ui, const char *text, Font font); // points
