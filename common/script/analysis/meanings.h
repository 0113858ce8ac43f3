// Puts what the checker knows of a name into words.
#pragma once

#include "common/script/analysis/inquiry.h"

ScriptMeaning *meaning_new(MeaningKind kind, const char *name, const char *signature, const char *doc);
ScriptMeaning *meaning_of_variable(const Variable *variable);
// `receiver` gives a list's or a map's members their types, and may be NULL.
ScriptMeaning *meaning_of_symbol(Checker *checker, const Symbol *symbol, const ScriptType *receiver);
