// Finding and replacing in one text.
#pragma once

#include "client/editor/text/buffer.h"

typedef struct {
    const char *text;
    bool matches_case, whole_words;
    bool is_pattern; // a regular expression; the replacement may then hold \1
} SearchQuery;

// Of TextRange, in order; none is empty. NULL with an error for a faulty pattern, or one that takes too long.
GArray *search_find(const TextBuffer *buffer, const SearchQuery *query, GError **error);

// The first of those that begins at or after `place`; their count if none does.
guint search_index_at(const GArray *ranges, size_t place);

// Replaces, as one edit, the matches that lie within a range. Returns how many; 0 after an error.
int search_replace(TextBuffer *buffer, const SearchQuery *query, const char *replacement, TextRange within,
                   GError **error);
