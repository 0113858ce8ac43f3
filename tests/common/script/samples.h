// The scripts that carry their expected output. Those in scripts/ run, and each `//> text` is a line that they print.
// Those in errors/ do not compile: `//! column: message` and `//? help` describe an error in the line of code above.
#pragma once

#include <glib.h>

typedef struct {
    char *name;
    char *text;
} Sample;

// The folder's scripts, in order of name.
GPtrArray *samples_load(const char *folder);
