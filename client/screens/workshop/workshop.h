// What the Workshop's pages share: the open colony, what is being edited in it, and the dialog that is up.
#pragma once

#include "client/editor/editor.h"
#include "client/screens/app.h"
#include "client/screens/file_browser.h"
#include "client/screens/trash_dialog.h"
#include "client/screens/workshop/gallery.h"
#include "client/screens/workshop/store/import.h"
#include "client/screens/workshop/store/sketch.h"

enum { WORKSHOP_GAP = 12 };

typedef struct Workshop Workshop;
typedef struct Prompt Prompt;

typedef enum { PAGE_COLONIES, PAGE_DESIGNER, PAGE_MODULES } WorkshopPage;

// `subject` is a name or a path, as each action says.
typedef void WorkshopAction(Workshop *workshop, const char *subject);

struct Workshop {
    App *app;
    Stock *stock; // NULL if the game's data cannot be read
    Gallery *gallery;
    char *library, *drafts, *trash;
    GPtrArray *colonies, *stock_colonies; // of ColonyEntry
    WorkshopPage page;

    Project *project;     // NULL while the player has no colony
    Editor *editor;       // for that colony
    char *design_path;    // of the design that the designer is on; or NULL
    Sketch *sketch;       // of that design; or NULL, and then
    char *design_problem; // says why

    Prompt *prompt;
    TrashDialog *trash_dialog;
    FileBrowser *browser;
    GBytes *exported; // what the browser is to write; NULL where it looks for something to import
    GQueue arrivals;  // paths that wait to be imported
    Import *import;   // the one that the player is being asked about; or NULL

    GPtrArray *changes; // of Change: those that can be undone, the latest last
    bool has_warned;    // that the drafts cannot be kept, and the player has not yet insisted
    char *notice;       // of what was last done; or NULL

    WorkshopAction *action;
    char *subject;
};

// Has it done once the pass has built everything, since it may free what the pages are reading.
void workshop_ask(Workshop *workshop, WorkshopAction *action, const char *subject);
// Does what was asked, if anything.
void workshop_act(Workshop *workshop);

// Takes up whatever has changed on disk. Returns whether anything had.
bool workshop_refresh(Workshop *workshop);

// Takes the change, if it is not NULL, to be undone later.
void workshop_announce(Workshop *workshop, Change *change, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Makes a step of what has been edited in the design.
void workshop_commit(Workshop *workshop);
// For before unsaved work leaves memory. Where its drafts cannot be written, tells the player and returns false, but
// not twice running.
bool workshop_may_let_go(Workshop *workshop);
// The design and the source files. Returns false, having told the player, where one cannot be.
bool workshop_save_all(Workshop *workshop);
// Whether the design keeps every rule, and has a name of its own.
bool workshop_design_is_sound(const Workshop *workshop);
// As sketch_store, for the open colony.
char *workshop_sketch_store(const Workshop *workshop, const char *path);
bool workshop_is_unsaved(const Workshop *workshop, const char *path);

// ---- Actions

// A folder; or NULL for the colony that was changed last.
WorkshopAction workshop_open_colony;
// A path in the colony: a design in the designer, and any other file in the editor.
WorkshopAction workshop_open_file;
WorkshopAction workshop_open_as_text;
// The module of that name, in the editor.
WorkshopAction workshop_open_module;
// The place of whatever keeps the colony from playing.
WorkshopAction workshop_open_problem;
// Puts the designer on a path, or with NULL on the first design, and stays on the page.
WorkshopAction workshop_choose_design;
WorkshopAction workshop_save_design;
WorkshopAction workshop_revert_design;
WorkshopAction workshop_undo_edit;
WorkshopAction workshop_redo_edit;
