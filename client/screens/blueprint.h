// What the screens for building units and machines share: the drawing board, its callouts, and tiles of figures.
#pragma once

#include "client/ui/ui.h"

// These two are for painters, so places are pixels. `grid_step` is the distance between the board's lines.
void blueprint_draw_backdrop(Ui *ui, Batch *batch, Rect place, float radius, float grid_step);

typedef struct {
    const char *title, *detail;
    Vec2 target;   // on the picture
    float share;   // how far down the board its line lies, from 0 to 1
    bool is_right; // at that edge of the board
    Colour colour; // by default, grey
} Callout;

void blueprint_draw_callout(Ui *ui, Batch *batch, Rect place, const Callout *callout);

typedef struct {
    const char *name, *label, *value, *unit;
    const char *note; // at the top right, such as a change; or NULL
    Colour note_colour;
    float share;       // of its bar
    Colour bar_colour; // by default, grey
    bool is_fault;
    const char *tooltip;
} FigureTile;

// Takes an equal share of a row.
void figure_tile_build(Ui *ui, const FigureTile *tile);

// An error or a warning, in a card.
typedef struct {
    const char *name;
    bool is_error;
    const char *title, *text;
    const char *mend, *other; // the buttons' texts; either may be NULL
} Remark;

typedef enum { REMARK_UNANSWERED, REMARK_MEND, REMARK_OTHER } RemarkAnswer;

RemarkAnswer remark_build(Ui *ui, const Remark *remark);
