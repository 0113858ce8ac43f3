#include "common/colony/workspace/snapshot.h"

#include "common/base/text.h"
#include "common/colony/colony.h"
#include "common/colony/packing.h"

#include <stdio.h>

typedef struct {
    char *path;
    GRefString *text; // NULL where there is trouble
    char *trouble;
} SnapshotFile;

struct Snapshot {
    Stock *stock;
    char *folder;
    SnapshotFile *files;
    size_t count;
};

Snapshot *snapshot_take(const Workspace *workspace) {
    g_autoptr(GPtrArray) sources = workspace_sources(workspace);
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){stock_ref(workspace_stock(workspace)), g_strdup(workspace_folder(workspace)),
                           g_new(SnapshotFile, sources->len), sources->len};
    for (guint i = 0; i < sources->len; i++) {
        const WorkspaceFile *file = sources->pdata[i];
        GRefString *text = workspace_file_text(file);
        snapshot->files[i] =
            (SnapshotFile){g_strdup(file->path), text ? g_ref_string_acquire(text) : NULL, g_strdup(file->trouble)};
    }
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        g_free(snapshot->files[i].path);
        g_clear_pointer(&snapshot->files[i].text, g_ref_string_release);
        g_free(snapshot->files[i].trouble);
    }
    g_free(snapshot->files);
    g_free(snapshot->folder);
    stock_unref(snapshot->stock);
    g_free(snapshot);
}

static const char *name_in_bundle(const SnapshotFile *file) {
    return g_ascii_strcasecmp(file->path, COLONY_MANIFEST) == 0 ? COLONY_MANIFEST : file->path;
}

Bundle *snapshot_files(const Snapshot *snapshot, const char *origin, GError **error) {
    g_autoptr(Bundle) bundle = bundle_new(origin);
    for (size_t i = 0; i < snapshot->count; i++) {
        const SnapshotFile *file = &snapshot->files[i];
        if (!(file->text ? bundle_add(bundle, name_in_bundle(file), file->text, g_ref_string_length(file->text), error)
                         : error_set(error, "%s", file->trouble)))
            return NULL;
    }
    return g_steal_pointer(&bundle);
}

static void free_problem(void *item) {
    Problem *problem = item;
    g_free(problem->path);
    g_free(problem->message);
    g_free(problem->help);
    g_free(problem);
}

static void add_problem(GPtrArray *problems, Problem problem) {
    g_ptr_array_add(problems, g_memdup2(&problem, sizeof problem));
}

static void add_diagnostics(GPtrArray *problems, const GPtrArray *diagnostics, bool are_warnings) {
    for (guint i = 0; i < diagnostics->len; i++) {
        const ScriptDiagnostic *found = diagnostics->pdata[i];
        add_problem(problems, (Problem){g_strdup(found->file), (int)found->line, (int)found->column, (int)found->width,
                                        text_printable(found->message, false), g_strdup(found->help), are_warnings});
    }
}

// Takes apart what error_at has put together.
static Problem locate(const Snapshot *snapshot, const char *message) {
    if (snapshot->folder && g_str_has_prefix(message, snapshot->folder) && message[strlen(snapshot->folder)] == '/')
        message += strlen(snapshot->folder) + 1;
    Problem problem = {.line = 1, .column = 1};
    for (size_t i = 0; i < snapshot->count && !problem.path; i++) {
        const char *name = name_in_bundle(&snapshot->files[i]);
        if (!g_str_has_prefix(message, name) || message[strlen(name)] != ':')
            continue;
        problem.path = g_strdup(snapshot->files[i].path);
        message += strlen(name) + 1;
        int used = 0;
        sscanf(message, "%9d:%9d:%n", &problem.line, &problem.column, &used);
        message += used + (message[used] == ' ');
    }
    problem.column = MAX(1, problem.column);
    problem.message = text_printable(message, false);
    return problem;
}

GPtrArray *snapshot_problems(const Snapshot *snapshot) {
    g_autoptr(GPtrArray) errors = script_diagnostics_new();
    g_autoptr(GPtrArray) warnings = script_diagnostics_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = snapshot_files(snapshot, "", &error);
    g_autoptr(Colony) colony =
        files ? colony_compile_noting(snapshot->stock, files, &(ColonyFindings){errors, warnings}, &error) : NULL;
    GPtrArray *problems = g_ptr_array_new_with_free_func(free_problem);
    add_diagnostics(problems, errors, false);
    if (!colony && errors->len == 0)
        add_problem(problems, locate(snapshot, error->message));
    add_diagnostics(problems, warnings, true);
    return problems;
}
