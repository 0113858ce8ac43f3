// Declares what the language, the host and the files put in the global namespace.
#pragma once

#include "common/script/check/checker.h"

// One file for each built-in, then one for each entry of the API, then the stock and the colony's files.
typedef struct {
    const Declaration *const *files; // each one's declarations
    size_t file_count;
} ParsedFiles;

// Those before the stock's.
size_t built_in_file_count(const ScriptApi *api);
ScriptFile built_in_file(const ScriptApi *api, size_t index);

// Gives everything a name; types can be resolved after this.
void name_globals(Checker *checker, const ParsedFiles *parsed);
// Gives functions, events and natives their signatures, and makes the built-in members.
void resolve_globals(Checker *checker, const ParsedFiles *parsed);
