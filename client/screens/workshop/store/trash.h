// A folder of what the player has deleted. Things lie in it, or in its folders, one for each moment.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *path;
    char *name; // a colony's, or else the file's
    bool is_colony;
    int64_t deleted_unix_s;
} TrashItem;

// Of TrashItem, the last to be deleted first: the colonies, designs, sources and machines, but not their drafts.
GArray *trash_list(const char *folder);

bool trash_empty(const char *folder, GError **error);
