// A text that is being edited, with its selection and its history. It holds UTF-8 whose lines end in "\n", and
// remembers how each line ended in the file. Places are offsets in bytes, at the starts of characters; lines count
// from 0.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t from, to;
} TextRange;

typedef struct {
    size_t anchor, caret;
} TextSelection;

typedef enum { ENDING_LF = 'n', ENDING_CR = 'r', ENDING_CRLF = 'b' } LineEnding;

typedef struct {
    size_t start;
    int pinned;      // its number, from 1, at the last buffer_pin_lines; 0 for a newer line
    char ending;     // a LineEnding
    bool in_comment; // at its start; see `coloured_lines`
} TextLine;

// Edits of one kind, other than the first, are undone together while the caret is not moved between them.
typedef enum { EDIT_ALONE, EDIT_TYPING, EDIT_ERASING } EditKind;

typedef struct {
    GString *text;
    GArray *lines; // of TextLine; never empty
    TextSelection selection;
    int goal_cell;      // that the caret keeps while it goes up and down, or -1
    unsigned revision;  // grows with every change
    int coloured_lines; // how many know whether they begin in a comment
    // Since buffer_note_lines: how many there were, and how many of the first and of the last no edit has touched.
    int noted_lines, untouched_head, untouched_tail;
    bool is_read_only;
    bool was_refused; // an edit: it is read-only, or would pass the limit on a file's size
    bool has_byte_order_mark;
    GQueue done, undone;
    size_t history_bytes;
    EditKind run;
} TextBuffer;

void buffer_init(TextBuffer *buffer);
void buffer_clear(TextBuffer *buffer);

// Takes a file's bytes, which must be UTF-8, as one edit of what differs. The selection stays by its text.
void buffer_load(TextBuffer *buffer, const char *bytes, size_t size);
// The reverse: what was loaded and not changed since comes back byte for byte.
GString *buffer_encode(const TextBuffer *buffer);
void buffer_forget_history(TextBuffer *buffer);

// Leaves the caret after the new text. False if it was refused.
bool buffer_replace(TextBuffer *buffer, TextRange range, const char *text, EditKind kind);
void buffer_undo(TextBuffer *buffer);
void buffer_redo(TextBuffer *buffer);

void buffer_select(TextBuffer *buffer, size_t anchor, size_t caret);

static inline TextRange buffer_selected(const TextBuffer *buffer) {
    const TextSelection *selection = &buffer->selection;
    return (TextRange){MIN(selection->anchor, selection->caret), MAX(selection->anchor, selection->caret)};
}

static inline char *buffer_copy(const TextBuffer *buffer, TextRange range) {
    return g_strndup(buffer->text->str + range.from, range.to - range.from);
}

static inline int buffer_line_count(const TextBuffer *buffer) {
    return (int)buffer->lines->len;
}

static inline TextLine *buffer_line(const TextBuffer *buffer, int line) {
    return &g_array_index(buffer->lines, TextLine, line);
}

// Without its line break. A line past either end is the nearest one.
TextRange buffer_line_range(const TextBuffer *buffer, int line);
int buffer_line_at(const TextBuffer *buffer, size_t place);

// `column` counts characters from 0, and stops at the line's end.
size_t buffer_place_at(const TextBuffer *buffer, int line, int column);
int buffer_column_at(const TextBuffer *buffer, size_t place);

void buffer_pin_lines(TextBuffer *buffer);
// The line that has this pinned number, or -1.
int buffer_find_pinned(const TextBuffer *buffer, int pinned);

// For findings that will soon be replaced. A noted line is lost, as -1, once it or lines on both its sides are edited.
void buffer_note_lines(TextBuffer *buffer);
int buffer_find_noted(const TextBuffer *buffer, int line);

// See script_colour_line.
void buffer_colour_line(TextBuffer *buffer, int line, GByteArray *colours);
