// The strict reader of hand-edited INI files, in which nothing is ignored in silence. Ask for each key that you know,
// then call ini_file_finish: it reports any other key, or else the first failure. So no single call needs checking.
// Sections and keys ignore letter case; ';' or a lone '#' begins a comment; quotes around a value are dropped.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct IniFile IniFile;

typedef struct {
    const char *section; // lower case
    const char *key;     // lower case
    const char *value;
    int line;
    int column; // of the value
} IniEntry;

// `text` has been through text_decode, and `path` names it in errors. Never NULL: bad syntax is the first failure.
IniFile *ini_file_parse(const char *path, const char *text);
void ini_file_free(IniFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IniFile, ini_file_free)

// NULL if the key is absent, which for `require` is a failure. A repeated key is a failure.
const IniEntry *ini_file_find(IniFile *file, const char *section, const char *key);
const IniEntry *ini_file_require(IniFile *file, const char *section, const char *key);

// Walks a section whose keys the caller judges, repeats included; `after` is NULL to begin. A NULL section walks all.
const IniEntry *ini_file_next(IniFile *file, const char *section, const IniEntry *after);

// Of IniEntry, with only a section and its place: one for each [section], even if it has no keys.
const GArray *ini_file_headings(const IniFile *file);

// These give `fallback` for a NULL entry or a failure. `unit`, `min` and `max` are as for text_to_decimal.
int64_t ini_file_decimal(IniFile *file, const IniEntry *entry, int64_t unit, int64_t min, int64_t max,
                         int64_t fallback);
bool ini_file_bool(IniFile *file, const IniEntry *entry, bool fallback);
// The index of the value among `count` words, in any letter case.
int ini_file_choice(IniFile *file, const IniEntry *entry, const char *const *words, int count, int fallback);
// The value, which must pass text_check_line.
const char *ini_file_line(IniFile *file, const IniEntry *entry, const char *what, int max_characters,
                          const char *fallback);

// Refuses a version above `newest` at once, since that file's other keys may be unknown. `entry` may be NULL. `subject`
// begins the message: "this design is".
bool ini_file_check_version(IniFile *file, const IniEntry *entry, int newest, const char *subject, GError **error);

// Records a failure at the entry's value, or at the head of the file for NULL. Only the first is kept.
void ini_file_fail(IniFile *file, const IniEntry *entry, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool ini_file_ok(const IniFile *file);
bool ini_file_finish(IniFile *file, GError **error);
