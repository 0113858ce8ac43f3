// The edits that keys make, each at the selection and each one step to undo.
#pragma once

#include "client/editor/text/buffer.h"

// A '}' that begins a line takes the indentation of its '{'.
void editing_type(TextBuffer *buffer, const char *text);
// Of any bytes: they are made fit for the buffer.
void editing_paste(TextBuffer *buffer, const char *text);
void editing_break_line(TextBuffer *buffer);

// These erase the selection if there is one. Within a line's indentation, backspace goes back a whole step.
void editing_erase_to(TextBuffer *buffer, size_t place);
void editing_backspace(TextBuffer *buffer);

// Indents the selected lines if the selection spans any; otherwise types one step.
void editing_tab(TextBuffer *buffer);
void editing_outdent(TextBuffer *buffer);
// `mark` is such as "//".
void editing_toggle_comment(TextBuffer *buffer, const char *mark);

void editing_duplicate_lines(TextBuffer *buffer);
void editing_move_lines(TextBuffer *buffer, bool up);

// The selected lines, with their last line break.
TextRange editing_whole_lines(const TextBuffer *buffer);
