// A dialog that lists what has been deleted, gives one thing back, or erases it all.
#pragma once

#include "client/screens/app.h"

typedef struct TrashDialog TrashDialog;

// `file_action` is the text of a file's button, and must outlive the dialog.
TrashDialog *trash_dialog_new(App *app, const char *folder, const char *file_action);
void trash_dialog_free(TrashDialog *dialog);

typedef struct {
    const char *path; // of what the player wants back, which lasts for the pass; or NULL
    bool is_emptied;
} TrashAnswer;

// Frees the dialog, and clears the pointer to it, once the player has done with it.
TrashAnswer trash_dialog_build(TrashDialog **open_dialog);
