#include "server/lab/lsp/projects.h"

#include "common/base/data_path.h"
#include "common/base/text.h"
#include "missions/amended_stock.h"
#include "missions/mission.h"

#include <stdlib.h>

#define UNTITLED_PATH "untitled.mir"

static void free_project(void *item) {
    Project *project = item;
    g_hash_table_unref(project->published);
    g_hash_table_unref(project->uris);
    workspace_free(project->workspace);
    g_free(project->key);
    g_free(project);
}

static void free_open_file(void *item) {
    OpenFile *file = item;
    g_free(file->path);
    g_free(file);
}

void projects_init(Projects *projects, Stock *stock) {
    *projects = (Projects){stock, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_project),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_open_file)};
}

void projects_clear(Projects *projects) {
    g_hash_table_unref(projects->open);
    g_hash_table_unref(projects->by_key);
}

// Takes the workspace.
static Project *add_project(Projects *projects, const char *key, Workspace *workspace) {
    Project *project = g_new(Project, 1);
    *project =
        (Project){g_strdup(key), workspace, .uris = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                  .published = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_hash_table_insert(projects->by_key, project->key, project);
    return project;
}

// NULL unless the path is inside the folder.
static char *path_within(const char *path, const char *folder) {
    const size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? g_strdup(path + length + 1) : NULL;
}

// Or NULL.
static char *path_in_stock(const Stock *stock, const char *path) {
    g_autofree char *folder = data_path("");
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *real_path = realpath(path, NULL);
    g_autofree char *inside = real_folder && real_path ? path_within(real_path, real_folder) : NULL;
    return inside && bundle_find(stock->files, inside) ? g_steal_pointer(&inside) : NULL;
}

// A file with a project to itself.
static OpenFile open_alone(Projects *projects, const char *uri, const char *full_path) {
    g_autofree char *folder = full_path ? g_path_get_dirname(full_path) : NULL;
    char *stock_path = full_path ? path_in_stock(projects->stock, full_path) : NULL;
    Project *project = g_hash_table_lookup(projects->by_key, uri);
    if (!project)
        project = add_project(projects, uri,
                              folder ? workspace_open(projects->stock, folder, false)
                                     : workspace_of_files(projects->stock, NULL));
    project->is_library = stock_path != NULL;
    if (stock_path)
        return (OpenFile){project, stock_path};
    return (OpenFile){project, full_path ? g_path_get_basename(full_path) : g_strdup(UNTITLED_PATH)};
}

// The files of the mission that a path is in; or NULL.
static Bundle *read_mission_around(const char *full_path) {
    g_autofree char *folder = packing_find_enclosing(full_path, MISSION_MANIFEST);
    return folder ? mission_read(folder, NULL) : NULL;
}

// With what the mission, if there is one, adds to it.
static Stock *stock_for(const Projects *projects, const Bundle *mission) {
    Stock *amended = mission ? amended_stock(projects->stock, mission, NULL) : NULL;
    return amended ? amended : stock_ref(projects->stock);
}

// Its project is NULL unless the file is one of the mission's own.
static OpenFile open_in_mission(Projects *projects, const char *full_path, const Bundle *mission) {
    g_autoptr(Bundle) own = mission_own_files(mission);
    g_autofree char *path = path_within(full_path, own->origin);
    if (!path || !bundle_find(own, path))
        return (OpenFile){0};
    g_autofree char *key = packing_find_enclosing(full_path, MISSION_MANIFEST);
    g_autoptr(Stock) stock = stock_for(projects, mission);
    Project *project = g_hash_table_lookup(projects->by_key, key);
    project = project ? project : add_project(projects, key, workspace_open(stock, own->origin, false));
    for (guint i = 0; i < own->files->len; i++)
        workspace_watch(project->workspace, bundle_file(own, i)->path);
    return (OpenFile){project, g_steal_pointer(&path)};
}

// Its project is NULL unless the file is one of a colony's.
static OpenFile open_in_colony(Projects *projects, const char *full_path, const Bundle *mission) {
    g_autofree char *folder = packing_find_enclosing(full_path, COLONY_MANIFEST);
    g_autofree char *path = folder ? path_within(full_path, folder) : NULL;
    if (!path || !(packing_is_source(path) || g_ascii_strcasecmp(path, COLONY_MANIFEST) == 0))
        return (OpenFile){0};
    g_autoptr(Stock) stock = stock_for(projects, mission);
    Project *project = g_hash_table_lookup(projects->by_key, folder);
    return (OpenFile){project ? project : add_project(projects, folder, workspace_open(stock, folder, true)),
                      g_steal_pointer(&path)};
}

static OpenFile open_file(Projects *projects, const char *uri) {
    g_autofree char *given = g_filename_from_uri(uri, NULL, NULL);
    g_autofree char *full_path = given ? g_canonicalize_filename(given, "/") : NULL;
    g_autoptr(Bundle) mission = full_path ? read_mission_around(full_path) : NULL;
    OpenFile file = mission ? open_in_mission(projects, full_path, mission) : (OpenFile){0};
    if (!file.project && full_path)
        file = open_in_colony(projects, full_path, mission);
    return file.project ? file : open_alone(projects, uri, full_path);
}

void projects_edit(Projects *projects, const char *uri, const char *text, size_t size) {
    OpenFile *file = g_hash_table_lookup(projects->open, uri);
    if (!file) {
        const OpenFile opened = open_file(projects, uri);
        file = g_memdup2(&opened, sizeof opened);
        g_hash_table_insert(projects->open, g_strdup(uri), file);
        g_hash_table_insert(file->project->uris, g_strdup(file->path), g_strdup(uri));
        file->project->published_revision = 0;
    }
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_autofree char *decoded = text_decode("", valid, strlen(valid), NULL);
    if (!file->project->is_library)
        workspace_set_unsaved(file->project->workspace, file->path, decoded);
}

void projects_close(Projects *projects, const char *uri) {
    const OpenFile *file = g_hash_table_lookup(projects->open, uri);
    if (!file)
        return;
    workspace_set_unsaved(file->project->workspace, file->path, NULL);
    g_hash_table_remove(file->project->uris, file->path);
    g_hash_table_remove(projects->open, uri);
}

const char *project_text(const Project *project, const char *path, bool is_stock) {
    if (is_stock) {
        const BundleFile *file = bundle_find(workspace_stock(project->workspace)->files, path);
        return file ? file->text : NULL;
    }
    const WorkspaceFile *file = workspace_find(project->workspace, path);
    return file ? workspace_file_text(file) : NULL;
}

char *project_uri(const Project *project, const char *path, bool is_stock) {
    const char *given = is_stock == project->is_library ? g_hash_table_lookup(project->uris, path) : NULL;
    const char *folder = workspace_folder(project->workspace);
    if (given || !(is_stock || folder))
        return g_strdup(given);
    g_autofree char *full_path = is_stock ? data_path(path) : g_build_filename(folder, path, NULL);
    // What a mission adds to the stock is in the mission's folder.
    if (is_stock && folder && !g_file_test(full_path, G_FILE_TEST_EXISTS))
        return project_uri(project, path, false);
    return g_filename_to_uri(full_path, NULL, NULL);
}
