#include "client/screens/workshop/store/change.h"

#include "client/ui/translate.h"
#include "common/base/file.h"

#include "client/screens/workshop/store/disk.h"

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

Change *change_new(const char *trash) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *moment = g_date_time_format(now, "%Y-%m-%d-%H%M%S");
    Change *change = g_new(Change, 1);
    *change = (Change){g_build_filename(trash, moment, NULL), g_array_new(false, false, sizeof(Step))};
    g_array_set_clear_func(change->steps, clear_step);
    return change;
}

void change_free(Change *change) {
    g_array_unref(change->steps);
    g_free(change->trash);
    g_free(change);
}

bool change_remove(Change *change, const char *path, GError **error) {
    if (!disk_has(path)) {
        return true;
    }
    char *in_trash = disk_move_into(path, change->trash, error);
    if (in_trash != NULL) {
        g_array_append_vals(change->steps, &(Step){g_strdup(path), in_trash}, 1);
    }
    return in_trash != NULL;
}

void change_note_made(Change *change, const char *path) {
    g_array_append_vals(change->steps, &(Step){.path = g_strdup(path)}, 1);
}

bool change_write(Change *change, const char *path, const char *text, GError **error) {
    g_autofree char *bytes = disk_text_like(path, text);
    if (!change_remove(change, path, error) || !file_write(path, bytes, strlen(bytes), error)) {
        return false;
    }
    change_note_made(change, path);
    return true;
}

static bool undo_step(const Change *change, const Step *step, GError **error) {
    if (step->in_trash == NULL) {
        g_autofree char *in_trash =
            disk_has(step->path) ? disk_move_into(step->path, change->trash, error) : g_strdup("");
        return in_trash != NULL;
    }
    if (disk_has(step->path)) {
        return error_set(error, _("There is another %s now. The old one is kept as %s."), step->path, step->in_trash);
    }
    return disk_move(step->in_trash, step->path, error);
}

bool change_undo(Change *change, GError **error) {
    GArray *steps = change->steps;
    while (steps->len > 0 && undo_step(change, &g_array_index(steps, Step, steps->len - 1), error)) {
        g_array_remove_index(steps, steps->len - 1);
    }
    return steps->len == 0;
}
