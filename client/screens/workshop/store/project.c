#include "client/screens/workshop/store/project.h"

#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/outline.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"

#include <sys/stat.h>
#include <xxhash.h>

char *project_path(const Project *project, const char *path) {
    return g_build_filename(project->entry->folder, path, NULL);
}

bool project_is_design(const char *path) {
    return file_has_extension(path, ".design");
}

// The manifest comes last.
static GPtrArray *list_paths(const char *folder, GError **error) {
    GPtrArray *paths = packing_list_sources(folder, "", error);
    paths = paths != NULL ? paths : g_ptr_array_new_with_free_func(g_free);
    char *manifest = packing_find_manifest(folder);
    g_ptr_array_add(paths, manifest != NULL ? manifest : g_strdup(COLONY_MANIFEST));
    return paths;
}

static uint64_t stamp_of(const Project *project, const GPtrArray *paths) {
    uint64_t stamp = 0;
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *path = project_path(project, paths->pdata[i]);
        struct stat status = {0};
        const int64_t failed = stat(path, &status);
        const int64_t facts[] = {failed, status.st_size, (int64_t)status.st_ino, status.st_ctim.tv_sec,
                                 status.st_ctim.tv_nsec};
        stamp = XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits_withSeed(path, strlen(path), stamp));
    }
    return stamp;
}

bool project_is_stale(const Project *project) {
    g_autoptr(GPtrArray) paths = list_paths(project->entry->folder, NULL);
    return stamp_of(project, paths) != project->stamp;
}

static void free_file(void *item) {
    ProjectFile *file = item;
    g_free(file->path);
    g_free(file->text);
    g_free(file->problem);
    design_free(file->design);
    g_array_unref(file->outline);
    g_free(file);
}

static void note_problem(char **problem, const GError *error) {
    if (error != NULL && *problem == NULL) {
        *problem = text_printable(error->message, true);
    }
}

// The bundle has no origin, so that messages give the short path.
static const char *read_into(Bundle *bundle, const Project *project, const char *path, const char *name,
                             GError **error) {
    g_autofree char *full_path = project_path(project, path);
    g_autoptr(GBytes) bytes = file_read(full_path, MAX_SOURCE_BYTES, error);
    return bytes != NULL && bundle_add(bundle, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
               ? bundle_find(bundle, name)->text
               : NULL;
}

static void read_file(Project *project, Bundle *bundle, const char *path) {
    g_autoptr(GError) error = NULL;
    ProjectFile *file = g_new(ProjectFile, 1);
    *file = (ProjectFile){.path = g_strdup(path), .text = g_strdup(read_into(bundle, project, path, path, &error))};
    note_problem(&project->problem, error);
    if (file->text != NULL && project_is_design(path)) {
        file->design = design_read(&project->stock->rules, path, file->text, strlen(file->text), &error);
    }
    if (file->design != NULL) {
        design_check(file->design, &project->stock->rules, path, &error);
    }
    note_problem(&file->problem, error);
    file->outline = outline_of(file->text != NULL && file_has_extension(path, ".mir") ? file->text : "");
    g_ptr_array_add(project->files, file);
}

static void add_module(Project *project, GHashTable *parents, const ProjectModule *module) {
    if (!g_hash_table_contains(parents, module->name)) {
        g_hash_table_insert(parents, g_strdup(module->name), g_strdup(module->parent));
        g_array_append_vals(project->modules, module, 1);
    }
}

static void add_outline(Project *project, GHashTable *parents, const GArray *outline, const char *path, bool is_stock) {
    for (unsigned i = 0; i < outline->len; i++) {
        const Declaration *declaration = &g_array_index(outline, Declaration, i);
        add_module(project, parents,
                   &(ProjectModule){
                       .name = declaration->name, .parent = declaration->parent, .path = path, .is_stock = is_stock});
    }
}

// Those that no source file declares: the chip grids.
static void add_compiled_modules(Project *project, GHashTable *parents) {
    for (size_t i = 0; project->compiled != NULL && i < script_class_count(project->compiled->program); i++) {
        const ScriptClass *module = script_class_at(project->compiled->program, i);
        if (module->layer == SCRIPT_LAYER_OWN && module->root != SCRIPT_ROOT_NONE) {
            add_module(project, parents,
                       &(ProjectModule){.name = module->name,
                                        .parent = module->parent->name,
                                        .path = module->span.file->source.name});
        }
    }
}

static ScriptRoot root_of(GHashTable *parents, const char *name) {
    static const char *const roots[] = {[SCRIPT_ROOT_UNIT] = "Unit",
                                        [SCRIPT_ROOT_FORMATION] = "Formation",
                                        [SCRIPT_ROOT_ARMY] = "Army",
                                        [SCRIPT_ROOT_SCENARIO] = "Scenario"};
    for (int depth = 0; name != NULL && depth < MAX_NESTING; depth++) {
        for (size_t root = 0; root < G_N_ELEMENTS(roots); root++) {
            if (g_str_equal(name, roots[root])) {
                return (ScriptRoot)root;
            }
        }
        name = g_hash_table_lookup(parents, name);
    }
    return SCRIPT_ROOT_NONE;
}

static void list_modules(Project *project) {
    g_autoptr(GHashTable) parents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < project->files->len; i++) {
        const ProjectFile *file = project->files->pdata[i];
        add_outline(project, parents, file->outline, file->path, false);
    }
    add_compiled_modules(project, parents);
    for (unsigned i = 0; i < project->stock->files->files->len; i++) {
        const BundleFile *file = bundle_file(project->stock->files, i);
        if (file_has_extension(file->path, ".mir")) {
            GArray *outline = outline_of(file->text);
            g_ptr_array_add(project->stock_outlines, outline);
            add_outline(project, parents, outline, file->path, true);
        }
    }
    for (unsigned i = 0; i < project->modules->len; i++) {
        ProjectModule *module = &g_array_index(project->modules, ProjectModule, i);
        module->root = root_of(parents, module->name);
    }
}

static void read_files(Project *project) {
    g_autoptr(GError) unlisted = NULL;
    g_autoptr(GPtrArray) paths = list_paths(project->entry->folder, &unlisted);
    note_problem(&project->problem, unlisted);
    project->stamp = stamp_of(project, paths);
    g_autoptr(Bundle) bundle = bundle_new("");
    for (unsigned i = 0; i + 1 < paths->len; i++) {
        read_file(project, bundle, paths->pdata[i]);
    }
    g_autoptr(GError) error = NULL;
    if (read_into(bundle, project, paths->pdata[paths->len - 1], COLONY_MANIFEST, &error) != NULL &&
        project->problem == NULL) {
        project->compiled = colony_compile(project->stock, bundle, &error);
    }
    note_problem(&project->problem, error);
}

static void free_outline(void *outline) {
    g_array_unref(outline);
}

Project *project_open(Stock *stock, const char *folder) {
    ColonyEntry *entry = colony_entry_read(folder);
    if (entry == NULL) {
        return NULL;
    }
    Project *project = g_new(Project, 1);
    *project = (Project){.stock = stock_ref(stock),
                         .entry = entry,
                         .files = g_ptr_array_new_with_free_func(free_file),
                         .modules = g_array_new(false, false, sizeof(ProjectModule)),
                         .stock_outlines = g_ptr_array_new_with_free_func(free_outline)};
    read_files(project);
    list_modules(project);
    return project;
}

void project_free(Project *project) {
    g_ptr_array_unref(project->stock_outlines);
    g_clear_pointer(&project->compiled, colony_unref);
    g_free(project->problem);
    g_array_unref(project->modules);
    g_ptr_array_unref(project->files);
    colony_entry_free(project->entry);
    stock_unref(project->stock);
    g_free(project);
}

const ProjectFile *project_file(const Project *project, const char *path) {
    for (unsigned i = 0; i < project->files->len; i++) {
        const ProjectFile *file = project->files->pdata[i];
        if (g_strcmp0(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}

const ProjectModule *project_module(const Project *project, const char *name) {
    for (unsigned i = 0; i < project->modules->len; i++) {
        const ProjectModule *module = &g_array_index(project->modules, ProjectModule, i);
        if (g_str_equal(module->name, name)) {
            return module;
        }
    }
    return NULL;
}

const ProjectFile *project_design(const Project *project, const char *name, const char *except) {
    for (unsigned i = 0; i < project->files->len; i++) {
        const ProjectFile *file = project->files->pdata[i];
        if (file->design != NULL && g_str_equal(file->design->name, name) && g_strcmp0(file->path, except) != 0) {
            return file;
        }
    }
    return NULL;
}

bool project_has_design_name(const Project *project, const char *name, const char *except) {
    return project_design(project, name, except) != NULL || g_str_equal(name, project->stock->base->name);
}

typedef struct {
    const Project *project;
    const char *except;
} OtherDesigns;

static bool is_taken(const void *context, const char *name) {
    const OtherDesigns *others = context;
    return project_has_design_name(others->project, name, others->except);
}

char *project_unique_design_name(const Project *project, const char *name, const char *except) {
    return name_made_unique(name, is_taken, &(OtherDesigns){project, except});
}

char *project_add_file(const Project *project, const char *name, const char *extension, const char *text,
                       GError **error) {
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *path = name_of_new_file(project->entry->folder, stem, extension);
    g_autofree char *full_path = project_path(project, path);
    return file_write(full_path, text, strlen(text), error) ? g_steal_pointer(&path) : NULL;
}
