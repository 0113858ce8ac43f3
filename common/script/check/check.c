#include "common/script/check/check.h"

#include "common/script/check/bodies.h"
#include "common/script/check/classes.h"
#include "common/script/check/grammar.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

static void check_bodies(Checker *checker, TypedProgram *typed) {
    typed->functions = ARENA_NEW(checker->arena, TypedFunction, checker->program->functions->len);
    // A class's members are declared after its parent's, so each init is checked after the one that it calls.
    for (guint i = 0; i < checker->symbols->len; i++) {
        Symbol *symbol = checker->symbols->pdata[i];
        if (symbol->kind == SYMBOL_FUNCTION)
            typed->functions[typed->function_count++] = check_function(checker, symbol);
    }
}

static void list_method_tables(const Checker *checker, TypedProgram *typed) {
    typed->class_count = checker->classes->len;
    typed->method_tables = ARENA_NEW(checker->arena, MethodTable, typed->class_count);
    for (guint i = 0; i < checker->classes->len; i++) {
        const ClassInfo *info = checker->classes->pdata[i];
        const GPtrArray *methods = info->methods;
        typed->method_tables[i] = (MethodTable){
            info->type, {arena_copy(checker->arena, methods->pdata, methods->len * sizeof(void *)), methods->len}};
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

TypedProgram check_program(ScriptProgram *program, const ParsedFiles *parsed, Names *names, Arena *arena,
                           Reporter *reporter) {
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(class_free);
    g_autoptr(GPtrArray) classes_by_descent = g_ptr_array_new();
    Checker checker = {program, arena, names, reporter, .classes = classes, .classes_by_descent = classes_by_descent};
    symbols_init(&checker);
    types_init(&checker);
    name_globals(&checker, parsed);
    link_classes(&checker);
    resolve_globals(&checker, parsed);
    declare_members(&checker);
    for (guint i = 0; i < checker.symbols->len; i++) {
        Symbol *symbol = checker.symbols->pdata[i];
        if (symbol->kind == SYMBOL_CONSTANT)
            constant_value(&checker, symbol);
    }
    lay_out_classes(&checker);

    TypedProgram typed = {0};
    check_bodies(&checker, &typed);
    list_method_tables(&checker, &typed);
    publish_names(&checker);
    g_hash_table_unref(checker.compound_types);
    symbols_clear(&checker);
    return typed;
}
