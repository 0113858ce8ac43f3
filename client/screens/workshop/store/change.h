// One deletion or import, which can be undone. Nothing is ever erased: what goes is moved to a folder of its own
// in the trash.
#pragma once

#include "common/base/error.h"

typedef struct Change Change;

Change *change_new(const char *trash);
void change_free(Change *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)

// Of a file or a folder, if there is one.
bool change_remove(Change *change, const char *path, GError **error);
// Notes one that the caller has made.
void change_note_made(Change *change, const char *path);
// Makes a file, in place of any that is there, and with the line ends of that.
bool change_write(Change *change, const char *path, const char *text, GError **error);

// Stops where something else has taken a place meanwhile, and can then be called again.
bool change_undo(Change *change, GError **error);
