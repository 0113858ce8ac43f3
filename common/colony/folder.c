#include "common/colony/packing.h"

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/colony/machines/machine.h"
#include "common/rules/catalogue.h"

#include <sys/stat.h>

const PackingKind COLONY_PACKING = {.noun = "colony",
                                    .manifest = COLONY_MANIFEST,
                                    .extension = ".colony",
                                    .takes = packing_is_source,
                                    .advice = "'mirror44-lab new' makes a colony to start from"};

bool packing_is_hidden(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        if ((**part == '.' && !g_str_equal(*part, "..")) || g_str_has_prefix(*part, "~$") ||
            g_str_equal(*part, "__MACOSX"))
            return true;
    }
    return false;
}

bool packing_is_source(const char *path) {
    return !packing_is_hidden(path) && (file_has_extension(path, ".mir") || file_has_extension(path, ".design") ||
                                        file_has_extension(path, MACHINE_EXTENSION));
}

bool packing_is_archive(const PackingKind *kind, const char *path) {
    return file_has_extension(path, kind->extension) || file_has_extension(path, ".zip");
}

char *packing_bundle_path(const PackingKind *kind, const char *path) {
    if (kind->manifest && g_ascii_strcasecmp(path, kind->manifest) == 0)
        return g_strdup(kind->manifest);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; kind->known_names && *part; part++) {
        const int known = catalogue_find(kind->known_names, *part);
        if (known >= 0)
            g_strlcpy(*part, kind->known_names[known], strlen(*part) + 1);
    }
    g_autofree char *spelt = g_strjoinv("/", parts);
    return kind->takes(spelt) ? g_steal_pointer(&spelt) : NULL;
}

static bool add_as(Bundle *bundle, const char *path, const char *name, GError **error) {
    g_autofree char *full_path = g_build_filename(bundle->origin, path, NULL);
    g_autoptr(GBytes) bytes = file_read(full_path, MAX_SOURCE_BYTES, error);
    return bytes && bundle_add(bundle, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool packing_add_file(Bundle *bundle, const char *path, GError **error) {
    return add_as(bundle, path, path, error);
}

// `visited` holds each folder's device and inode, since links can form a loop.
static bool list_tree(const PackingKind *kind, const char *root, const char *path, GPtrArray *paths,
                      GHashTable *visited, GError **error) {
    g_autofree char *full_path = g_build_filename(root, path, NULL);
    struct stat status;
    if (stat(full_path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        g_autofree char *taken = packing_bundle_path(kind, path);
        if (taken && !g_str_equal(taken, kind->manifest))
            g_ptr_array_add(paths, g_strdup(path));
        return true;
    }
    if (!g_hash_table_add(visited, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
        return true;
    g_autoptr(GPtrArray) names = file_list_folder(full_path, error);
    for (guint i = 0; names && i < names->len && paths->len <= MAX_COLONY_FILES; i++) {
        g_autofree char *child = g_build_filename(path, g_ptr_array_index(names, i), NULL);
        if (!list_tree(kind, root, child, paths, visited, error))
            return false;
    }
    return names != NULL;
}

static GPtrArray *list_files(const PackingKind *kind, const char *root, const char *folder, GError **error) {
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    return list_tree(kind, root, folder, paths, visited, error) ? g_steal_pointer(&paths) : NULL;
}

GPtrArray *packing_list_sources(const char *root, const char *folder, GError **error) {
    return list_files(&COLONY_PACKING, root, folder, error);
}

bool packing_add_sources(Bundle *bundle, const char *folder, GError **error) {
    return packing_add_folder(&COLONY_PACKING, bundle, folder, error);
}

bool packing_add_folder(const PackingKind *kind, Bundle *bundle, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = list_files(kind, bundle->origin, folder, error);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *name = packing_bundle_path(kind, path);
        if (!add_as(bundle, path, name, error))
            return false;
    }
    return paths != NULL;
}

char *packing_find_manifest(const char *folder) {
    return packing_find_file(folder, COLONY_MANIFEST);
}

char *packing_find_file(const char *folder, const char *name) {
    g_autoptr(GPtrArray) names = file_list_folder(folder, NULL);
    // From the last, so that the name in lower case wins over any other spelling.
    for (guint i = names ? names->len : 0; i-- > 0;) {
        if (g_ascii_strcasecmp(g_ptr_array_index(names, i), name) == 0)
            return g_ptr_array_steal_index(names, i);
    }
    return NULL;
}

char *packing_find_enclosing(const char *path, const char *manifest_name) {
    g_autofree char *folder = g_path_get_dirname(path);
    for (;;) {
        g_autofree char *manifest = packing_find_file(folder, manifest_name);
        if (manifest)
            return g_steal_pointer(&folder);
        g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
        if (g_str_equal(absolute, "/"))
            return NULL;
        g_autofree char *last = g_path_get_basename(folder);
        char *parent = *last == '.' ? g_build_filename(folder, "..", NULL) : g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
}

Bundle *packing_read_folder(const char *folder, GError **error) {
    return packing_read_folder_of(&COLONY_PACKING, folder, error);
}

static void refuse_folder(const PackingKind *kind, const char *folder, GError **error) {
    g_autofree char *as_text = g_strconcat(kind->manifest, ".txt", NULL);
    g_autofree char *misnamed = packing_find_file(folder, as_text);
    if (misnamed)
        error_at(error, folder, 0, 0, "this folder has no %s; rename %s to that", kind->manifest, misnamed);
    else
        error_at(error, folder, 0, 0, "this folder has no readable %s; %s", kind->manifest, kind->advice);
}

Bundle *packing_read_folder_of(const PackingKind *kind, const char *folder, GError **error) {
    g_autofree char *manifest = packing_find_file(folder, kind->manifest);
    if (!manifest) {
        refuse_folder(kind, folder, error);
        return NULL;
    }
    g_autoptr(Bundle) bundle = bundle_new(folder);
    return add_as(bundle, manifest, kind->manifest, error) && packing_add_folder(kind, bundle, "", error)
               ? g_steal_pointer(&bundle)
               : NULL;
}

bool packing_write_folder(const Bundle *bundle, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = file_make_folder(folder, error) ? file_list_folder(folder, error) : NULL;
    if (!names)
        return false;
    if (names->len > 0)
        return error_at(error, folder, 0, 0,
                        "this folder is not empty; name a new one, so that nothing is overwritten");
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle_file(bundle, i);
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!file_make_folder(parent, error) || !file_write(path, file->text, strlen(file->text), error))
            return false;
    }
    return true;
}
