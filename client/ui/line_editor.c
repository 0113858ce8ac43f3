#include "client/ui/line_editor.h"

#include "client/ui/shortcut.h"

#include <SDL_clipboard.h>
#include <glib.h>

// stb_textedit is a template: these macros fit it to an array of code points that is one row long.
#define STB_TEXTEDIT_CHARTYPE gunichar
#include <stb/stb_textedit.h>

struct LineEditor {
    GArray *characters;
    STB_TexteditState state;
    char *text; // the characters as UTF-8
    int max_characters;
    bool digits_only;
};

enum {
    EDIT_LEFT = 1,
    EDIT_RIGHT,
    EDIT_UP,
    EDIT_DOWN,
    EDIT_PAGE_UP,
    EDIT_PAGE_DOWN,
    EDIT_HOME,
    EDIT_END,
    EDIT_TEXT_START,
    EDIT_TEXT_END,
    EDIT_DELETE,
    EDIT_BACKSPACE,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_WORD_LEFT,
    EDIT_WORD_RIGHT,
    EDIT_SHIFT = 64
};

static bool insert_characters(GArray *array, int index, const gunichar *characters, int count) {
    g_array_insert_vals(array, (unsigned)index, characters, (unsigned)count);
    return true;
}

#define STB_TEXTEDIT_STRING GArray
#define STB_TEXTEDIT_STRINGLEN(array) ((int)(array)->len)
#define STB_TEXTEDIT_GETCHAR(array, index) g_array_index(array, gunichar, index)
#define STB_TEXTEDIT_DELETECHARS(array, index, count) g_array_remove_range(array, (unsigned)(index), (unsigned)(count))
#define STB_TEXTEDIT_INSERTCHARS insert_characters
#define STB_TEXTEDIT_LAYOUTROW(row, array, start) (*(row) = (StbTexteditRow){.num_chars = (int)(array)->len - (start)})
#define STB_TEXTEDIT_GETWIDTH(array, start, index) 1.0F
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1)
#define STB_TEXTEDIT_IS_SPACE(character) g_unichar_isspace(character)
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_K_SHIFT EDIT_SHIFT
#define STB_TEXTEDIT_K_LEFT EDIT_LEFT
#define STB_TEXTEDIT_K_RIGHT EDIT_RIGHT
#define STB_TEXTEDIT_K_UP EDIT_UP
#define STB_TEXTEDIT_K_DOWN EDIT_DOWN
#define STB_TEXTEDIT_K_PGUP EDIT_PAGE_UP
#define STB_TEXTEDIT_K_PGDOWN EDIT_PAGE_DOWN
#define STB_TEXTEDIT_K_LINESTART EDIT_HOME
#define STB_TEXTEDIT_K_LINEEND EDIT_END
#define STB_TEXTEDIT_K_TEXTSTART EDIT_TEXT_START
#define STB_TEXTEDIT_K_TEXTEND EDIT_TEXT_END
#define STB_TEXTEDIT_K_DELETE EDIT_DELETE
#define STB_TEXTEDIT_K_BACKSPACE EDIT_BACKSPACE
#define STB_TEXTEDIT_K_UNDO EDIT_UNDO
#define STB_TEXTEDIT_K_REDO EDIT_REDO
#define STB_TEXTEDIT_K_WORDLEFT EDIT_WORD_LEFT
#define STB_TEXTEDIT_K_WORDRIGHT EDIT_WORD_RIGHT
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb/stb_textedit.h>

static char *encode(const LineEditor *editor, int from, int to) {
    GString *text = g_string_new(NULL);
    for (int i = from; i < to; i++) {
        g_string_append_unichar(text, g_array_index(editor->characters, gunichar, i));
    }
    return g_string_free(text, false);
}

static void refresh_text(LineEditor *editor) {
    stb_textedit_clamp(editor->characters, &editor->state);
    g_free(editor->text);
    editor->text = encode(editor, 0, (int)editor->characters->len);
}

LineEditor *line_editor_new(void) {
    LineEditor *editor = g_new0(LineEditor, 1);
    editor->characters = g_array_new(true, false, sizeof(gunichar));
    line_editor_begin(editor, "", 0, false);
    return editor;
}

void line_editor_free(LineEditor *editor) {
    g_array_unref(editor->characters);
    g_free(editor->text);
    g_free(editor);
}

void line_editor_begin(LineEditor *editor, const char *text, int max_characters, bool digits_only) {
    long count = 0;
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(text, -1, &count);
    g_array_set_size(editor->characters, 0);
    g_array_append_vals(editor->characters, characters, (unsigned)count);
    stb_textedit_initialize_state(&editor->state, true);
    editor->state.cursor = (int)count;
    editor->max_characters = max_characters;
    editor->digits_only = digits_only;
    refresh_text(editor);
}

const char *line_editor_text(const LineEditor *editor) {
    return editor->text;
}

static size_t place_of(const LineEditor *editor, int character) {
    return (size_t)(g_utf8_offset_to_pointer(editor->text, character) - editor->text);
}

LinePlaces line_editor_places(const LineEditor *editor) {
    const STB_TexteditState *state = &editor->state;
    const size_t caret = place_of(editor, state->cursor);
    if (state->select_start == state->select_end) {
        return (LinePlaces){caret, caret, caret};
    }
    return (LinePlaces){caret, place_of(editor, MIN(state->select_start, state->select_end)),
                        place_of(editor, MAX(state->select_start, state->select_end))};
}

void line_editor_insert(LineEditor *editor, const char *text) {
    const int room = editor->max_characters - (int)editor->characters->len +
                     abs(editor->state.select_end - editor->state.select_start);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GArray) typed = g_array_new(false, false, sizeof(gunichar));
    for (const char *next = valid; *next != '\0' && (int)typed->len < room; next = g_utf8_next_char(next)) {
        const gunichar character = *next == '\n' || *next == '\t' ? ' ' : g_utf8_get_char(next);
        if (editor->digits_only ? g_ascii_isdigit(*next) : !g_unichar_iscntrl(character)) {
            g_array_append_val(typed, character);
        }
    }
    if (typed->len > 0) {
        stb_textedit_paste(editor->characters, &editor->state, &g_array_index(typed, gunichar, 0), (int)typed->len);
        refresh_text(editor);
    }
}

static void copy_selection(const LineEditor *editor) {
    const LinePlaces places = line_editor_places(editor);
    if (places.selection_end > places.selection_start) {
        g_autofree char *text =
            g_strndup(editor->text + places.selection_start, places.selection_end - places.selection_start);
        SDL_SetClipboardText(text);
    }
}

static void press_shortcut(LineEditor *editor, const SDL_Keysym *key) {
    const SDL_Keycode letter = shortcut_letter(key);
    if (letter == SDLK_a) {
        line_editor_select_all(editor);
    } else if (letter == SDLK_c) {
        copy_selection(editor);
    } else if (letter == SDLK_x) {
        copy_selection(editor);
        stb_textedit_cut(editor->characters, &editor->state);
    } else if (letter == SDLK_v) {
        char *text = SDL_GetClipboardText();
        line_editor_insert(editor, text);
        SDL_free(text);
    } else if (letter == SDLK_z || letter == SDLK_y) {
        const bool redoes = letter == SDLK_y || (key->mod & KMOD_SHIFT) != 0;
        stb_textedit_key(editor->characters, &editor->state, redoes ? EDIT_REDO : EDIT_UNDO);
    }
}

void line_editor_press(LineEditor *editor, const SDL_Keysym *key) {
    static const struct {
        SDL_Scancode scancode;
        int edit, word_edit;
    } edits[] = {
        {SDL_SCANCODE_LEFT, EDIT_LEFT, EDIT_WORD_LEFT},
        {SDL_SCANCODE_RIGHT, EDIT_RIGHT, EDIT_WORD_RIGHT},
        {SDL_SCANCODE_HOME, EDIT_HOME, EDIT_HOME},
        {SDL_SCANCODE_END, EDIT_END, EDIT_END},
        {SDL_SCANCODE_DELETE, EDIT_DELETE, EDIT_WORD_RIGHT | EDIT_SHIFT},
        {SDL_SCANCODE_BACKSPACE, EDIT_BACKSPACE, EDIT_WORD_LEFT | EDIT_SHIFT},
    };
    const bool has_ctrl = shortcut_has_ctrl(key);
    const int shift = (key->mod & KMOD_SHIFT) != 0 ? EDIT_SHIFT : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        if (edits[i].scancode == key->scancode) {
            stb_textedit_key(editor->characters, &editor->state,
                             (has_ctrl ? edits[i].word_edit : edits[i].edit) | shift);
            if (has_ctrl && (edits[i].word_edit & EDIT_SHIFT) != 0) {
                stb_textedit_cut(editor->characters, &editor->state);
            }
        }
    }
    if (has_ctrl) {
        press_shortcut(editor, key);
    }
    refresh_text(editor);
}

void line_editor_move_caret(LineEditor *editor, size_t place, bool extends_selection) {
    STB_TexteditState *state = &editor->state;
    const int character = (int)g_utf8_strlen(editor->text, (gssize)place);
    if (!extends_selection) {
        state->select_start = character;
    } else if (state->select_start == state->select_end) {
        state->select_start = state->cursor;
    }
    state->select_end = character;
    state->cursor = character;
}

void line_editor_select_all(LineEditor *editor) {
    line_editor_move_caret(editor, 0, false);
    line_editor_move_caret(editor, strlen(editor->text), true);
}
