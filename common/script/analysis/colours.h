// Syntax colours, a line at a time, for any text at all.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SYNTAX_PLAIN,
    SYNTAX_KEYWORD,
    SYNTAX_COMMAND, // await, start, interrupt, send and forward
    SYNTAX_TYPE,
    SYNTAX_CALL,
    SYNTAX_LITERAL,
    SYNTAX_STRING,
    SYNTAX_COMMENT,
    SYNTAX_PUNCTUATION,
    SYNTAX_COUNT
} Syntax;

// Gives `colours` one Syntax for each byte of the line, which ends at "\n" or NUL. A block comment is all that carries
// over: returns whether the next line begins inside one.
bool script_colour_line(const char *line, bool in_comment, GByteArray *colours);

// The same for a line of colony.ini or a design.
void ini_colour_line(const char *line, GByteArray *colours);

// The bounds of the name that touches `offset`; both are `offset` if there is none.
size_t script_word_start(const char *text, size_t offset);
size_t script_word_end(const char *text, size_t offset);
