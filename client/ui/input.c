#include "client/ui/input.h"

#include "client/ui/layout.h"
#include "client/ui/shortcut.h"

enum { WHEEL_STEP = 56 }; // points

static const Node *node_under_pointer(const Ui *ui) {
    const Node *top = NULL;
    for (unsigned i = 0; i < ui->node_count; i++) {
        const Node *node = ui_node(ui, i);
        if (node->is_solid && node->layer < TOOLTIP_LAYER && (top == NULL || node->layer >= top->layer) &&
            rect_contains(node_place(node), ui->pointer) && rect_contains(node->clip, ui->pointer)) {
            top = node;
        }
    }
    return top;
}

// The pointer over a popup is not over the popup's owner.
static const Node *enclosing(const Node *node) {
    return node_floats(node) ? NULL : node->parent;
}

static const Node *node_with_id(const Ui *ui, BoxId id) {
    for (unsigned i = 0; i < ui->node_count && id != 0; i++) {
        if (ui_node(ui, i)->id == id) {
            return ui_node(ui, i);
        }
    }
    return NULL;
}

static BoxId innermost_hovered(const Ui *ui) {
    return ui->hovered->len > 0 ? g_array_index(ui->hovered, BoxId, 0) : 0;
}

bool ui_update_hover(Ui *ui) {
    const BoxId before = innermost_hovered(ui);
    const Node *top = node_under_pointer(ui);
    ui->has_pointer = top != NULL;
    ui->hot = 0;
    g_array_set_size(ui->hovered, 0);
    for (const Node *node = top; node != NULL; node = enclosing(node)) {
        if (node->id != 0 && node->text == NULL) {
            g_array_append_val(ui->hovered, node->id);
            ui->hot = ui->hot == 0 && node->box.clickable ? node->id : ui->hot;
        }
    }
    const bool has_changed = innermost_hovered(ui) != before;
    if (has_changed) {
        ui->hovered_since = ui->seconds;
    }
    return has_changed;
}

static const Node *scroller_under_pointer(const Ui *ui) {
    const Node *node = node_under_pointer(ui);
    while (node != NULL && !(node->box.scrolls && node->memory->scroll_limit > 0)) {
        node = enclosing(node);
    }
    return node;
}

static void scroll_to(const Node *node, float scroll) {
    node->memory->scroll = CLAMP(scroll, 0, node->memory->scroll_limit);
}

static void drag_bar(const Ui *ui) {
    const Node *node = node_with_id(ui, ui->held_bar);
    if (node != NULL) {
        const float travel = fmaxf(1, node->size[AXIS_Y] - layout_scroll_thumb(ui, node).height);
        scroll_to(node, (ui->pointer.y - ui->bar_grip - node->position[AXIS_Y]) / travel * node->memory->scroll_limit);
    }
}

static bool grab_bar(Ui *ui) {
    const Node *node = scroller_under_pointer(ui);
    if (node == NULL ||
        ui->pointer.x < node->position[AXIS_X] + node->size[AXIS_X] - ui_pixels(ui, SCROLL_BAR_GUTTER)) {
        return false;
    }
    const Rect thumb = layout_scroll_thumb(ui, node);
    const float grip = ui->pointer.y - thumb.y;
    ui->bar_grip = grip >= 0 && grip <= thumb.height ? grip : thumb.height / 2;
    ui->held_bar = node->id;
    drag_bar(ui);
    return true;
}

static bool press(Ui *ui, const SDL_MouseButtonEvent *button) {
    if (ui->popup != 0 && !ui_is_in_popup(ui, node_under_pointer(ui))) {
        ui->popup = 0;
        return true;
    }
    ui->focus = ui->focus == ui->hot ? ui->focus : 0;
    if (button->button == SDL_BUTTON_RIGHT) {
        ui->input.right_clicked = ui->hot;
    } else if (button->button == SDL_BUTTON_LEFT && !grab_bar(ui)) {
        ui->held = ui->hot;
        ui->input.pressed = ui->hot;
        ui->input.clicks = button->clicks;
        ui->input.double_clicked = button->clicks == 2 ? ui->hot : 0;
    }
    return ui->has_pointer;
}

static bool release(Ui *ui) {
    const bool was_held = ui->held != 0 || ui->held_bar != 0;
    ui->input.clicked = ui->held == ui->hot ? ui->held : 0;
    ui->held = 0;
    ui->held_bar = 0;
    ui->hovered_since = ui->seconds;
    return was_held;
}

static bool turn_wheel(Ui *ui, const SDL_MouseWheelEvent *wheel) {
    ui->input.wheel = (Vec2){(float)wheel->x, (float)-wheel->y};
    const Node *node = scroller_under_pointer(ui);
    if (node != NULL) {
        scroll_to(node, node->memory->scroll - (float)wheel->y * ui_pixels(ui, WHEEL_STEP));
    }
    return ui->has_pointer;
}

static void reveal(const Node *node) {
    for (const Node *outer = enclosing(node); outer != NULL; outer = enclosing(outer)) {
        if (outer->box.scrolls) {
            const float above = outer->position[AXIS_Y] - node->position[AXIS_Y];
            const float below = node->size[AXIS_Y] - outer->size[AXIS_Y] - above;
            scroll_to(outer, outer->memory->scroll - fmaxf(0, above) + fmaxf(0, below));
            return;
        }
    }
}

// To the next control, or the one before, of those that the player can reach just now.
static void move_focus(Ui *ui, bool backwards) {
    const unsigned count = ui->node_count;
    unsigned index = 0;
    for (unsigned i = 0; i < count && ui->focus != 0; i++) {
        index = ui_node(ui, i)->id == ui->focus ? i : index;
    }
    for (unsigned tried = 0; tried < count; tried++) {
        index = (index + (backwards ? count - 1 : 1)) % count;
        const Node *node = ui_node(ui, index);
        if (node->id != 0 && node->box.clickable && !node->box.disabled && node->dialog == ui->top_dialog &&
            (ui->popup == 0 || ui_is_in_popup(ui, node))) {
            ui->focus = node->id;
            reveal(node);
            return;
        }
    }
}

static bool navigate(Ui *ui, const SDL_Keysym *key) {
    const bool is_arrow = key->scancode == SDL_SCANCODE_UP || key->scancode == SDL_SCANCODE_DOWN;
    if (key->scancode == SDL_SCANCODE_TAB || (is_arrow && ui->popup != 0)) {
        const BoxId before = ui->focus;
        move_focus(ui, key->scancode == SDL_SCANCODE_UP || (key->mod & KMOD_SHIFT) != 0);
        return ui->focus != before;
    }
    if (ui->focus != 0 && ui->focus != ui->edited &&
        (key->scancode == SDL_SCANCODE_RETURN || key->scancode == SDL_SCANCODE_SPACE)) {
        ui->input.clicked = ui->focus;
        return true;
    }
    return false;
}

static bool press_key(Ui *ui, const SDL_Event *event, bool takes_all_keys) {
    if (ui->popup != 0 && event->key.keysym.scancode == SDL_SCANCODE_ESCAPE) {
        ui->popup = 0;
        return true;
    }
    if (!takes_all_keys && !ui_has_keyboard(ui)) {
        return false;
    }
    if (ui->wants_raw_keys || !navigate(ui, &event->key.keysym)) {
        ui->input.event = *event;
    }
    return true;
}

static void compose(Ui *ui, const char *text) {
    g_free(ui->composition);
    ui->composition = g_utf8_make_valid(text, -1);
}

bool ui_feed(Ui *ui, const SDL_Event *event, bool takes_all_keys) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        ui->pointer = (Vec2){(float)event->motion.x, (float)event->motion.y};
        drag_bar(ui);
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        ui->pointer = (Vec2){(float)event->button.x, (float)event->button.y};
        ui_update_hover(ui);
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            return press(ui, &event->button);
        }
        return event->button.button == SDL_BUTTON_LEFT && release(ui);
    case SDL_MOUSEWHEEL:
        ui_update_hover(ui);
        return turn_wheel(ui, &event->wheel);
    case SDL_KEYDOWN:
        ui->drops_text = shortcut_has_ctrl(&event->key.keysym) && (event->key.keysym.mod & KMOD_MODE) == 0;
        return press_key(ui, event, takes_all_keys);
    case SDL_KEYUP:
        ui->drops_text = false;
        return false;
    case SDL_TEXTINPUT:
        compose(ui, "");
        ui->input.event = ui->edited != 0 && !ui->drops_text ? *event : (SDL_Event){0};
        return ui->edited != 0;
    case SDL_TEXTEDITING:
        compose(ui, event->edit.text);
        return true;
    case SDL_TEXTEDITING_EXT:
        compose(ui, event->editExt.text);
        SDL_free(event->editExt.text);
        return true;
    default:
        return false;
    }
}
