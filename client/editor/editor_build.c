// One pass of the editor: its own keys, and its parts from top to bottom.
#include "client/editor/editor_state.h"
#include "client/editor/pane/keys.h"
#include "client/editor/pane/picture.h"
#include "client/editor/parts/problems.h"
#include "client/ui/overlays.h"
#include "client/ui/shortcut.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/limits.h"

static bool run_shortcut(Editor *editor, int letter, bool has_shift) {
    Desk *desk = &editor->desk;
    Pane *pane = &desk->current->pane;
    if (letter == 's' && has_shift) {
        editor_save_all(editor, NULL);
    } else if (letter == 's') {
        desk_save(desk, desk->current, NULL);
    } else if (letter == 'f' || letter == 'h') {
        find_bar_show(&editor->find_bar, pane, letter == 'f' ? FIND_TEXT : FIND_AND_REPLACE);
    } else if (letter == 'g') {
        find_bar_show(&editor->find_bar, pane, FIND_LINE);
    } else if (letter == 'w') {
        tabs_close(&editor->tabs, desk, desk->current);
    } else {
        return false;
    }
    return true;
}

static bool press(Editor *editor, const Ui *ui, const SDL_Keysym *key) {
    Desk *desk = &editor->desk;
    const SDL_Scancode code = key->scancode;
    const bool has_shift = (key->mod & KMOD_SHIFT) != 0;
    const bool has_ctrl = shortcut_has_ctrl(key);
    if (has_ctrl && (code == SDL_SCANCODE_TAB || code == SDL_SCANCODE_PAGEUP || code == SDL_SCANCODE_PAGEDOWN)) {
        tabs_step(desk, has_shift || code == SDL_SCANCODE_PAGEUP);
    } else if (code == SDL_SCANCODE_F1) {
        help_show_at_caret(&editor->help, desk, ui);
    } else if (code == SDL_SCANCODE_F3) {
        find_bar_step(&editor->find_bar, &desk->current->pane, has_shift);
    } else if (code == SDL_SCANCODE_F4) {
        problems_go_to_next(desk);
    } else if (code == SDL_SCANCODE_F12) {
        help_go_to_definition(&editor->help, desk, ui);
    } else if (code == SDL_SCANCODE_LEFT && (key->mod & KMOD_LALT) != 0) {
        desk_jump_back(desk);
    } else if (code == SDL_SCANCODE_ESCAPE && editor->has_focus && editor->find_bar.mode != FIND_SHUT &&
               editor->suggestions.document == NULL) {
        editor->find_bar.mode = FIND_SHUT;
    } else {
        return run_shortcut(editor, shortcut_letter(key), has_shift);
    }
    return true;
}

// Those that work wherever in the editor the keyboard is, or if nothing has it.
static void take_key(Editor *editor, Ui *ui) {
    const SDL_Keysym *key = ui_peek_key(ui);
    if (key == NULL || (ui_has_keyboard(ui) && !editor->has_focus && !editor->find_bar.has_focus)) {
        return;
    }
    help_shut(&editor->help);
    if (shortcut_letter(key) == 'p') {
        editor->tabs.wants_files = true;
        ui_drop_key(ui);
    } else if (editor->desk.current != NULL && press(editor, ui, key)) {
        suggestions_shut(&editor->suggestions);
        ui_drop_key(ui);
    }
}

static void build_tools(Editor *editor, Ui *ui) {
    Document *document = editor->desk.current;
    const TextBuffer *buffer = &document->pane.buffer;
    if (UI_BUTTON(ui, .name = "search", .icon = ICON_SEARCH, .look = LOOK_QUIET, .height = TOOL_HEIGHT,
                  .colour = COLOUR_DIM, .tooltip = _("Find (Ctrl+F)"))) {
        run_shortcut(editor, 'f', false);
    }
    if (!document->is_locked &&
        UI_BUTTON(ui, .name = "save", .icon = ICON_SAVE, .look = LOOK_QUIET, .height = TOOL_HEIGHT,
                  .disabled = !document->is_unsaved, .tooltip = _("Save (Ctrl+S)"))) {
        run_shortcut(editor, 's', false);
        editor_focus(editor);
    }
    const size_t caret = buffer->selection.caret;
    UI_ROW (ui, .min_width = 128, .padding = {12, 0}, .justify = ALIGN_END) {
        UI_LABEL(
            ui,
            ui_format(ui, _("Ln %d, Col %d"), buffer_line_at(buffer, caret) + 1, buffer_column_at(buffer, caret) + 1),
            .name = "status", .font = FONT_MONO, .colour = COLOUR_FAINT);
    }
}

// Returns the letter of the shortcut that was chosen, '>' for going to the definition, or 0.
static int build_menu_items(const TextBuffer *buffer, Ui *ui) {
    const struct {
        const char *name, *text;
        int letter;
        bool is_barred;
    } items[] = {
        {"definition", _("Go to definition"), '>', false},
        {"undo", _("Undo"), 'z', buffer->is_read_only || buffer->done.length == 0},
        {"redo", _("Redo"), 'y', buffer->is_read_only || buffer->undone.length == 0},
        {"cut", C_("clipboard", "Cut"), 'x', buffer->is_read_only},
        {"copy", C_("clipboard", "Copy"), 'c', false},
        {"paste", C_("clipboard", "Paste"), 'v', buffer->is_read_only},
        {"select-all", _("Select all"), 'a', false},
    };
    int chosen = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        const UiOption option = {.name = items[i].name, .text = items[i].text, .disabled = items[i].is_barred};
        chosen = ui_option(ui, &option, false) ? items[i].letter : chosen;
    }
    return chosen;
}

static int build_menu(Editor *editor, Ui *ui, const PaneInput *input) {
    Pane *pane = &editor->desk.current->pane;
    const bool opens = input->area.pointer.right_clicked;
    const TextRange selected = buffer_selected(&pane->buffer);
    if (opens && (input->pointed < selected.from || input->pointed > selected.to)) {
        buffer_select(&pane->buffer, input->pointed, input->pointed);
    }
    editor->menu_place = opens ? ui_pointer(ui) : editor->menu_place;
    int chosen = 0;
    pane_open_anchor(pane, ui, "menu", (Rect){editor->menu_place.x, editor->menu_place.y, 0, 0});
    if (opens) {
        ui_popup_show(ui);
        ui_release_focus(ui);
    }
    UI_POPUP (ui, ANCHOR_BELOW) {
        chosen = build_menu_items(&pane->buffer, ui);
    }
    if (chosen != 0) {
        ui_popup_hide(ui);
        pane->wants_focus = true;
    }
    ui_close(ui);
    return chosen;
}

// Of CodeMark: the document's, on the lines where they are now.
static GArray *marks_in(const Document *document, const EditorOptions *options) {
    GArray *marks = g_array_new(false, false, sizeof(CodeMark));
    for (size_t i = 0; i < options->mark_count; i++) {
        CodeMark mark = options->marks[i];
        if (document_is(document, mark.file)) {
            mark.line = buffer_find_pinned(&document->pane.buffer, mark.line) + 1;
            g_array_append_val(marks, mark);
        }
    }
    return marks;
}

static void take_host_key(const TextBuffer *buffer, Ui *ui, PaneInput *input, EditorResponse *response) {
    const SDL_Keysym *key = ui_peek_key(ui);
    if (key != NULL && key->scancode == SDL_SCANCODE_F9) {
        input->gutter_line = buffer_line_at(buffer, buffer->selection.caret) + 1;
    } else if (key != NULL && key->scancode >= SDL_SCANCODE_F5 && key->scancode <= SDL_SCANCODE_F11) {
        response->host_key = *key;
    }
}

static void explain_refusal(Desk *desk, Ui *ui) {
    const Document *document = desk->current;
    if (document->is_stock) {
        desk_notify(desk, _("The stock library is read-only. A module of your own can descend from any of these."),
                    false);
    } else if (document->is_locked) {
        desk_notify(desk, _("This colony is read-only. Make a copy of it to change it."), false);
    } else if (!document->pane.buffer.is_read_only) {
        desk_notify(
            desk, ui_format(ui, _("That would make the file larger than the limit of %d MiB."), MAX_SOURCE_BYTES >> 20),
            true);
    }
}

static void close_pane(Editor *editor, Ui *ui, const EditorOptions *options, const PaneInput *input) {
    Document *document = editor->desk.current;
    g_autoptr(GArray) marks = marks_in(document, options);
    g_autoptr(GArray) squiggles = problems_squiggles(&editor->desk);
    pane_close(&document->pane, ui, input,
               &(Decorations){(const void *)marks->data, marks->len, (const void *)squiggles->data, squiggles->len,
                              find_bar_matches(&editor->find_bar, &document->pane), options->has_breakpoints});
}

static void build_code(Editor *editor, Ui *ui, const EditorOptions *options, EditorResponse *response) {
    Desk *desk = &editor->desk;
    Pane *pane = &desk->current->pane;
    const UiBox box = pane_box("code");
    PaneInput input = pane_open(pane, ui, &box, options->has_breakpoints);
    if (input.area.focused) {
        take_host_key(&pane->buffer, ui, &input, response);
        suggestions_take_key(&editor->suggestions, desk, ui);
    }
    response->gutter_line = input.gutter_line > 0 ? buffer_line(&pane->buffer, input.gutter_line - 1)->pinned : 0;
    if (input.gutter_line > 0 && response->gutter_line == 0 && options->has_breakpoints) {
        desk_notify(desk, _("This line is not in the running code yet."), false);
    }
    pane_take_keys(pane, ui, &input);
    const int chosen = build_menu(editor, ui, &input);
    pane_run_shortcut(pane, chosen);
    pane_settle(pane);
    suggestions_build(&editor->suggestions, desk, ui, &input);
    help_build(&editor->help, desk, ui, &input);
    close_pane(editor, ui, options, &input);
    if (pane->buffer.was_refused) {
        pane->buffer.was_refused = false;
        explain_refusal(desk, ui);
    }
    if (chosen == '>' || (input.area.pointer.pressed && input.is_over_text && (SDL_GetModState() & KMOD_CTRL) != 0)) {
        pane->grip = GRIP_NONE;
        help_go_to_definition(&editor->help, desk, ui);
    }
    // The editor may not be built again for a long time.
    if (editor->has_focus && !input.area.focused) {
        desk_keep_drafts(desk);
    }
    editor->has_focus = input.area.focused;
}

static void build_emptiness(Editor *editor, Ui *ui) {
    editor->has_focus = editor->find_bar.has_focus = false;
    UI_COLUMN (ui, .name = "empty", .grow = 1, .fill = COLOUR_WELL, .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE,
               .gap = 12) {
        ui_icon(ui, ICON_CODE, 32, COLOUR_DISABLED);
        if (UI_BUTTON(ui, .name = "open", .text = _("Open a file"), .icon = ICON_FOLDER)) {
            editor->tabs.wants_files = true;
        }
    }
}

EditorResponse editor_build(Editor *editor, Ui *ui, const EditorOptions *options) {
    Desk *desk = &editor->desk;
    EditorResponse response = {0};
    if (desk->closed->len > 0) {
        editor->find_bar.searched = NULL;
        g_ptr_array_set_size(desk->closed, 0);
    }
    // Before anything is built, as the picture must be of the text that these leave.
    desk_tend(desk, ui_seconds(ui));
    UI_COLUMN (ui, .name = options->name, .grow = 1) {
        take_key(editor, ui);
        UI_ROW (ui, .height = TAB_HEIGHT, .gap = 2, .fill = COLOUR_PANEL) {
            tabs_build(&editor->tabs, desk, ui);
            if (desk->current != NULL) {
                build_tools(editor, ui);
            }
        }
        problems_build_bars(desk, ui);
        if (desk->current != NULL) {
            find_bar_build(&editor->find_bar, &desk->current->pane, ui);
            build_code(editor, ui, options, &response);
        } else {
            build_emptiness(editor, ui);
        }
        problems_build_list(desk, ui);
    }
    ui_ask_for_pass_at(ui, desk_tend(desk, ui_seconds(ui)));
    response.changed = desk->has_changed;
    response.saved = desk->has_saved;
    desk->has_changed = desk->has_saved = false;
    return response;
}
