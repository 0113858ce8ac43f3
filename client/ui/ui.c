// The building of a pass's boxes.
#include "client/ui/tree.h"

#include "common/base/format.h"

#include <xxhash.h>

static const double tooltip_delay_seconds = 0.45;

static const char *copy_string(Ui *ui, const char *text) {
    return text != NULL ? g_string_chunk_insert(ui->strings, text) : NULL;
}

static Node *scope_within(Node *node) {
    return node == NULL || node->id != 0 ? node : node->scope;
}

BoxId ui_id_of(const Ui *ui, const char *name) {
    const Node *scope = scope_within(ui->open);
    return XXH3_64bits_withSeed(name, strlen(name), scope != NULL ? scope->id : 0) | 1U;
}

static BoxMemory *memory_of(Ui *ui, BoxId id) {
    BoxMemory *memory = g_hash_table_lookup(ui->memories, &id);
    if (memory == NULL) {
        memory = g_new0(BoxMemory, 1);
        memory->id = id;
        g_hash_table_add(ui->memories, memory);
    }
    memory->is_used = true;
    return memory;
}

// Boxes that are named after users' texts may share a name, and must not share their clicks.
static BoxId unused_id(const Ui *ui, BoxId id) {
    for (const BoxMemory *memory; (memory = g_hash_table_lookup(ui->memories, &id)) != NULL && memory->is_used;) {
        id += 2;
    }
    return id;
}

static void adopt(Node *parent, Node *node) {
    node->parent = parent;
    *(parent->last_child != NULL ? &parent->last_child->next_sibling : &parent->first_child) = node;
    parent->last_child = node;
    node->layer = parent->layer + (node_floats(node) ? 1 : 0);
    node->dialog = parent->dialog;
    if (!node_floats(node)) {
        node->is_solid |= parent->is_solid;
        node->box.disabled |= parent->box.disabled;
    }
}

Node *ui_open_under(Ui *ui, Node *parent, const UiBox *box) {
    if (ui->node_count == ui->node_pool->len) {
        g_ptr_array_add(ui->node_pool, g_new(Node, 1));
    }
    Node *node = ui_node(ui, ui->node_count++);
    *node = (Node){.box = *box, .opener = ui->open, .scope = scope_within(ui->open)};
    node->box.name = copy_string(ui, box->name);
    node->box.value = copy_string(ui, box->value);
    node->box.tooltip = copy_string(ui, box->tooltip);
    node->box.clickable |= box->look == LOOK_BUTTON || box->look == LOOK_QUIET || box->look == LOOK_PRIMARY;
    node->is_solid =
        box->look != LOOK_PLAIN || box->fill.a > 0 || box->clickable || box->scrolls || box->tooltip != NULL;
    if (box->name != NULL) {
        node->id = unused_id(ui, ui_id_of(ui, box->name));
        node->memory = memory_of(ui, node->id);
        ui->is_focus_built |= node->id == ui->focus;
    }
    g_assert(node->memory != NULL || !box->scrolls);
    if (parent != NULL) {
        adopt(parent, node);
    }
    ui->open = node;
    return node;
}

UiResponse ui_open(Ui *ui, const UiBox *box) {
    ui_open_under(ui, ui->open, box);
    return ui_response(ui);
}

bool ui_is_hovered(const Ui *ui, BoxId id) {
    for (unsigned i = 0; i < ui->hovered->len; i++) {
        if (g_array_index(ui->hovered, BoxId, i) == id) {
            return true;
        }
    }
    return false;
}

UiResponse ui_response(const Ui *ui) {
    const Node *node = ui->open;
    UiResponse response = {.pointer = ui->pointer};
    if (node->id == 0) {
        return response;
    }
    response.place = node->memory->place;
    response.hovered = ui_is_hovered(ui, node->id);
    if (!node->box.disabled) {
        response.pressed = ui->input.pressed == node->id;
        response.held = ui->held == node->id;
        response.clicked = ui->input.clicked == node->id;
        response.double_clicked = ui->input.double_clicked == node->id;
        response.right_clicked = ui->input.right_clicked == node->id;
    }
    return response;
}

bool ui_is_in_popup(const Ui *ui, const Node *node) {
    while (node != NULL && !node_floats(node)) {
        node = node->parent;
    }
    return node != NULL && node->layer < TOOLTIP_LAYER && node->parent->id == ui->popup;
}

// The box that a tooltip for `owner` lies above.
static Node *tooltip_base(Node *owner) {
    for (Node *node = owner; node != NULL && !node_floats(node); node = node->parent) {
        if (node->box.lifts_tooltips) {
            return node;
        }
    }
    return owner;
}

bool ui_tooltip_open(Ui *ui) {
    Node *owner = ui->open;
    if (ui->has_tooltip || ui->held != 0 || (ui->popup != 0 && !ui_is_in_popup(ui, owner)) ||
        !ui_is_hovered(ui, owner->id)) {
        return false;
    }
    if (ui->seconds < ui->hovered_since + tooltip_delay_seconds) {
        ui_ask_for_pass(ui);
        return false;
    }
    ui->has_tooltip = true;
    const UiBox box = {.name = "tooltip",
                       .look = LOOK_POPUP,
                       .border = COLOUR_LINE,
                       .anchor = ANCHOR_ABOVE,
                       .offset = {0, 6},
                       .max_width = 340,
                       .padding = {10, 8},
                       .gap = 4};
    ui_open_under(ui, tooltip_base(owner), &box)->layer = TOOLTIP_LAYER;
    return true;
}

static void add_text(Ui *ui, const char *text, const UiLabel *label) {
    Node *node = ui_open_under(ui, ui->open, &(UiBox){.name = label->name, .width = label->width, .grow = label->grow});
    node->text = copy_string(ui, text != NULL ? text : "");
    node->label = *label;
    ui->open = node->opener;
}

void ui_close(Ui *ui) {
    Node *node = ui->open;
    if (node->box.tooltip != NULL && ui_tooltip_open(ui)) {
        add_text(ui, node->box.tooltip, &(UiLabel){.font = FONT_LABEL, .colour = COLOUR_TEXT, .wraps = true});
    }
    ui->open = node->opener;
}

UiResponse ui_leaf(Ui *ui, const UiBox *box) {
    const UiResponse response = ui_open(ui, box);
    ui_close(ui);
    return response;
}

void ui_label(Ui *ui, const char *text, const UiLabel *label) {
    UiLabel coloured = *label;
    if (coloured.colour.a == 0) {
        coloured.colour = label->font == FONT_HEADING ? COLOUR_DIM : COLOUR_TEXT;
        coloured.colour = ui->open->box.disabled ? COLOUR_DISABLED : coloured.colour;
    }
    add_text(ui, text, &coloured);
}

void ui_icon(Ui *ui, Icon icon, float size, Colour colour) {
    Node *node = ui_open_under(ui, ui->open, &(UiBox){.width = size, .height = size});
    node->icon = icon;
    node->label.colour = colour;
    ui_close(ui);
}

const char *ui_format(Ui *ui, const char *format, ...) {
    char *text = NULL;
    FORMAT_ARGUMENTS(text, format);
    g_ptr_array_add(ui->kept, text);
    return text;
}

const void *ui_keep(Ui *ui, const void *data, size_t size) {
    void *copy = g_memdup2(data, size);
    g_ptr_array_add(ui->kept, copy);
    return copy;
}

float ui_scale(const Ui *ui) {
    return ui->scale;
}

Vec2 ui_size(const Ui *ui) {
    return (Vec2){ui->size.x / ui->scale, ui->size.y / ui->scale};
}

Vec2 ui_pointer(const Ui *ui) {
    return ui->pointer;
}

bool ui_has_pointer(const Ui *ui) {
    return ui->has_pointer || ui->held != 0 || ui->held_bar != 0;
}

bool ui_is_pressed(const Ui *ui) {
    return ui->held != 0;
}

bool ui_has_keyboard(const Ui *ui) {
    return ui->edited != 0 || ui->top_dialog != 0;
}

static const SDL_KeyboardEvent *take_key(Ui *ui) {
    if (ui->input.event.type != SDL_KEYDOWN || ui->open->dialog != ui->top_dialog || ui->edited != 0) {
        return NULL;
    }
    ui->input.event.type = 0;
    return &ui->input.event.key;
}

bool ui_take_key(Ui *ui, SDL_Scancode key) {
    const SDL_KeyboardEvent *event = &ui->input.event.key;
    const SDL_Scancode pressed =
        event->keysym.scancode == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : event->keysym.scancode;
    return pressed == key && event->repeat == 0 && take_key(ui) != NULL;
}

const SDL_KeyboardEvent *ui_take_any_key(Ui *ui) {
    ui->wants_raw_keys = true;
    return take_key(ui);
}

void ui_ask_for_pass(Ui *ui) {
    ui->wants_pass = true;
}

void ui_ask_for_pass_at(Ui *ui, double seconds) {
    ui->pass_due_seconds = fmin(ui->pass_due_seconds, seconds);
}

double ui_seconds(const Ui *ui) {
    return ui->seconds;
}

void ui_focus(Ui *ui, const char *name) {
    ui_focus_on(ui, ui_id_of(ui, name));
}

void ui_annotate(Ui *ui, const char *name, const char *value, Rect place) {
    if (ui->is_listing) {
        Node *node = ui_open_under(ui, NULL, &(UiBox){.name = name, .value = value, .anchor = ANCHOR_TOP_LEFT});
        node->is_annotation = true;
        node->memory->place = place;
        ui_close(ui);
    }
}

bool ui_is_listing(const Ui *ui) {
    return ui->is_listing;
}

static const ShapedText *shape_line_of(Ui *ui, const char *text, Font font) {
    return typesetter_shape(ui->typesetter, &(TextRequest){.text = text, .font = font});
}

void ui_draw_text(Ui *ui, const char *text, Font font, Vec2 at, Align align, Colour colour) {
    const ShapedText *shaped = shape_line_of(ui, text, font);
    const Vec2 top_left = {at.x - shaped->size.x * align_share(align), at.y - shaped->size.y / 2};
    shaped_text_draw(shaped, ui->batch, top_left, colour);
}

void ui_draw_icon(Ui *ui, Icon icon, Vec2 centre, float size, Colour colour) {
    // A drawing has a margin round it, of a tenth of its size.
    const Sprite sprite = typesetter_icon(ui->typesetter, icon, (int)ui_pixels(ui, size * 1.1F));
    const Rect place = {roundf(centre.x - sprite.width / 2), roundf(centre.y - sprite.height / 2), sprite.width,
                        sprite.height};
    batch_sprite(ui->batch, &sprite, place, colour);
}

float ui_text_width(Ui *ui, const char *text, Font font) {
    return shape_line_of(ui, text, font)->size.x / ui->scale;
}
