// The tables of docs/api.md are made from the API's declarations and the stock library's comments.
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/script/api/game_api.h"
#include "tests/server/behaviour/scene.h"

#define REFERENCE SOURCE_DIR "/docs/api.md"
#define FIRST_HEADING "## Types\n"

static const char *heading_of(const ScriptApiEntry *entry) {
    if (g_str_has_prefix(entry->declaration, "handle ") || g_str_has_prefix(entry->declaration, "enum "))
        return "Types";
    if (g_str_has_prefix(entry->declaration, "event "))
        return "Events";
    const ptrdiff_t id = entry - script_game_api()->entries;
    if (id >= API_CHIP && id <= API_CHIP_SUB_AMMUNITION)
        return "Unit: what chips do";
    if (strcmp(entry->owner, "Unit") == 0)
        return strstr(entry->declaration, "Action<") ? "Unit: actions" : "Unit: readings";
    return entry->owner[0] ? entry->owner : "Everywhere";
}

static void write_api(GString *page) {
    const char *heading = "";
    for (size_t id = 0; id < GAME_API_COUNT; id++) {
        const ScriptApiEntry *entry = &script_game_api()->entries[id];
        if (strcmp(heading, heading_of(entry)) != 0) {
            heading = heading_of(entry);
            g_string_append_printf(page, "%s## %s\n\n%s", id > 0 ? "\n" : "", heading,
                                   entry->fuel > 0 ? "| name | fuel | |\n|---|---|---|\n" : "| name | |\n|---|---|\n");
        }
        g_string_append_printf(page, "| `%s` |", strchr(entry->declaration, ' ') + 1);
        if (entry->fuel > 0)
            g_string_append_printf(page, " %u |", entry->fuel);
        g_string_append_printf(page, " %s |\n", entry->doc);
    }
}

// Those of one module, or with NULL those of none. The ones with no comment are not for reuse.
static void write_functions(GString *page, const ScriptProgram *program, const ScriptClass *owner) {
    const char *header = "\n| name | |\n|---|---|\n";
    for (size_t i = 0; i < script_function_count(program); i++) {
        const ScriptFunction *function = script_function_at(program, i);
        const bool is_algorithm = function->kind == SCRIPT_FUNCTION_ALGORITHM;
        if (function->owner != owner || function->span.file->layer != SCRIPT_LAYER_STOCK || function->is_private ||
            !function->doc[0] || (!is_algorithm && function->kind != SCRIPT_FUNCTION_PLAIN))
            continue;
        g_string_append_printf(page, "%s| `%s %s(", header, is_algorithm ? "algorithm" : "fn", function->name);
        header = "";
        for (uint32_t k = 0; k < function->parameters.count; k++)
            g_string_append_printf(page, "%s%s: %s", k > 0 ? ", " : "", function->parameters.items[k].name,
                                   function->parameters.items[k].type->name);
        const bool gives = function->result->kind != SCRIPT_TYPE_VOID;
        g_string_append_printf(page, ")%s%s` | %s |\n", gives ? " -> " : "", gives ? function->result->name : "",
                               function->doc);
    }
}

static void write_library(GString *page, const ScriptProgram *program) {
    g_string_append(page, "\n## The stock library\n\n### Functions\n");
    write_functions(page, program, NULL);
    for (ScriptRoot root = SCRIPT_ROOT_UNIT; root <= SCRIPT_ROOT_ARMY; root++) {
        for (size_t i = 0; i < script_class_count(program); i++) {
            const ScriptClass *module = script_class_at(program, i);
            if (module->root != root)
                continue;
            if (module->parent)
                g_string_append_printf(page, "\n### %s : %s\n\n%s\n", module->name, module->parent->name, module->doc);
            else
                g_string_append_printf(page, "\n### %s\n", module->name);
            write_functions(page, program, module);
        }
    }
}

TEST(the_reference_is_up_to_date) {
    g_autofree char *present = file_read_text(REFERENCE, MAX_SOURCE_BYTES, NULL);
    ck_assert_ptr_nonnull(present);
    const char *tables = strstr(present, FIRST_HEADING);
    ck_assert_ptr_nonnull(tables);
    g_autoptr(Scene) scene = scene_new("");
    g_autoptr(GString) page = g_string_new_len(present, tables - present);
    write_api(page);
    write_library(page, scene->colony->program);
    if (strcmp(page->str, present) == 0)
        return;
    ck_assert(file_write(PROGRAM_DIR "/../api.md", page->str, page->len, NULL));
    ck_abort_msg("the reference is stale: cp " PROGRAM_DIR "/../api.md " REFERENCE);
}

TEST(the_examples_in_the_guide_compile) {
    g_autofree char *guide = file_read_text(SOURCE_DIR "/docs/programming.md", MAX_SOURCE_BYTES, NULL);
    ck_assert_ptr_nonnull(guide);
    g_auto(GStrv) pieces = g_strsplit(guide, "```", -1);
    g_autoptr(GString) source = g_string_new(NULL);
    for (char **piece = pieces; *piece; piece++)
        if (g_str_has_prefix(*piece, "mirror\n"))
            g_string_append(source, *piece + strlen("mirror\n"));
    ck_assert_uint_gt(source->len, 0);
    scene_free(scene_new(source->str));
}
