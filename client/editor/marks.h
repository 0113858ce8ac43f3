// What a host adds to code that is shown: breakpoints, the running line, and notes at the ends of lines.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A file of the colony or of the stock, by its path in their Bundle: "army/boss.mir", "library/unit.mir".
typedef struct {
    const char *path;
    bool is_stock;
} CodeFile;

typedef enum {
    MARK_NOTE, // only its note
    MARK_BREAKPOINT,
    MARK_DISABLED_BREAKPOINT,
    MARK_CALLER, // a line further up the call stack, or one that belongs to what is selected
    MARK_RUNNING,
} CodeMarkKind;

// A line may have several.
typedef struct {
    CodeFile file; // a CodeView ignores it
    int line;      // from 1
    CodeMarkKind kind;
    const char *note; // such as "at = (50.2, 25.8)", or NULL
} CodeMark;
