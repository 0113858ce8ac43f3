// Text that comes from users.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Turns a file's bytes into UTF-8 with no byte order mark and "\n" line ends. Another encoding is an error.
char *text_decode(const char *path, const void *bytes, size_t size, GError **error);

// A copy in which each no-break space is a plain one: editors and keyboards put them in unseen.
char *text_plain_spaces(const char *text);

// Whether two names in UTF-8 differ at most in letter case, and in how their accented letters are composed.
bool text_same_name(const char *a, const char *b);

// Checks one line of UTF-8 with no control characters, of 1 to `max_characters`. `what` is such as "a player's name".
bool text_check_line(const char *what, const char *text, size_t size, int max_characters, GError **error);

// A copy that cannot steer a terminal: control characters and broken UTF-8 become U+FFFD. With `keep_lines`, line
// breaks and tabs stay; without, it cannot forge a line of a log either.
char *text_printable(const char *text, bool keep_lines);

// Reads a decimal such as "2.5" exactly, as a count of 1/`unit` (a power of ten). The error names no place.
bool text_to_decimal(const char *text, int64_t unit, int64_t *value, GError **error);
// The reverse, with no trailing zeros.
char *text_from_decimal(int64_t value, int64_t unit);

typedef struct {
    char text[32];
} DurationText;

// "4:05", or "1:04:05".
DurationText text_duration(uint64_t seconds);

// Finds what a misspelt word was meant to be: offer each candidate, then read `best`, which is NULL if none is near.
typedef struct {
    const char *word;
    const char *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
