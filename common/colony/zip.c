#include "common/colony/packing.h"

#include <zip.h>

// 1 January 1980, the first date that a zip can hold.
enum { FIXED_DOS_DATE = 1 << 5 | 1 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

typedef struct {
    zip_uint64_t index;
    zip_uint64_t size;
    char *path;
} Entry;

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->path);
}

// Some Windows programs write '\' between folders, and some others begin with "./".
static char *entry_path(zip_t *zip, zip_uint64_t index) {
    const char *name = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
    if (!name)
        name = "";
    return g_strdelimit(g_strdup(g_str_has_prefix(name, "./") ? name + 2 : name), "\\", '/');
}

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

// Whether a file that the kind takes lies outside the folder.
static bool has_more_than(const PackingKind *kind, zip_t *zip, const char *folder) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        g_autofree char *path = entry_path(zip, i);
        if (!g_str_has_prefix(path, folder) && kind->takes(path))
            return true;
    }
    return false;
}

// The folder of the outermost manifest, with its final '/'. One that lies deep must be all that the zip is for: a pack
// holds colonies too.
static char *find_top_folder(const PackingKind *kind, zip_t *zip, const char *origin, GError **error) {
    g_autofree char *top = NULL;
    bool has_rival = false;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        g_autofree char *path = entry_path(zip, i);
        char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
        if (g_ascii_strcasecmp(name, kind->manifest) != 0)
            continue;
        *name = '\0';
        if (top && depth_of(path) >= depth_of(top)) {
            has_rival |= depth_of(path) == depth_of(top) && !g_str_equal(path, top);
            continue;
        }
        g_free(top);
        top = g_steal_pointer(&path);
        has_rival = false;
    }
    if (has_rival)
        error_at(error, origin, 0, 0, "this archive holds more than one %s; zip each by itself", kind->noun);
    else if (!top || (depth_of(top) > 1 && has_more_than(kind, zip, top)))
        error_at(error, origin, 0, 0, "this archive has no %s, at its top or in a top folder", kind->manifest);
    else
        return g_steal_pointer(&top);
    return NULL;
}

bool packing_zip_holds(const PackingKind *kind, const char *path) {
    g_autoptr(zip_t) zip = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? zip_open(path, ZIP_RDONLY, NULL) : NULL;
    g_autofree char *top = zip ? find_top_folder(kind, zip, path, NULL) : NULL;
    return top != NULL;
}

// Checks the limits on the declared sizes, before anything is unpacked.
static bool list_entries(const PackingKind *kind, zip_t *zip, const Bundle *bundle, GArray *entries, GError **error) {
    g_autofree char *top = kind->manifest ? find_top_folder(kind, zip, bundle->origin, error) : g_strdup("");
    uint64_t total_size = 0;
    for (zip_int64_t i = 0; top && i < zip_get_num_entries(zip, 0); i++) {
        g_autofree char *full_path = entry_path(zip, i);
        if (!g_str_has_prefix(full_path, top) || g_str_has_suffix(full_path, "/"))
            continue;
        g_autofree char *path = packing_bundle_path(kind, full_path + strlen(top));
        zip_stat_t status;
        if (!path || zip_stat_index(zip, i, 0, &status) != 0)
            continue;
        if (!bundle_check_limits(bundle, path, status.size, entries->len, total_size, error))
            return false;
        total_size += status.size;
        const Entry entry = {i, status.size, g_steal_pointer(&path)};
        g_array_append_val(entries, entry);
    }
    return top != NULL;
}

static bool add_entry(zip_t *zip, const Entry *entry, Bundle *bundle, GError **error) {
    g_autofree char *place = bundle_describe_path(bundle, entry->path);
    g_autoptr(zip_file_t) file = zip_fopen_index(zip, entry->index, 0);
    if (!file)
        return error_at(error, place, 0, 0, "cannot unpack it: %s", zip_strerror(zip));
    // Reading on to the end has libzip compare the checksum, and shows an entry that lies about its size.
    g_autofree char *bytes = g_malloc(entry->size + 1);
    if (zip_fread(file, bytes, entry->size) != (zip_int64_t)entry->size || zip_fread(file, bytes + entry->size, 1) != 0)
        return error_at(error, place, 0, 0, "cannot unpack it: the archive is damaged");
    return bundle_add(bundle, entry->path, bytes, entry->size, error);
}

Bundle *packing_read_zip(const char *origin, GBytes *bytes, GError **error) {
    return packing_read_zip_of(&COLONY_PACKING, origin, bytes, error);
}

Bundle *packing_read_zip_of(const PackingKind *kind, const char *origin, GBytes *bytes, GError **error) {
    zip_source_t *source = zip_source_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    g_autoptr(zip_t) zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        error_at(error, origin, 0, 0, "this is not a %s file (a zip of a %s's folder), or it is damaged",
                 kind->extension, kind->noun);
        return NULL;
    }
    g_autoptr(Bundle) bundle = bundle_new(origin);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    if (!list_entries(kind, zip, bundle, entries, error))
        return NULL;
    for (guint i = 0; i < entries->len; i++) {
        if (!add_entry(zip, &g_array_index(entries, Entry, i), bundle, error))
            return NULL;
    }
    return g_steal_pointer(&bundle);
}

// All in memory, so nothing can fail but allocation.
GBytes *packing_write_zip(const Bundle *bundle) {
    zip_source_t *output = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(output);
    zip_t *zip = zip_open_from_source(output, ZIP_TRUNCATE, NULL);
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle_file(bundle, i);
        zip_file_add(zip, file->path, zip_source_buffer(zip, file->text, strlen(file->text), 0), ZIP_FL_ENC_UTF_8);
        zip_file_set_dostime(zip, i, 0, FIXED_DOS_DATE, 0);
    }
    zip_stat_t status;
    if (zip_close(zip) != 0 || zip_source_stat(output, &status) != 0 || zip_source_open(output) != 0)
        g_error("cannot make a zip in memory");
    void *bytes = g_malloc(status.size);
    zip_source_read(output, bytes, status.size);
    zip_source_close(output);
    zip_source_free(output);
    return g_bytes_new_take(bytes, status.size);
}
