// A design that is being edited. Until it is saved, its text is kept in the drafts folder after every change, and it
// comes back from there when the design is next opened.
#pragma once

#include "common/rules/design.h"

typedef struct {
    Design *design; // edit it, then call sketch_commit, which replaces it
    Design *saved;  // as its file has it; or NULL
    char *path;     // in the colony's folder

    const Rules *rules;
    char *file;
    char *store;              // the file that keeps its unsaved text
    char *text;               // that `design` was read from
    char *drafted;            // the text that it last left in `store`; or NULL
    char *base;               // the digest of the file's text when the unsaved changes began
    char *disk;               // the file's text now; empty if it is gone
    GPtrArray *undone, *done; // of texts
} Sketch;

typedef struct {
    const char *drafts_folder;
    const char *colony_folder;
    const char *path; // NULL for all of the colony's
} SketchPlace;

// The file that holds a design's unsaved text, and exists only while there is some; or the folder of the colony's.
char *sketch_store(const SketchPlace *place);

// `disk` is the file's text. NULL where neither that nor any unsaved text can be read as a design.
Sketch *sketch_open(const Rules *rules, const SketchPlace *place, const char *disk, GError **error);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

// These fail where the unsaved text cannot be kept on disk. The change is made all the same.
// What has been edited since the last commit becomes one step to undo.
bool sketch_commit(Sketch *sketch, GError **error);
bool sketch_undo(Sketch *sketch, GError **error);
bool sketch_redo(Sketch *sketch, GError **error);
// Settles a conflict, so that saving will overwrite the file.
bool sketch_keep_mine(Sketch *sketch, GError **error);

// Writes the draft again, in case that has failed or another game has removed it.
bool sketch_keep_draft(Sketch *sketch, GError **error);

bool sketch_is_unsaved(const Sketch *sketch);
// It is unsaved, and another program has changed or removed the file as well.
bool sketch_has_conflict(const Sketch *sketch);

// Each returns false where that leaves no design to show.
// Tells it of the file's text, or NULL if it is gone. With no unsaved changes, the design follows.
bool sketch_follow_disk(Sketch *sketch, const char *disk);
// Drops the unsaved changes, as a step that can be undone.
bool sketch_revert(Sketch *sketch);

// Refuses where there is a conflict.
bool sketch_save(Sketch *sketch, GError **error);
