#include "client/editor/pane/keys.h"

#include "client/editor/text/editing.h"
#include "client/editor/text/motion.h"
#include "client/ui/shortcut.h"

#include <SDL_clipboard.h>

// With nothing selected, the caret's line.
static TextRange copy(const TextBuffer *buffer) {
    const TextRange selected = buffer_selected(buffer);
    const TextRange range = selected.to > selected.from ? selected : editing_whole_lines(buffer);
    g_autofree char *text = buffer_copy(buffer, range);
    SDL_SetClipboardText(text);
    return range;
}

static void paste(TextBuffer *buffer) {
    char *text = SDL_GetClipboardText();
    editing_paste(buffer, text);
    SDL_free(text);
}

void pane_run_shortcut(Pane *pane, int letter) {
    TextBuffer *buffer = &pane->buffer;
    const unsigned revision = buffer->revision;
    if (letter == 'a') {
        buffer_select(buffer, 0, buffer->text->len);
    } else if (letter == 'c') {
        copy(buffer);
    } else if (letter == 'x') {
        buffer_replace(buffer, copy(buffer), "", EDIT_ALONE);
    } else if (letter == 'v') {
        paste(buffer);
    } else if (letter == 'z') {
        buffer_undo(buffer);
    } else if (letter == 'y') {
        buffer_redo(buffer);
    } else if (letter == 'd') {
        editing_duplicate_lines(buffer);
    } else if (letter == 'k') {
        buffer_replace(buffer, editing_whole_lines(buffer), "", EDIT_ALONE);
    }
    if (buffer->revision != revision) {
        pane_reveal(pane, buffer->selection.caret, REVEAL_NEAREST);
    }
}

static void move_to(TextBuffer *buffer, size_t place, bool extends) {
    buffer_select(buffer, extends ? buffer->selection.anchor : place, place);
}

static void move_by_lines(TextBuffer *buffer, int lines, bool extends) {
    const int goal = buffer->goal_cell >= 0 ? buffer->goal_cell : motion_cell_of(buffer, buffer->selection.caret);
    const int line = buffer_line_at(buffer, buffer->selection.caret) + lines;
    if (line < 0 || line >= buffer_line_count(buffer)) {
        move_to(buffer, line < 0 ? 0 : buffer->text->len, extends);
    } else {
        move_to(buffer, motion_place_at_cell(buffer, line, (float)goal), extends);
    }
    buffer->goal_cell = goal;
}

static size_t step_from_caret(const TextBuffer *buffer, bool back, bool by_word) {
    const size_t caret = buffer->selection.caret;
    if (by_word) {
        return back ? motion_previous_word(buffer, caret) : motion_next_word(buffer, caret);
    }
    return back ? motion_previous(buffer, caret) : motion_next(buffer, caret);
}

static void move_sideways(TextBuffer *buffer, bool back, bool by_word, bool extends) {
    const TextRange selected = buffer_selected(buffer);
    if (selected.to > selected.from && !extends && !by_word) {
        move_to(buffer, back ? selected.from : selected.to, false);
    } else {
        move_to(buffer, step_from_caret(buffer, back, by_word), extends);
    }
}

// Home goes to the first word, and from there to the margin.
static size_t line_home(const TextBuffer *buffer) {
    const TextRange blanks = motion_indentation(buffer, buffer_line_at(buffer, buffer->selection.caret));
    return buffer->selection.caret == blanks.to ? blanks.from : blanks.to;
}

static bool press_motion(Pane *pane, SDL_Scancode key, bool has_ctrl, bool extends) {
    TextBuffer *buffer = &pane->buffer;
    if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT) {
        move_sideways(buffer, key == SDL_SCANCODE_LEFT, has_ctrl, extends);
    } else if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        move_by_lines(buffer, key == SDL_SCANCODE_UP ? -1 : 1, extends);
    } else if (key == SDL_SCANCODE_PAGEUP || key == SDL_SCANCODE_PAGEDOWN) {
        const int lines = (key == SDL_SCANCODE_PAGEUP ? -1 : 1) * pane_page_lines(pane);
        move_by_lines(buffer, lines, extends);
        pane->scroll.y += (float)lines;
    } else if (key == SDL_SCANCODE_HOME) {
        move_to(buffer, has_ctrl ? 0 : line_home(buffer), extends);
    } else if (key == SDL_SCANCODE_END) {
        const int line = has_ctrl ? INT_MAX : buffer_line_at(buffer, buffer->selection.caret);
        move_to(buffer, buffer_line_range(buffer, line).to, extends);
    } else {
        return false;
    }
    return true;
}

static bool press_edit(Pane *pane, const SDL_Keysym *key, bool has_ctrl, bool has_shift) {
    TextBuffer *buffer = &pane->buffer;
    const SDL_Scancode code = key->scancode;
    if ((key->mod & KMOD_LALT) != 0 && (code == SDL_SCANCODE_UP || code == SDL_SCANCODE_DOWN)) {
        editing_move_lines(buffer, code == SDL_SCANCODE_UP);
    } else if (code == SDL_SCANCODE_RETURN || code == SDL_SCANCODE_KP_ENTER) {
        editing_break_line(buffer);
    } else if (code == SDL_SCANCODE_TAB) {
        (has_shift ? editing_outdent : editing_tab)(buffer);
    } else if (code == SDL_SCANCODE_BACKSPACE && !has_ctrl) {
        editing_backspace(buffer);
    } else if (code == SDL_SCANCODE_BACKSPACE || code == SDL_SCANCODE_DELETE) {
        editing_erase_to(buffer, step_from_caret(buffer, code == SDL_SCANCODE_BACKSPACE, has_ctrl));
    } else if (has_ctrl && (key->sym == SDLK_SLASH || code == SDL_SCANCODE_SLASH)) {
        editing_toggle_comment(buffer, pane->is_mirror ? "//" : ";");
    } else {
        return false;
    }
    return true;
}

// Or 0.
static int letter_meant(const SDL_Keysym *key, bool has_ctrl, bool has_shift) {
    if (key->scancode == SDL_SCANCODE_INSERT && has_ctrl != has_shift) {
        return has_ctrl ? 'c' : 'v';
    }
    if (key->scancode == SDL_SCANCODE_DELETE && has_shift) {
        return 'x';
    }
    const int letter = shortcut_letter(key);
    return letter == 'z' && has_shift ? 'y' : letter;
}

static void press(Pane *pane, Ui *ui, const SDL_Keysym *key) {
    TextBuffer *buffer = &pane->buffer;
    const bool has_ctrl = shortcut_has_ctrl(key);
    const bool has_shift = (key->mod & KMOD_SHIFT) != 0;
    const int letter = letter_meant(key, has_ctrl, has_shift);
    if (letter != 0) {
        pane_run_shortcut(pane, letter);
    } else if (key->scancode == SDL_SCANCODE_ESCAPE && buffer->selection.anchor == buffer->selection.caret) {
        ui_release_focus(ui);
    } else if (key->scancode == SDL_SCANCODE_ESCAPE) {
        move_to(buffer, buffer->selection.caret, false);
    } else if (has_ctrl && (key->scancode == SDL_SCANCODE_UP || key->scancode == SDL_SCANCODE_DOWN)) {
        pane->scroll.y += key->scancode == SDL_SCANCODE_UP ? -1 : 1;
    } else if (press_edit(pane, key, has_ctrl, has_shift) || press_motion(pane, key->scancode, has_ctrl, has_shift)) {
        pane_reveal(pane, buffer->selection.caret, REVEAL_NEAREST);
    }
}

void pane_take_keys(Pane *pane, Ui *ui, const PaneInput *input) {
    const SDL_Keysym *key = input->area.focused ? ui_peek_key(ui) : NULL;
    if (key != NULL) {
        press(pane, ui, key);
        ui_drop_key(ui);
    } else if (input->area.typed != NULL) {
        editing_type(&pane->buffer, input->area.typed);
        pane_reveal(pane, pane->buffer.selection.caret, REVEAL_NEAREST);
    }
}
