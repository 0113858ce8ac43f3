#pragma once

#include <glib.h>
#include <stdarg.h>

// In a printf-like function whose last named parameter is `format`: sets `result` to the formatted, allocated text.
#define FORMAT_ARGUMENTS(result, format)                       \
    do {                                                       \
        va_list format_arguments;                              \
        va_start(format_arguments, format);                    \
        (result) = g_strdup_vprintf(format, format_arguments); \
        va_end(format_arguments);                              \
    } while (0)
