#include "common/base/error.h"

#include "common/base/format.h"

static GQuark error_domain(void) {
    return g_quark_from_static_string("mirror44");
}

bool error_set(GError **error, const char *format, ...) {
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    g_set_error_literal(error, error_domain(), 0, message);
    return false;
}

bool error_at(GError **error, const char *file, int line, int column, const char *format, ...) {
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    if (line == 0)
        return error_set(error, "%s: %s", file, message);
    return error_set(error, "%s:%d:%d: %s", file, line, column, message);
}
