#include "client/screens/workshop/store/change.h"

#include "client/screens/workshop/store/names.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/colony/packing.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    char *path;
    char *in_trash; // NULL for something that was made
} Step;

struct Change {
    char *trash;
    GArray *steps;
};

static void clear_step(void *item) {
    const Step *step = item;
    g_free(step->path);
    g_free(step->in_trash);
}

Change *change_new(const char *home) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *moment = g_date_time_format(now, "%Y-%m-%d-%H%M%S");
    Change *change = g_new(Change, 1);
    *change = (Change){g_build_filename(home, "trash", moment, NULL), g_array_new(false, false, sizeof(Step))};
    g_array_set_clear_func(change->steps, clear_step);
    return change;
}

void change_free(Change *change) {
    g_array_unref(change->steps);
    g_free(change->trash);
    g_free(change);
}

// A colony may lie on another disk than the trash.
static bool move(const char *from, const char *to, GError **error) {
    g_autofree char *folder = g_path_get_dirname(to);
    if (!file_make_folder(folder, error)) {
        return false;
    }
    if (g_rename(from, to) == 0) {
        return true;
    }
    if (errno != EXDEV) {
        return error_at(error, from, 0, 0, "%s", g_strerror(errno));
    }
    g_autoptr(GBytes) bytes = file_read(from, MAX_COLONY_ZIP_BYTES, error);
    return bytes != NULL && file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
           (g_unlink(from) == 0 || error_at(error, from, 0, 0, "%s", g_strerror(errno)));
}

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static char *move_to_trash(const Change *change, const char *path, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *free_name = name_of_new_file(change->trash, name, "");
    g_autofree char *in_trash = g_build_filename(change->trash, free_name, NULL);
    return move(path, in_trash, error) ? g_steal_pointer(&in_trash) : NULL;
}

bool change_remove(Change *change, const char *path, GError **error) {
    if (!exists(path)) {
        return true;
    }
    char *in_trash = move_to_trash(change, path, error);
    if (in_trash != NULL) {
        g_array_append_vals(change->steps, &(Step){g_strdup(path), in_trash}, 1);
    }
    return in_trash != NULL;
}

void change_note_made(Change *change, const char *path) {
    g_array_append_vals(change->steps, &(Step){.path = g_strdup(path)}, 1);
}

bool change_write(Change *change, const char *path, const char *text, GError **error) {
    if (!change_remove(change, path, error) || !file_write(path, text, strlen(text), error)) {
        return false;
    }
    change_note_made(change, path);
    return true;
}

static bool undo_step(const Change *change, const Step *step, GError **error) {
    if (step->in_trash == NULL) {
        g_autofree char *in_trash = exists(step->path) ? move_to_trash(change, step->path, error) : g_strdup("");
        return in_trash != NULL;
    }
    if (exists(step->path)) {
        return error_set(error, _("There is another %s now. The old one is kept as %s."), step->path, step->in_trash);
    }
    return move(step->in_trash, step->path, error);
}

bool change_undo(Change *change, GError **error) {
    GArray *steps = change->steps;
    while (steps->len > 0 && undo_step(change, &g_array_index(steps, Step, steps->len - 1), error)) {
        g_array_remove_index(steps, steps->len - 1);
    }
    return steps->len == 0;
}
