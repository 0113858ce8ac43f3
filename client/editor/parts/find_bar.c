#include "client/editor/parts/find_bar.h"

#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { BAR_CONTROL_HEIGHT = 28, LONGEST_WANTED_BYTES = 1000 };

void find_bar_init(FindBar *bar) {
    *bar = (FindBar){.wanted = g_string_new(NULL), .replacement = g_string_new(NULL), .line = g_string_new(NULL)};
}

static void forget_matches(FindBar *bar) {
    g_clear_pointer(&bar->matches, g_array_unref);
    g_clear_pointer(&bar->trouble, g_free);
}

void find_bar_clear(FindBar *bar) {
    forget_matches(bar);
    g_string_free(bar->wanted, true);
    g_string_free(bar->replacement, true);
    g_string_free(bar->line, true);
}

static const GArray *matches_in(FindBar *bar, const Pane *pane) {
    bar->query.text = bar->wanted->str;
    if (bar->matches != NULL && bar->searched == pane && bar->searched_revision == pane->buffer.revision) {
        return bar->matches;
    }
    forget_matches(bar);
    bar->searched = pane;
    bar->searched_revision = pane->buffer.revision;
    g_autoptr(GError) error = NULL;
    bar->matches = search_find(&pane->buffer, &bar->query, &error);
    if (bar->matches == NULL) {
        bar->matches = g_array_new(false, false, sizeof(TextRange));
        bar->trouble = g_strdup(error->message);
    }
    return bar->matches;
}

const GArray *find_bar_matches(FindBar *bar, const Pane *pane) {
    if (bar->mode == FIND_TEXT || bar->mode == FIND_AND_REPLACE) {
        return matches_in(bar, pane);
    }
    forget_matches(bar);
    return NULL;
}

void find_bar_show(FindBar *bar, const Pane *pane, FindMode mode) {
    g_autofree char *selected = buffer_copy(&pane->buffer, buffer_selected(&pane->buffer));
    if (mode != FIND_LINE && !bar->has_focus && *selected != '\0' && strlen(selected) < LONGEST_WANTED_BYTES &&
        strchr(selected, '\n') == NULL) {
        g_autofree char *escaped = g_regex_escape_string(selected, -1);
        g_string_assign(bar->wanted, bar->query.is_pattern ? escaped : selected);
    }
    forget_matches(bar);
    bar->mode = mode;
    bar->wants_focus = true;
}

static void select_match(FindBar *bar, Pane *pane, size_t from, bool backwards) {
    const GArray *matches = matches_in(bar, pane);
    if (matches->len > 0) {
        const guint index = (search_index_at(matches, from) + (backwards ? matches->len - 1 : 0)) % matches->len;
        const TextRange match = g_array_index(matches, TextRange, index);
        buffer_select(&pane->buffer, match.from, match.to);
        pane_reveal(pane, match.to, REVEAL_CENTRED);
    }
}

void find_bar_step(FindBar *bar, Pane *pane, bool backwards) {
    const TextRange selected = buffer_selected(&pane->buffer);
    select_match(bar, pane, backwards ? selected.from : selected.to, backwards);
}

// The number, from 1, of the match that is selected; or 0.
static guint selected_number(FindBar *bar, const Pane *pane) {
    const GArray *matches = matches_in(bar, pane);
    const TextRange selected = buffer_selected(&pane->buffer);
    const guint index = search_index_at(matches, selected.from);
    const TextRange *match = index < matches->len ? &g_array_index(matches, TextRange, index) : NULL;
    return match != NULL && match->from == selected.from && match->to == selected.to ? index + 1 : 0;
}

static void replace(FindBar *bar, Pane *pane, bool all) {
    TextBuffer *buffer = &pane->buffer;
    g_autoptr(GError) error = NULL;
    if (all || selected_number(bar, pane) > 0) {
        search_replace(buffer, &bar->query, bar->replacement->str,
                       all ? (TextRange){0, buffer->text->len} : buffer_selected(buffer), &error);
        pane_reveal(pane, buffer->selection.caret, REVEAL_CENTRED);
    }
    if (error != NULL) {
        g_free(bar->trouble);
        bar->trouble = g_strdup(error->message);
    } else if (!all) {
        find_bar_step(bar, pane, false);
    }
}

static bool build_tool(Ui *ui, const char *name, Icon icon, const char *tooltip) {
    return UI_BUTTON(ui, .name = name, .icon = icon, .look = LOOK_QUIET, .height = BAR_CONTROL_HEIGHT,
                     .tooltip = tooltip);
}

static bool build_switch(Ui *ui, const char *name, const char *text, bool *is_on, const char *tooltip) {
    const bool is_clicked = UI_BUTTON(ui, .name = name, .text = text, .look = LOOK_QUIET, .width = 32,
                                      .height = BAR_CONTROL_HEIGHT, .active = *is_on, .tooltip = tooltip);
    *is_on ^= is_clicked;
    return is_clicked;
}

static UiFieldResponse build_field(FindBar *bar, Pane *pane, Ui *ui, GString *text, UiField field) {
    field.font = FONT_MONO;
    field.height = BAR_CONTROL_HEIGHT;
    field.grow = 1;
    field.keeps_focus = true;
    if (bar->wants_focus) {
        bar->wants_focus = false;
        ui_focus(ui, field.name);
    }
    const UiFieldResponse response = ui_field(ui, text, &field);
    bar->has_focus |= response.focused;
    if (response.cancelled) {
        bar->mode = FIND_SHUT;
        pane->wants_focus = true;
    }
    return response;
}

static void build_close(FindBar *bar, Pane *pane, Ui *ui) {
    if (build_tool(ui, "close", ICON_CLOSE, _("Close (Esc)"))) {
        bar->mode = FIND_SHUT;
        pane->wants_focus = true;
    }
}

static void build_finding(FindBar *bar, Pane *pane, Ui *ui) {
    const SDL_Keysym *key = ui_peek_key(ui);
    const bool has_shift = key != NULL && (key->mod & KMOD_SHIFT) != 0;
    const guint count = matches_in(bar, pane)->len;
    const char *tally = ui_format(ui, "%u/%u", selected_number(bar, pane), count);
    const UiFieldResponse field = build_field(
        bar, pane, ui, bar->wanted,
        (UiField){.name = "wanted", .placeholder = _("Find"), .invalid = count == 0 && bar->wanted->len > 0});
    UI_LABEL(ui, tally, .name = "tally", .font = FONT_MONO, .colour = COLOUR_FAINT);
    bool has_changed = field.changed;
    has_changed |= build_switch(ui, "case", "Aa", &bar->query.matches_case, _("Match the case"));
    has_changed |= build_switch(ui, "words", "|w|", &bar->query.whole_words, _("Whole words only"));
    has_changed |= build_switch(ui, "pattern", ".*", &bar->query.is_pattern, _("Regular expression"));
    if (has_changed) {
        forget_matches(bar);
        select_match(bar, pane, buffer_selected(&pane->buffer).from, false);
    }
    const bool goes_back = build_tool(ui, "previous", ICON_UP, _("Previous match (Shift+F3)"));
    if (build_tool(ui, "next", ICON_DOWN, _("Next match (F3)")) || goes_back || field.submitted) {
        find_bar_step(bar, pane, goes_back || has_shift);
    }
    if (!pane->buffer.is_read_only && build_tool(ui, "replacing", ICON_REPEAT, _("Replace (Ctrl+H)"))) {
        bar->mode = bar->mode == FIND_TEXT ? FIND_AND_REPLACE : FIND_TEXT;
    }
    build_close(bar, pane, ui);
}

static void build_replacing(FindBar *bar, Pane *pane, Ui *ui) {
    const UiFieldResponse field = build_field(bar, pane, ui, bar->replacement,
                                              (UiField){.name = "replacement", .placeholder = _("Replace with")});
    const bool has_none = matches_in(bar, pane)->len == 0;
    if (UI_BUTTON(ui, .name = "replace", .text = _("Replace"), .height = BAR_CONTROL_HEIGHT, .disabled = has_none) ||
        field.submitted) {
        replace(bar, pane, false);
    }
    if (UI_BUTTON(ui, .name = "replace-all", .text = _("Replace all"), .height = BAR_CONTROL_HEIGHT,
                  .disabled = has_none)) {
        replace(bar, pane, true);
    }
}

static void build_going_to_line(FindBar *bar, Pane *pane, Ui *ui) {
    const UiField field = {.name = "number", .placeholder = _("Go to line"), .digits_only = true, .max_characters = 7};
    if (build_field(bar, pane, ui, bar->line, field).submitted) {
        const size_t place = buffer_line_range(&pane->buffer, (int)g_ascii_strtoll(bar->line->str, NULL, 10) - 1).from;
        buffer_select(&pane->buffer, place, place);
        pane_reveal(pane, place, REVEAL_CENTRED);
        bar->mode = FIND_SHUT;
        pane->wants_focus = true;
    }
    build_close(bar, pane, ui);
}

void find_bar_build(FindBar *bar, Pane *pane, Ui *ui) {
    bar->has_focus = false;
    if (bar->mode == FIND_SHUT) {
        return;
    }
    UI_COLUMN (ui, .name = "find", .padding = {8, 6}, .gap = 4, .fill = COLOUR_PANEL) {
        UI_ROW (ui, .gap = 4) {
            (bar->mode == FIND_LINE ? build_going_to_line : build_finding)(bar, pane, ui);
        }
        if (bar->mode == FIND_AND_REPLACE && !pane->buffer.is_read_only) {
            UI_ROW (ui, .gap = 4) {
                build_replacing(bar, pane, ui);
            }
        }
        if (bar->trouble != NULL) {
            UI_LABEL(ui, bar->trouble, .name = "trouble", .font = FONT_LABEL, .colour = COLOUR_ERROR, .wraps = true);
        }
    }
    ui_divider(ui);
}
