// A colony that is being edited: its files as they are stored, with unsaved text laid over them. Unlike a Bundle it
// changes, and a file that cannot be read spoils nothing else.
#pragma once

#include "common/colony/stock.h"
#include "common/script/analysis/analysis.h"

typedef struct Workspace Workspace;

typedef struct {
    char *path;
    GBytes *bytes;       // as stored; NULL if it is missing, or has trouble
    GRefString *text;    // those, decoded
    char *trouble;       // why it cannot be read, or NULL
    GRefString *unsaved; // or NULL
    char *stamp;         // differs once the stored file may have changed
    bool is_watched;
} WorkspaceFile;

// The text that counts, or NULL.
static inline GRefString *workspace_file_text(const WorkspaceFile *file) {
    return file->unsaved ? file->unsaved : file->text;
}

// The files in a folder. Unless it `is_colony`, only those that are watched: for a source that belongs to none.
Workspace *workspace_open(Stock *stock, const char *folder, bool is_colony);
// Files that are stored in memory only. They may be NULL.
Workspace *workspace_of_files(Stock *stock, const Bundle *files);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

Stock *workspace_stock(const Workspace *workspace);
// NULL for files in memory.
const char *workspace_folder(const Workspace *workspace);

// Grows with every change.
unsigned workspace_revision(const Workspace *workspace);

// Reads what has changed in the folder.
void workspace_refresh(Workspace *workspace);
// Reads one file if it has changed. From now on it keeps its entry, be it a source or not, and there or not.
const WorkspaceFile *workspace_watch(Workspace *workspace, const char *path);
// Undoes that, and drops its unsaved text.
void workspace_unwatch(Workspace *workspace, const char *path);
// Or NULL.
const WorkspaceFile *workspace_find(const Workspace *workspace, const char *path);
// Of WorkspaceFile, by path: the manifest and the sources. They last until the next change.
GPtrArray *workspace_sources(const Workspace *workspace);

// `text` is decoded already; NULL leaves the stored text to count.
void workspace_set_unsaved(Workspace *workspace, const char *path, const char *text);
// Also drops the file's unsaved text.
bool workspace_store(Workspace *workspace, const char *path, GBytes *bytes, GError **error);

// Of the files as they are now, named by their paths in the colony or the stock.
ScriptAnalysis *workspace_analysis(Workspace *workspace);
