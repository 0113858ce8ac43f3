// Moving, rewriting and erasing the player's own files.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A link counts, wherever it leads.
bool disk_has(const char *path);

// The path in the folder of `name`, or else of such as "name-2.mir": one where nothing is.
char *disk_free_path(const char *folder, const char *name);

// Of a file or a folder, to a place where nothing is. Makes the folder that it goes into.
bool disk_move(const char *from, const char *to, GError **error);
// The same, to a free path in that folder, which it returns.
char *disk_move_into(const char *from, const char *folder, GError **error);

// Decoded text, with the byte order mark and the line ends that the file at `path` has, if there is one.
char *disk_text_like(const char *path, const char *text);
// Writes that to the file. Makes its folder.
bool disk_rewrite(const char *path, const char *text, GError **error);

// For good, with all that it holds. It follows no link, and enters no other disk.
bool disk_erase(const char *path, GError **error);
