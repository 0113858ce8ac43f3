#include "client/ui/paint.h"

#include "client/render/shapes.h"
#include "client/ui/layout.h"

enum { CUT_CORNERS = 6, CONTROL_RADIUS = 4, PANEL_CUT = 10, BUTTON_CUT = 8, MOST_WAITING = 256 };

typedef struct {
    Colour fill, border;
} Surface;

static void trace_cut(Vec2 corners[CUT_CORNERS], Rect rect, float cut) {
    const float right = rect.x + rect.width;
    const float bottom = rect.y + rect.height;
    const Vec2 traced[] = {{rect.x + cut, rect.y}, {right, rect.y},  {right, bottom - cut},
                           {right - cut, bottom},  {rect.x, bottom}, {rect.x, rect.y + cut}};
    memcpy(corners, traced, sizeof traced);
}

// Only the rim is drawn, since large blended areas are slow with no graphics card.
static void paint_shadow(const Ui *ui, Rect place, float cut) {
    Vec2 corners[CUT_CORNERS];
    trace_cut(corners, rect_inset(place, 1), cut);
    shape_halo(ui->batch, corners, CUT_CORNERS, ui_pixels(ui, 9), (Vec2){0, ui_pixels(ui, 2)},
               colour_fade(COLOUR_BLACK, 0.4F));
}

static void paint_panel(const Ui *ui, Rect place, Surface surface) {
    const float cut = ui_pixels(ui, PANEL_CUT);
    const float line = ui_pixels(ui, 1);
    Vec2 corners[CUT_CORNERS];
    paint_shadow(ui, place, cut);
    // Strips rather than a polygon, whose slanting joins would cross every part of it.
    const Rect middle = {place.x, place.y + cut, place.width, place.height - 2 * cut};
    batch_set_blend(ui->batch, surface.fill.a == UINT8_MAX ? BLEND_OPAQUE : BLEND_ALPHA);
    batch_rect(ui->batch, middle, surface.fill);
    batch_set_blend(ui->batch, BLEND_ALPHA);
    trace_cut(corners, place, cut);
    batch_quad(ui->batch, (Vec2[]){corners[0], corners[1], {corners[1].x, middle.y}, corners[5]}, surface.fill);
    batch_quad(ui->batch, (Vec2[]){{place.x, corners[2].y}, corners[2], corners[3], corners[4]}, surface.fill);
    trace_cut(corners, rect_inset(place, line / 2), cut);
    shape_outline(ui->batch, corners, CUT_CORNERS, line, surface.border);
    const Vec2 tick[] = {
        {corners[5].x, corners[5].y + cut}, corners[5], corners[0], {corners[0].x + 1.8F * cut, corners[0].y}};
    shape_polyline(ui->batch, tick, G_N_ELEMENTS(tick), 1.5F * ui->scale, colour_fade(COLOUR_ACCENT, 0.8F));
}

// The pointer lightens a control, and a press darkens it.
static Colour lit(const Ui *ui, const Node *node, Colour colour, float strength) {
    if (node->id == 0 || ui->hot != node->id || node->box.disabled || node->is_field) {
        return colour;
    }
    return ui->held == node->id ? colour_mix(colour, COLOUR_VOID, 0.2F) : colour_mix(colour, COLOUR_WHITE, strength);
}

static void paint_primary(const Ui *ui, const Node *node) {
    Vec2 corners[CUT_CORNERS];
    trace_cut(corners, node_place(node), ui_pixels(ui, BUTTON_CUT));
    shape_polygon_shaded(ui->batch, corners, CUT_CORNERS, lit(ui, node, colour_hex(0x6BF0DC), 0.25F),
                         lit(ui, node, colour_hex(0x35C4B1), 0.25F));
}

static Surface surface_of_look(const Ui *ui, const Node *node) {
    const UiBox *box = &node->box;
    if (box->active) {
        return (Surface){COLOUR_ACTIVE, box->look == LOOK_QUIET ? (Colour){0} : COLOUR_ACCENT};
    }
    switch (box->look) {
    case LOOK_PANEL:
        return (Surface){COLOUR_PANEL, COLOUR_LINE};
    case LOOK_CARD:
        return (Surface){.fill = COLOUR_CARD};
    case LOOK_WELL:
        return (Surface){COLOUR_WELL, box->disabled ? COLOUR_RAISED : COLOUR_LINE};
    case LOOK_BUTTON:
    case LOOK_PRIMARY:
        return box->disabled ? (Surface){COLOUR_WELL, COLOUR_RAISED} : (Surface){COLOUR_RAISED, COLOUR_LINE};
    case LOOK_QUIET:
        return (Surface){.fill = node->id != 0 && ui->hot == node->id && !box->disabled ? COLOUR_RAISED : (Colour){0}};
    case LOOK_POPUP:
        return (Surface){COLOUR_PANEL, colour_fade(COLOUR_ACCENT, 0.7F)};
    default:
        return (Surface){0};
    }
}

static void paint_look(const Ui *ui, const Node *node) {
    const UiBox *box = &node->box;
    const Rect place = node_place(node);
    Surface surface = surface_of_look(ui, node);
    surface.fill = box->fill.a > 0 ? box->fill : surface.fill;
    surface.border = box->border.a > 0 ? box->border : surface.border;
    const float radius = ui_pixels(ui, CONTROL_RADIUS);
    if (box->look == LOOK_PANEL) {
        paint_panel(ui, place, surface);
        return;
    }
    if (box->look == LOOK_PRIMARY && !box->disabled) {
        paint_primary(ui, node);
        return;
    }
    if (box->look == LOOK_POPUP) {
        paint_shadow(ui, place, radius / 2);
    }
    if (surface.fill.a > 0 && box->look == LOOK_PLAIN && surface.border.a == 0) {
        batch_rect(ui->batch, place, surface.fill);
    } else if (surface.fill.a > 0 && surface.border.a == UINT8_MAX && radius <= 4 * ui_pixels(ui, 1)) {
        // The border hides the square corners.
        batch_rect(ui->batch, rect_inset(place, ui_pixels(ui, 1)), lit(ui, node, surface.fill, 0.05F));
    } else if (surface.fill.a > 0) {
        shape_rounded(ui->batch, place, radius, lit(ui, node, surface.fill, 0.05F));
    }
    if (surface.border.a > 0) {
        shape_rounded_outline(ui->batch, place, radius, ui_pixels(ui, 1), lit(ui, node, surface.border, 0.15F));
    }
}

static void paint_text(const Ui *ui, const Node *node) {
    const Vec2 size = node->shaped->size;
    const bool is_aligned_already = pango_layout_get_width(node->shaped->layout) > 0;
    const float indent = is_aligned_already ? 0 : (node->size[AXIS_X] - size.x) * align_share(node->label.align);
    const Vec2 top_left = {node->position[AXIS_X] + indent, node->position[AXIS_Y] + (node->size[AXIS_Y] - size.y) / 2};
    shaped_text_draw(node->shaped, ui->batch, top_left, node->label.colour);
}

static bool shows_focus(const Ui *ui, const Node *node) {
    return node->id != 0 && node->id == ui->focus && !node->is_field;
}

static void paint_details(Ui *ui, const Node *node) {
    const Rect place = node_place(node);
    if (node->box.paint != NULL) {
        node->box.paint(ui, ui->batch, place, node->box.subject);
    }
    const Rect thumb = layout_scroll_thumb(ui, node);
    if (!rect_is_empty(thumb)) {
        shape_rounded(ui->batch, thumb, thumb.width / 2, ui->held_bar == node->id ? COLOUR_FAINT : COLOUR_DISABLED);
    }
    if (shows_focus(ui, node)) {
        shape_rounded_outline(ui->batch, place, ui_pixels(ui, CONTROL_RADIUS), ui_pixels(ui, 2), COLOUR_TEXT);
    }
}

// A change of texture costs as much as thousands of pixels with no GPU. So details and labels wait, to be painted
// with others of their kind, until something would cover them.
typedef enum { COAT_LOOK, COAT_DETAILS, COAT_LABEL, COAT_COUNT } Coat;

typedef struct {
    const Node *nodes[COAT_COUNT][MOST_WAITING];
    int counts[COAT_COUNT];
} Waiting;

static void paint_coat(Ui *ui, const Node *node, Coat coat) {
    batch_push_clip(ui->batch, node->clip);
    if (coat == COAT_LOOK) {
        paint_look(ui, node);
    } else if (coat == COAT_DETAILS) {
        paint_details(ui, node);
    } else if (node->text != NULL) {
        paint_text(ui, node);
    } else {
        ui_draw_icon(ui, node->icon, rect_centre(node_place(node)), node->box.width, node->label.colour);
    }
    batch_pop_clip(ui->batch);
}

static void paint_waiting(Ui *ui, Waiting *waiting) {
    for (Coat coat = 0; coat < COAT_COUNT; coat++) {
        for (int i = 0; i < waiting->counts[coat]; i++) {
            paint_coat(ui, waiting->nodes[coat][i], coat);
        }
        waiting->counts[coat] = 0;
    }
}

static bool covers_later_coat(const Waiting *waiting, Rect place, Coat coat) {
    for (Coat later = coat + 1; later < COAT_COUNT; later++) {
        for (int i = 0; i < waiting->counts[later]; i++) {
            if (rects_overlap(place, node_place(waiting->nodes[later][i]))) {
                return true;
            }
        }
    }
    return false;
}

static void add_coat(Ui *ui, Waiting *waiting, const Node *node, Coat coat) {
    if (waiting->counts[coat] == MOST_WAITING || covers_later_coat(waiting, node_place(node), coat)) {
        paint_waiting(ui, waiting);
    }
    waiting->nodes[coat][waiting->counts[coat]++] = node;
}

static void add_node(Ui *ui, Waiting *waiting, const Node *node) {
    if (node->text != NULL || node->icon != ICON_NONE) {
        add_coat(ui, waiting, node, COAT_LABEL);
        return;
    }
    if (node->box.look != LOOK_PLAIN || node->box.active || node->box.fill.a > 0 || node->box.border.a > 0) {
        add_coat(ui, waiting, node, COAT_LOOK);
    }
    if (node->box.paint != NULL || shows_focus(ui, node) || !rect_is_empty(layout_scroll_thumb(ui, node))) {
        add_coat(ui, waiting, node, COAT_DETAILS);
    }
}

// Returns the next layer up that has a box, or -1.
static int paint_layer(Ui *ui, int layer) {
    int next_layer = -1;
    Waiting waiting = {0};
    for (unsigned i = 0; i < ui->node_count; i++) {
        const Node *node = ui_node(ui, i);
        if (node->layer > layer && (next_layer < 0 || node->layer < next_layer)) {
            next_layer = node->layer;
        }
        if (node->layer == layer && !rect_is_empty(rect_intersection(node_place(node), node->clip))) {
            add_node(ui, &waiting, node);
        }
    }
    paint_waiting(ui, &waiting);
    return next_layer;
}

void ui_draw(Ui *ui) {
    for (int layer = 0; layer >= 0;) {
        layer = paint_layer(ui, layer);
    }
}
