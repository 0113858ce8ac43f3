#include "client/ui/listing.h"

#include "client/ui/tree.h"

static void append_plain(GString *out, const char *text) {
    for (const char *next = text; *next != '\0'; next++) {
        g_string_append_c(out, g_ascii_iscntrl(*next) ? ' ' : *next);
    }
}

static void append_path(GString *out, const Node *node) {
    g_autoptr(GString) path = g_string_new(node->id != 0 ? node->box.name : "label");
    for (const Node *scope = node->scope; scope != NULL; scope = scope->scope) {
        g_string_prepend(g_string_prepend_c(path, '/'), scope->box.name);
    }
    append_plain(out, path->str);
}

// The labels within a box, its popups apart.
static void append_text(GString *out, const Ui *ui, unsigned index) {
    const Node *node = ui_node(ui, index);
    if (node->box.value != NULL) {
        append_plain(out, node->box.value);
        return;
    }
    const size_t start = out->len;
    for (unsigned i = index; i < ui->node_count; i++) {
        const Node *inner = ui_node(ui, i);
        const Node *outer = inner;
        while (outer != NULL && outer != node) {
            outer = outer->opener;
        }
        if (outer == NULL) {
            break;
        }
        if (inner->text != NULL && inner->layer == node->layer) {
            g_string_append(out, out->len > start ? " " : "");
            append_plain(out, inner->text);
        }
    }
}

static bool is_clipped(const Ui *ui, const Node *node) {
    if (node->text == NULL && !node->box.clickable) {
        return false;
    }
    // A line of text has blank room above and below its letters.
    const Rect place = node_place(node);
    const Rect kept = rect_intersection(place, node->bounds);
    const float lost_height = fmaxf(place.height, node->text != NULL ? node->shaped->size.y : 0) - kept.height;
    return (node->text != NULL && node->shaped->is_cut && !node->label.elides) || place.width - kept.width > 1 ||
           lost_height > ui_pixels(ui, 3);
}

static void append_states(GString *out, const Ui *ui, const Node *node, Rect seen) {
    const struct {
        bool holds;
        const char *word;
    } states[] = {
        {node->box.clickable, "clickable"},
        {node->box.scrolls, "scrolls"},
        {node->box.active, "active"},
        {node->box.disabled, "disabled"},
        {node->id != 0 && node->id == ui->focus, "focused"},
        {rect_is_empty(seen), "hidden"},
        {node->dialog != ui->top_dialog, "covered"},
        {is_clipped(ui, node), "clipped"},
    };
    const size_t start = out->len;
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        if (states[i].holds) {
            g_string_append_printf(out, "%s%s", out->len > start ? " " : "", states[i].word);
        }
    }
}

char *ui_listing(const Ui *ui) {
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < ui->node_count; i++) {
        const Node *node = ui_node(ui, i);
        if (node->id == 0 && node->text == NULL) {
            continue;
        }
        const Rect seen = node->is_annotation ? node->memory->place : rect_intersection(node_place(node), node->clip);
        append_path(out, node);
        const Rect place = rect_is_empty(seen) ? node_place(node) : seen;
        g_string_append_printf(out, "\t%d\t%d\t%d\t%d\t", (int)place.x, (int)place.y, (int)place.width,
                               (int)place.height);
        append_states(out, ui, node, seen);
        g_string_append_c(out, '\t');
        append_text(out, ui, i);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, false);
}

static bool path_ends_in(const Node *node, const char *path) {
    for (size_t length = strlen(path); node != NULL; node = node->scope) {
        const size_t name_length = strlen(node->box.name);
        if (name_length > length || strncmp(path + length - name_length, node->box.name, name_length) != 0) {
            return false;
        }
        length -= name_length;
        if (length == 0 || path[--length] != '/') {
            return length == 0;
        }
    }
    return false;
}

bool ui_find_place(const Ui *ui, const char *path, Rect *place) {
    for (unsigned i = 0; i < ui->node_count; i++) {
        const Node *node = ui_node(ui, i);
        if (node->id != 0 && path_ends_in(node, path) && !rect_is_empty(node->memory->place)) {
            *place = node->memory->place;
            return true;
        }
    }
    return false;
}
