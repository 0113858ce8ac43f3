// The editor without its picture: the open documents, and the chores that keep them true and safe.
#pragma once

#include "client/editor/desk/checkup.h"
#include "client/editor/desk/document.h"
#include "client/editor/editor.h"

typedef struct {
    Workspace *workspace;
    bool is_read_only;
    char *drafts_folder; // of all colonies, or NULL
    GPtrArray *documents;
    Document *current; // NULL if there are none
    GPtrArray *closed; // documents that a frame may yet draw
    GArray *trail;     // of the places that jumps have left

    GPtrArray *problems; // of Problem, as of the last checkup
    Checkup *checkup;    // under way, or NULL
    unsigned seen_revision, checked_revision;
    double check_seconds, look_seconds, draft_seconds; // when each is next due

    char *notice; // for the player, or NULL
    bool is_notice_bad;
    bool has_changed, has_saved; // since the host was last told
} Desk;

void desk_init(Desk *desk, const EditorSetup *setup);
void desk_clear(Desk *desk);

// Or NULL.
Document *desk_find(const Desk *desk, CodeFile file);
// Makes it the current one.
Document *desk_open(Desk *desk, CodeFile file);
// Its unsaved text is lost.
void desk_close(Desk *desk, Document *document);

// Puts the caret at a place in the current document, and scrolls to it.
void desk_show(Desk *desk, size_t place);
// To a declaration that has a file; and back.
void desk_jump(Desk *desk, const ScriptMeaning *meaning);
void desk_jump_back(Desk *desk);

// `text` may be NULL.
void desk_notify(Desk *desk, const char *text, bool is_bad);

// Trouble becomes the notice, as well as the error.
bool desk_save(Desk *desk, Document *document, GError **error);

// Tells the workspace what has been typed.
void desk_share(Desk *desk);
// Reads what has changed in the folder.
void desk_look(Desk *desk);
// Opens each file that has a draft, with that text, unless it is unsaved here already.
void desk_recover_drafts(Desk *desk);
// Writes those that typing has made stale. Trouble becomes the notice.
void desk_keep_drafts(Desk *desk);
// For before the text leaves memory: also those that have failed, or that another game has taken.
bool desk_secure_drafts(Desk *desk, GError **error);

// Does whichever chores are due. Returns when it should be called again.
double desk_tend(Desk *desk, double seconds);
