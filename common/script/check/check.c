#include "common/script/check/check.h"

#include "common/script/check/bodies.h"
#include "common/script/check/classes.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

// A class's members are declared after its parent's, so each init is checked after the one that it calls.
static void check_bodies(Checker *checker, const TypedOutput *output) {
    Arena *declarations = checker->arena;
    g_auto(Arena) tree = {0};
    checker->arena = &tree;
    for (guint i = 0; i < checker->symbols->len; i++) {
        const Symbol *symbol = checker->symbols->pdata[i];
        if (symbol->kind != SYMBOL_FUNCTION)
            continue;
        if (is_too_large(checker, symbol->function->span))
            break;
        const TypedFunction function = check_function(checker, symbol);
        if (!reporter_has_errors(checker->reporter))
            output->take_function(output->context, &function);
        arena_reset(&tree);
    }
    checker->arena = declarations;
}

static void hand_over_methods(const Checker *checker, const TypedOutput *output) {
    for (guint i = 0; i < checker->classes->len && !reporter_has_errors(checker->reporter); i++) {
        const ClassInfo *info = checker->classes->pdata[i];
        output->take_methods(output->context,
                             &(MethodTable){info->type, {(const void *)info->methods->pdata, info->methods->len}});
    }
}

// Later layers come later, and so replace what they hide.
static void publish_names(const Checker *checker) {
    for (guint i = 0; i < checker->symbols->len; i++) {
        const Symbol *symbol = checker->symbols->pdata[i];
        if (symbol->kind == SYMBOL_TYPE && type_is_module(symbol->type))
            g_hash_table_insert(checker->program->modules_by_name, (void *)symbol->name,
                                (void *)symbol->type->definition);
        else if (symbol->kind == SYMBOL_FUNCTION && !symbol->owner)
            g_hash_table_insert(checker->program->functions_by_name, (void *)symbol->name, symbol->function);
    }
}

void checker_open(Checker *checker, const ParsedFiles *parsed) {
    checker->classes = g_ptr_array_new_with_free_func(class_free);
    checker->classes_by_descent = g_ptr_array_new();
    symbols_init(checker);
    types_init(checker);
    name_globals(checker, parsed);
    link_classes(checker);
    resolve_globals(checker, parsed);
    declare_members(checker);
    for (guint i = 0; i < checker->symbols->len; i++) {
        Symbol *symbol = checker->symbols->pdata[i];
        if (symbol->kind == SYMBOL_CONSTANT)
            constant_value(checker, symbol);
    }
    lay_out_classes(checker);
}

void checker_close(Checker *checker) {
    g_hash_table_unref(checker->compound_types);
    symbols_clear(checker);
    g_ptr_array_unref(checker->classes_by_descent);
    g_ptr_array_unref(checker->classes);
}

void check_program(ScriptProgram *program, const ParsedFiles *parsed, Names *names, Reporter *reporter,
                   const TypedOutput *output) {
    g_auto(Arena) arena = {0};
    Checker checker = {program, &arena, names, .reporter = reporter};
    checker_open(&checker, parsed);
    check_bodies(&checker, output);
    hand_over_methods(&checker, output);
    publish_names(&checker);
    checker_close(&checker);
}
