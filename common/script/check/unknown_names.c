#include "common/script/check/unknown_names.h"

#include "common/base/text.h"
#include "common/script/check/symbols.h"

#include <string.h>

// For all the errors of one compilation, which in a vast program would otherwise take minutes.
enum { MAX_NAMES_SEARCHED = 250 * 1000 };

static bool may_search(Checker *checker) {
    return checker->names_searched++ < MAX_NAMES_SEARCHED;
}

// What newcomers write, and what it is called here.
static const char *usual_name_for(const char *name) {
    static const char *const pairs[][2] = {
        {"length", "count"}, {"size", "count"},     {"len", "count"},     {"append", "push"},  {"add", "push"},
        {"null", "nil"},     {"None", "nil"},       {"this", "self"},     {"True", "true"},    {"False", "false"},
        {"float", "num"},    {"double", "num"},     {"number", "num"},    {"str", "string"},   {"boolean", "bool"},
        {"Array", "List"},   {"Dictionary", "Map"}, {"println", "print"}, {"has", "contains"}, {"sorted", "sortBy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (strcmp(name, pairs[i][0]) == 0)
            return pairs[i][1];
    return NULL;
}

// In the order of declaration, so that a tie never depends on a hash table.
static void offer_symbols(Checker *checker, Suggestion *suggestion, const ScriptType *owner, bool with_globals) {
    for (guint i = 0; i < checker->symbols->len && may_search(checker); i++) {
        const Symbol *symbol = checker->symbols->pdata[i];
        if ((with_globals && find_global(checker, symbol->name) == symbol) ||
            (owner && find_member(checker, owner, symbol->name) == symbol))
            suggestion_offer(suggestion, symbol->name);
    }
}

static void suggest(Checker *checker, const char *name) {
    if (name)
        report_help(checker->reporter, "did you mean '%s'?", name);
}

// A Cyrillic letter among Latin ones would otherwise leave the two looking alike.
static void suggest_nearest(Checker *checker, const Suggestion *suggestion) {
    if (suggestion->best && g_str_is_ascii(suggestion->best) && !g_str_is_ascii(suggestion->word))
        report_help(checker->reporter, "did you mean '%s', all in plain Latin letters?", suggestion->best);
    suggest(checker, suggestion->best);
}

// Whether a private member of that name is what the writer meant.
static bool report_private(Checker *checker, const ScriptType *type, Name name) {
    for (; type && type->definition; type = parent_type(type)) {
        if (g_hash_table_contains(members_of(checker, type), name.text)) {
            report_error(checker->reporter, name.span, "'%s' is private to %s", name.text, type->name);
            return true;
        }
    }
    return false;
}

static void suggest_enum_case(Checker *checker, const ScriptType *type, const char *name) {
    if (type->kind == SCRIPT_TYPE_ENUM && find_member(checker, type, name))
        report_help(checker->reporter, "did you mean '%s.%s'?", type->name, name);
}

void report_unknown_name(Checker *checker, Name name) {
    const ScriptType *owner = checker->context.owner ? checker->context.owner->type : NULL;
    if (!reporter_is_listening(checker->reporter) || report_private(checker, owner, name))
        return;
    report_error(checker->reporter, name.span, "unknown name '%s'", name.text);
    for (ScriptRoot root = 0; root < SCRIPT_ROOT_NONE; root++) {
        const ScriptType *module = script_root_module(checker->program, root)->type;
        if (find_member(checker, module, name.text))
            report_help(checker->reporter, "it is a member of %s: write it after one, as in %s.%s", module->name,
                        root == SCRIPT_ROOT_ARMY ? "army" : "x", name.text);
    }
    for (guint i = checker->symbols->len; i-- > 0 && may_search(checker);) {
        const Symbol *symbol = checker->symbols->pdata[i];
        if (symbol->type && find_global_of_kind(checker, symbol->name, SYMBOL_TYPE) == symbol)
            suggest_enum_case(checker, symbol->type, name.text);
    }
    Suggestion suggestion = {.word = name.text};
    for (guint i = checker->context.first_visible_local; i < checker->locals->len && may_search(checker); i++)
        suggestion_offer(&suggestion, local_name(checker, i));
    offer_symbols(checker, &suggestion, owner, true);
    suggest(checker, usual_name_for(name.text));
    suggest_nearest(checker, &suggestion);
}

void report_unknown_global(Checker *checker, Name name, SymbolKind kind) {
    if (!reporter_is_listening(checker->reporter))
        return;
    report_error(checker->reporter, name.span, "unknown %s '%s'", kind == SYMBOL_TYPE ? "type" : "event", name.text);
    Suggestion suggestion = {.word = name.text};
    for (guint i = 0; i < checker->symbols->len && may_search(checker); i++) {
        const Symbol *symbol = checker->symbols->pdata[i];
        if (find_global_of_kind(checker, symbol->name, kind))
            suggestion_offer(&suggestion, symbol->name);
    }
    suggest(checker, usual_name_for(name.text));
    suggest_nearest(checker, &suggestion);
    if (kind == SYMBOL_EVENT)
        report_help(checker->reporter, "declare it at the top of a file: event %s()", name.text);
}

void report_unknown_member(Checker *checker, const ScriptType *type, Name name) {
    if (!reporter_is_listening(checker->reporter) || report_private(checker, type, name))
        return;
    report_error(checker->reporter, name.span, "%s has no member '%s'", type->name, name.text);
    if (type->kind == SCRIPT_TYPE_ACTION && find_member(checker, type_unwrapped(type->element), name.text))
        report_help(checker->reporter, "did you forget 'await'?");
    const char *usual_name = usual_name_for(name.text);
    if (usual_name && find_member(checker, type, names_intern(checker->names, usual_name)))
        suggest(checker, usual_name);
    for (guint i = 0; i < checker->classes->len && type->definition && may_search(checker); i++) {
        const ScriptClass *other = script_class_at(checker->program, i);
        if (script_class_descends(other, type->definition) && find_member(checker, other->type, name.text))
            report_help(checker->reporter, "%s has one: write 'if let x = value as %s'", other->name, other->name);
    }
    Suggestion suggestion = {.word = name.text};
    offer_symbols(checker, &suggestion, type, false);
    suggest_nearest(checker, &suggestion);
}
