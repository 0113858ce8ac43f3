// The modules that a source file declares, found from its tokens alone, so that it need not compile.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;
    char *parent;      // "" for a root
    size_t start, end; // bytes: from its first comment line to the end of its closing brace
} Declaration;

// Of Declaration, in the order of the text.
GArray *outline_of(const char *text);

// Whether a module could be called so.
bool outline_is_name(const char *text);
