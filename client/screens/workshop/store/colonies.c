#include "client/screens/workshop/store/colonies.h"

#include "client/screens/workshop/store/names.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"

#include "client/screens/workshop/store/disk.h"
#include "client/screens/workshop/store/sketch.h"
#include "common/base/data_path.h"
#include "common/colony/workspace/draft.h"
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
    return g_str_equal(text->str, old) || disk_rewrite(path, text->str, error);
}

static char *new_folder_for(const char *library, const char *name) {
    g_autofree char *stem = name_as_stem(name);
    return disk_free_path(library, stem);
}

Bundle *colonies_starter(GError **error) {
    g_autofree char *folder = data_path("template");
    return packing_read_folder(folder, error);
}

// It is written under a hidden name, so that no half of a colony is ever listed.
char *colonies_add(const char *library, const Bundle *files, const char *name, GError **error) {
    g_autofree char *hidden = disk_free_path(library, ".new");
    g_autofree char *folder = new_folder_for(library, name);
    if (packing_write_folder(files, hidden, error) && colony_set_key(hidden, "name", name, error) &&
        disk_move(hidden, folder, error)) {
        return g_steal_pointer(&folder);
    }
    disk_erase(hidden, NULL);
    return NULL;
}

// `colonies` is the library's list from before the folder came.
static bool name_apart(const GPtrArray *colonies, const char *folder, GError **error) {
    g_autoptr(ColonyEntry) entry = colony_entry_read(folder);
    g_autofree char *name = entry != NULL ? colonies_unique_name(colonies, entry->name) : NULL;
    return entry == NULL || g_str_equal(name, entry->name) || colony_set_key(folder, "name", name, error);
}

char *colonies_take_in(const char *library, const char *folder, GError **error) {
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autofree char *moved = disk_move_into(folder, library, error);
    return moved != NULL && name_apart(colonies, moved, error) ? g_steal_pointer(&moved) : NULL;
}

// Any drafts that are in the way were of a colony that is gone, and are moved aside.
static bool move_drafts(const char *from, const char *to, GError **error) {
    g_autofree char *parent = g_path_get_dirname(to);
    g_autofree char *aside = disk_has(to) ? disk_move_into(to, parent, error) : g_strdup("");
    return aside != NULL && (!disk_has(from) || disk_move(from, to, error));
}

static bool move_with_drafts(const char *drafts_folder, const char *from, const char *to, GError **error) {
    g_autofree char *old_sources = draft_folder(drafts_folder, from);
    g_autofree char *new_sources = draft_folder(drafts_folder, to);
    g_autofree char *old_designs = sketch_store(&(SketchPlace){drafts_folder, from, NULL});
    g_autofree char *new_designs = sketch_store(&(SketchPlace){drafts_folder, to, NULL});
    return disk_move(from, to, error) && move_drafts(old_sources, new_sources, error) &&
           move_drafts(old_designs, new_designs, error);
}

bool colonies_set_aside(const char *library, const char *drafts_folder, const char *folder, GError **error) {
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *old_name = g_strconcat(name, "-old", NULL);
    g_autofree char *aside = disk_free_path(library, old_name);
    return move_with_drafts(drafts_folder, folder, aside, error) && name_apart(colonies, aside, error);
}

bool colonies_hold(const char *library, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_str_equal(parent, library);
}

char *colonies_rename(const char *library, const char *drafts_folder, const ColonyEntry *colony, const char *name,
                      GError **error) {
    if (!colony_set_key(colony->folder, "name", name, error)) {
        return NULL;
    }
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *old_stem = name_as_stem(colony->name);
    g_autofree char *named_folder = g_build_filename(library, old_stem, NULL);
    if (!g_str_equal(named_folder, colony->folder) || g_str_equal(stem, old_stem)) {
        return g_strdup(colony->folder);
    }
    g_autofree char *renamed = new_folder_for(library, name);
    return move_with_drafts(drafts_folder, colony->folder, renamed, error) ? g_steal_pointer(&renamed) : NULL;
}
