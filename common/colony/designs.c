#include "common/colony/designs.h"

#include "common/base/file.h"

static void free_design(void *design) {
    design_free(design);
}

GPtrArray *designs_new(void) {
    return g_ptr_array_new_with_free_func(free_design);
}

int designs_find(const GPtrArray *designs, const char *name) {
    for (guint i = 0; i < designs->len; i++) {
        const Design *design = g_ptr_array_index(designs, i);
        if (g_str_equal(design->name, name))
            return (int)i;
    }
    return -1;
}

char *designs_describe_path(const Bundle *files, size_t index) {
    size_t at = 0;
    while (!file_has_extension(bundle_file(files, at)->path, ".design") || index-- > 0)
        at++;
    return bundle_describe_path(files, bundle_file(files, at)->path);
}

GPtrArray *designs_read(const Bundle *files, const Rules *rules, GError **error) {
    g_autoptr(GPtrArray) designs = designs_new();
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        if (!file_has_extension(file->path, ".design"))
            continue;
        g_autofree char *place = bundle_describe_path(files, file->path);
        g_autoptr(Design) design = design_parse(rules, place, file->text, strlen(file->text), error);
        if (!design)
            return NULL;
        const int namesake = designs_find(designs, design->name);
        if (namesake >= 0) {
            g_autofree char *other = designs_describe_path(files, namesake);
            error_at(error, place, design->name_line, 1, "%s is called '%s' too; give each design its own name", other,
                     design->name);
            return NULL;
        }
        g_ptr_array_add(designs, g_steal_pointer(&design));
    }
    return g_steal_pointer(&designs);
}
