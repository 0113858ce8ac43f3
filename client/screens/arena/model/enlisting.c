#include "client/screens/arena/model/enlisting.h"

#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/store/disk.h"
#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/project.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/colony/designs.h"
#include "common/script/chips/grid_source.h"

#define BODY "Tank" // the stock design that carries the logic

static const char *const EXTENSIONS[] = {
    [ENLISTED_AS_SOURCE] = ".mir", [ENLISTED_AS_GRID] = MACHINE_EXTENSION, ".design"};

char *enlisting_found_colony(const char *library, const char *name, GError **error) {
    g_autoptr(Bundle) files = colonies_starter(error);
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autofree char *unique = colonies_unique_name(colonies, name);
    return files != NULL ? colonies_add(library, files, unique, error) : NULL;
}

static char *module_name_for(const char *name) {
    Machine machine = {0};
    g_strlcpy(machine.name, name, sizeof machine.name);
    return machine_module_name(&machine);
}

// A design with a stock one's name would take its place.
static bool is_taken(const void *context, const char *name) {
    const Project *project = context;
    g_autofree char *module = module_name_for(name);
    g_autofree char *stem = name_as_stem(name);
    bool is_there = project_has_design_name(project, name, NULL) || designs_find(project->stock->designs, name) >= 0 ||
                    project_module(project, module) != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *path = g_strconcat(project->entry->folder, "/", stem, EXTENSIONS[i], NULL);
        is_there |= disk_has(path);
    }
    return is_there;
}

// Short enough for a design to name its module, which has up to a word before and after the machine's name.
static char *choose_name(const Project *project, const char *name) {
    enum { MOST_CHARACTERS = MAX_NAME_CHARACTERS - (sizeof "Machine99Logic" - 1) };
    g_autofree char *start = g_strchomp(g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_CHARACTERS)));
    return name_made_unique(name_problem(start) == NULL ? start : _("Machine"), is_taken, project);
}

static bool write_text(const char *folder, const char *file, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return file_write(path, text, strlen(text), error);
}

static char *format_design(const Stock *stock, char *name, char *module) {
    Design design = *(const Design *)stock->designs->pdata[MAX(0, designs_find(stock->designs, BODY))];
    design.name = name;
    design.module = module;
    return design_format(&design);
}

char *enlisting_add(const char *folder, Stock *stock, const Machine *machine, EnlistedAs form, GError **error) {
    g_autoptr(Project) project = project_open(stock, folder);
    if (project == NULL) {
        error_set(error, _("There is no colony in %s now."), folder);
        return NULL;
    }
    Machine recruit = *machine;
    g_autofree char *name = choose_name(project, machine->name);
    g_strlcpy(recruit.name, name, sizeof recruit.name);
    // A colony would refuse the file of a machine that is too heavy.
    if (hardware_check(&recruit.hardware, stock->parts) != HARDWARE_SOUND && form == ENLISTED_AS_GRID) {
        error_set(error, "%s", _("Too heavy to fight"));
        return NULL;
    }
    g_autofree char *module = machine_module_name(&recruit);
    g_auto(GridSource) source = grid_source_write(&recruit.grid, module);
    g_autofree char *grid = machine_format(&recruit, stock->parts);
    g_autofree char *design = format_design(stock, name, module);
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *logic_file = g_strconcat(stem, EXTENSIONS[form], NULL);
    g_autofree char *design_file = g_strconcat(stem, ".design", NULL);
    if (!write_text(folder, logic_file, form == ENLISTED_AS_SOURCE ? source.text : grid, error) ||
        !write_text(folder, design_file, design, error)) {
        return NULL;
    }
    return g_strdup(form == ENLISTED_AS_SOURCE ? logic_file : design_file);
}
