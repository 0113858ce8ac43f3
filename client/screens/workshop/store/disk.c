#include "client/screens/workshop/store/disk.h"

#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

bool disk_has(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

char *disk_free_path(const char *folder, const char *name) {
    const char *dot = strrchr(name, '.');
    const int stem_length = (int)(dot != NULL && dot > name ? (size_t)(dot - name) : strlen(name));
    char *path = g_build_filename(folder, name, NULL);
    for (int number = 2; disk_has(path); number++) {
        g_autofree char *numbered = g_strdup_printf("%.*s-%d%s", stem_length, name, number, name + stem_length);
        g_free(path);
        path = g_build_filename(folder, numbered, NULL);
    }
    return path;
}

static bool fail(const char *path, GError **error) {
    return error_at(error, path, 0, 0, "%s", g_strerror(errno));
}

// A colony may lie on another disk than the trash.
static bool move_between_disks(const char *from, const char *to, GError **error) {
    if (g_file_test(from, G_FILE_TEST_IS_DIR)) {
        return error_set(error, _("%s cannot be moved to %s, which is on another disk."), from, to);
    }
    g_autoptr(GBytes) bytes = file_read(from, MAX_COLONY_BYTES, error);
    return bytes != NULL && file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
           (g_unlink(from) == 0 || fail(from, error));
}

bool disk_move(const char *from, const char *to, GError **error) {
    g_autofree char *folder = g_path_get_dirname(to);
    if (!file_make_folder(folder, error)) {
        return false;
    }
    if (g_rename(from, to) == 0) {
        return true;
    }
    return errno == EXDEV ? move_between_disks(from, to, error) : fail(from, error);
}

char *disk_move_into(const char *from, const char *folder, GError **error) {
    g_autofree char *name = g_path_get_basename(from);
    g_autofree char *to = disk_free_path(folder, name);
    return disk_move(from, to, error) ? g_steal_pointer(&to) : NULL;
}

// The first line's end stands for all.
char *disk_text_like(const char *path, const char *text) {
    g_autoptr(GBytes) bytes = file_read(path, MAX_SOURCE_BYTES, NULL);
    g_autofree char *old = bytes != NULL ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    if (old == NULL) {
        return g_strdup(text);
    }
    const char *end = old + strcspn(old, "\r\n");
    const char *return_end = g_str_has_prefix(end, "\r\n") ? "\r\n" : "\r";
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *joined = g_strjoinv(*end == '\r' ? return_end : "\n", lines);
    return g_strconcat(g_str_has_prefix(old, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "", joined, NULL);
}

bool disk_rewrite(const char *path, const char *text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *bytes = disk_text_like(path, text);
    return file_make_folder(folder, error) && file_write(path, bytes, strlen(bytes), error);
}

static int erase_one(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                     G_GNUC_UNUSED struct FTW *place) {
    return g_remove(path);
}

bool disk_erase(const char *path, GError **error) {
    enum { MOST_OPEN_FOLDERS = 16 };
    return nftw(path, erase_one, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 || fail(path, error);
}
