// Changes an INI file's text as a person would: comments, spelling and all other lines stay as they are.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each takes text that has been through text_decode, and counts lines from 1, as IniEntry does.

// Replaces the value on a line that has one. A comment after it stays.
void ini_text_replace(GString *text, int line, const char *value);
void ini_text_remove(GString *text, int line);
// Adds a line after the last entry of the section, which is made if it is missing.
void ini_text_add(GString *text, const char *section, const char *key, const char *value);

// Replaces or adds the key, unless it has that value already; a NULL value removes it. Quotes a value that needs it.
void ini_text_set(GString *text, const char *section, const char *key, const char *value);

// The value as a file must have it to read back the same, in quotes if need be; NULL if there is no such spelling.
char *ini_text_spell(const char *value);
// Whether there is one, which ini_text_set needs.
bool ini_text_can_hold(const char *value);
