// What an editor asks about a colony's source, which may be half typed. The compiler's own checker answers. Only files
// that have changed are parsed again, and only the function in question is checked.
#pragma once

#include "common/script/compile.h"

#include <stdbool.h>

typedef struct ScriptAnalysis ScriptAnalysis;

typedef struct {
    const char *file; // its name in the input
    bool is_stock;
    size_t offset; // bytes; at the start of a character
} ScriptPlace;

typedef enum {
    MEANING_VARIABLE,
    MEANING_FIELD,
    MEANING_FUNCTION,
    MEANING_ALGORITHM,
    MEANING_CONSTANT,
    MEANING_EVENT,
    MEANING_TYPE,
    MEANING_KEYWORD,
    MEANING_COUNT
} MeaningKind;

typedef struct {
    MeaningKind kind;
    char *name;
    char *insertion; // what to type for it: the name, but for a handler's heading
    char *signature; // as it is declared; a line for each overload
    char *doc;       // may be empty
    char *file;      // of its declaration; NULL for what is built in
    bool is_stock;
    size_t offset;
} ScriptMeaning;

void script_meaning_free(ScriptMeaning *meaning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptMeaning, script_meaning_free)

ScriptAnalysis *script_analysis_new(const ScriptApi *api);
void script_analysis_free(ScriptAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptAnalysis, script_analysis_free)

// Copies the sources, in place of those that it had.
void script_analysis_update(ScriptAnalysis *analysis, const ScriptInput *input);

// Of the name that touches the place, or NULL.
ScriptMeaning *script_analysis_explain(ScriptAnalysis *analysis, ScriptPlace place);

// Of a name as the colony's own code would see it outside any class, or NULL.
ScriptMeaning *script_analysis_find(ScriptAnalysis *analysis, const char *name);

// Of ScriptMeaning: all that could stand in place of the name that touches the place, whatever has been typed of it.
// The nearest come first: variables, members, global names, keywords.
GPtrArray *script_analysis_complete(ScriptAnalysis *analysis, ScriptPlace place);
