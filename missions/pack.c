#include "missions/pack.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/text.h"

#include <string.h>

enum { PACK_VERSION = 1 };

static bool is_pack_folder(const char *folder) {
    g_autofree char *manifest = packing_find_file(folder, PACK_MANIFEST);
    return manifest != NULL;
}

// NULL unless it is a stock pack's name.
static char *stock_folder(const char *name) {
    g_autofree char *missions = data_path("missions");
    g_autofree char *folder = g_build_filename(missions, name, NULL);
    return *name != '.' && !strchr(name, '/') && is_pack_folder(folder) ? g_steal_pointer(&folder) : NULL;
}

bool pack_is_named_by(const char *name_or_path) {
    g_autofree char *folder = stock_folder(name_or_path);
    if (folder || g_file_test(name_or_path, G_FILE_TEST_IS_DIR))
        return folder || is_pack_folder(name_or_path);
    return file_has_extension(name_or_path, PACK_EXTENSION) ||
           (file_has_extension(name_or_path, ".zip") && packing_zip_holds(&PACK_PACKING, name_or_path));
}

static void clear_mission(void *item) {
    PackMission *mission = item;
    g_free(mission->name);
    bundle_unref(mission->files);
    g_clear_pointer(&mission->phrases, g_array_unref);
}

static Pack *pack_new(const char *path) {
    Pack *pack = g_new0(Pack, 1);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    if (packing_is_archive(&PACK_PACKING, name))
        *strrchr(name, '.') = '\0';
    pack->name = text_printable(name, false);
    pack->path = g_strdup(path);
    pack->missions = g_array_new(FALSE, FALSE, sizeof(PackMission));
    g_array_set_clear_func(pack->missions, clear_mission);
    return pack;
}

void pack_free(Pack *pack) {
    g_free(pack->name);
    g_free(pack->path);
    g_free(pack->problem);
    g_clear_pointer(&pack->files, bundle_unref);
    g_clear_pointer(&pack->phrases, g_array_unref);
    g_array_unref(pack->missions);
    g_free(pack);
}

static Bundle *read_files(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return packing_read_folder_of(&PACK_PACKING, path, error);
    g_autoptr(GBytes) zip = file_read(path, MAX_COLONY_ZIP_BYTES, error);
    return zip ? packing_read_zip_of(&PACK_PACKING, path, zip, error) : NULL;
}

static bool read_manifest(const Pack *pack, const char *place, GError **error) {
    g_autoptr(IniFile) ini = ini_file_parse(place, bundle_find(pack->files, PACK_MANIFEST)->text);
    return ini_file_check_version(ini, ini_file_find(ini, "pack", "version"), PACK_VERSION, "this pack is", error) &&
           ini_file_finish(ini, error);
}

static bool read_missions(Pack *pack, GError **error) {
    size_t size = 0;
    for (guint i = 0; i < pack->files->files->len; i++) {
        const char *path = bundle_file(pack->files, i)->path;
        const char *slash = strchr(path, '/');
        if (!slash || g_ascii_strcasecmp(slash + 1, MISSION_MANIFEST) != 0)
            continue;
        PackMission mission = {.name = g_strndup(path, (size_t)(slash - path))};
        mission.files = mission_files_in_pack(pack->files, mission.name);
        mission.phrases = texts_read(mission.files, error);
        g_array_append_val(pack->missions, mission);
        if (!mission.phrases)
            return false;
        size += mission.files->size;
        if (size > MAX_PACK_BYTES)
            return error_at(error, pack->path, 0, 0,
                            "its missions, each with " PACK_COMMON_FOLDER "/, are larger than the limit of %d MiB",
                            MAX_PACK_BYTES >> 20);
    }
    return true;
}

Pack *pack_read(const char *name_or_path, GError **error) {
    g_autofree char *folder = stock_folder(name_or_path);
    g_autoptr(Pack) pack = pack_new(folder ? folder : name_or_path);
    pack->is_stock = folder != NULL;
    pack->files = read_files(pack->path, error);
    if (!pack->files)
        return NULL;
    g_autofree char *place = bundle_describe_path(pack->files, PACK_MANIFEST);
    if (!read_manifest(pack, place, error) || !read_missions(pack, error))
        return NULL;
    if (pack->missions->len == 0) {
        error_at(error, place, 1, 1, "the pack has no missions; each is a folder beside this file, with a %s",
                 MISSION_MANIFEST);
        return NULL;
    }
    pack->phrases = texts_read_top(pack->files, error);
    return pack->phrases ? g_steal_pointer(&pack) : NULL;
}

const char *pack_title(const Pack *pack, const char *language) {
    const char *title = pack->phrases ? phrases_find(pack->phrases, language, PHRASE_TITLE) : NULL;
    return title ? title : pack->name;
}

char *pack_mission_id(const Pack *pack, size_t index) {
    return g_strjoin("/", pack->is_stock ? "stock" : "installed", pack->name, pack_mission(pack, index)->name, NULL);
}

static bool check_colony(const Mission *mission, Bundle *files, GPtrArray *warnings, GError **error) {
    if (files->files->len == 0)
        return true;
    if (!bundle_find(files, COLONY_MANIFEST))
        return error_at(error, files->origin, 0, 0, "this folder is a colony, and needs a " COLONY_MANIFEST);
    g_autoptr(Colony) colony = colony_compile(mission->stock, files, error);
    if (colony && warnings)
        colony_add_warnings(colony, warnings);
    return colony != NULL;
}

static void add_warnings(const Mission *mission, GPtrArray *warnings) {
    for (guint i = 0; i < mission->warnings->len; i++)
        g_ptr_array_add(warnings, g_strdup(mission->warnings->pdata[i]));
    colony_add_warnings(mission->own, warnings);
    for (size_t i = 0; i <= mission->party_count; i++) {
        const Colony *colony = i < mission->party_count ? mission->parties[i].colony : mission->entrants.colony;
        if (colony && colony != mission->own)
            colony_add_warnings(colony, warnings);
    }
}

bool pack_check_mission(Stock *stock, Bundle *files, GPtrArray *warnings, GError **error) {
    g_autoptr(Mission) mission = mission_compile(stock, files, error);
    if (mission && warnings)
        add_warnings(mission, warnings);
    g_autoptr(Bundle) starter = mission_subfolder(files, STARTER_FOLDER);
    g_autoptr(Bundle) solution = mission_solution(files);
    return mission && check_colony(mission, starter, warnings, error) &&
           check_colony(mission, solution, warnings, error);
}

bool pack_check(const Pack *pack, Stock *stock, GPtrArray *warnings, GError **error) {
    for (guint i = 0; i < pack->missions->len; i++) {
        if (!pack_check_mission(stock, pack_mission(pack, i)->files, warnings, error))
            return false;
    }
    return true;
}

// `stock` is NULL for a pack that needs no checking.
static Pack *read_or_refuse(const char *name_or_path, Stock *stock) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Pack) pack = pack_read(name_or_path, &error);
    if (pack && (!stock || pack_check(pack, stock, NULL, &error)))
        return g_steal_pointer(&pack);
    Pack *refused = pack_new(name_or_path);
    refused->problem = text_printable(error->message, true);
    return refused;
}

GPtrArray *packs_list(const char *folder, Stock *stock) {
    GPtrArray *packs = g_ptr_array_new_with_free_func((GDestroyNotify)pack_free);
    g_autofree char *missions = data_path("missions");
    g_autoptr(GPtrArray) stock_names = file_list_folder(missions, NULL);
    for (guint i = 0; stock_names && i < stock_names->len; i++) {
        g_autofree char *found = stock_folder(g_ptr_array_index(stock_names, i));
        if (found)
            g_ptr_array_add(packs, read_or_refuse(g_ptr_array_index(stock_names, i), NULL));
    }
    g_autoptr(GPtrArray) names = folder ? file_list_folder(folder, NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, g_ptr_array_index(names, i), NULL);
        if (!packing_is_hidden(g_ptr_array_index(names, i)) &&
            (g_file_test(path, G_FILE_TEST_IS_DIR) || packing_is_archive(&PACK_PACKING, path)))
            g_ptr_array_add(packs, read_or_refuse(path, stock));
    }
    return packs;
}

char *pack_install(const char *path, const char *folder, Stock *stock, GError **error) {
    g_autoptr(Pack) pack = pack_read(path, error);
    if (!pack || !pack_check(pack, stock, NULL, error) || !file_make_folder(folder, error))
        return NULL;
    g_autofree char *target = g_strconcat(folder, "/", pack->name, PACK_EXTENSION, NULL);
    g_autoptr(GBytes) zip = packing_write_zip(pack->files);
    return file_write(target, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip), error) ? g_steal_pointer(&target)
                                                                                         : NULL;
}
