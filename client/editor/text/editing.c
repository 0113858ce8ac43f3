#include "client/editor/text/editing.h"

#include "client/editor/text/motion.h"
#include "common/base/text.h"

static int caret_line(const TextBuffer *buffer) {
    return buffer_line_at(buffer, buffer_selected(buffer).from);
}

// As the file's first indented line has it.
static const char *indent_step(const TextBuffer *buffer) {
    for (int line = 0; line < buffer_line_count(buffer); line++) {
        const char *start = buffer->text->str + buffer_line(buffer, line)->start;
        if (*start == '\t') {
            return "\t";
        }
        if (start[0] == ' ' && start[1] == ' ') {
            return strspn(start, " ") == 2 ? "  " : "    ";
        }
    }
    return "    ";
}

void editing_type(TextBuffer *buffer, const char *text) {
    TextRange range = buffer_selected(buffer);
    const TextRange blanks = motion_indentation(buffer, caret_line(buffer));
    size_t opening = 0;
    if (g_str_equal(text, "}") && range.from <= blanks.to && motion_find_bracket(buffer, range.from, '{', &opening)) {
        g_autofree char *indentation = buffer_copy(buffer, motion_indentation(buffer, buffer_line_at(buffer, opening)));
        g_autofree char *line = g_strconcat(indentation, text, NULL);
        buffer_replace(buffer, (TextRange){blanks.from, range.to}, line, EDIT_TYPING);
        return;
    }
    // Typing is undone a word at a time.
    if (*text == ' ' && range.from > 0 && buffer->text->str[range.from - 1] != ' ') {
        buffer->run = EDIT_ALONE;
    }
    g_autofree char *printable = text_printable(text, false);
    buffer_replace(buffer, range, printable, EDIT_TYPING);
}

void editing_paste(TextBuffer *buffer, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *decoded = text_decode("", valid, strlen(valid), NULL);
    if (*decoded != '\0') {
        buffer_replace(buffer, buffer_selected(buffer), decoded, EDIT_ALONE);
    }
}

void editing_break_line(TextBuffer *buffer) {
    const char *text = buffer->text->str;
    TextRange range = buffer_selected(buffer);
    const TextRange blanks = motion_indentation(buffer, caret_line(buffer));
    g_autofree char *indentation = buffer_copy(buffer, blanks);
    range.to += strspn(text + range.to, " \t");
    while (range.from > blanks.from && (text[range.from - 1] == ' ' || text[range.from - 1] == '\t')) {
        range.from--;
    }
    const bool opens = range.from > blanks.from && strchr("{([", text[range.from - 1]) != NULL;
    const bool closes = opens && text[range.to] != '\0' && strchr("})]", text[range.to]) != NULL;
    g_autoptr(GString) typed = g_string_new(NULL);
    g_string_printf(typed, "\n%s%s", indentation, opens ? indent_step(buffer) : "");
    const size_t caret = range.from + typed->len;
    if (closes) {
        g_string_append_printf(typed, "\n%s", indentation);
    }
    if (buffer_replace(buffer, range, typed->str, EDIT_ALONE)) {
        buffer_select(buffer, caret, caret);
    }
}

void editing_erase_to(TextBuffer *buffer, size_t place) {
    const TextRange selected = buffer_selected(buffer);
    if (selected.to > selected.from) {
        buffer_replace(buffer, selected, "", EDIT_ALONE);
    } else {
        buffer_replace(buffer, (TextRange){MIN(place, selected.from), MAX(place, selected.to)}, "", EDIT_ERASING);
    }
}

void editing_backspace(TextBuffer *buffer) {
    const size_t caret = buffer_selected(buffer).from;
    const size_t start = buffer_line(buffer, caret_line(buffer))->start;
    if (caret > start && strspn(buffer->text->str + start, " ") >= caret - start) {
        editing_erase_to(buffer, caret - 1 - (caret - start - 1) % strlen(indent_step(buffer)));
    } else {
        editing_erase_to(buffer, motion_previous(buffer, caret));
    }
}

typedef void LineChange(GString *line, const char *mark, size_t column);

// A caret keeps its distance from its line's end; a selection grows to the whole lines.
static void change_lines(TextBuffer *buffer, LineChange *change, const char *mark, size_t column) {
    const TextRange lines = motion_selected_lines(buffer);
    const TextRange selected = buffer_selected(buffer);
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) one = g_string_new(NULL);
    for (int line = buffer_line_at(buffer, lines.from), last = buffer_line_at(buffer, lines.to); line <= last; line++) {
        const TextRange range = buffer_line_range(buffer, line);
        g_string_append_len(g_string_truncate(one, 0), buffer->text->str + range.from, (gssize)(range.to - range.from));
        change(one, mark, column);
        g_string_append(g_string_append(all, one->str), line < last ? "\n" : "");
    }
    const bool is_same = all->len == lines.to - lines.from;
    if (is_same || !buffer_replace(buffer, lines, all->str, EDIT_ALONE)) {
        return;
    }
    const size_t end = lines.from + all->len;
    const size_t caret = selected.to > selected.from ? end : end - MIN(all->len, lines.to - selected.from);
    buffer_select(buffer, selected.to > selected.from ? lines.from : caret, caret);
}

static size_t blanks_of(const GString *line) {
    return strspn(line->str, " \t");
}

static void add_mark(GString *line, const char *mark, size_t column) {
    if (blanks_of(line) < line->len) {
        g_string_insert(line, (gssize)column, mark);
    }
}

static void remove_step(GString *line, const char *step, G_GNUC_UNUSED size_t column) {
    const size_t spaces = MIN(strspn(line->str, " "), *step == ' ' ? strlen(step) : INDENT_CELLS);
    g_string_erase(line, 0, line->str[0] == '\t' ? 1 : (gssize)spaces);
}

static void remove_mark(GString *line, const char *mark, G_GNUC_UNUSED size_t column) {
    const size_t blanks = blanks_of(line);
    if (blanks < line->len) {
        g_string_erase(line, (gssize)blanks, (gssize)strlen(mark) + (line->str[blanks + strlen(mark)] == ' '));
    }
}

void editing_tab(TextBuffer *buffer) {
    const TextRange selected = buffer_selected(buffer);
    const char *step = indent_step(buffer);
    if (buffer_line_at(buffer, selected.to) > caret_line(buffer)) {
        change_lines(buffer, add_mark, step, 0);
    } else {
        buffer_replace(buffer, selected, step + (size_t)motion_cell_of(buffer, selected.from) % strlen(step),
                       EDIT_TYPING);
    }
}

void editing_outdent(TextBuffer *buffer) {
    change_lines(buffer, remove_step, indent_step(buffer), 0);
}

void editing_toggle_comment(TextBuffer *buffer, const char *mark) {
    const int last = buffer_line_at(buffer, motion_selected_lines(buffer).to);
    size_t column = SIZE_MAX;
    bool are_comments = true;
    for (int line = caret_line(buffer); line <= last; line++) {
        const TextRange blanks = motion_indentation(buffer, line);
        if (blanks.to < buffer_line_range(buffer, line).to) {
            column = MIN(column, blanks.to - blanks.from);
            are_comments &= strncmp(buffer->text->str + blanks.to, mark, strlen(mark)) == 0;
        }
    }
    g_autofree char *spaced = g_strconcat(mark, " ", NULL);
    change_lines(buffer, are_comments ? remove_mark : add_mark, are_comments ? mark : spaced, column);
}

// Makes an edit after which the selected lines begin at `start`, and keeps their selection.
static void relocate_lines(TextBuffer *buffer, TextRange range, const char *text, size_t start) {
    const TextSelection before = buffer->selection;
    const size_t old_start = motion_selected_lines(buffer).from;
    if (buffer_replace(buffer, range, text, EDIT_ALONE)) {
        buffer_select(buffer, MIN(before.anchor - old_start + start, buffer->text->len),
                      MIN(before.caret - old_start + start, buffer->text->len));
    }
}

void editing_duplicate_lines(TextBuffer *buffer) {
    const TextRange lines = motion_selected_lines(buffer);
    g_autofree char *copy = g_strdup_printf("\n%.*s", (int)(lines.to - lines.from), buffer->text->str + lines.from);
    relocate_lines(buffer, (TextRange){lines.to, lines.to}, copy, lines.to + 1);
}

void editing_move_lines(TextBuffer *buffer, bool up) {
    const TextRange lines = motion_selected_lines(buffer);
    if (up ? lines.from == 0 : lines.to == buffer->text->len) {
        return;
    }
    const TextRange other = buffer_line_range(buffer, buffer_line_at(buffer, up ? lines.from - 1 : lines.to + 1));
    const TextRange upper = up ? other : lines;
    const TextRange lower = up ? lines : other;
    g_autofree char *first = buffer_copy(buffer, lower);
    g_autofree char *second = buffer_copy(buffer, upper);
    g_autofree char *swapped = g_strconcat(first, "\n", second, NULL);
    relocate_lines(buffer, (TextRange){upper.from, lower.to}, swapped, upper.from + (up ? 0 : strlen(first) + 1));
}

TextRange editing_whole_lines(const TextBuffer *buffer) {
    const TextRange lines = motion_selected_lines(buffer);
    return (TextRange){lines.from, MIN(lines.to + 1, buffer->text->len)};
}
