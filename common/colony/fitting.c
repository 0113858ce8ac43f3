#include "common/colony/fitting.h"

#include "common/base/file.h"
#include "common/base/text.h"
#include "common/rules/amounts.h"
#include "common/script/chips/grid_source.h"
#include "common/script/model/source.h"

bool fitting_read(Machine *machine, const Stock *stock, const Bundle *files, const BundleFile *file, GError **error) {
    g_autofree char *place = bundle_describe_path(files, file->path);
    if (!stock->parts)
        return error_at(error, place, 0, 0, "these rules have no parts for machines");
    return machine_parse(machine, stock->parts, place, file->text, strlen(file->text), error);
}

// From its first line alone, so that a damaged file has one too.
static char *module_of(const BundleFile *file) {
    g_autofree char *line = g_strndup(file->text, strcspn(file->text, "\n"));
    g_autofree char *name = text_plain_spaces(line);
    Machine machine = {0};
    g_utf8_strncpy(machine.name, g_strstrip(name), MAX_NAME_CHARACTERS);
    return machine_module_name(&machine);
}

static void note_matches(GHashTable *names, const GRegex *regex, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
}

// The names that a grid's module could have, and that the pattern's group finds in the colony's other files.
static GHashTable *find_names(const Bundle *files, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->files->len; i++) {
        if (!file_has_extension(bundle_file(files, i)->path, MACHINE_EXTENSION))
            note_matches(names, regex, bundle_file(files, i)->text);
    }
    return names;
}

// A file that nothing uses must not break its colony, and code that was carried on from a grid takes the grid's place.
bool fitting_add_sources(GArray *sources, const Stock *stock, const Bundle *files, const BundleFile *chosen,
                         Arena *arena, GError **error) {
    g_autoptr(GHashTable) declared = NULL;
    g_autoptr(GHashTable) mentioned = NULL;
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        if (!file_has_extension(file->path, MACHINE_EXTENSION))
            continue;
        if (!declared) {
            declared = find_names(files, "^[ \\t]*(?:module|class|enum|event|const|fn)\\s+(\\w*Logic)\\b");
            mentioned = find_names(files, "\\b(\\w*Logic)\\b");
        }
        g_autofree char *module = module_of(file);
        if (g_hash_table_contains(declared, module))
            continue;
        const bool is_used = g_hash_table_contains(mentioned, module) || file == chosen;
        Machine machine;
        const bool is_sound = fitting_read(&machine, stock, files, file, is_used ? error : NULL);
        if (!is_sound && is_used)
            return false;
        if (!is_sound || (!g_hash_table_add(added, g_strdup(module)) && !is_used))
            continue;
        g_autofree char *place = bundle_describe_path(files, file->path);
        g_auto(GridSource) code = grid_source_write(&machine.grid, module);
        const ScriptSource source = {arena_printf(arena, "%s (as code)", place), arena_printf(arena, "%s", code.text)};
        g_array_append_val(sources, source);
    }
    return true;
}

// Its hull is all chassis: a client that is sent the design learns its looks and mass from that.
Design *fitting_design(const Machine *machine, const Stock *stock, const char *module) {
    static const Chassis CHASSIS[PLATFORM_TYPE_COUNT] = {
        [PLATFORM_BIPED] = CHASSIS_BIPED, [PLATFORM_MULTILEG] = CHASSIS_MULTILEG, [PLATFORM_TANK] = CHASSIS_TRACKED};
    const MachineFigures figures = hardware_figures(&machine->hardware, stock->parts);
    const double mass_t = figures.weight * stock->parts->scale.tonnes;
    Design *design = g_new(Design, 1);
    *design = (Design){
        .name = g_strdup(machine->name),
        .module = module ? g_strdup(module) : machine_module_name(machine),
        .chassis = CHASSIS[figures.platform->type],
        .chassis_g = grams_of(CLAMP(mass_t, stock->rules.hull.least_mass_t, stock->rules.hull.greatest_mass_t)),
        .machine = g_memdup2(&figures, sizeof figures),
    };
    return design;
}
