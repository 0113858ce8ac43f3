#include "common/script/analysis/inquiry.h"

#include "common/script/analysis/blanking.h"
#include "common/script/check/bodies.h"
#include "common/script/check/check.h"
#include "common/script/check/symbols.h"
#include "common/script/syntax/parser.h"

#include <string.h>

struct ScriptAnalysis {
    const ScriptApi *api;
    Arena words;
    Names names;
    GPtrArray *layers[SCRIPT_LAYER_COUNT]; // of SalvagedFile
};

static SalvagedFile *copy_file(ScriptFile file) {
    SalvagedFile *copy = g_new0(SalvagedFile, 1);
    copy->given = (ScriptFile){{arena_text(&copy->arena, file.source.name, strlen(file.source.name)),
                                arena_text(&copy->arena, file.source.text, strlen(file.source.text))},
                               file.layer};
    return copy;
}

static void free_file(void *file) {
    arena_free(&((SalvagedFile *)file)->arena);
    g_free(file);
}

// Only the body that holds the offset `kept` is sure to be in the tree.
static void salvage(ScriptAnalysis *analysis, SalvagedFile *file, size_t kept) {
    const ScriptSource *source = &file->given.source;
    char *text = arena_text(&file->arena, source->text, strlen(source->text));
    blank_bodies(text, kept);
    file->parsed = (ScriptFile){{source->name, text}, file->given.layer};
    file->declarations = salvage_file(&file->parsed, &analysis->names, &file->arena);
}

ScriptAnalysis *script_analysis_new(const ScriptApi *api) {
    ScriptAnalysis *analysis = g_new0(ScriptAnalysis, 1);
    analysis->api = api;
    names_init(&analysis->names, &analysis->words);
    for (int layer = 0; layer < SCRIPT_LAYER_COUNT; layer++)
        analysis->layers[layer] = g_ptr_array_new_with_free_func(free_file);
    for (size_t i = 0; i < built_in_file_count(api); i++)
        g_ptr_array_add(analysis->layers[SCRIPT_LAYER_BUILT_IN], copy_file(built_in_file(api, i)));
    return analysis;
}

void script_analysis_free(ScriptAnalysis *analysis) {
    for (int layer = 0; layer < SCRIPT_LAYER_COUNT; layer++)
        g_ptr_array_unref(analysis->layers[layer]);
    names_clear(&analysis->names);
    arena_free(&analysis->words);
    g_free(analysis);
}

static void update_layer(ScriptAnalysis *analysis, ScriptLayer layer, const ScriptSource *sources, size_t count) {
    GPtrArray *files = analysis->layers[layer];
    g_autoptr(GHashTable) old_files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file);
    while (files->len > 0) {
        SalvagedFile *file = g_ptr_array_steal_index(files, files->len - 1);
        g_hash_table_replace(old_files, (void *)file->given.source.name, file);
    }
    for (size_t i = 0; i < count; i++) {
        SalvagedFile *file = g_hash_table_lookup(old_files, sources[i].name);
        if (file && strcmp(file->given.source.text, sources[i].text) == 0)
            g_hash_table_steal(old_files, sources[i].name);
        else
            file = copy_file((ScriptFile){sources[i], layer});
        g_ptr_array_add(files, file);
    }
}

void script_analysis_update(ScriptAnalysis *analysis, const ScriptInput *input) {
    update_layer(analysis, SCRIPT_LAYER_STOCK, input->stock, input->stock_count);
    update_layer(analysis, SCRIPT_LAYER_OWN, input->own, input->own_count);
}

const ScriptFile *analysis_file(const ScriptAnalysis *analysis, ScriptPlace place) {
    const GPtrArray *files = analysis->layers[place.is_stock ? SCRIPT_LAYER_STOCK : SCRIPT_LAYER_OWN];
    for (guint i = 0; i < files->len; i++) {
        const SalvagedFile *file = files->pdata[i];
        if (strcmp(file->given.source.name, place.file) == 0)
            return place.offset <= strlen(file->given.source.text) ? &file->given : NULL;
    }
    return NULL;
}

static GPtrArray *gather_trees(ScriptAnalysis *analysis, const SalvagedFile *stand_in) {
    GPtrArray *trees = g_ptr_array_new();
    for (ScriptLayer layer = 0; layer < SCRIPT_LAYER_COUNT; layer++) {
        for (guint i = 0; i < analysis->layers[layer]->len; i++) {
            SalvagedFile *file = analysis->layers[layer]->pdata[i];
            const bool is_replaced = stand_in && stand_in->given.layer == layer &&
                                     strcmp(stand_in->given.source.name, file->given.source.name) == 0;
            if (!is_replaced && !file->parsed.source.text)
                salvage(analysis, file, SIZE_MAX);
            g_ptr_array_add(trees, (void *)(is_replaced ? stand_in : file)->declarations);
        }
    }
    return trees;
}

// The last that begins before the probe.
static const Symbol *enclosing_symbol(const Checker *checker) {
    const Symbol *found = NULL;
    for (guint i = 0; i < checker->symbols->len; i++) {
        const Symbol *symbol = checker->symbols->pdata[i];
        const ScriptSpan *start = symbol->declaration ? &symbol->declaration->start : NULL;
        if (start && start->file == checker->probe->file && start->offset <= checker->probe->offset &&
            (!found || start->offset > found->declaration->start.offset))
            found = symbol;
    }
    return found;
}

static void probe_declaration(Checker *checker) {
    const Symbol *symbol = enclosing_symbol(checker);
    if (!symbol)
        return;
    checker->context = (Context){symbol->layer, .owner = symbol->owner};
    note_mention(checker, (Mention){MENTION_DECLARED, symbol->declaration->name, .symbol = symbol});
    // A field's first value is part of its class's init.
    const Symbol *function = symbol->kind == SYMBOL_FIELD ? symbol->owner->init : symbol;
    if (function && function->kind == SYMBOL_FUNCTION)
        check_function(checker, function);
}

void inquiry_open(Inquiry *inquiry, ScriptAnalysis *analysis, const ScriptFile *file, size_t offset) {
    SalvagedFile *probed = file ? copy_file(*file) : NULL;
    if (probed)
        salvage(analysis, probed, offset);
    *inquiry = (Inquiry){.probed = probed,
                         .probe = {probed ? &probed->parsed : NULL, (uint32_t)offset, .context.layer = SCRIPT_LAYER_OWN,
                                   .locals = g_ptr_array_new()}};
    reporter_init(&inquiry->reporter);
    inquiry->reporter.muted = 1;
    Checker *checker = &inquiry->checker;
    *checker = (Checker){program_new(analysis->api), &inquiry->arena, &analysis->names, &inquiry->reporter,
                         .probe = &inquiry->probe};
    g_autoptr(GPtrArray) trees = gather_trees(analysis, probed);
    checker_open(checker, &(ParsedFiles){(const void *)trees->pdata, trees->len});
    if (inquiry->probe.mention.kind == MENTION_NONE)
        probe_declaration(checker);
    checker->context = inquiry->probe.context;
}

void inquiry_close(Inquiry *inquiry) {
    g_autoptr(GPtrArray) unwanted = script_diagnostics_new();
    reporter_finish(&inquiry->reporter, unwanted);
    checker_close(&inquiry->checker);
    script_program_free(inquiry->checker.program);
    g_ptr_array_unref(inquiry->probe.locals);
    arena_free(&inquiry->arena);
    g_clear_pointer(&inquiry->probed, free_file);
}
