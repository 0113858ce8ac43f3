#include "missions/files.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/text.h"
#include "missions/mission.h"

#include <string.h>

#define PARAMETERS_FOLDER "parameters/"

static bool is_mission_file(const char *path) {
    static const char *const EXTENSIONS[] = {".ini", ".map"};
    if (packing_is_hidden(path))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (file_has_extension(path, EXTENSIONS[i]))
            return true;
    }
    const bool is_text = file_has_extension(path, ".md") &&
                         (g_str_has_prefix(path, TEXT_FOLDER "/") || strstr(path, "/" TEXT_FOLDER "/"));
    return is_text || packing_is_source(path) || g_str_has_prefix(path, PARAMETERS_FOLDER);
}

static const char *const KNOWN_NAMES[] = {
    MISSION_MANIFEST, COLONY_MANIFEST, RULES_PATH,      PACK_COMMON_FOLDER, STOCK_FOLDER,
    COLONIES_FOLDER,  STARTER_FOLDER,  SOLUTION_FOLDER, TEXT_FOLDER,        NULL};

const PackingKind MISSION_PACKING = {
    "mission",  MISSION_MANIFEST, ".zip", is_mission_file, "'mirror44-lab new --pack' makes a mission to start from",
    KNOWN_NAMES};
const PackingKind PACK_PACKING = {
    "pack",     PACK_MANIFEST, ".missions", is_mission_file, "'mirror44-lab new --pack' makes a pack to start from",
    KNOWN_NAMES};

// The length of the manifest's folder, with its '/'. `*manifest` is its path.
static size_t own_folder_length(const Bundle *files, const char **manifest) {
    const bool is_at_top = bundle_find(files, MISSION_MANIFEST) != NULL;
    for (guint i = 0; !is_at_top && i < files->files->len; i++) {
        *manifest = bundle_file(files, i)->path;
        const char *slash = strchr(*manifest, '/');
        if (slash && g_ascii_strcasecmp(slash + 1, MISSION_MANIFEST) == 0)
            return (size_t)(slash + 1 - *manifest);
    }
    *manifest = MISSION_MANIFEST;
    return 0;
}

const BundleFile *mission_file(const Bundle *files, const char *path) {
    const char *manifest = NULL;
    const int length = (int)own_folder_length(files, &manifest);
    if (g_str_equal(path, MISSION_MANIFEST))
        return bundle_find(files, manifest);
    g_autofree char *own = g_strdup_printf("%.*s%s", length, manifest, path);
    g_autofree char *common = g_strconcat(PACK_COMMON_FOLDER "/", path, NULL);
    const BundleFile *file = bundle_find(files, path);
    if (!file && length > 0)
        file = bundle_find(files, own);
    return file || length == 0 ? file : bundle_find(files, common);
}

const char *mission_file_path(const Bundle *files, const BundleFile *file) {
    const char *manifest = NULL;
    const size_t length = own_folder_length(files, &manifest);
    const bool is_in_a_layer = length > 0 && (strncmp(file->path, manifest, length) == 0 ||
                                              g_str_has_prefix(file->path, PACK_COMMON_FOLDER "/"));
    const char *path = is_in_a_layer ? strchr(file->path, '/') + 1 : file->path;
    return mission_file(files, path) == file ? path : NULL;
}

const BundleFile *mission_typed_file(const Bundle *files, const char *typed) {
    const BundleFile *found = mission_file(files, typed);
    for (guint i = 0; !found && i < files->files->len; i++) {
        const char *path = mission_file_path(files, bundle_file(files, i));
        found = path && bundle_path_is_meant(path, typed) ? bundle_file(files, i) : NULL;
    }
    return found;
}

char *mission_typed_colony(const Bundle *files, const char *typed) {
    for (guint i = 0; i < files->files->len; i++) {
        const char *path = mission_file_path(files, bundle_file(files, i));
        g_auto(GStrv) parts = g_strsplit(path ? path : "", "/", 3);
        if (g_strv_length(parts) == 3 && g_str_equal(parts[0], COLONIES_FOLDER) && text_same_name(parts[1], typed))
            return g_strconcat(COLONIES_FOLDER "/", parts[1], NULL);
    }
    return NULL;
}

Bundle *mission_own_files(const Bundle *files) {
    static const char *const FOLDERS[] = {STOCK_FOLDER "/", COLONIES_FOLDER "/", STARTER_FOLDER "/",
                                          SOLUTION_FOLDER "/"};
    Bundle *own = bundle_new(files->origin);
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        const char *path = mission_file_path(files, file);
        const bool is_manifest = path && g_str_equal(path, COLONY_MANIFEST);
        bool is_own = is_manifest || (path && packing_is_source(path));
        for (size_t k = 0; is_own && k < G_N_ELEMENTS(FOLDERS); k++)
            is_own = !g_str_has_prefix(path, FOLDERS[k]);
        if (is_own)
            bundle_add(own, is_manifest ? path : file->path, file->text, strlen(file->text), NULL);
    }
    return own;
}

Bundle *mission_subfolder(const Bundle *files, const char *folder) {
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    Bundle *part = bundle_new(files->origin);
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        const char *path = strstr(file->path, prefix) ? mission_file_path(files, file) : NULL;
        if (!path || !g_str_has_prefix(path, prefix))
            continue;
        path += strlen(prefix);
        g_autofree char *real_folder = g_strndup(file->path, (size_t)(path - file->path));
        if (part->files->len == 0 || !g_str_has_prefix(real_folder, PACK_COMMON_FOLDER "/")) {
            g_free(part->origin);
            part->origin = g_build_filename(files->origin, real_folder, NULL);
        }
        bundle_add(part, path, file->text, strlen(file->text), NULL);
    }
    return part;
}

Bundle *mission_solution(const Bundle *files) {
    Bundle *solution = mission_subfolder(files, SOLUTION_FOLDER);
    g_autoptr(Bundle) starter = mission_subfolder(files, STARTER_FOLDER);
    for (guint i = 0; solution->files->len > 0 && i < starter->files->len; i++) {
        const BundleFile *file = bundle_file(starter, i);
        if (!bundle_find(solution, file->path))
            bundle_add(solution, file->path, file->text, strlen(file->text), NULL);
    }
    return solution;
}

Bundle *mission_files_in_pack(const Bundle *pack, const char *name) {
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    Bundle *files = bundle_new(pack->origin);
    for (guint i = 0; i < pack->files->len; i++) {
        const BundleFile *file = bundle_file(pack, i);
        if (g_str_has_prefix(file->path, folder) || g_str_has_prefix(file->path, PACK_COMMON_FOLDER "/"))
            bundle_add(files, file->path, file->text, strlen(file->text), NULL);
    }
    return files;
}

// Reads only what the mission needs, so that a broken neighbour does not stop it.
static Bundle *read_from_pack(const char *pack_folder, const char *name, GError **error) {
    g_autoptr(Bundle) files = bundle_new(pack_folder);
    g_autofree char *common = packing_find_file(pack_folder, PACK_COMMON_FOLDER);
    return packing_add_folder(&MISSION_PACKING, files, name, error) &&
                   (!common || packing_add_folder(&MISSION_PACKING, files, common, error))
               ? g_steal_pointer(&files)
               : NULL;
}

static char *folder_named_by(const char *name_or_folder) {
    g_autofree char *stock_missions = data_path("missions");
    g_autofree char *stock_folder = g_build_filename(stock_missions, name_or_folder, NULL);
    const bool is_stock = *name_or_folder != '.' && *name_or_folder != '/' && !g_str_has_suffix(name_or_folder, "/") &&
                          g_file_test(stock_folder, G_FILE_TEST_IS_DIR);
    return g_strdup(is_stock ? stock_folder : name_or_folder);
}

bool mission_is_named_by(const char *name_or_folder) {
    g_autofree char *folder = folder_named_by(name_or_folder);
    g_autofree char *manifest = packing_find_file(folder, MISSION_MANIFEST);
    return manifest != NULL;
}

Bundle *mission_read(const char *name_or_folder, GError **error) {
    g_autofree char *folder = folder_named_by(name_or_folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *manifest = packing_find_file(folder, MISSION_MANIFEST);
    g_autofree char *pack_manifest =
        manifest && !packing_is_hidden(name) ? packing_find_file(parent, PACK_MANIFEST) : NULL;
    return pack_manifest ? read_from_pack(parent, name, error)
                         : packing_read_folder_of(&MISSION_PACKING, folder, error);
}

Bundle *mission_read_zip(const char *origin, GBytes *zip, GError **error) {
    static const PackingKind AS_SENT = {.noun = "mission", .extension = ".zip", .takes = is_mission_file};
    return packing_read_zip_of(&AS_SENT, origin, zip, error);
}

bool mission_set_parameter(Bundle *files, const char *name, const char *value, GError **error) {
    g_autofree char *path = g_strconcat(PARAMETERS_FOLDER, name, NULL);
    return bundle_add(files, path, value, strlen(value), error);
}

const char *mission_parameter(const Mission *mission, const char *name) {
    g_autofree char *path = g_strconcat(PARAMETERS_FOLDER, name, NULL);
    const BundleFile *file = bundle_find(mission->files, path);
    return file ? file->text : "";
}
