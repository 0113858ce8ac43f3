#include "client/screens/arena/model/enlisting.h"

#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/store/names.h"
#include "client/ui/translate.h"
#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/colony/packing.h"
#include "common/script/chips/grid_source.h"

#define BODY "Tank" // the stock design that carries the logic

static const char *const EXTENSIONS[] = {
    [ENLISTED_AS_SOURCE] = ".mir", [ENLISTED_AS_GRID] = MACHINE_EXTENSION, ".design"};

char *enlisting_found_colony(const char *library, const char *name, GError **error) {
    g_autofree char *template = data_path("template");
    g_autoptr(Bundle) files = packing_read_folder(template, error);
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autofree char *unique = colonies_unique_name(colonies, name);
    return files != NULL ? colonies_add(library, files, unique, error) : NULL;
}

static bool is_in_folder(const void *folder, const char *name) {
    g_autofree char *stem = name_as_stem(name);
    bool is_there = false;
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *path = g_strconcat(folder, "/", stem, EXTENSIONS[i], NULL);
        is_there |= g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return is_there;
}

static bool write_text(const char *folder, const char *file, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return file_write(path, text, strlen(text), error);
}

static char *format_design(const Stock *stock, char *name, char *module) {
    Design design = *stock->base;
    for (unsigned i = 0; i < stock->designs->len; i++) {
        const Design *offered = stock->designs->pdata[i];
        design = g_str_equal(offered->name, BODY) ? *offered : design;
    }
    design.name = name;
    design.module = module;
    return design_format(&design);
}

char *enlisting_add(const char *folder, const Stock *stock, const Machine *machine, EnlistedAs form, GError **error) {
    Machine recruit = *machine;
    g_autofree char *name = name_made_unique(machine->name, is_in_folder, folder);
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
