// The toolkit's insides: the boxes of one pass, and what it remembers between passes.
#pragma once

#include "client/ui/line_editor.h"
#include "client/ui/typesetter.h"
#include "client/ui/ui.h"

// The hash of a box's path; 0 for a box with no name.
typedef uint64_t BoxId;

enum { AXIS_X, AXIS_Y, AXIS_COUNT };

// A popup lies one layer above its owner, and a dialog above every popup of those before it.
enum { LAYERS_PER_DIALOG = 4, TOOLTIP_LAYER = 1000 };

enum { SCROLL_BAR_GUTTER = 12 }; // points

typedef struct {
    BoxId id; // first, as the table hashes the memory as an integer
    Rect place;
    float scroll, scroll_limit; // pixels
    bool had_focus;
    bool is_used;
} BoxMemory;

typedef struct Node Node;
struct Node {
    UiBox box;
    BoxId id;
    BoxMemory *memory; // of a named box
    Node *parent, *first_child, *last_child, *next_sibling;
    Node *opener; // open when this one was opened: its parent, but for a dialog
    Node *scope;  // the nearest named box among its openers
    int layer;
    BoxId dialog;  // that it is part of
    bool is_solid; // stops the pointer
    bool is_field;
    bool is_annotation;

    const char *text;
    UiLabel label;
    const ShapedText *shaped;
    Icon icon;

    // Pixels, from the layout. `fit` is the size that it would like, and `least` the smallest that cuts nothing.
    float fit[AXIS_COUNT], least[AXIS_COUNT], size[AXIS_COUNT], position[AXIS_COUNT];
    Rect clip;
    Rect bounds; // what its ancestors leave for it, scrolling apart
};

// What this pass is for.
typedef struct {
    SDL_Event event; // a key or text; its type is 0 otherwise, and once it has been used
    BoxId pressed, clicked, double_clicked, right_clicked;
    int clicks; // in a row, counting this press
    Vec2 wheel; // notches, right and down
} PassInput;

struct Ui {
    Batch *batch;
    Typesetter *typesetter;
    Vec2 size; // pixels
    float scale;
    double seconds;
    bool is_listing;

    GPtrArray *node_pool; // the first node_count are this pass's, each before its children
    unsigned node_count;
    Node *open;
    GStringChunk *strings;
    GPtrArray *kept;
    GHashTable *memories;
    int dialog_count;
    BoxId top_dialog; // of the last pass

    PassInput input;
    Vec2 pointer;
    GArray *hovered; // the named boxes under the pointer, innermost first
    BoxId hot;       // the innermost that takes clicks
    bool has_pointer;
    double hovered_since;
    bool wants_pass;
    double pass_due_seconds;
    bool has_tooltip; // one has been built in this pass
    BoxId held, held_bar;
    float bar_grip; // where the scroll bar's thumb is held, from its top
    BoxId popup;    // the owner of the one that is shown
    bool is_popup_built;

    bool wants_raw_keys; // Tab, Enter and Space too, which otherwise work the controls
    BoxId focus;
    bool is_focus_built;
    BoxId edited; // the field that the editor belongs to
    LineEditor *editor;
    float field_scroll; // pixels
    bool drops_text;    // a key is down with Ctrl, and its letter may come as text too
    char *composition;  // of an input method, not yet typed
};

static inline Node *ui_node(const Ui *ui, unsigned index) {
    return ui->node_pool->pdata[index];
}

static inline Rect node_place(const Node *node) {
    return (Rect){node->position[AXIS_X], node->position[AXIS_Y], node->size[AXIS_X], node->size[AXIS_Y]};
}

static inline bool node_floats(const Node *node) {
    return node->box.anchor >= ANCHOR_BELOW;
}

// How much of the spare room comes before something so aligned.
static inline float align_share(Align align) {
    if (align == ALIGN_CENTRE) {
        return 0.5F;
    }
    return align == ALIGN_END ? 1 : 0;
}

// Whole pixels keep edges sharp.
static inline float ui_pixels(const Ui *ui, float points) {
    return points > 0 ? fmaxf(1, roundf(points * ui->scale)) : roundf(points * ui->scale);
}

static inline void ui_focus_on(Ui *ui, BoxId id) {
    ui->focus = id;
    ui->is_focus_built = true;
}

// Opens a box whose parent need not be the open one.
Node *ui_open_under(Ui *ui, Node *parent, const UiBox *box);

// The id that a box of this name would have if it were opened now.
BoxId ui_id_of(const Ui *ui, const char *name);

bool ui_is_hovered(const Ui *ui, BoxId id);

bool ui_is_in_popup(const Ui *ui, const Node *node);
