#include "common/colony/fitting.h"

#include "common/base/file.h"
#include "common/rules/amounts.h"
#include "common/script/chips/grid_source.h"
#include "common/script/model/source.h"

bool fitting_read(Machine *machine, const Stock *stock, const Bundle *files, const BundleFile *file, GError **error) {
    g_autofree char *place = bundle_describe_path(files, file->path);
    if (!stock->parts)
        return error_at(error, place, 0, 0, "these rules have no parts for machines");
    return machine_parse(machine, stock->parts, place, file->text, strlen(file->text), error);
}

bool fitting_add_sources(GArray *sources, const Stock *stock, const Bundle *files, Arena *arena, GError **error) {
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        Machine machine;
        if (!file_has_extension(file->path, MACHINE_EXTENSION))
            continue;
        if (!fitting_read(&machine, stock, files, file, error))
            return false;
        g_autofree char *module = machine_module_name(&machine);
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
