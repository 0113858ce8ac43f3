// Errors in what users give us. A message says where, what, and how to mend it; our own bugs are assertions.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each of these sets `*error`, unless `error` is NULL, and returns false.

bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// "file:line:column: message". Lines and columns count from 1; with a line of 0, it is "file: message".
bool error_at(GError **error, const char *file, int line, int column, const char *format, ...) G_GNUC_PRINTF(5, 6);
