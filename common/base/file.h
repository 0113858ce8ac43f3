// Whole files. Errors name the path.
#pragma once

#include "common/base/error.h"

// Reads a regular file, refusing one above `max_bytes` before reading it.
GBytes *file_read(const char *path, size_t max_bytes, GError **error);

// file_read, then text_decode.
char *file_read_text(const char *path, size_t max_bytes, GError **error);

// Replaces the file atomically and durably. A link stays a link, a file keeps its permissions, and a device is refused.
bool file_write(const char *path, const void *bytes, size_t size, GError **error);

// Whether the name ends in `extension`, such as ".mir", in any letter case.
bool file_has_extension(const char *path, const char *extension);

// A name of the user's as a file's name: escaped as in a URL where it would lead out of the folder or hide the file.
char *file_name_from_text(const char *text);

// The names in a folder, sorted, without the hidden ones.
GPtrArray *file_list_folder(const char *folder, GError **error);
// With its parents, unless it exists.
bool file_make_folder(const char *folder, GError **error);
