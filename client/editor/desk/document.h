// A file in a tab, and how its text stands to the stored one.
#pragma once

#include "client/editor/marks.h"
#include "client/editor/pane/pane.h"
#include "common/colony/workspace/draft.h"
#include "common/colony/workspace/workspace.h"

typedef enum { STORED_WELL, STORED_MISSING, STORED_UNREADABLE } StoredState;

typedef struct {
    char *path;
    bool is_stock;
    bool is_locked; // it may never be changed
    Pane pane;
    Workspace *workspace;

    StoredState state;
    GBytes *seen;     // as it was last found stored, or NULL
    GRefString *base; // the stored text that the changes started from, or NULL
    bool is_unsaved;
    bool has_conflict; // the stored text has changed too, and the player has yet to choose
    unsigned shared_revision;

    char *draft_place; // of the draft that it has written or recovered, or NULL
    char *draft_stamp; // of that file, as it then was
    bool is_draft_stale;
    bool has_draft_failed; // the last attempt to write it
} Document;

Document *document_open(Workspace *workspace, CodeFile file, bool is_locked);
// Its draft, if it has one, stays.
void document_free(Document *document);

static inline bool document_is(const Document *document, CodeFile file) {
    return file.path != NULL && document->is_stock == file.is_stock && g_str_equal(document->path, file.path);
}

// Lays its text over the workspace's. Returns whether that had changed.
bool document_share(Document *document);
// Takes up what another program has stored, unless there are unsaved changes: then it has a conflict.
void document_follow(Document *document);
// Either way, the other text is one step back in the history.
void document_resolve(Document *document, bool keeps_own);
bool document_save(Document *document, GError **error);
void document_rename(Document *document, const char *path);

// Writes the draft in that folder, or removes it once there is nothing unsaved.
bool document_keep_draft(Document *document, const char *folder, GError **error);
// Whether the draft is as it left it. Another game on the same home may have taken it up, and changed or removed it.
bool document_owns_draft(const Document *document);
void document_drop_draft(Document *document);
void document_recover(Document *document, const Draft *draft, const char *place);
