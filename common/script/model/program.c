#include "common/script/model/code.h"

#include <string.h>
#include <xxhash.h>

ScriptProgram *program_new(const ScriptApi *api) {
    ScriptProgram *program = g_new(ScriptProgram, 1);
    *program = (ScriptProgram){
        .api = api,
        .classes = g_ptr_array_new(),
        .functions = g_ptr_array_new(),
        .events = g_ptr_array_new(),
        .natives = g_ptr_array_new(),
        .modules_by_name = g_hash_table_new(text_hash, g_str_equal),
        .functions_by_name = g_hash_table_new(text_hash, g_str_equal),
        .literals = g_hash_table_new(text_hash, g_str_equal),
        .code = g_array_new(false, false, sizeof(Instruction)),
        .sites = g_array_new(false, false, sizeof(CodeSite)),
        .hash_seed = (uint64_t)g_random_int() << 32 | g_random_int(),
    };
    program->api_events = ARENA_NEW(&program->arena, const ScriptEvent *, api->count);
    return program;
}

void script_program_free(ScriptProgram *program) {
    if (!program)
        return;
    g_ptr_array_unref(program->classes);
    g_ptr_array_unref(program->functions);
    g_ptr_array_unref(program->events);
    g_ptr_array_unref(program->natives);
    g_hash_table_unref(program->modules_by_name);
    g_hash_table_unref(program->functions_by_name);
    g_hash_table_unref(program->literals);
    g_array_unref(program->code);
    g_array_unref(program->sites);
    arena_free(&program->arena);
    g_free(program);
}

guint text_hash(const void *text) {
    static const char placed_at_random;
    return (guint)XXH3_64bits_withSeed(text, strlen(text), (uintptr_t)&placed_at_random);
}

uint64_t program_hash_text(const ScriptProgram *program, const char *text, size_t size) {
    return XXH3_64bits_withSeed(text, size, program->hash_seed) | 1;
}

ScriptObject *program_literal(ScriptProgram *program, const char *text) {
    String *string = g_hash_table_lookup(program->literals, text);
    if (string)
        return &string->object;
    const size_t size = strlen(text);
    string = arena_alloc(&program->arena, 1, sizeof *string + size + 1);
    string->object = (ScriptObject){program->string_type, .mark = 1, .count = (uint32_t)g_utf8_strlen(text, -1)};
    string->size = (uint32_t)size;
    string->literal = g_hash_table_size(program->literals) + 1;
    string->hash = program_hash_text(program, text, size);
    memcpy(string->text, text, size + 1);
    g_hash_table_insert(program->literals, string->text, string);
    return &string->object;
}

size_t script_class_count(const ScriptProgram *program) {
    return program->classes->len;
}

const ScriptClass *script_class_at(const ScriptProgram *program, size_t index) {
    return program->classes->pdata[index];
}

size_t script_function_count(const ScriptProgram *program) {
    return program->functions->len;
}

const ScriptFunction *script_function_at(const ScriptProgram *program, size_t index) {
    return program->functions->pdata[index];
}

const ScriptClass *script_root_module(const ScriptProgram *program, ScriptRoot root) {
    return script_class_at(program, root);
}

const ScriptEvent *script_api_event(const ScriptProgram *program, int32_t api_id) {
    return program->api_events[api_id];
}

const ScriptClass *script_find_module(const ScriptProgram *program, const char *name) {
    // A script can ask with any string, for a fixed price.
    enum { LONGER_THAN_ANY_NAME = 1024 };
    return strnlen(name, LONGER_THAN_ANY_NAME) < LONGER_THAN_ANY_NAME
               ? g_hash_table_lookup(program->modules_by_name, name)
               : NULL;
}

const ScriptFunction *script_find_function(const ScriptProgram *program, const char *name) {
    return g_hash_table_lookup(program->functions_by_name, name);
}

const ScriptFunction *script_find_algorithm(const ScriptClass *module, const char *name) {
    for (uint32_t i = 0; i < module->algorithms.count; i++)
        if (strcmp(module->algorithms.items[i]->name, name) == 0)
            return module->algorithms.items[i];
    return NULL;
}

const ScriptFunction *script_find_handler(const ScriptClass *module, const ScriptEvent *event) {
    for (uint32_t i = 0; i < module->handler_count; i++)
        if (module->handlers[i].event == event)
            return module->handlers[i].function;
    return NULL;
}

bool script_class_descends(const ScriptClass *descendant, const ScriptClass *ancestor) {
    return descendant->ancestor_count >= ancestor->ancestor_count &&
           descendant->lineage[ancestor->ancestor_count] == ancestor;
}
