#include "common/colony/colony.h"

#include "common/base/arena.h"
#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/designs.h"
#include "common/colony/fitting.h"
#include "common/colony/packing.h"
#include "common/script/api/game_api.h"
#include "common/script/compile.h"

static GArray *list_sources(const Bundle *files, const char *origin, Arena *arena) {
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(ScriptSource));
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        if (!file_has_extension(file->path, ".mir"))
            continue;
        g_autofree char *name = g_build_filename(origin, file->path, NULL);
        g_autofree char *shown = text_printable(name, false);
        const ScriptSource source = {arena_printf(arena, "%s", shown), file->text};
        g_array_append_val(sources, source);
    }
    return sources;
}

// `machine` is the file of the one that the colony is, or NULL.
static bool compile_program(Colony *colony, bool with_grids, const BundleFile *machine, const ColonyFindings *findings,
                            GError **error) {
    g_auto(Arena) names = {0};
    g_autoptr(GArray) stock = list_sources(colony->stock->files, "stock", &names);
    g_autoptr(GArray) own = list_sources(colony->files, colony->files->origin, &names);
    if (with_grids && !fitting_add_sources(own, colony->stock, colony->files, machine, &names, error))
        return false;
    const ScriptInput input = {script_game_api(), (const void *)stock->data, stock->len, (const void *)own->data,
                               own->len};
    colony->program = script_compile_warning(&input, findings->errors, findings->warnings);
    if (colony->program)
        return true;
    g_autofree char *text = script_diagnostics_text(findings->errors);
    return error_set(error, "%s", text);
}

char *colony_describe_wrong_module(const ScriptProgram *program, const char *name, ScriptRoot root) {
    const ScriptClass *module = script_find_module(program, name);
    const char *root_name = script_root_module(program, root)->name;
    if (module)
        return module->root == root ? NULL
                                    : g_strdup_printf("the module '%s' does not descend from %s", name, root_name);
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < script_class_count(program); i++) {
        if (script_class_at(program, i)->root == root)
            suggestion_offer(&suggestion, script_class_at(program, i)->name);
    }
    if (suggestion.best)
        return g_strdup_printf("there is no module '%s'; did you mean '%s'?", name, suggestion.best);
    return g_strdup_printf("there is no module '%s'; declare it in a .mir file: module %s : %s { }", name, name,
                           root_name);
}

static const BundleFile *find_machine(const Bundle *files, const char *typed) {
    const BundleFile *found = bundle_find(files, typed);
    for (guint i = 0; !found && i < files->files->len; i++)
        found = bundle_path_is_meant(bundle_file(files, i)->path, typed) ? bundle_file(files, i) : NULL;
    return found;
}

// A machine runs its grid, unless the manifest names a module that is written out in its place.
static bool become_machine(Colony *colony, const char *place, const IniEntry *file, const IniEntry *module,
                           const ColonyFindings *findings, GError **error) {
    const BundleFile *found = find_machine(colony->files, file->value);
    if (!found)
        return error_at(error, place, file->line, file->column,
                        "this folder has no " MACHINE_EXTENSION " file of that name");
    colony->machine = g_new0(Machine, 1);
    if (!fitting_read(colony->machine, colony->stock, colony->files, found, error) ||
        !compile_program(colony, !module, found, findings, error))
        return false;
    if (!*colony->name) {
        g_free(colony->name);
        colony->name = g_strdup(colony->machine->name);
    }
    g_autofree char *problem =
        module ? colony_describe_wrong_module(colony->program, module->value, SCRIPT_ROOT_UNIT) : NULL;
    if (problem)
        return error_at(error, place, module->line, module->column, "%s", problem);
    colony->own_designs = designs_new();
    g_ptr_array_add(colony->own_designs, fitting_design(colony->machine, colony->stock, module ? module->value : NULL));
    g_ptr_array_add(colony->designs, g_ptr_array_index(colony->own_designs, 0));
    return true;
}

static bool read_manifest_and_compile(Colony *colony, const char *text, const ColonyFindings *findings,
                                      GError **error) {
    g_autofree char *place = bundle_describe_path(colony->files, COLONY_MANIFEST);
    g_autoptr(IniFile) ini = ini_file_parse(place, text);
    const IniEntry *language = ini_file_find(ini, "colony", "language");
    if (ini_file_decimal(ini, language, 1, 1, INT32_MAX, 1) > SCRIPT_LANGUAGE_VERSION)
        return error_at(error, place, language->line, language->column,
                        "this colony is written in version %s of Mirror, and this Mirror-44 reads up to version %d; "
                        "use a newer release",
                        language->value, SCRIPT_LANGUAGE_VERSION);
    const IniEntry *machine = ini_file_find(ini, "colony", "machine");
    const IniEntry *name = (machine ? ini_file_find : ini_file_require)(ini, "colony", "name");
    colony->name = g_strdup(ini_file_line(ini, name, "the name", MAX_NAME_CHARACTERS, ""));
    const IniEntry *description = ini_file_find(ini, "colony", "description");
    colony->description = g_strdup(ini_file_line(ini, description && *description->value ? description : NULL,
                                                 "the description", MAX_CHAT_CHARACTERS, ""));
    if (machine) {
        const IniEntry *module = ini_file_find(ini, "colony", "module");
        return ini_file_finish(ini, error) && become_machine(colony, place, machine, module, findings, error);
    }
    const IniEntry *army = ini_file_find(ini, "colony", "army");
    if (!ini_file_finish(ini, error) || !compile_program(colony, true, NULL, findings, error))
        return false;
    if (!army || !*army->value)
        return true;
    colony->army_module = g_strdup(army->value);
    g_autofree char *problem = colony_describe_wrong_module(colony->program, army->value, SCRIPT_ROOT_ARMY);
    return !problem || error_at(error, place, army->line, army->column, "%s", problem);
}

static bool register_designs(Colony *colony, GError **error) {
    for (guint i = 0; i < colony->own_designs->len; i++) {
        Design *design = g_ptr_array_index(colony->own_designs, i);
        g_autofree char *place = designs_describe_path(colony->files, i);
        if (g_str_equal(design->name, colony->stock->base->name))
            return error_at(error, place, design->name_line, 1, "the design '%s' is standard; choose another name",
                            design->name);
        g_autofree char *problem = colony_describe_wrong_module(colony->program, design->module, SCRIPT_ROOT_UNIT);
        if (problem)
            return error_at(error, place, design->module_line, 1, "%s", problem);
        g_ptr_array_add(colony->designs, design);
    }
    for (guint i = 0; i < colony->stock->designs->len; i++) {
        Design *design = g_ptr_array_index(colony->stock->designs, i);
        if (designs_find(colony->own_designs, design->name) < 0)
            g_ptr_array_add(colony->designs, design);
    }
    return true;
}

Colony *colony_compile(Stock *stock, Bundle *files, GError **error) {
    g_autoptr(GPtrArray) errors = script_diagnostics_new();
    return colony_compile_noting(stock, files, &(ColonyFindings){.errors = errors}, error);
}

Colony *colony_compile_noting(Stock *stock, Bundle *files, const ColonyFindings *findings, GError **error) {
    g_autoptr(Colony) colony = g_atomic_rc_box_new0(Colony);
    colony->stock = stock_ref(stock);
    colony->files = files ? bundle_ref(files) : bundle_new("");
    colony->designs = g_ptr_array_new();
    const BundleFile *manifest = bundle_find(colony->files, COLONY_MANIFEST);
    if (!read_manifest_and_compile(colony, manifest ? manifest->text : "[colony]\nname = Stock", findings, error))
        return NULL;
    if (colony->machine)
        return g_steal_pointer(&colony);
    colony->own_designs = designs_read(colony->files, &stock->rules, error);
    return colony->own_designs && register_designs(colony, error) ? g_steal_pointer(&colony) : NULL;
}

void colony_add_warnings(const Colony *colony, GPtrArray *texts) {
    g_autoptr(GPtrArray) errors = script_diagnostics_new();
    g_autoptr(GPtrArray) warnings = script_diagnostics_new();
    colony_unref(colony_compile_noting(colony->stock, colony->files, &(ColonyFindings){errors, warnings}, NULL));
    for (guint i = 0; i < warnings->len; i++) {
        ScriptDiagnostic warning = *(const ScriptDiagnostic *)warnings->pdata[i];
        g_autofree char *message = g_strconcat("warning: ", warning.message, NULL);
        warning.message = message;
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, &warning);
        g_ptr_array_add(texts, script_diagnostics_text(alone));
    }
}

Bundle *colony_read(const char *name_or_path, GError **error) {
    if (stock_has_colony(name_or_path)) {
        g_autofree char *folder = data_path("colonies");
        g_autofree char *path = g_build_filename(folder, name_or_path, NULL);
        return packing_read_folder(path, error);
    }
    if (g_file_test(name_or_path, G_FILE_TEST_IS_DIR))
        return packing_read_folder(name_or_path, error);
    if (!g_file_test(name_or_path, G_FILE_TEST_EXISTS)) {
        g_auto(GStrv) names = stock_colony_names();
        g_autofree char *listing = g_strjoinv(", ", names);
        error_at(error, name_or_path, 0, 0, "there is no such folder or file, and the stock colonies are %s", listing);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(name_or_path);
    if (g_ascii_strcasecmp(name, COLONY_MANIFEST) == 0) {
        g_autofree char *folder = g_path_get_dirname(name_or_path);
        return packing_read_folder(folder, error);
    }
    g_autoptr(GBytes) zip = file_read(name_or_path, MAX_COLONY_ZIP_BYTES, error);
    return zip ? packing_read_zip(name_or_path, zip, error) : NULL;
}

Bundle *colony_files_of_source(const char *path, const char *text, GError **error) {
    if (!file_has_extension(path, ".mir")) {
        error_at(error, path, 0, 0, "the name of a source file ends in .mir");
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *origin = g_strndup(path, strlen(path) - strlen(name));
    g_autoptr(Bundle) files = bundle_new(origin);
    return bundle_add(files, name, text, strlen(text), error) ? g_steal_pointer(&files) : NULL;
}

Colony *colony_compile_source(Stock *stock, const char *path, const char *text, GError **error) {
    g_autoptr(Bundle) files = colony_files_of_source(path, text, error);
    return files ? colony_compile(stock, files, error) : NULL;
}

Colony *colony_load(Stock *stock, const char *name_or_path, GError **error) {
    g_autoptr(Bundle) files = colony_read(name_or_path, error);
    return files ? colony_compile(stock, files, error) : NULL;
}

guint colony_design_count(const Colony *colony, bool supply_lines) {
    guint count = colony->designs->len;
    while (!supply_lines && count > colony->own_designs->len &&
           design_is_for_supply_lines(g_ptr_array_index(colony->designs, count - 1)))
        count--;
    return count;
}

Colony *colony_ref(Colony *colony) {
    return g_atomic_rc_box_acquire(colony);
}

static void clear_colony(void *box) {
    Colony *colony = box;
    g_clear_pointer(&colony->program, script_program_free);
    g_ptr_array_unref(colony->designs);
    g_clear_pointer(&colony->own_designs, g_ptr_array_unref);
    g_free(colony->name);
    g_free(colony->description);
    g_free(colony->army_module);
    g_free(colony->machine);
    bundle_unref(colony->files);
    stock_unref(colony->stock);
}

void colony_unref(Colony *colony) {
    g_atomic_rc_box_release_full(colony, clear_colony);
}
