// A text on the screen: its scrolling, and what the mouse does to it. A pass opens the pane, lets keys.h at it, builds
// whatever floats over it, and closes it with picture.h.
#pragma once

#include "client/editor/text/buffer.h"
#include "client/ui/text_area.h"

typedef enum { GRIP_NONE, GRIP_CHARACTERS, GRIP_WORDS, GRIP_LINES, GRIP_BAR, GRIP_SIDEWAYS_BAR } PaneGrip;

typedef enum { REVEAL_NOTHING, REVEAL_NEAREST, REVEAL_CENTRED } Reveal;

// In pixels.
typedef struct {
    Rect place;
    Rect text; // right of the gutter
    float cell_width, line_height;
    float point;
} PaneGrid;

typedef struct {
    TextBuffer buffer;
    bool is_mirror; // and not an INI file
    PaneGrid grid;
    Vec2 scroll; // cells and lines
    int widest;  // cells of the longest line in sight
    Reveal reveal;
    size_t revealed; // the place that is to be scrolled to
    bool wants_focus;
    PaneGrip grip;
    unsigned gripped_revision;
    TextRange gripped; // the word or line where a drag began
    float bar_grip;    // pixels from the thumb's start
    double drag_seconds;
} Pane;

typedef struct {
    UiTextArea area;
    int gutter_line, pressed_line; // from 1; 0 for none
    bool is_over_text;             // the pointer is on a character,
    size_t pointed;                // which is this one
} PaneInput;

void pane_init(Pane *pane, bool is_mirror);
void pane_clear(Pane *pane);

// With `takes_gutter`, a click there is the caller's, and selects no line.
PaneInput pane_open(Pane *pane, Ui *ui, const UiBox *box, bool takes_gutter);

// For when the layout has put it elsewhere than it was when opened.
void pane_move(Pane *pane, Ui *ui, Rect place);

// Scrolls once the pane has a size.
void pane_reveal(Pane *pane, size_t place, Reveal how);
// Does that, and keeps the scrolling within the text. For the end of a pass.
void pane_settle(Pane *pane);

// The cells of a range on one line, in pixels.
Rect pane_rect_of(const Pane *pane, TextRange range);
float pane_line_top(const Pane *pane, int line);
float pane_cell_left(const Pane *pane, int cell);
int pane_page_lines(const Pane *pane);
// The first line in sight, and the one after the last.
int pane_first_line(const Pane *pane);
int pane_end_line(const Pane *pane);

// Empty where there is nothing to scroll.
Rect pane_thumb(const Pane *pane, bool sideways);

// Opens an unseen box over a place in the pane, for things that float by it.
void pane_open_anchor(const Pane *pane, Ui *ui, const char *name, Rect place);
