// Every text that a player reads goes through _(), or through N_() where it stands in a table and _() where it is
// shown; ngettext() chooses among plurals. data/translations/ holds the catalogues.
#pragma once

#include <glib/gi18n.h>
#include <stddef.h>

typedef struct {
    const char *code; // as in the settings file and the catalogue's name
    const char *name; // in the language itself
} Language;

enum { LANGUAGE_COUNT = 2 };

// For a description that came from a file: _() would give the catalogue's header for an empty one.
static inline const char *translate_if_any(const char *text) {
    return text[0] != '\0' ? _(text) : text;
}

const Language *language_at(size_t index);

// The code of the language that _() now gives, for texts that come with content.
const char *language_in_use(void);

// Takes effect at once. An empty code follows the system.
void language_use(const char *code);
