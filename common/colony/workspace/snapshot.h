// A workspace's text at one moment, which another thread may compile while the editing goes on.
#pragma once

#include "common/colony/workspace/workspace.h"

typedef struct Snapshot Snapshot;

typedef struct {
    char *path;       // NULL if it is no file's fault
    int line, column; // from 1; the column in characters
    int width;        // characters; 0 for the rest of the line
    char *message;
    char *help; // or NULL
    bool is_warning;
} Problem;

Snapshot *snapshot_take(const Workspace *workspace);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

// As packing_read_folder would give them, were all saved. `origin` is for messages.
Bundle *snapshot_files(const Snapshot *snapshot, const char *origin, GError **error);

// Of Problem: what a match would refuse the colony for, and then the warnings.
GPtrArray *snapshot_problems(const Snapshot *snapshot);
