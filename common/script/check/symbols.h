// Tables of names: globals, members and local variables.
#pragma once

#include "common/script/check/checker.h"

void symbols_init(Checker *checker);
void symbols_clear(Checker *checker);

Symbol *symbol_new(Checker *checker, SymbolKind kind, const char *name, const Declaration *declaration);
// Reports a name that its layer has already. The built-in layer makes overloads instead.
void add_symbol(Checker *checker, GHashTable *table, Symbol *symbol);
void report_duplicate(Checker *checker, Name name, ScriptSpan first);

// A type's own members, not inherited ones. All lists share theirs, as do all maps and all actions.
GHashTable *members_of(Checker *checker, const ScriptType *type);
GHashTable *members_of_kind(Checker *checker, ScriptTypeKind kind);

Symbol *find_global(const Checker *checker, const char *name);
// Sees through other kinds of symbol that hide it.
Symbol *find_global_of_kind(const Checker *checker, const char *name, SymbolKind kind);
static inline const ScriptType *parent_type(const ScriptType *type) {
    return type->definition && type->definition->parent ? type->definition->parent->type : NULL;
}

// The nearest that the present context may use.
Symbol *find_member(Checker *checker, const ScriptType *type, const char *name);

static inline bool symbol_is_algorithm(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && symbol->function->kind == SCRIPT_FUNCTION_ALGORITHM;
}

// Pass what scope_open returns to scope_close.
guint scope_open(Checker *checker);
void scope_close(Checker *checker, guint outer_scope);
// Replaces the context with one that sees no present variable, and returns the old one.
Context context_enter(Checker *checker, Context context);
void context_leave(Checker *checker, Context outer);

Variable *hidden_variable(Checker *checker, const ScriptType *type);
Variable *declare_variable(Checker *checker, Name name, const ScriptType *type, bool is_mutable);
Variable *find_variable(const Checker *checker, const char *name);

// `index` is among the checker's `locals`.
const char *local_name(const Checker *checker, guint index);

// Answers the probe, if there is one and it is on this name.
void note_mention(Checker *checker, Mention mention);
