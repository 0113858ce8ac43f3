#include "common/base/file.h"

#include "common/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool check_plain(const char *path, const struct stat *status, GError **error) {
    return S_ISREG(status->st_mode) || error_at(error, path, 0, 0, "this is %s",
                                                S_ISDIR(status->st_mode) ? "a folder, not a file" : "not a plain file");
}

static bool check_readable(const char *path, size_t max_bytes, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_at(error, path, 0, 0, "%s", g_strerror(errno));
    if (!check_plain(path, &status, error))
        return false;
    if ((uint64_t)status.st_size > max_bytes) {
        g_autofree char *limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        return error_at(error, path, 0, 0, "the file is larger than the limit of %s", limit);
    }
    return true;
}

GBytes *file_read(const char *path, size_t max_bytes, GError **error) {
    char *contents = NULL;
    size_t size = 0;
    if (!check_readable(path, max_bytes, error) || !g_file_get_contents(path, &contents, &size, error))
        return NULL;
    return g_bytes_new_take(contents, size);
}

char *file_read_text(const char *path, size_t max_bytes, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, max_bytes, error);
    return bytes ? text_decode(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) : NULL;
}

bool file_write(const char *path, const void *bytes, size_t size, GError **error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !check_plain(path, &status, error))
        return false;
    g_autofree char *target = realpath(path, NULL);
    const mode_t mode = exists ? status.st_mode & ACCESSPERMS : DEFFILEMODE;
    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents_full(target ? target : path, size > 0 ? bytes : "", (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, (int)mode, &failure)) {
        if (exists)
            chmod(path, mode); // the umask may have narrowed it
        return true;
    }
    // GLib names its temporary file, and ends with the cause.
    const char *cause = g_strrstr(failure->message, ": ");
    return error_at(error, path, 0, 0, "cannot write it: %s", cause ? cause + 2 : failure->message);
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

char *file_name_from_text(const char *text) {
    const bool has_dot = text[0] == '.';
    g_autofree char *escaped = g_uri_escape_string(text + has_dot, " !&'(),+=@[]", TRUE);
    return g_strconcat(has_dot ? "%2E" : "", escaped, NULL);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *file_list_folder(const char *folder, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool file_make_folder(const char *folder, GError **error) {
    return g_mkdir_with_parents(folder, 0777) == 0 || error_at(error, folder, 0, 0, "%s", g_strerror(errno));
}
