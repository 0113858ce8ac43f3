#include "common/script/compile.h"

#include "common/script/check/check.h"
#include "common/script/emit/emit.h"
#include "common/script/syntax/parser.h"

#include <string.h>

static ScriptFile *copy_sources(Arena *arena, ScriptFile *file, const ScriptSource *sources, size_t count,
                                ScriptLayer layer) {
    for (size_t i = 0; i < count; i++)
        *file++ = (ScriptFile){{arena_text(arena, sources[i].name, strlen(sources[i].name)),
                                arena_text(arena, sources[i].text, strlen(sources[i].text))},
                               layer};
    return file;
}

// In the order that ParsedFiles describes.
static const ScriptFile *gather_files(Arena *arena, const ScriptInput *input, size_t *count) {
    const size_t built_in_count = built_in_file_count(input->api);
    *count = built_in_count + input->stock_count + input->own_count;
    ScriptFile *files = ARENA_NEW(arena, ScriptFile, *count);
    ScriptFile *next = files;
    for (size_t i = 0; i < built_in_count; i++)
        *next++ = built_in_file(input->api, i);
    next = copy_sources(arena, next, input->stock, input->stock_count, SCRIPT_LAYER_STOCK);
    copy_sources(arena, next, input->own, input->own_count, SCRIPT_LAYER_OWN);
    return files;
}

typedef struct {
    ScriptProgram *program;
    Reporter *reporter;
} Generator;

static void take_function(void *context, const TypedFunction *function) {
    const Generator *generator = context;
    emit_function(generator->program, function, generator->reporter);
}

static void take_methods(void *context, const MethodTable *table) {
    const Generator *generator = context;
    link_methods(generator->program, table);
}

// Each stage runs only on what the last found sound, so that no error is an echo of another.
static void run_stages(ScriptProgram *program, const ScriptInput *input, Names *names, Reporter *reporter) {
    g_auto(Arena) arena = {0};
    size_t count = 0;
    const ScriptFile *files = gather_files(&program->arena, input, &count);
    const Declaration **trees = ARENA_NEW(&arena, const Declaration *, count);
    size_t token_count = 0;
    for (size_t i = 0; i < count && !reporter->has_given_up; i++)
        trees[i] = parse_file(&files[i], names, &arena, reporter, &token_count);
    if (reporter_has_errors(reporter))
        return;
    const TypedOutput output = {take_function, take_methods, &(Generator){program, reporter}};
    check_program(program, &(ParsedFiles){trees, count}, names, reporter, &output);
    if (!reporter_has_errors(reporter))
        link_code(program);
}

ScriptProgram *script_compile(const ScriptInput *input, GPtrArray *diagnostics) {
    return script_compile_warning(input, diagnostics, NULL);
}

ScriptProgram *script_compile_warning(const ScriptInput *input, GPtrArray *diagnostics, GPtrArray *warnings) {
    ScriptProgram *program = program_new(input->api);
    Names names;
    Reporter reporter;
    names_init(&names, &program->arena);
    reporter_init(&reporter);
    reporter.warnings = warnings;
    run_stages(program, input, &names, &reporter);
    const bool has_errors = reporter_has_errors(&reporter);
    reporter_finish(&reporter, diagnostics);
    names_clear(&names);
    if (has_errors)
        g_clear_pointer(&program, script_program_free);
    return program;
}
