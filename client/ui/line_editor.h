// The editing of one line of text: caret, selection, clipboard and undo. Places are indices of bytes in its UTF-8.
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

typedef struct LineEditor LineEditor;

typedef struct {
    size_t caret, selection_start, selection_end;
} LinePlaces;

LineEditor *line_editor_new(void);
void line_editor_free(LineEditor *editor);

// Starts afresh, with the caret at the end.
void line_editor_begin(LineEditor *editor, const char *text, int max_characters, bool digits_only);

const char *line_editor_text(const LineEditor *editor);
LinePlaces line_editor_places(const LineEditor *editor);

// Types over the selection as much as is allowed and fits.
void line_editor_insert(LineEditor *editor, const char *text);
void line_editor_press(LineEditor *editor, const SDL_Keysym *key);
void line_editor_move_caret(LineEditor *editor, size_t place, bool extends_selection);
void line_editor_select_all(LineEditor *editor);
