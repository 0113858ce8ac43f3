// Widths come first, since they decide how text wraps; then heights; then places. On each axis, the sizes that boxes
// would like are summed from the leaves up, and the room that there is gets shared out from the root down.
#include "client/ui/layout.h"

enum { LEAST_FLEXIBLE_TEXT = 24, WINDOW_MARGIN = 6, LEAST_THUMB = 24, THUMB_WIDTH = 5 }; // points

typedef struct {
    float fixed, min, max, padding; // pixels; `fixed` is 0 where the size is free
} Limits;

// Rounded down, so that parts which fit a box in points fit it in pixels too.
static float length_of(const Ui *ui, float points) {
    return points > 0 ? fmaxf(1, floorf(points * ui->scale + 0.01F)) : 0;
}

static Limits limits_of(const Ui *ui, const Node *node, int axis) {
    const UiBox *box = &node->box;
    const Limits points = axis == AXIS_X ? (Limits){box->width, box->min_width, box->max_width, box->padding.x}
                                         : (Limits){box->height, box->min_height, box->max_height, box->padding.y};
    return (Limits){length_of(ui, points.fixed), length_of(ui, points.min),
                    points.max > 0 ? length_of(ui, points.max) : INFINITY, length_of(ui, points.padding)};
}

static float limited(const Limits *limits, float size) {
    return limits->fixed > 0 ? limits->fixed : fmaxf(limits->min, fminf(size, limits->max));
}

static int main_axis(const Node *node) {
    return node->box.row ? AXIS_X : AXIS_Y;
}

static Node *in_flow(Node *node) {
    while (node != NULL && node->box.anchor != ANCHOR_NONE) {
        node = node->next_sibling;
    }
    return node;
}

static Align cross_alignment(const Node *node) {
    if (node->box.align != ALIGN_DEFAULT) {
        return node->box.align;
    }
    return node->box.row ? ALIGN_CENTRE : ALIGN_STRETCH;
}

// The padding of both sides, and a scroll bar's gutter.
static float frame_of(const Ui *ui, const Node *node, int axis) {
    const float padding = limits_of(ui, node, axis).padding;
    const bool has_bar = axis == AXIS_X && node->box.scrolls && node->memory->scroll_limit > 0;
    return padding + fmaxf(padding, has_bar ? ui_pixels(ui, SCROLL_BAR_GUTTER) : 0);
}

static float gaps_of(const Ui *ui, const Node *node) {
    float gaps = 0;
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        gaps += child == in_flow(node->first_child) ? 0 : length_of(ui, node->box.gap);
    }
    return gaps;
}

static void measure_text(Ui *ui, Node *node, int axis) {
    TextRequest request = {.text = node->text, .font = node->label.font, .wraps = node->label.wraps};
    if (axis == AXIS_X) {
        node->shaped = typesetter_shape(ui->typesetter, &request);
        node->fit[axis] = node->shaped->size.x;
        const bool is_flexible = node->label.wraps || node->label.elides;
        node->least[axis] = fminf(node->fit[axis], is_flexible ? ui_pixels(ui, LEAST_FLEXIBLE_TEXT) : INFINITY);
        return;
    }
    if (node->size[AXIS_X] < node->shaped->size.x) {
        request.width = MAX(1, (int)node->size[AXIS_X]);
        request.is_centred = node->label.wraps && node->label.align == ALIGN_CENTRE;
        node->shaped = typesetter_shape(ui->typesetter, &request);
    }
    node->fit[axis] = node->shaped->size.y;
    node->least[axis] = node->fit[axis];
}

static void measure_children(const Ui *ui, Node *node, int axis) {
    const bool is_along = axis == main_axis(node);
    float fit = is_along ? gaps_of(ui, node) : 0;
    float least = fit;
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        fit = is_along ? fit + child->fit[axis] : fmaxf(fit, child->fit[axis]);
        least = is_along ? least + child->least[axis] : fmaxf(least, child->least[axis]);
    }
    const float frame = frame_of(ui, node, axis);
    node->fit[axis] = fit + frame;
    node->least[axis] = (node->box.scrolls && axis == AXIS_Y ? 0 : least) + frame;
}

static void measure(Ui *ui, Node *node, int axis) {
    if (node->text != NULL) {
        measure_text(ui, node, axis);
    } else {
        measure_children(ui, node, axis);
    }
    const Limits limits = limits_of(ui, node, axis);
    node->fit[axis] = limited(&limits, node->fit[axis]);
    node->least[axis] = limited(&limits, node->least[axis]);
}

// What the children would take if each unit of `grow` were worth `share` pixels.
static float size_growers(const Ui *ui, Node *node, int axis, float share) {
    float total = 0;
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        if (child->box.grow > 0) {
            const Limits limits = limits_of(ui, child, axis);
            child->size[axis] = fmaxf(child->least[axis], limited(&limits, share * child->box.grow));
        }
        total += child->size[axis];
    }
    return total;
}

// Bisects for the share, as a child's least and greatest sizes bend the sum; then rounds with no pixel lost.
static void grow_children(const Ui *ui, Node *node, int axis, float room, float least_grow) {
    float low = 0;
    float high = room / least_grow;
    while (high - low > 0.01F + high * 1e-5F) {
        const float middle = (low + high) / 2;
        *(size_growers(ui, node, axis, middle) > room ? &high : &low) = middle;
    }
    size_growers(ui, node, axis, low);
    float carried = 0;
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        const float whole = roundf(child->size[axis] + carried);
        carried += child->size[axis] - whole;
        child->size[axis] = whole;
    }
}

// Each child gives up the same part of what it can spare. Text that still does not fit is cut.
static void shrink_children(Node *node, int axis, float excess, float spare) {
    const float part = spare > 0 ? fminf(1, excess / spare) : 0;
    float lacking = fmaxf(0, excess - spare);
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        child->size[axis] = floorf(child->size[axis] - (child->size[axis] - child->least[axis]) * part);
        if (axis == AXIS_X && child->text != NULL && child->box.width == 0) {
            const float cut = fminf(lacking, floorf(child->size[axis] / 2));
            child->size[axis] -= cut;
            lacking -= cut;
        }
    }
}

static void share_along(const Ui *ui, Node *node, int axis, float inner) {
    const float room = inner - gaps_of(ui, node);
    float total = 0;
    float spare = 0;
    float least_grow = INFINITY;
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        child->size[axis] = child->box.grow > 0 ? child->least[axis] : child->fit[axis];
        least_grow = child->box.grow > 0 ? fminf(least_grow, child->box.grow) : least_grow;
        total += child->size[axis];
        spare += child->size[axis] - child->least[axis];
    }
    if (total < room && isfinite(least_grow)) {
        grow_children(ui, node, axis, room, least_grow);
    } else if (total > room && !(node->box.scrolls && axis == AXIS_Y)) {
        shrink_children(node, axis, total - room, spare);
    }
}

static void size_children(const Ui *ui, Node *node, int axis) {
    const float inner = node->size[axis] - frame_of(ui, node, axis);
    const float window = (axis == AXIS_X ? ui->size.x : ui->size.y) - 2 * ui_pixels(ui, WINDOW_MARGIN);
    for (Node *child = node->first_child; child != NULL; child = child->next_sibling) {
        const Limits limits = limits_of(ui, child, axis);
        if (child->box.anchor == ANCHOR_FILL) {
            child->size[axis] =
                node->size[axis] - 2 * ui_pixels(ui, axis == AXIS_X ? child->box.offset.x : child->box.offset.y);
        } else if (child->box.anchor != ANCHOR_NONE) {
            child->size[axis] = fmaxf(child->least[axis], fminf(child->fit[axis], window));
        } else if (cross_alignment(node) == ALIGN_STRETCH) {
            child->size[axis] = limited(&limits, inner);
        } else {
            child->size[axis] = limited(&limits, fminf(child->fit[axis], inner));
        }
    }
    if (axis == main_axis(node)) {
        share_along(ui, node, axis, inner);
    }
}

// Returns how far the content is scrolled.
static float scroll_content(Node *node, float overflow) {
    BoxMemory *memory = node->memory;
    const bool was_at_end = memory->scroll >= memory->scroll_limit;
    memory->scroll_limit = fmaxf(0, overflow);
    memory->scroll =
        node->box.follows_end && was_at_end ? memory->scroll_limit : CLAMP(memory->scroll, 0, memory->scroll_limit);
    return roundf(memory->scroll);
}

static void place_flow(const Ui *ui, Node *node) {
    const int along = main_axis(node);
    const int across = AXIS_Y - along;
    float spare = node->size[along] - frame_of(ui, node, along) - gaps_of(ui, node);
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        spare -= child->size[along];
    }
    float next = node->position[along] + limits_of(ui, node, along).padding +
                 roundf(fmaxf(0, spare) * align_share(node->box.justify));
    next -= node->box.scrolls ? scroll_content(node, -spare) : 0;
    const float inner = node->size[across] - frame_of(ui, node, across);
    for (Node *child = in_flow(node->first_child); child != NULL; child = in_flow(child->next_sibling)) {
        child->position[along] = next;
        child->position[across] = node->position[across] + limits_of(ui, node, across).padding +
                                  roundf((inner - child->size[across]) * align_share(cross_alignment(node)));
        next += child->size[along] + length_of(ui, node->box.gap);
    }
}

static void place_inside(const Ui *ui, Node *node) {
    const int cell = node->box.anchor == ANCHOR_FILL ? 0 : (int)node->box.anchor - ANCHOR_TOP_LEFT;
    const int thirds[] = {cell % 3, cell / 3};
    const float offsets[] = {ui_pixels(ui, node->box.offset.x), ui_pixels(ui, node->box.offset.y)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const float spare = node->parent->size[axis] - node->size[axis];
        node->position[axis] = node->parent->position[axis] + roundf(spare * (float)thirds[axis] / 2) +
                               (thirds[axis] == 2 ? -offsets[axis] : offsets[axis]);
    }
}

// On the side that it asks for, or on the opposite one if only that has room.
static void place_outside(const Ui *ui, Node *node) {
    const Node *owner = node->parent;
    const float window[] = {ui->size.x, ui->size.y};
    const float margin = ui_pixels(ui, WINDOW_MARGIN);
    const int axis = node->box.anchor == ANCHOR_BESIDE ? AXIS_X : AXIS_Y;
    const float offset = ui_pixels(ui, axis == AXIS_X ? node->box.offset.x : node->box.offset.y);
    const float before = owner->position[axis] - offset - node->size[axis];
    const float after = owner->position[axis] + owner->size[axis] + offset;
    const bool fits_before = before >= margin;
    const bool fits_after = after + node->size[axis] <= window[axis] - margin;
    node->position[axis] = fits_before && (node->box.anchor == ANCHOR_ABOVE || !fits_after) ? before : after;
    node->position[AXIS_Y - axis] = owner->position[AXIS_Y - axis];
    for (int i = 0; i < AXIS_COUNT; i++) {
        node->position[i] = fmaxf(margin, fminf(node->position[i], window[i] - margin - node->size[i]));
    }
}

static void inherit_bounds(const Ui *ui, Node *node) {
    const Node *parent = node->parent;
    if (parent == NULL || node_floats(node)) {
        node->clip = (Rect){0, 0, ui->size.x, ui->size.y};
        node->bounds = node->clip;
        return;
    }
    node->clip = parent->box.scrolls ? rect_intersection(parent->clip, node_place(parent)) : parent->clip;
    node->bounds =
        node->box.anchor == ANCHOR_NONE ? rect_intersection(parent->bounds, node_place(parent)) : parent->bounds;
    if (parent->box.scrolls) {
        node->bounds.y -= parent->memory->scroll;
        node->bounds.height += parent->memory->scroll_limit;
    }
}

static void place(const Ui *ui, Node *node) {
    if (node_floats(node)) {
        place_outside(ui, node);
    } else if (node->box.anchor != ANCHOR_NONE) {
        place_inside(ui, node);
    }
    inherit_bounds(ui, node);
    place_flow(ui, node);
    if (node->memory != NULL) {
        node->memory->place = node_place(node);
    }
}

void layout_run(Ui *ui) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        for (unsigned i = ui->node_count; i-- > 0;) {
            measure(ui, ui_node(ui, i), axis);
        }
        ui_node(ui, 0)->size[axis] = axis == AXIS_X ? ui->size.x : ui->size.y;
        for (unsigned i = 0; i < ui->node_count; i++) {
            size_children(ui, ui_node(ui, i), axis);
        }
    }
    for (unsigned i = 0; i < ui->node_count; i++) {
        if (!ui_node(ui, i)->is_annotation) {
            place(ui, ui_node(ui, i));
        }
    }
}

Rect layout_scroll_thumb(const Ui *ui, const Node *node) {
    if (!node->box.scrolls || node->memory->scroll_limit <= 0) {
        return (Rect){0};
    }
    const Rect track = node_place(node);
    const float height =
        fmaxf(ui_pixels(ui, LEAST_THUMB), track.height * track.height / (track.height + node->memory->scroll_limit));
    const float top = track.y + (track.height - height) * node->memory->scroll / node->memory->scroll_limit;
    const float width = ui_pixels(ui, THUMB_WIDTH);
    return (Rect){track.x + track.width - width - 1, roundf(top), width, roundf(height)};
}
