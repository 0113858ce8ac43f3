#include "client/editor/text/buffer.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/script/analysis/colours.h"

enum { MAX_HISTORY_BYTES = 64 << 20 };

// Carrying one out turns it into its own reverse.
typedef struct {
    size_t from, length; // of what it replaces
    GString *text;
    GString *endings; // of the line breaks in `text`; NULL for the usual ones
    TextSelection selection_before;
    bool joins_previous;
} Edit;

void buffer_init(TextBuffer *buffer) {
    *buffer = (TextBuffer){g_string_new(NULL), g_array_new(false, true, sizeof(TextLine)), .goal_cell = -1};
    g_array_append_vals(buffer->lines, &(TextLine){.pinned = 1, .ending = ENDING_LF}, 1);
}

static void free_edit(void *item) {
    Edit *edit = item;
    g_string_free(edit->text, true);
    g_string_free(edit->endings, true);
    g_free(edit);
}

void buffer_forget_history(TextBuffer *buffer) {
    g_queue_clear_full(&buffer->done, free_edit);
    g_queue_clear_full(&buffer->undone, free_edit);
    buffer->history_bytes = 0;
}

void buffer_clear(TextBuffer *buffer) {
    buffer_forget_history(buffer);
    g_array_unref(buffer->lines);
    g_string_free(buffer->text, true);
}

TextRange buffer_line_range(const TextBuffer *buffer, int line) {
    const int last = buffer_line_count(buffer) - 1;
    line = CLAMP(line, 0, last);
    return (TextRange){buffer_line(buffer, line)->start,
                       line < last ? buffer_line(buffer, line + 1)->start - 1 : buffer->text->len};
}

int buffer_line_at(const TextBuffer *buffer, size_t place) {
    int low = 0;
    for (int high = buffer_line_count(buffer); high - low > 1;) {
        const int middle = (low + high) / 2;
        *(buffer_line(buffer, middle)->start <= place ? &low : &high) = middle;
    }
    return low;
}

size_t buffer_place_at(const TextBuffer *buffer, int line, int column) {
    TextRange range = buffer_line_range(buffer, line);
    for (; column > 0 && range.from < range.to; column--) {
        range.from = (size_t)(g_utf8_next_char(buffer->text->str + range.from) - buffer->text->str);
    }
    return range.from;
}

int buffer_column_at(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    return (int)g_utf8_pointer_to_offset(text + buffer_line(buffer, buffer_line_at(buffer, place))->start,
                                         text + place);
}

// The lines that the edit makes of those from `first` to `last`. As many as before are taken to be the same ones.
static GArray *lines_after(const TextBuffer *buffer, const Edit *edit, int first, int last) {
    GArray *lines = g_array_new(false, false, sizeof(TextLine));
    g_array_append_vals(lines, buffer_line(buffer, first), 1);
    for (size_t i = 0; i < edit->text->len; i++) {
        if (edit->text->str[i] == '\n') {
            g_array_append_vals(lines, &(TextLine){.start = edit->from + i + 1}, 1);
        }
    }
    TextLine *made = &g_array_index(lines, TextLine, 0);
    const int count = (int)lines->len;
    const bool are_same = count == last - first + 1;
    for (int i = 0; i < count; i++) {
        const TextLine *old = buffer_line(buffer, are_same ? first + i : last);
        made[i].pinned = are_same ? old->pinned : 0;
        made[i].ending = *(edit->endings != NULL && i < count - 1 ? &edit->endings->str[i] : &old->ending);
    }
    if (!are_same) {
        const bool is_before_line = edit->from == made[0].start;
        made[is_before_line ? count - 1 : 0].pinned = buffer_line(buffer, is_before_line ? last : first)->pinned;
    }
    return lines;
}

static void carry_out(TextBuffer *buffer, Edit *edit) {
    const int first = buffer_line_at(buffer, edit->from);
    const int last = buffer_line_at(buffer, edit->from + edit->length);
    buffer->untouched_head = MIN(buffer->untouched_head, first);
    buffer->untouched_tail = MIN(buffer->untouched_tail, buffer_line_count(buffer) - 1 - last);
    g_autoptr(GString) text = edit->text;
    g_autoptr(GArray) lines = lines_after(buffer, edit, first, last);
    edit->text = g_string_new_len(buffer->text->str + edit->from, (gssize)edit->length);
    if (edit->endings != NULL) {
        g_string_free(edit->endings, true);
    }
    edit->endings = g_string_new(NULL);
    for (int line = first; line < last; line++) {
        g_string_append_c(edit->endings, buffer_line(buffer, line)->ending);
    }
    for (int line = last + 1; line < buffer_line_count(buffer); line++) {
        buffer_line(buffer, line)->start = buffer_line(buffer, line)->start - edit->length + text->len;
    }
    g_array_remove_range(buffer->lines, (guint)first, (guint)(last - first + 1));
    g_array_insert_vals(buffer->lines, (guint)first, lines->data, lines->len);
    g_string_erase(buffer->text, (gssize)edit->from, (gssize)edit->length);
    g_string_insert_len(buffer->text, (gssize)edit->from, text->str, (gssize)text->len);
    edit->length = text->len;
    buffer->coloured_lines = MIN(buffer->coloured_lines, first + 1);
    buffer->revision++;
    buffer_select(buffer, edit->from + edit->length, edit->from + edit->length);
}

static size_t weight_of(const Edit *edit) {
    return sizeof *edit + edit->length + edit->text->len;
}

static void drop_from_history(TextBuffer *buffer, Edit *edit) {
    buffer->history_bytes -= weight_of(edit);
    free_edit(edit);
}

static void make_edit(TextBuffer *buffer, TextRange range, GString *text, EditKind kind) {
    Edit *edit = g_new(Edit, 1);
    *edit = (Edit){range.from, range.to - range.from, text, .selection_before = buffer->selection,
                   .joins_previous = kind != EDIT_ALONE && kind == buffer->run};
    carry_out(buffer, edit);
    buffer->run = kind;
    g_queue_push_tail(&buffer->done, edit);
    buffer->history_bytes += weight_of(edit);
    while (buffer->undone.length > 0) {
        drop_from_history(buffer, g_queue_pop_tail(&buffer->undone));
    }
    while (buffer->history_bytes > MAX_HISTORY_BYTES) {
        drop_from_history(buffer, g_queue_pop_head(&buffer->done));
    }
}

bool buffer_replace(TextBuffer *buffer, TextRange range, const char *text, EditKind kind) {
    const size_t size = strlen(text);
    if (buffer->is_read_only || buffer->text->len - (range.to - range.from) + size > MAX_SOURCE_BYTES) {
        buffer->was_refused = true;
        return false;
    }
    if (size > 0 || range.to > range.from) {
        make_edit(buffer, range, g_string_new(text), kind);
    }
    return true;
}

static const Edit *move_edit(TextBuffer *buffer, GQueue *from, GQueue *to) {
    Edit *edit = g_queue_pop_tail(from);
    carry_out(buffer, edit);
    g_queue_push_tail(to, edit);
    return edit;
}

void buffer_undo(TextBuffer *buffer) {
    for (bool goes_on = !buffer->is_read_only; goes_on && buffer->done.length > 0;) {
        const Edit *edit = move_edit(buffer, &buffer->done, &buffer->undone);
        buffer->selection = edit->selection_before;
        goes_on = edit->joins_previous;
    }
}

void buffer_redo(TextBuffer *buffer) {
    for (bool goes_on = !buffer->is_read_only && buffer->undone.length > 0; goes_on;) {
        move_edit(buffer, &buffer->undone, &buffer->done);
        const Edit *next = g_queue_peek_tail(&buffer->undone);
        goes_on = next != NULL && next->joins_previous;
    }
}

void buffer_select(TextBuffer *buffer, size_t anchor, size_t caret) {
    buffer->selection = (TextSelection){anchor, caret};
    buffer->goal_cell = -1;
    buffer->run = EDIT_ALONE;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

static size_t follow(size_t place, TextRange replaced, size_t size) {
    return place >= replaced.to && place > replaced.from ? place - (replaced.to - replaced.from) + size
                                                         : MIN(place, replaced.from);
}

static void replace_difference(TextBuffer *buffer, const char *text) {
    const char *old = buffer->text->str;
    TextRange range = {0, buffer->text->len};
    size_t end = strlen(text);
    while (range.from < MIN(range.to, end) && old[range.from] == text[range.from]) {
        range.from++;
    }
    while (continues_character(old[range.from])) {
        range.from--;
    }
    for (; MIN(range.to, end) > range.from && old[range.to - 1] == text[end - 1]; end--) {
        range.to--;
    }
    for (; continues_character(old[range.to]); end++) {
        range.to++;
    }
    if (MAX(range.to, end) == range.from) {
        return;
    }
    const TextSelection before = buffer->selection;
    const size_t size = end - range.from;
    make_edit(buffer, range, g_string_new_len(text + range.from, (gssize)size), EDIT_ALONE);
    buffer_select(buffer, follow(before.anchor, range, size), follow(before.caret, range, size));
}

void buffer_load(TextBuffer *buffer, const char *bytes, size_t size) {
    g_autofree char *text = text_decode("", bytes, size, NULL);
    g_assert(text != NULL);
    replace_difference(buffer, text);
    const size_t mark_size = strlen(BYTE_ORDER_MARK);
    buffer->has_byte_order_mark = size >= mark_size && memcmp(bytes, BYTE_ORDER_MARK, mark_size) == 0;
    int line = 0;
    char ending = ENDING_LF;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\r' && i + 1 < size && bytes[i + 1] == '\n') {
            ending = buffer_line(buffer, line++)->ending = ENDING_CRLF;
            i++;
        } else if (bytes[i] == '\r' || bytes[i] == '\n') {
            ending = buffer_line(buffer, line++)->ending = bytes[i] == '\r' ? ENDING_CR : ENDING_LF;
        }
    }
    // For the lines that will be added at the end.
    buffer_line(buffer, line)->ending = ending;
}

GString *buffer_encode(const TextBuffer *buffer) {
    GString *bytes = g_string_new(buffer->has_byte_order_mark ? BYTE_ORDER_MARK : "");
    for (int line = 0; line < buffer_line_count(buffer); line++) {
        const TextRange range = buffer_line_range(buffer, line);
        g_string_append_len(bytes, buffer->text->str + range.from, (gssize)(range.to - range.from));
        if (range.to == buffer->text->len) {
            break;
        }
        const char ending = buffer_line(buffer, line)->ending;
        // A lone "\n" straight after a "\r" would be read as part of the same line end.
        if (ending != ENDING_LF || (bytes->len > 0 && bytes->str[bytes->len - 1] == '\r')) {
            g_string_append_c(bytes, '\r');
        }
        if (ending != ENDING_CR) {
            g_string_append_c(bytes, '\n');
        }
    }
    return bytes;
}

void buffer_pin_lines(TextBuffer *buffer) {
    for (int line = 0; line < buffer_line_count(buffer); line++) {
        buffer_line(buffer, line)->pinned = line + 1;
    }
}

int buffer_find_pinned(const TextBuffer *buffer, int pinned) {
    if (pinned > 0 && pinned <= buffer_line_count(buffer) && buffer_line(buffer, pinned - 1)->pinned == pinned) {
        return pinned - 1;
    }
    for (int line = 0; line < buffer_line_count(buffer) && pinned > 0; line++) {
        if (buffer_line(buffer, line)->pinned == pinned) {
            return line;
        }
    }
    return -1;
}

void buffer_note_lines(TextBuffer *buffer) {
    buffer->noted_lines = buffer->untouched_head = buffer->untouched_tail = buffer_line_count(buffer);
}

int buffer_find_noted(const TextBuffer *buffer, int line) {
    if (line < buffer->untouched_head) {
        return line;
    }
    return line >= buffer->noted_lines - buffer->untouched_tail ? line + buffer_line_count(buffer) - buffer->noted_lines
                                                                : -1;
}

void buffer_colour_line(TextBuffer *buffer, int line, GByteArray *colours) {
    const char *text = buffer->text->str;
    for (int next = MAX(1, buffer->coloured_lines); next <= line; next++) {
        const TextRange above = buffer_line_range(buffer, next - 1);
        const bool in_comment = buffer_line(buffer, next - 1)->in_comment;
        const bool may_change = memchr(text + above.from, '*', above.to - above.from) != NULL;
        buffer_line(buffer, next)->in_comment =
            may_change ? script_colour_line(text + above.from, in_comment, colours) : in_comment;
    }
    buffer->coloured_lines = MAX(buffer->coloured_lines, line + 1);
    script_colour_line(text + buffer_line(buffer, line)->start, buffer_line(buffer, line)->in_comment, colours);
}
