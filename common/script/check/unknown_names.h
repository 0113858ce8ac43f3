// Errors for names that stand for nothing, each with the likeliest meaning as help.
#pragma once

#include "common/script/check/checker.h"

void report_unknown_name(Checker *checker, Name name);
void report_unknown_global(Checker *checker, Name name, SymbolKind kind);
void report_unknown_member(Checker *checker, const ScriptType *type, Name name);
