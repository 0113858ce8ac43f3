#include "common/colony/bundle.h"

#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_PATH_CHARACTERS = 1024 };

static void clear_file(void *item) {
    BundleFile *file = item;
    g_free(file->path);
    g_free(file->text);
}

Bundle *bundle_new(const char *origin) {
    Bundle *bundle = g_atomic_rc_box_new0(Bundle);
    bundle->origin = g_strdup(origin);
    bundle->files = g_array_new(FALSE, FALSE, sizeof(BundleFile));
    g_array_set_clear_func(bundle->files, clear_file);
    return bundle;
}

Bundle *bundle_ref(Bundle *bundle) {
    return g_atomic_rc_box_acquire(bundle);
}

static void clear_bundle(void *box) {
    Bundle *bundle = box;
    g_free(bundle->origin);
    g_array_unref(bundle->files);
}

void bundle_unref(Bundle *bundle) {
    g_atomic_rc_box_release_full(bundle, clear_bundle);
}

char *bundle_describe_path(const Bundle *bundle, const char *path) {
    g_autofree char *joined = g_build_filename(bundle->origin, path, NULL);
    return text_printable(joined, false);
}

bool bundle_check_limits(const Bundle *bundle, const char *path, uint64_t size, size_t count, uint64_t total_size,
                         GError **error) {
    g_autofree char *place = bundle_describe_path(bundle, path);
    if (size > MAX_SOURCE_BYTES)
        return error_at(error, place, 0, 0, "the file is larger than the limit of %d MiB", MAX_SOURCE_BYTES >> 20);
    if (count >= MAX_COLONY_FILES)
        return error_at(error, place, 0, 0, "the colony has more than the limit of %d files", MAX_COLONY_FILES);
    if (total_size + size > MAX_COLONY_BYTES)
        return error_at(error, place, 0, 0, "the colony is larger than the limit of %d MiB", MAX_COLONY_BYTES >> 20);
    return true;
}

static bool stays_inside(const char *path) {
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    for (char **part = parts; *part; part++) {
        if (**part == '\0' || g_str_equal(*part, ".") || g_str_equal(*part, ".."))
            return false;
    }
    return true;
}

// Where the path is, or would go.
static guint locate(const Bundle *bundle, const char *path) {
    guint low = 0;
    for (guint high = bundle->files->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (strcmp(bundle_file(bundle, middle)->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool bundle_equal(const Bundle *a, const Bundle *b) {
    bool is_equal = a->files->len == b->files->len;
    for (guint i = 0; is_equal && i < a->files->len; i++)
        is_equal = g_str_equal(bundle_file(a, i)->path, bundle_file(b, i)->path) &&
                   g_str_equal(bundle_file(a, i)->text, bundle_file(b, i)->text);
    return is_equal;
}

const BundleFile *bundle_find(const Bundle *bundle, const char *path) {
    const guint index = locate(bundle, path);
    const bool found = index < bundle->files->len && g_str_equal(bundle_file(bundle, index)->path, path);
    return found ? bundle_file(bundle, index) : NULL;
}

bool bundle_path_is_meant(const char *path, const char *typed) {
    g_autofree char *slashed = g_strdelimit(g_strdup(typed), "\\", '/');
    return text_same_name(path, g_str_has_prefix(slashed, "./") ? slashed + 2 : slashed);
}

static bool is_inside(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

// No folder can hold both a.mir and a.mir/b.mir.
static bool clashes_with_a_folder(const Bundle *bundle, const char *path) {
    for (guint i = 0; i < bundle->files->len; i++) {
        const char *other = bundle_file(bundle, i)->path;
        if (is_inside(path, other) || is_inside(other, path))
            return true;
    }
    return false;
}

bool bundle_add(Bundle *bundle, const char *path, const void *bytes, size_t size, GError **error) {
    g_autofree char *place = bundle_describe_path(bundle, path);
    if (!text_check_line("the file's name", path, strlen(path), MAX_PATH_CHARACTERS, error)) {
        g_prefix_error(error, "%s: ", place);
        return false;
    }
    if (!stays_inside(path))
        return error_at(error, place, 0, 0, "the file's name leads out of the colony's folder");
    if (bundle_find(bundle, path))
        return error_at(error, place, 0, 0, "the colony has two files of this name; remove one");
    if (clashes_with_a_folder(bundle, path))
        return error_at(error, place, 0, 0, "the colony has a file and a folder of one name; rename one");
    if (!bundle_check_limits(bundle, path, size, bundle->files->len, bundle->size, error))
        return false;
    char *text = text_decode(place, bytes, size, error);
    if (!text)
        return false;
    const BundleFile file = {g_strdup(path), text};
    g_array_insert_val(bundle->files, locate(bundle, path), file);
    bundle->size += strlen(text);
    return true;
}

static void archive_file(BundleFile *file, Archive *archive) {
    archive_text(archive, "file.path", &file->path);
    archive_text(archive, "file.text", &file->text);
}

static void load_file(Bundle *bundle, Archive *archive) {
    BundleFile file = {0};
    archive_file(&file, archive);
    g_autoptr(GError) error = NULL;
    if (!file.path || !file.text)
        archive_fail(archive, "a source file is missing");
    else if (!bundle_add(bundle, file.path, file.text, strlen(file.text), &error))
        archive_fail(archive, "%s", error->message);
    clear_file(&file);
}

void bundle_archive(Bundle **bundle, Archive *archive) {
    if (archive_loading(archive))
        *bundle = bundle_new("");
    const size_t count = archive_count(archive, "bundle.files", (*bundle)->files->len, MAX_COLONY_FILES);
    for (size_t i = 0; i < count; i++) {
        if (archive_loading(archive))
            load_file(*bundle, archive);
        else
            archive_file(&g_array_index((*bundle)->files, BundleFile, i), archive);
    }
}
