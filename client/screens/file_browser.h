// Looking through the player's folders for a file, or for a place to write one.
#pragma once

#include "client/screens/app.h"

typedef struct FileBrowser FileBrowser;

// What is looked for. The texts are marked with N_().
typedef struct {
    bool (*accepts)(const char *path); // a file, or a folder that is then not looked into
    Icon icon;
    const char *empty_text, *empty_advice;
} FileSought;

// It opens in the folder where the player last chose something. `sought` must outlive it.
FileBrowser *file_browser_new(App *app, const FileSought *sought);
// The same, to write a file, which it offers to call `name`. Another name gets the same extension.
FileBrowser *file_browser_new_for_saving(App *app, const FileSought *sought, const char *name);
void file_browser_free(FileBrowser *browser);

// A path field and a list, for a column of the caller's dialog. Returns the path that was chosen or dropped on the
// window, which lasts for the pass; or NULL.
const char *file_browser_build(FileBrowser *browser);

// The same as a whole dialog, which asks before a file is replaced. Frees the browser, and clears the pointer to it,
// once the player has chosen or cancelled.
const char *file_browser_build_dialog(FileBrowser **open_browser, const char *title);
