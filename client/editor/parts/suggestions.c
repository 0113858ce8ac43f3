#include "client/editor/parts/suggestions.h"

#include "client/editor/pane/picture.h"
#include "client/editor/parts/help.h"
#include "client/ui/shortcut.h"
#include "client/ui/widgets.h"

enum { SHOWN_ROWS = 8, LIST_WIDTH = 400 };

typedef enum { FIT_EXACT, FIT_START, FIT_START_IN_ANY_CASE, FIT_INSIDE, FIT_NONE } Fit;

void suggestions_shut(Suggestions *list) {
    g_clear_pointer(&list->fitting, g_ptr_array_unref);
    g_clear_pointer(&list->all, g_ptr_array_unref);
    list->document = NULL;
}

static Fit fit_of(const char *name, const char *typed, const char *folded_typed) {
    if (g_str_has_prefix(name, typed)) {
        return g_str_equal(name, typed) ? FIT_EXACT : FIT_START;
    }
    g_autofree char *folded = g_str_is_ascii(name) ? g_ascii_strdown(name, -1) : g_utf8_casefold(name, -1);
    const char *found = strstr(folded, folded_typed);
    if (found == folded) {
        return FIT_START_IN_ANY_CASE;
    }
    return found != NULL && g_utf8_strlen(typed, -1) > 2 ? FIT_INSIDE : FIT_NONE;
}

static char *typed_word(const Suggestions *list) {
    const TextBuffer *buffer = &list->document->pane.buffer;
    return buffer_copy(buffer, (TextRange){list->word_start, buffer->selection.caret});
}

static void narrow(Suggestions *list) {
    g_autofree char *typed = typed_word(list);
    g_autofree char *folded = g_utf8_casefold(typed, -1);
    g_autofree Fit *fits = g_new(Fit, list->all->len);
    for (guint i = 0; i < list->all->len; i++) {
        fits[i] = fit_of(((const ScriptMeaning *)list->all->pdata[i])->name, typed, folded);
    }
    g_ptr_array_set_size(list->fitting, 0);
    for (Fit fit = FIT_EXACT; fit < FIT_NONE; fit++) {
        for (guint i = 0; i < list->all->len; i++) {
            if (fits[i] == fit) {
                g_ptr_array_add(list->fitting, list->all->pdata[i]);
            }
        }
    }
    list->chosen = list->first_shown = 0;
    list->revision = list->document->pane.buffer.revision;
}

static void ask(Suggestions *list, Desk *desk) {
    const Document *document = desk->current;
    const TextBuffer *buffer = &document->pane.buffer;
    suggestions_shut(list);
    if (!document->pane.is_mirror || buffer->is_read_only) {
        return;
    }
    desk_share(desk);
    const ScriptPlace place = {document->path, .offset = buffer->selection.caret};
    *list = (Suggestions){document, script_word_start(buffer->text->str, place.offset),
                          .all = script_analysis_complete(workspace_analysis(desk->workspace), place),
                          .fitting = g_ptr_array_new()};
    narrow(list);
}

static void accept(Suggestions *list, Pane *pane) {
    const ScriptMeaning *meaning = list->fitting->pdata[list->chosen];
    buffer_replace(&pane->buffer, (TextRange){list->word_start, pane->buffer.selection.caret}, meaning->insertion,
                   EDIT_ALONE);
    pane_reveal(pane, pane->buffer.selection.caret, REVEAL_NEAREST);
    pane->wants_focus = true;
    suggestions_shut(list);
}

// Whether the caret is still in the word that the list was made for.
static bool is_current(const Suggestions *list, const Desk *desk) {
    const TextBuffer *buffer = &desk->current->pane.buffer;
    return list->document == desk->current && buffer->selection.anchor == buffer->selection.caret &&
           script_word_start(buffer->text->str, buffer->selection.caret) == list->word_start;
}

static void choose(Suggestions *list, int index) {
    list->chosen = CLAMP(index, 0, (int)list->fitting->len - 1);
    list->first_shown = CLAMP(list->first_shown, list->chosen - SHOWN_ROWS + 1, list->chosen);
}

// Enter after a word that is complete already starts a new line.
static bool is_typed_out(const Suggestions *list) {
    g_autofree char *typed = typed_word(list);
    return g_str_equal(typed, ((const ScriptMeaning *)list->fitting->pdata[list->chosen])->insertion);
}

static bool press(Suggestions *list, Pane *pane, SDL_Scancode key) {
    const int count = (int)list->fitting->len;
    const bool is_enter = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        choose(list, (list->chosen + (key == SDL_SCANCODE_UP ? count - 1 : 1)) % count);
    } else if (key == SDL_SCANCODE_PAGEUP || key == SDL_SCANCODE_PAGEDOWN) {
        choose(list, list->chosen + (key == SDL_SCANCODE_PAGEUP ? -SHOWN_ROWS : SHOWN_ROWS));
    } else if (key == SDL_SCANCODE_TAB || (is_enter && !is_typed_out(list))) {
        accept(list, pane);
    } else if (key == SDL_SCANCODE_ESCAPE) {
        suggestions_shut(list);
    } else {
        if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT || key == SDL_SCANCODE_HOME ||
            key == SDL_SCANCODE_END) {
            suggestions_shut(list);
        }
        return false;
    }
    return true;
}

void suggestions_take_key(Suggestions *list, Desk *desk, Ui *ui) {
    const SDL_Keysym *key = ui_peek_key(ui);
    if (key == NULL) {
        return;
    }
    if (shortcut_has_ctrl(key) && key->scancode == SDL_SCANCODE_SPACE) {
        ask(list, desk);
        ui_drop_key(ui);
    } else if (shortcut_has_ctrl(key)) {
        suggestions_shut(list);
    } else if (is_current(list, desk) && list->fitting->len > 0 && press(list, &desk->current->pane, key->scancode)) {
        ui_drop_key(ui);
    }
}

static Syntax syntax_of(MeaningKind kind) {
    static const Syntax colours[MEANING_COUNT] = {
        [MEANING_FUNCTION] = SYNTAX_CALL, [MEANING_ALGORITHM] = SYNTAX_COMMAND, [MEANING_CONSTANT] = SYNTAX_LITERAL,
        [MEANING_EVENT] = SYNTAX_CALL,    [MEANING_TYPE] = SYNTAX_TYPE,         [MEANING_KEYWORD] = SYNTAX_KEYWORD,
    };
    return colours[kind];
}

// What follows the name in its signature's first line.
static const char *detail_of(Ui *ui, const ScriptMeaning *meaning) {
    const char *space = strchr(meaning->signature, ' ');
    const char *name = space != NULL ? strstr(space, meaning->name) : NULL;
    const char *rest = name != NULL ? name + strlen(meaning->name) : "";
    return ui_format(ui, "%.*s", (int)strcspn(rest, "\n"), rest);
}

static bool build_row(Ui *ui, const ScriptMeaning *meaning, bool is_chosen) {
    const UiResponse response = ui_open(ui, &(UiBox){.name = meaning->name,
                                                     .row = true,
                                                     .look = LOOK_QUIET,
                                                     .height = 24,
                                                     .padding = {8, 0},
                                                     .active = is_chosen});
    UI_LABEL(ui, meaning->name, .font = FONT_MONO, .colour = syntax_colour(syntax_of(meaning->kind)), .elides = true);
    UI_LABEL(ui, detail_of(ui, meaning), .font = FONT_MONO, .colour = COLOUR_FAINT, .grow = 1, .elides = true);
    ui_close(ui);
    return response.pressed;
}

static void build_list(Suggestions *list, Pane *pane, Ui *ui) {
    Rect word = pane_rect_of(pane, (TextRange){list->word_start, list->word_start});
    word.x -= 12 * ui_scale(ui);
    pane_open_anchor(pane, ui, NULL, word);
    int pressed = -1;
    UI_COLUMN (ui, .name = "suggestions", .look = LOOK_POPUP, .border = COLOUR_LINE, .anchor = ANCHOR_BELOW,
               .width = LIST_WIDTH, .padding = {4, 4}) {
        choose(list, list->chosen + (int)ui_wheel(ui).y);
        for (int i = list->first_shown; i < MIN(list->first_shown + SHOWN_ROWS, (int)list->fitting->len); i++) {
            pressed = build_row(ui, list->fitting->pdata[i], i == list->chosen) ? i : pressed;
        }
        const ScriptMeaning *chosen = list->fitting->pdata[list->chosen];
        if (*chosen->doc != '\0') {
            UI_COLUMN (ui, .padding = {8, 6}, .gap = 6) {
                ui_divider(ui);
                help_build_doc(ui, chosen->doc);
            }
        }
    }
    ui_close(ui);
    if (pressed >= 0) {
        list->chosen = pressed;
        accept(list, pane);
    }
}

void suggestions_build(Suggestions *list, Desk *desk, Ui *ui, const PaneInput *input) {
    Pane *pane = &desk->current->pane;
    const char *typed = input->area.typed;
    if (!is_current(list, desk) || input->area.pointer.pressed) {
        suggestions_shut(list);
    }
    if (list->document == NULL && typed != NULL && (script_word_end(typed, 0) > 0 || *typed == '.')) {
        ask(list, desk);
    } else if (list->document != NULL && list->revision != pane->buffer.revision) {
        narrow(list);
    }
    if (list->document != NULL && list->fitting->len > 0) {
        build_list(list, pane, ui);
    }
    // Only now, since pressing a row takes the keyboard from the pane.
    if (!input->area.focused) {
        suggestions_shut(list);
    }
}
