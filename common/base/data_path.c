#include "common/base/data_path.h"

#include <glib.h>

char *program_path(const char *name) {
    g_autoptr(GError) error = NULL;
    g_autofree char *self = g_file_read_link("/proc/self/exe", &error);
    if (!self)
        g_error("cannot find the running program: %s", error->message);
    g_autofree char *folder = g_path_get_dirname(self);
    return g_canonicalize_filename(name, folder);
}

char *data_path(const char *name) {
    g_autofree char *relative = g_build_filename("..", "share", "mirror44", name, NULL);
    return program_path(relative);
}
