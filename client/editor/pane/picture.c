#include "client/editor/pane/picture.h"

#include "client/editor/text/motion.h"
#include "client/editor/text/search.h"
#include "client/render/shapes.h"
#include "client/ui/text_area.h"

enum { LONGEST_LISTED_BYTES = 600, LONGEST_NOTE_CHARACTERS = 160, GUIDE_REACH_LINES = 20 };

typedef struct {
    Pane *pane;
    Decorations decorations;
    const TextRange *matches; // those in sight
    size_t match_count;
    UiTextArea area;
} Picture;

typedef struct {
    const Picture *picture;
    Pane *pane;
    Ui *ui;
    Batch *batch;
} Easel;

Colour syntax_colour(Syntax syntax) {
    static const uint32_t colours[SYNTAX_COUNT] = {
        [SYNTAX_PLAIN] = 0xE8EEF6,  [SYNTAX_KEYWORD] = 0xC9A0FF, [SYNTAX_COMMAND] = 0xFF8FB1,
        [SYNTAX_TYPE] = 0x4FE0CB,   [SYNTAX_CALL] = 0x7CC4FF,    [SYNTAX_LITERAL] = 0xFFB27A,
        [SYNTAX_STRING] = 0xFFB27A, [SYNTAX_COMMENT] = 0x7A8AA1, [SYNTAX_PUNCTUATION] = 0x9DACC0,
    };
    return colour_hex(colours[syntax]);
}

static float pixels(const Pane *pane, float points) {
    return fmaxf(1, roundf(points * pane->grid.point));
}

static Rect row_of(const Pane *pane, int line) {
    return (Rect){pane->grid.place.x, pane_line_top(pane, line), pane->grid.place.width, pane->grid.line_height};
}

// A bit for each CodeMarkKind.
static unsigned marks_on(const Picture *picture, int line) {
    unsigned kinds = 0;
    for (size_t i = 0; i < picture->decorations.mark_count; i++) {
        const CodeMark *mark = &picture->decorations.marks[i];
        kinds |= mark->line == line + 1 ? 1U << mark->kind : 0;
    }
    return kinds;
}

static bool has_mark(unsigned kinds, CodeMarkKind kind) {
    return (kinds >> kind & 1U) != 0;
}

// The worst on the line, or NULL.
static const Squiggle *squiggle_on(const Picture *picture, int line) {
    const TextRange range = buffer_line_range(&picture->pane->buffer, line);
    for (size_t i = 0; i < picture->decorations.squiggle_count; i++) {
        const Squiggle *squiggle = &picture->decorations.squiggles[i];
        if (squiggle->range.from >= range.from && squiggle->range.from <= range.to) {
            return squiggle;
        }
    }
    return NULL;
}

static Colour squiggle_colour(const Squiggle *squiggle) {
    return squiggle->is_warning ? COLOUR_WARNING : COLOUR_ERROR;
}

static bool is_caret_line(const Pane *pane, int line) {
    return buffer_line_at(&pane->buffer, pane->buffer.selection.caret) == line;
}

static void paint_row(const Easel *easel, int line) {
    const unsigned kinds = marks_on(easel->picture, line);
    const Rect row = row_of(easel->pane, line);
    if (has_mark(kinds, MARK_RUNNING) || has_mark(kinds, MARK_CALLER)) {
        const Colour colour = has_mark(kinds, MARK_RUNNING) ? COLOUR_WARNING : COLOUR_SHIELD;
        batch_rect(easel->batch, row, colour_fade(colour, 0.14F));
        batch_rect(easel->batch, (Rect){row.x, row.y, pixels(easel->pane, 2), row.height}, colour);
    } else if (has_mark(kinds, MARK_BREAKPOINT)) {
        batch_rect(easel->batch, row, colour_fade(COLOUR_ERROR, 0.08F));
    } else if (easel->picture->area.focused && is_caret_line(easel->pane, line)) {
        batch_rect(easel->batch, row, COLOUR_PANEL);
    }
}

static void paint_sign(const Easel *easel, int line) {
    const Pane *pane = easel->pane;
    const unsigned kinds = marks_on(easel->picture, line);
    const Rect row = row_of(pane, line);
    const float unit = pane->grid.point;
    const Vec2 at = {row.x + 17 * unit, row.y + row.height / 2};
    const UiResponse *pointer = &easel->picture->area.pointer;
    const bool is_invited = easel->picture->decorations.invites_breakpoints && pointer->hovered &&
                            rect_contains(row, pointer->pointer) &&
                            pointer->pointer.x < pane->grid.text.x - pane->grid.cell_width;
    if (has_mark(kinds, MARK_DISABLED_BREAKPOINT)) {
        shape_ring(easel->batch, at, 5 * unit, 1.5F * unit, COLOUR_FAINT);
    } else if (has_mark(kinds, MARK_BREAKPOINT) || is_invited) {
        shape_disc(easel->batch, at, 5.5F * unit,
                   colour_fade(COLOUR_ERROR, has_mark(kinds, MARK_BREAKPOINT) ? 1 : 0.4F));
    }
    if (has_mark(kinds, MARK_RUNNING)) {
        const float size = has_mark(kinds, MARK_BREAKPOINT) ? 0.55F * unit : unit;
        const Vec2 arrow[] = {{at.x - 6 * size, at.y - 6 * size},
                              {at.x + 2 * size, at.y - 6 * size},
                              {at.x + 8 * size, at.y},
                              {at.x + 2 * size, at.y + 6 * size},
                              {at.x - 6 * size, at.y + 6 * size}};
        shape_polygon(easel->batch, arrow, G_N_ELEMENTS(arrow), COLOUR_WARNING);
    }
}

static void paint_number(const Easel *easel, int line) {
    const Pane *pane = easel->pane;
    const Squiggle *squiggle = squiggle_on(easel->picture, line);
    Colour colour = easel->picture->area.focused && is_caret_line(pane, line) ? COLOUR_TEXT : COLOUR_FAINT;
    colour = squiggle != NULL ? squiggle_colour(squiggle) : colour;
    colour = has_mark(marks_on(easel->picture, line), MARK_RUNNING) ? COLOUR_WARNING : colour;
    char number[16];
    g_snprintf(number, sizeof number, "%d", line + 1);
    const Vec2 at = {pane->grid.text.x - pixels(pane, 18), rect_centre(row_of(pane, line)).y};
    ui_draw_text(easel->ui, number, FONT_MONO, at, ALIGN_END, colour);
}

// Of the nearest line that is not blank, going up or down.
static int indentation_near(const TextBuffer *buffer, int line, int step) {
    for (int i = 0; i < GUIDE_REACH_LINES && line >= 0 && line < buffer_line_count(buffer); i++, line += step) {
        const size_t first_word = motion_indentation(buffer, line).to;
        if (first_word < buffer_line_range(buffer, line).to) {
            return motion_cell_of(buffer, first_word);
        }
    }
    return 0;
}

static void paint_guides(const Easel *easel, int line) {
    const Pane *pane = easel->pane;
    const int above = indentation_near(&pane->buffer, line, -1);
    const int below = indentation_near(&pane->buffer, line, 1);
    for (int cell = 0; cell < MAX(above, below); cell += INDENT_CELLS) {
        const Rect guide = {pane_cell_left(pane, cell), pane_line_top(pane, line), 1, pane->grid.line_height};
        if (rects_overlap(guide, pane->grid.place)) {
            batch_rect(easel->batch, guide, colour_fade(COLOUR_LINE, 0.7F));
        }
    }
}

// Line breaks in it show as half a cell.
static void paint_range(const Easel *easel, TextRange range, Colour colour) {
    const Pane *pane = easel->pane;
    const int first = buffer_line_at(&pane->buffer, range.from);
    const int last = buffer_line_at(&pane->buffer, range.to);
    for (int line = MAX(first, pane_first_line(pane)); line <= last && line < pane_end_line(pane); line++) {
        const TextRange whole = buffer_line_range(&pane->buffer, line);
        Rect rect = pane_rect_of(pane, (TextRange){MAX(range.from, whole.from), MIN(range.to, whole.to)});
        rect.width += line < last ? pane->grid.cell_width / 2 : 0;
        batch_rect(easel->batch, rect_intersection(rect, pane->grid.place), colour);
    }
}

static void paint_squiggle(const Easel *easel, const Squiggle *squiggle) {
    const Pane *pane = easel->pane;
    Rect rect = pane_rect_of(pane, squiggle->range);
    rect.width = fmaxf(rect.width, pane->grid.cell_width);
    const float base = rect.y + rect.height - pixels(pane, 3);
    rect = rect_intersection(rect, pane->grid.place);
    const float step = pixels(pane, 3);
    for (int i = 0; (float)i * step < rect.width && rect.height > 0; i++) {
        const float rise = (i % 2 == 0 ? step : -step) / 2.5F;
        const float x = rect.x + (float)i * step;
        shape_line(easel->batch, (Vec2){x, base + rise}, (Vec2){x + step, base - rise}, pane->grid.point * 1.2F,
                   squiggle_colour(squiggle));
    }
}

static void paint_highlights(const Easel *easel) {
    const Picture *picture = easel->picture;
    TextBuffer *buffer = &easel->pane->buffer;
    for (size_t i = 0; i < picture->match_count; i++) {
        paint_range(easel, picture->matches[i], colour_fade(COLOUR_WARNING, 0.22F));
    }
    const TextRange selected = buffer_selected(buffer);
    size_t pair[2];
    if (selected.to > selected.from) {
        paint_range(easel, selected, colour_fade(COLOUR_ACCENT, picture->area.focused ? 0.28F : 0.2F));
    } else if (picture->area.focused && motion_bracket_pair(buffer, pair)) {
        paint_range(easel, (TextRange){pair[0], pair[0] + 1}, COLOUR_LINE);
        paint_range(easel, (TextRange){pair[1], pair[1] + 1}, COLOUR_LINE);
    }
    for (size_t i = 0; i < picture->decorations.squiggle_count; i++) {
        paint_squiggle(easel, &picture->decorations.squiggles[i]);
    }
}

// Characters that would be unseen, or would turn the text round, are shown as a box.
static void paint_character(const Easel *easel, TextRange range, Vec2 centre, Colour colour) {
    const char *text = easel->pane->buffer.text->str + range.from;
    const GUnicodeType type = g_unichar_type(g_utf8_get_char(text));
    char character[64];
    g_snprintf(character, sizeof character, "%.*s", (int)(range.to - range.from), text);
    if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT || type == G_UNICODE_LINE_SEPARATOR ||
        type == G_UNICODE_PARAGRAPH_SEPARATOR) {
        ui_draw_text(easel->ui, "□", FONT_CODE, centre, ALIGN_CENTRE, COLOUR_ERROR);
    } else {
        ui_draw_text(easel->ui, character, FONT_CODE, centre, ALIGN_CENTRE, colour);
    }
}

static void paint_line(const Easel *easel, int line, GByteArray *colours) {
    Pane *pane = easel->pane;
    const char *text = pane->buffer.text->str;
    const TextRange range = buffer_line_range(&pane->buffer, line);
    if (pane->is_mirror) {
        buffer_colour_line(&pane->buffer, line, colours);
    } else {
        ini_colour_line(text + range.from, colours);
    }
    const float middle = rect_centre(row_of(pane, line)).y;
    const float end_cell = pane->scroll.x + pane->grid.place.width / pane->grid.cell_width;
    int cell = 0;
    for (size_t at = range.from; at < range.to && (float)cell < end_cell;) {
        const size_t next = motion_next(&pane->buffer, at);
        const int next_cell = motion_cell_after(&pane->buffer, at, cell);
        if ((float)next_cell > pane->scroll.x && text[at] != ' ' && text[at] != '\t') {
            const Vec2 centre = {(pane_cell_left(pane, cell) + pane_cell_left(pane, next_cell)) / 2, middle};
            paint_character(easel, (TextRange){at, next}, centre, syntax_colour(colours->data[at - range.from]));
        }
        at = next;
        cell = next_cell;
    }
}

// Returns where the next may begin.
static float paint_note(const Easel *easel, const char *note, Vec2 at, Colour colour) {
    const Pane *pane = easel->pane;
    const float padding = pixels(pane, 7);
    const float height = pixels(pane, 18);
    const float width = ui_text_width(easel->ui, note, FONT_MONO) * pane->grid.point + 2 * padding;
    shape_rounded(easel->batch, (Rect){at.x, roundf(at.y - height / 2), width, height}, pixels(pane, 3),
                  colour_fade(colour, 0.13F));
    ui_draw_text(easel->ui, note, FONT_MONO, (Vec2){at.x + padding, at.y}, ALIGN_START, colour);
    return at.x + width + padding;
}

static void paint_notes(const Easel *easel, int line) {
    const Pane *pane = easel->pane;
    const Decorations *decorations = &easel->picture->decorations;
    const int end_cell = motion_cell_of(&pane->buffer, buffer_line_range(&pane->buffer, line).to);
    Vec2 at = {pane_cell_left(pane, end_cell) + pixels(pane, 14), rect_centre(row_of(pane, line)).y};
    const Colour colour = has_mark(marks_on(easel->picture, line), MARK_RUNNING) ? COLOUR_WARNING : COLOUR_DIM;
    for (size_t i = 0; i < decorations->mark_count; i++) {
        if (decorations->marks[i].line == line + 1 && decorations->marks[i].note != NULL) {
            at.x = paint_note(easel, decorations->marks[i].note, at, colour);
        }
    }
    const Squiggle *squiggle = squiggle_on(easel->picture, line);
    if (squiggle != NULL) {
        paint_note(easel, squiggle->message, at, squiggle_colour(squiggle));
    }
}

static void paint_caret(const Easel *easel) {
    const Pane *pane = easel->pane;
    const size_t place = pane->buffer.selection.caret;
    Rect caret = pane_rect_of(pane, (TextRange){place, place});
    const char *composition = easel->picture->area.composition;
    if (*composition != '\0') {
        const float width = ui_text_width(easel->ui, composition, FONT_CODE) * pane->grid.point;
        batch_rect(easel->batch, (Rect){caret.x, caret.y, width, caret.height}, COLOUR_RAISED);
        batch_rect(easel->batch, (Rect){caret.x, caret.y + caret.height - 1, width, 1}, COLOUR_ACCENT);
        ui_draw_text(easel->ui, composition, FONT_CODE, rect_centre(caret), ALIGN_START, COLOUR_TEXT);
        caret.x += width;
    }
    const float margin = pixels(pane, 2);
    batch_rect(easel->batch, (Rect){caret.x - 1, caret.y + margin, margin, caret.height - 2 * margin}, COLOUR_ACCENT);
    ui_place_input_method(easel->ui, caret);
}

static void paint_thumb(const Easel *easel, bool sideways) {
    const Rect thumb = rect_inset(pane_thumb(easel->pane, sideways), pixels(easel->pane, 3));
    const bool is_held = easel->pane->grip == (sideways ? GRIP_SIDEWAYS_BAR : GRIP_BAR);
    if (!rect_is_empty(thumb)) {
        shape_rounded(easel->batch, thumb, fminf(thumb.width, thumb.height) / 2,
                      is_held ? COLOUR_FAINT : COLOUR_DISABLED);
    }
}

static void for_each_line(const Easel *easel, void (*paint)(const Easel *easel, int line)) {
    for (int line = pane_first_line(easel->pane); line < pane_end_line(easel->pane); line++) {
        paint(easel, line);
    }
}

static void paint_pane(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Picture *picture = subject;
    Pane *pane = picture->pane;
    pane_move(pane, ui, place);
    const Easel easel = {picture, pane, ui, batch};
    batch_push_clip(batch, place);
    for_each_line(&easel, paint_row);
    for_each_line(&easel, paint_sign);
    for_each_line(&easel, paint_number);
    const float left = pane->grid.text.x - pixels(pane, 2);
    batch_push_clip(batch, (Rect){left, place.y, place.x + place.width - left, place.height});
    for_each_line(&easel, paint_guides);
    paint_highlights(&easel);
    g_autoptr(GByteArray) colours = g_byte_array_new();
    for (int line = pane_first_line(pane); line < pane_end_line(pane); line++) {
        paint_line(&easel, line, colours);
    }
    for_each_line(&easel, paint_notes);
    if (picture->area.focused) {
        paint_caret(&easel);
    }
    batch_pop_clip(batch);
    paint_thumb(&easel, false);
    paint_thumb(&easel, true);
    batch_pop_clip(batch);
}

UiBox pane_box(const char *name) {
    return (UiBox){
        .name = name, .grow = 1, .min_height = 48, .fill = COLOUR_WELL, .clickable = true, .paint = paint_pane};
}

static const char *listed_line(const Pane *pane, Ui *ui, int line) {
    const TextRange range = buffer_line_range(&pane->buffer, line);
    return ui_format(ui, "%.*s", (int)MIN(range.to - range.from, LONGEST_LISTED_BYTES),
                     pane->buffer.text->str + range.from);
}

static void list_lines(const Picture *picture, Ui *ui) {
    const Pane *pane = picture->pane;
    const Rect text = pane->grid.text;
    for (int line = (int)ceilf(pane->scroll.y); line < pane_end_line(pane); line++) {
        const Rect row = rect_intersection(row_of(pane, line), pane->grid.place);
        const unsigned kinds = marks_on(picture, line);
        const char *signs = ui_format(ui, "%s%s", has_mark(kinds, MARK_BREAKPOINT) ? "breakpoint " : "",
                                      has_mark(kinds, MARK_RUNNING) ? "running" : "");
        ui_annotate(ui, ui_format(ui, "gutter/%d", line + 1), signs, (Rect){row.x, row.y, text.x - row.x, row.height});
        ui_annotate(ui, ui_format(ui, "line/%d", line + 1), listed_line(pane, ui, line),
                    (Rect){text.x, row.y, text.width, row.height});
    }
}

static const char *keep_note(Ui *ui, const char *note) {
    if (note == NULL) {
        return NULL;
    }
    const glong length = g_utf8_strlen(note, -1);
    const char *end = g_utf8_offset_to_pointer(note, MIN(length, LONGEST_NOTE_CHARACTERS));
    return ui_format(ui, "%.*s%s", (int)(end - note), note, *end != '\0' ? "…" : "");
}

static Decorations keep_decorations(Ui *ui, Decorations decorations) {
    g_autofree CodeMark *marks = g_memdup2(decorations.marks, decorations.mark_count * sizeof *marks);
    g_autofree Squiggle *squiggles = g_memdup2(decorations.squiggles, decorations.squiggle_count * sizeof *squiggles);
    for (size_t i = 0; i < decorations.mark_count; i++) {
        marks[i].note = keep_note(ui, marks[i].note);
    }
    for (size_t i = 0; i < decorations.squiggle_count; i++) {
        squiggles[i].message = keep_note(ui, squiggles[i].message);
    }
    decorations.marks = ui_keep(ui, marks, decorations.mark_count * sizeof *marks);
    decorations.squiggles = ui_keep(ui, squiggles, decorations.squiggle_count * sizeof *squiggles);
    return decorations;
}

// A very long line could have more than are worth drawing.
static void keep_matches(Picture *picture, Ui *ui, const GArray *matches) {
    enum { MOST_DRAWN = 400 };
    const Pane *pane = picture->pane;
    const guint first = search_index_at(matches, buffer_line_range(&pane->buffer, pane_first_line(pane)).from);
    const guint end = search_index_at(matches, buffer_line_range(&pane->buffer, pane_end_line(pane)).to);
    picture->match_count = end > first ? MIN(end - first, MOST_DRAWN) : 0;
    picture->matches = ui_keep(ui, &g_array_index(matches, TextRange, first), picture->match_count * sizeof(TextRange));
}

void pane_close(Pane *pane, Ui *ui, const PaneInput *input, const Decorations *decorations) {
    pane_settle(pane);
    Picture picture = {pane, keep_decorations(ui, *decorations), .area = input->area};
    if (decorations->matches != NULL && decorations->matches->len > 0) {
        keep_matches(&picture, ui, decorations->matches);
    }
    ui_set_picture(ui, ui_keep(ui, &picture, sizeof picture),
                   listed_line(pane, ui, buffer_line_at(&pane->buffer, pane->buffer.selection.caret)));
    if (ui_is_listing(ui)) {
        list_lines(&picture, ui);
    }
    ui_close(ui);
}
