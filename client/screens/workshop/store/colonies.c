#include "client/screens/workshop/store/colonies.h"

#include "client/screens/workshop/store/names.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"

#include <errno.h>
#include <glib/gstdio.h>

static char *value_of(IniFile *ini, const char *key) {
    const IniEntry *entry = ini_file_find(ini, "colony", key);
    return text_printable(entry != NULL ? entry->value : "", false);
}

static ColonyEntry *entry_from_text(const char *folder, const char *text) {
    g_autoptr(IniFile) ini = ini_file_parse("", text);
    ColonyEntry *entry = g_new(ColonyEntry, 1);
    *entry =
        (ColonyEntry){g_strdup(folder), value_of(ini, "name"), value_of(ini, "description"), value_of(ini, "army"), 0};
    if (entry->name[0] == '\0') {
        g_autofree char *name = g_filename_display_basename(folder);
        g_free(entry->name);
        entry->name = text_printable(name, false);
    }
    return entry;
}

static char *manifest_path(const char *folder) {
    g_autofree char *name = packing_find_manifest(folder);
    return g_build_filename(folder, name != NULL ? name : COLONY_MANIFEST, NULL);
}

ColonyEntry *colony_entry_read(const char *folder) {
    g_autofree char *path = manifest_path(folder);
    GStatBuf manifest;
    GStatBuf whole;
    if (g_stat(path, &manifest) != 0 || g_stat(folder, &whole) != 0) {
        return NULL;
    }
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    ColonyEntry *entry = entry_from_text(folder, text != NULL ? text : "");
    entry->changed_s = MAX(manifest.st_mtime, whole.st_mtime);
    return entry;
}

ColonyEntry *colony_entry_of(const Bundle *files) {
    const BundleFile *manifest = bundle_find(files, COLONY_MANIFEST);
    return entry_from_text(files->origin, manifest != NULL ? manifest->text : "");
}

void colony_entry_free(ColonyEntry *entry) {
    g_free(entry->folder);
    g_free(entry->name);
    g_free(entry->description);
    g_free(entry->army);
    g_free(entry);
}

static void free_entry(void *entry) {
    colony_entry_free(entry);
}

static int by_name(const void *first, const void *second) {
    const ColonyEntry *const *a = first;
    const ColonyEntry *const *b = second;
    return g_utf8_collate((*a)->name, (*b)->name);
}

GPtrArray *colonies_list(const char *library) {
    GPtrArray *colonies = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GPtrArray) names = file_list_folder(library, NULL);
    for (unsigned i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(library, names->pdata[i], NULL);
        ColonyEntry *entry = colony_entry_read(folder);
        if (entry != NULL) {
            g_ptr_array_add(colonies, entry);
        }
    }
    g_ptr_array_sort(colonies, by_name);
    return colonies;
}

const ColonyEntry *colonies_find(const GPtrArray *colonies, const char *name) {
    for (unsigned i = 0; i < colonies->len; i++) {
        const ColonyEntry *entry = colonies->pdata[i];
        if (g_str_equal(entry->name, name)) {
            return entry;
        }
    }
    return NULL;
}

static bool is_taken(const void *colonies, const char *name) {
    return colonies_find(colonies, name) != NULL;
}

char *colonies_unique_name(const GPtrArray *colonies, const char *name) {
    return name_made_unique(name, is_taken, colonies);
}

bool colony_set_key(const char *folder, const char *key, const char *value, GError **error) {
    g_autofree char *path = manifest_path(folder);
    g_autofree char *old = file_read_text(path, MAX_SOURCE_BYTES, error);
    if (old == NULL) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(old);
    ini_text_set(text, "colony", key, value);
    return g_str_equal(text->str, old) || file_write(path, text->str, text->len, error);
}

static char *new_folder_for(const char *library, const char *name) {
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *free_name = name_of_new_file(library, stem, "");
    return g_build_filename(library, free_name, NULL);
}

static bool rename_folder(const char *from, const char *to, GError **error) {
    return g_rename(from, to) == 0 || error_at(error, to, 0, 0, "%s", g_strerror(errno));
}

// It is written under a hidden name, so that no half of a colony is ever listed.
char *colonies_add(const char *library, const Bundle *files, const char *name, GError **error) {
    g_autofree char *hidden_name = name_of_new_file(library, ".new", "");
    g_autofree char *hidden = g_build_filename(library, hidden_name, NULL);
    g_autofree char *folder = new_folder_for(library, name);
    return packing_write_folder(files, hidden, error) && colony_set_key(hidden, "name", name, error) &&
                   rename_folder(hidden, folder, error)
               ? g_steal_pointer(&folder)
               : NULL;
}

bool colonies_hold(const char *library, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_str_equal(parent, library);
}

char *colonies_rename(const char *library, const char *folder, const char *name, GError **error) {
    if (!colony_set_key(folder, "name", name, error)) {
        return NULL;
    }
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *old_stem = g_path_get_basename(folder);
    if (!colonies_hold(library, folder) || g_str_equal(stem, old_stem)) {
        return g_strdup(folder);
    }
    g_autofree char *renamed = new_folder_for(library, name);
    return rename_folder(folder, renamed, error) ? g_steal_pointer(&renamed) : NULL;
}
