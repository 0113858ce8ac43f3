// What the generator writes, as templates of Mirror source.
//
// A lone capital stands for a type: E any, T one that is not optional, K another such, R one with an order, and A and
// B the program's own two. The rest of the notation:
//
//     $(int)    an expression of exactly that type        $@(int), $=(int)   a new name for a `let`, or a `var`
//     $~(int)   one that fits it                          $!   brings that name into scope
//     $.        the rule's subject                        $_   repeats it
//     $9        a digit                                   $^   ends the scope of the template's names
//     ${        a block                                   $[   a loop's block
#pragma once

#include <glib.h>
#include <stdbool.h>

// What the code at hand may do. Each function calls only lower ones, so that few programs recurse without end.
typedef enum {
    ANYWHERE = 0,
    MAKES_NODES = 1 << 0,
    CALLS_METHODS = 1 << 1,
    CALLS_FUNCTIONS = 1 << 2,
    COMMANDS = 1 << 3,
    WAITS = 1 << 4,
    AWAITS_STEP = 1 << 5,
    IN_HANDLER = 1 << 6,
    IN_MODULE = 1 << 7,
    IN_UNIT = 1 << 8,
    IN_LOOP = 1 << 9,
    HAS_NO_RESULT = 1 << 10,
    HAS_RESULT = 1 << 11, // of type B
    HAS_DEPTH = 1 << 12,  // for more than a leaf
    CHANGES_SUBJECT = 1 << 13,
} Ability;

#define STATEMENT "statement"
#define API_CALL "call"

typedef struct {
    const char *result; // a type, the same after "~", STATEMENT or API_CALL
    unsigned weight;
    Ability needs;
    const char *subject; // NULL, or the type of a variable that must be in scope
    const char *text;
} Rule;

typedef struct {
    Ability abilities;
    const char *text;
} Part;

// Of Rule: those of the language, and one for each entry of the API that a colony can use. Their texts go to `texts`.
GArray *grammar_rules(GStringChunk *texts);

// The program's parts in order; the last has no text.
const Part *grammar_parts(void);
