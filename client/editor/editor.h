// The code editor: a colony's files in tabs, with the stock library to read. It looks after saving (Ctrl+S), changes
// made by other programs and the recovery of unsaved text. A host chooses files to open, and may mark their lines.
//
// In the widget listing, below its name: "tabs/FILE" (with "close"), "code" (which takes typing once clicked, and whose
// text is the caret's line), "code/gutter/LINE", "code/line/LINE", "find", "problems" and "status".
#pragma once

#include "client/editor/marks.h"
#include "client/ui/ui.h"
#include "common/colony/stock.h"

typedef struct Editor Editor;

typedef struct {
    Stock *stock;
    const char *folder; // the colony's; or NULL, and then
    Bundle *files;      // these are edited in memory only (NULL for none)
    bool is_read_only;  // as for a stock colony
    // Where unsaved text is kept, for every colony: "drafts" in the player's home. It comes back, in open tabs, when an
    // editor is next made for the same folder.
    const char *drafts_folder;
} EditorSetup;

// Takes references to the stock and the files, and copies the strings. Trouble with a file is shown in the editor.
Editor *editor_new(const EditorSetup *setup);
void editor_free(Editor *editor);

// Brings a file's tab to the front, opening it if need be; any text file of the colony will do. With a line (from 1;
// 0 for none), puts the caret there and scrolls to it. `column` counts characters from 1.
void editor_open(Editor *editor, CodeFile file, int line, int column);
// The same for the declaration of a module, the colony's or the stock's. False if there is none.
bool editor_open_module(Editor *editor, const char *name);
// Gives the code the keyboard in the next pass.
void editor_focus(Editor *editor);

// Of the front tab; the path is NULL if there is none, and lasts until the next pass.
CodeFile editor_current_file(const Editor *editor);

// Looks at the folder now, as it does by itself twice a second while it is built. For after the host has changed it.
void editor_refresh(Editor *editor);
// Tells it that the host has renamed one of the colony's files, so that unsaved text follows.
void editor_follow_file(Editor *editor, const char *old_path, const char *new_path);
// Closes the tab of a file that the host has deleted. Returns the place of the draft that holds its unsaved text, which
// is now the host's; or NULL. Once a draft is back in its place, the second opens it again.
char *editor_put_away(Editor *editor, const char *path);
void editor_recover_drafts(Editor *editor);

// Makes sure that all unsaved text is in drafts. editor_free tries this too, but cannot fail.
bool editor_keep_drafts(Editor *editor, GError **error);

// Of one of the colony's files, or of any if `path` is NULL.
bool editor_is_unsaved(const Editor *editor, const char *path);
int editor_error_count(const Editor *editor, const char *path);

// Fails, leaving that file alone, where another program has changed one too and the player has yet to choose.
bool editor_save_all(Editor *editor, GError **error);

// The colony with its unsaved text, for colony_compile.
Bundle *editor_files(Editor *editor, GError **error);

// The lines of marks, and of `gutter_line`, are counted in the files as they stood at the last call of this, or else
// when opened. So marks stay with their lines while text is added above them. Call it when a match takes new code.
void editor_pin_lines(Editor *editor);
// Where a pinned line is now, or 0 if it is gone: for moving breakpoints, just before editor_pin_lines.
int editor_line_now(const Editor *editor, CodeFile file, int pinned_line);

typedef struct {
    const char *name;
    const CodeMark *marks; // of any files
    size_t mark_count;
    bool has_breakpoints; // the gutter invites clicks
} EditorOptions;

typedef struct {
    bool changed;    // a text, by any means
    bool saved;      // a file
    int gutter_line; // of editor_current_file, from 1: its gutter was clicked, or F9 pressed on it; or 0
    // A function key, F5 to F11 but for F9, pressed while the code had the keyboard; else its scancode is 0.
    SDL_Keysym host_key;
} EditorResponse;

// A box that takes all spare room: tabs, code, search bar and problems.
EditorResponse editor_build(Editor *editor, Ui *ui, const EditorOptions *options);
