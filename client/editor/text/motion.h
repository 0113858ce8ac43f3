// Finding places in a text. It is shown on a grid: a character, with its combining marks, takes one cell or two, and
// a tab reaches to the next stop.
#pragma once

#include "client/editor/text/buffer.h"

enum { INDENT_CELLS = 4 };

// These stay put at the text's ends.
size_t motion_next(const TextBuffer *buffer, size_t place);
size_t motion_previous(const TextBuffer *buffer, size_t place);
size_t motion_next_word(const TextBuffer *buffer, size_t place);
size_t motion_previous_word(const TextBuffer *buffer, size_t place);

// The name, or else the one character, at a place.
TextRange motion_word_at(const TextBuffer *buffer, size_t place);
// The line's leading blanks.
TextRange motion_indentation(const TextBuffer *buffer, int line);
// From the start of the first to the end of the last line of the selection, without its line break.
TextRange motion_selected_lines(const TextBuffer *buffer);

// The cell after the character at `place`, which begins in `cell`.
int motion_cell_after(const TextBuffer *buffer, size_t place, int cell);
int motion_cell_of(const TextBuffer *buffer, size_t place);
// The place nearest to the left edge of a cell, which may have a fraction.
size_t motion_place_at_cell(const TextBuffer *buffer, int line, float cell);

// Finds the nearest unmatched `bracket` from `place`: before it for an opening one, and from it on for a closing one.
// Those in strings and comments do not count, and nor do those very far away.
bool motion_find_bracket(TextBuffer *buffer, size_t place, char bracket, size_t *found);
// The bracket that touches the caret, and its partner.
bool motion_bracket_pair(TextBuffer *buffer, size_t pair[2]);
