#include "common/colony/workspace/workspace.h"

#include "common/base/compare.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"
#include "common/script/api/game_api.h"

#include <stdlib.h>
#include <sys/stat.h>

// Two writes this close together may leave a file with the same times.
enum { COARSEST_FILE_CLOCK_S = 2 };

struct Workspace {
    Stock *stock;
    char *folder;
    bool is_colony;
    GTree *files; // WorkspaceFile, by path
    unsigned revision;
    ScriptAnalysis *analysis; // made when first needed
    unsigned analysed_revision;
};

static void forget_stored(WorkspaceFile *file) {
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_clear_pointer(&file->text, g_ref_string_release);
    g_clear_pointer(&file->trouble, g_free);
}

static void free_file(void *item) {
    WorkspaceFile *file = item;
    forget_stored(file);
    g_clear_pointer(&file->unsaved, g_ref_string_release);
    g_free(file->stamp);
    g_free(file->path);
    g_free(file);
}

static Workspace *workspace_new(Stock *stock) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace = (Workspace){stock_ref(stock), .files = g_tree_new_full(compare_string_keys, NULL, NULL, free_file),
                             .revision = 1};
    return workspace;
}

static WorkspaceFile *entry_for(Workspace *workspace, const char *path) {
    WorkspaceFile *file = g_tree_lookup(workspace->files, path);
    if (!file) {
        file = g_new0(WorkspaceFile, 1);
        file->path = g_strdup(path);
        g_tree_insert(workspace->files, file->path, file);
    }
    return file;
}

// `bytes` and `error` may be NULL.
static void take_stored(Workspace *workspace, WorkspaceFile *file, GBytes *bytes, const GError *error) {
    if (bytes && file->bytes && g_bytes_equal(bytes, file->bytes))
        return;
    g_autoptr(GError) misfit = NULL;
    g_autofree char *text =
        bytes ? text_decode(file->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &misfit) : NULL;
    error = misfit ? misfit : error;
    const char *trouble = error ? error->message : NULL;
    workspace->revision += text || file->text || g_strcmp0(trouble, file->trouble) != 0;
    forget_stored(file);
    file->bytes = text ? g_bytes_ref(bytes) : NULL;
    file->text = text ? g_ref_string_new(text) : NULL;
    file->trouble = g_strdup(trouble);
}

static void read_if_changed(Workspace *workspace, WorkspaceFile *file) {
    if (!workspace->folder)
        return;
    g_autofree char *path = g_build_filename(workspace->folder, file->path, NULL);
    struct stat status = {0};
    const bool exists = stat(path, &status) == 0;
    g_autofree char *stamp = g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                                             (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    if (g_strcmp0(stamp, file->stamp) == 0)
        return;
    const bool is_settled = llabs(g_get_real_time() / G_USEC_PER_SEC - status.st_ctim.tv_sec) > COARSEST_FILE_CLOCK_S;
    g_free(file->stamp);
    file->stamp = is_settled ? g_steal_pointer(&stamp) : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = exists ? file_read(path, MAX_SOURCE_BYTES, &error) : NULL;
    take_stored(workspace, file, bytes, error);
}

Workspace *workspace_open(Stock *stock, const char *folder, bool is_colony) {
    Workspace *workspace = workspace_new(stock);
    workspace->folder = g_strdup(folder);
    workspace->is_colony = is_colony;
    workspace_refresh(workspace);
    return workspace;
}

Workspace *workspace_of_files(Stock *stock, const Bundle *files) {
    Workspace *workspace = workspace_new(stock);
    for (guint i = 0; files && i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        g_autoptr(GBytes) bytes = g_bytes_new(file->text, strlen(file->text));
        take_stored(workspace, entry_for(workspace, file->path), bytes, NULL);
    }
    return workspace;
}

void workspace_free(Workspace *workspace) {
    g_clear_pointer(&workspace->analysis, script_analysis_free);
    g_tree_unref(workspace->files);
    g_free(workspace->folder);
    stock_unref(workspace->stock);
    g_free(workspace);
}

Stock *workspace_stock(const Workspace *workspace) {
    return workspace->stock;
}

const char *workspace_folder(const Workspace *workspace) {
    return workspace->folder;
}

unsigned workspace_revision(const Workspace *workspace) {
    return workspace->revision;
}

static void enter_new_files(Workspace *workspace) {
    g_autofree char *manifest = packing_find_manifest(workspace->folder);
    if (manifest)
        entry_for(workspace, manifest);
    g_autoptr(GPtrArray) paths = packing_list_sources(workspace->folder, "", NULL);
    for (guint i = 0; paths && i < paths->len; i++)
        entry_for(workspace, paths->pdata[i]);
}

void workspace_refresh(Workspace *workspace) {
    if (workspace->is_colony)
        enter_new_files(workspace);
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(workspace->files); node; node = g_tree_node_next(node)) {
        WorkspaceFile *file = g_tree_node_value(node);
        read_if_changed(workspace, file);
        if (!file->bytes && !file->trouble && !file->is_watched)
            g_ptr_array_add(gone, file->path);
    }
    for (guint i = 0; i < gone->len; i++)
        g_tree_remove(workspace->files, gone->pdata[i]);
}

const WorkspaceFile *workspace_watch(Workspace *workspace, const char *path) {
    WorkspaceFile *file = entry_for(workspace, path);
    file->is_watched = true;
    read_if_changed(workspace, file);
    return file;
}

void workspace_unwatch(Workspace *workspace, const char *path) {
    workspace_set_unsaved(workspace, path, NULL);
    entry_for(workspace, path)->is_watched = false;
}

const WorkspaceFile *workspace_find(const Workspace *workspace, const char *path) {
    return g_tree_lookup(workspace->files, path);
}

GPtrArray *workspace_sources(const Workspace *workspace) {
    GPtrArray *sources = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(workspace->files); node; node = g_tree_node_next(node)) {
        WorkspaceFile *file = g_tree_node_value(node);
        const bool belongs = !workspace->is_colony || packing_is_source(file->path) ||
                             g_ascii_strcasecmp(file->path, COLONY_MANIFEST) == 0;
        if (belongs && (workspace_file_text(file) || file->trouble))
            g_ptr_array_add(sources, file);
    }
    return sources;
}

void workspace_set_unsaved(Workspace *workspace, const char *path, const char *text) {
    WorkspaceFile *file = entry_for(workspace, path);
    file->is_watched = true;
    workspace->revision += g_strcmp0(text ? text : file->text, workspace_file_text(file)) != 0;
    g_clear_pointer(&file->unsaved, g_ref_string_release);
    file->unsaved = text ? g_ref_string_new(text) : NULL;
}

static bool write_into(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    return file_make_folder(parent, error) &&
           file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool workspace_store(Workspace *workspace, const char *path, GBytes *bytes, GError **error) {
    g_autoptr(Bundle) nameless = bundle_new("");
    if (!bundle_check_limits(nameless, path, g_bytes_get_size(bytes), 0, 0, error) ||
        (workspace->folder && !write_into(workspace->folder, path, bytes, error)))
        return false;
    take_stored(workspace, entry_for(workspace, path), bytes, NULL);
    workspace_set_unsaved(workspace, path, NULL);
    return true;
}

static void add_if_mirror(GArray *sources, const char *path, const char *text) {
    if (text && file_has_extension(path, ".mir"))
        g_array_append_vals(sources, &(ScriptSource){path, text}, 1);
}

ScriptAnalysis *workspace_analysis(Workspace *workspace) {
    if (!workspace->analysis)
        workspace->analysis = script_analysis_new(script_game_api());
    if (workspace->analysed_revision == workspace->revision)
        return workspace->analysis;
    workspace->analysed_revision = workspace->revision;
    g_autoptr(GArray) stock = g_array_new(false, false, sizeof(ScriptSource));
    g_autoptr(GArray) own = g_array_new(false, false, sizeof(ScriptSource));
    const Bundle *stock_files = workspace->stock->files;
    for (guint i = 0; i < stock_files->files->len; i++)
        add_if_mirror(stock, bundle_file(stock_files, i)->path, bundle_file(stock_files, i)->text);
    g_autoptr(GPtrArray) files = workspace_sources(workspace);
    for (guint i = 0; i < files->len; i++) {
        const WorkspaceFile *file = files->pdata[i];
        add_if_mirror(own, file->path, workspace_file_text(file));
    }
    script_analysis_update(workspace->analysis, &(ScriptInput){script_game_api(), (const void *)stock->data, stock->len,
                                                               (const void *)own->data, own->len});
    return workspace->analysis;
}
