// Texts that come with content, such as a mission, in each language that their author wrote.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *language; // such as "en"
    char *key;
    char *text;
} Phrase;

// An array of Phrase, which frees their texts.
GArray *phrases_new(void);
// Copies them. Does nothing, and returns false, if that language has the key already.
bool phrases_add(GArray *phrases, const char *language, const char *key, const char *text);

// In the language, or else in English, or else in any. NULL if there is no phrase of that key, in any letter case.
const char *phrases_find(const GArray *phrases, const char *language, const char *key);
