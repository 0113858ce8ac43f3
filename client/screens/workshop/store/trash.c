#include "client/screens/workshop/store/trash.h"

#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/store/disk.h"
#include "common/base/compare.h"
#include "common/base/file.h"
#include "common/colony/packing.h"

#include <glib/gstdio.h>

static void clear_item(void *data) {
    const TrashItem *item = data;
    g_free(item->path);
    g_free(item->name);
}

static void add_item(GArray *items, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(ColonyEntry) colony = colony_entry_read(path);
    GStatBuf status;
    if ((colony != NULL || packing_is_source(name)) && g_lstat(path, &status) == 0) {
        // Moving it here was the last change to its status.
        const TrashItem item = {g_strdup(path), colony != NULL ? g_strdup(colony->name) : g_filename_display_name(name),
                                colony != NULL, status.st_ctime};
        g_array_append_val(items, item);
    }
}

static int latest_first(const void *first, const void *second) {
    return COMPARE(((const TrashItem *)second)->deleted_unix_s, ((const TrashItem *)first)->deleted_unix_s);
}

GArray *trash_list(const char *folder) {
    GArray *items = g_array_new(false, false, sizeof(TrashItem));
    g_array_set_clear_func(items, clear_item);
    g_autoptr(GPtrArray) names = file_list_folder(folder, NULL);
    for (unsigned i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *moment = g_build_filename(folder, names->pdata[i], NULL);
        g_autoptr(GPtrArray) inner_names = file_list_folder(moment, NULL);
        for (unsigned j = 0; inner_names != NULL && j < inner_names->len; j++) {
            add_item(items, moment, inner_names->pdata[j]);
        }
        if (inner_names == NULL) {
            add_item(items, folder, names->pdata[i]);
        }
    }
    g_array_sort(items, latest_first);
    return items;
}

// The folder itself stays, since it may be a link.
bool trash_empty(const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = file_list_folder(folder, error);
    for (unsigned i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!disk_erase(path, error)) {
            return false;
        }
    }
    return names != NULL;
}
