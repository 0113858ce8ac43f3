#include "client/ui/pass.h"

#include "client/ui/input.h"
#include "client/ui/layout.h"

#include <SDL_keyboard.h>

enum { DESIGN_HEIGHT = 900, STRING_BLOCK_SIZE = 16384 };

Ui *ui_new(Batch *batch, bool is_listing) {
    Ui *ui = g_new0(Ui, 1);
    ui->batch = batch;
    ui->is_listing = is_listing;
    ui->scale = 1;
    ui->pointer = (Vec2){-1, -1};
    ui->typesetter = typesetter_new(batch_renderer(batch));
    ui->node_pool = g_ptr_array_new_with_free_func(g_free);
    ui->strings = g_string_chunk_new(STRING_BLOCK_SIZE);
    ui->kept = g_ptr_array_new_with_free_func(g_free);
    ui->memories = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    ui->hovered = g_array_new(false, false, sizeof(BoxId));
    ui->editor = line_editor_new();
    ui->composition = g_strdup("");
    return ui;
}

void ui_free(Ui *ui) {
    g_free(ui->composition);
    line_editor_free(ui->editor);
    g_array_unref(ui->hovered);
    g_hash_table_unref(ui->memories);
    g_ptr_array_unref(ui->kept);
    g_string_chunk_free(ui->strings);
    g_ptr_array_unref(ui->node_pool);
    typesetter_free(ui->typesetter);
    g_free(ui);
}

float ui_scale_for(Vec2 window, int percent) {
    const float wanted = percent > 0 ? (float)percent / 100 : window.y / DESIGN_HEIGHT;
    return fmaxf(0.1F, fminf(wanted, fminf(window.x / UI_LEAST_WIDTH, window.y / UI_LEAST_HEIGHT)));
}

static gboolean is_forgotten(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context) {
    BoxMemory *memory = key;
    const bool was_used = memory->is_used;
    memory->is_used = false;
    return !was_used;
}

void ui_begin(Ui *ui, const char *name, Vec2 window, float scale, double seconds) {
    ui_update_hover(ui);
    ui->node_count = 0;
    g_string_chunk_clear(ui->strings);
    g_ptr_array_set_size(ui->kept, 0);
    g_hash_table_foreach_remove(ui->memories, is_forgotten, NULL);
    typesetter_set_scale(ui->typesetter, scale);
    typesetter_sweep(ui->typesetter);
    ui->size = window;
    ui->scale = scale;
    ui->seconds = seconds;
    ui->dialog_count = 0;
    ui->wants_pass = false;
    ui->pass_due_seconds = INFINITY;
    ui->wants_raw_keys = false;
    ui->has_tooltip = false;
    ui->is_popup_built = false;
    ui->is_focus_built = false;
    ui_open_under(ui, NULL, &(UiBox){.name = name});
}

// What was not built in this pass, or has a dialog over it, gives up the keyboard.
static void settle_focus(Ui *ui) {
    ui->top_dialog = 0;
    const Node *edited = NULL;
    const Node *focused = NULL;
    for (unsigned i = 0; i < ui->node_count; i++) {
        const Node *node = ui_node(ui, i);
        ui->top_dialog = node->layer == ui->dialog_count * LAYERS_PER_DIALOG ? node->dialog : ui->top_dialog;
        edited = node->is_field && node->id == ui->edited ? node : edited;
        focused = node->id != 0 && node->id == ui->focus ? node : focused;
    }
    if (!ui->is_focus_built || (focused != NULL && focused->dialog != ui->top_dialog)) {
        ui->focus = 0;
    }
    ui->edited = edited != NULL ? ui->edited : 0;
    ui->popup = ui->is_popup_built ? ui->popup : 0;

    // Outside a field, keys are commands, and must not reach an input method. Stopping throws away the text that is
    // queued, which may have been typed ahead for a field that the next pass gives the keyboard to.
    if (edited != NULL && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (edited == NULL && SDL_IsTextInputActive() && !SDL_HasEvent(SDL_TEXTINPUT)) {
        SDL_StopTextInput();
        ui->composition[0] = '\0'; // no event tells of its end now
    }
}

bool ui_end(Ui *ui) {
    g_assert(ui->open == ui_node(ui, 0));
    ui_close(ui);
    layout_run(ui);
    settle_focus(ui);
    ui->input = (PassInput){0};
    return ui_update_hover(ui) || ui->wants_pass;
}

double ui_pass_due_seconds(const Ui *ui) {
    return ui->pass_due_seconds;
}

bool ui_has_click(const Ui *ui) {
    return ui->input.clicked != 0;
}
