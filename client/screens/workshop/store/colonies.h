// The player's own colonies: a folder for each, side by side in one folder, the `library`.
#pragma once

#include "common/colony/bundle.h"

// What colony.ini says, as far as it can be read.
typedef struct {
    char *folder;
    char *name;        // or else the folder's
    char *description; // may be empty
    char *army;        // may be empty
    int64_t changed_s; // when the folder or the manifest last was
} ColonyEntry;

// NULL if the folder has no manifest.
ColonyEntry *colony_entry_read(const char *folder);
// The same for the files of one that is not in a folder of its own.
ColonyEntry *colony_entry_of(const Bundle *files);
void colony_entry_free(ColonyEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ColonyEntry, colony_entry_free)

// Of ColonyEntry, by name.
GPtrArray *colonies_list(const char *library);
// In such a list; or NULL.
const ColonyEntry *colonies_find(const GPtrArray *colonies, const char *name);
char *colonies_unique_name(const GPtrArray *colonies, const char *name);

// The files of a small working colony.
Bundle *colonies_starter(GError **error);

// Returns the folder of a new colony of these files, under a name that name_problem accepts.
char *colonies_add(const char *library, const Bundle *files, const char *name, GError **error);
// Moves a folder into the library, whole, and numbers the colony if its name is taken. Returns its new folder.
char *colonies_take_in(const char *library, const char *folder, GError **error);

// These two take its drafts along, so no editor may have it open.
// Returns its folder, which is renamed too if it was named after the colony. That of a mission's colony is not.
char *colonies_rename(const char *library, const char *drafts_folder, const ColonyEntry *colony, const char *name,
                      GError **error);
// Gives it another folder and a numbered name, to make way for a new one.
bool colonies_set_aside(const char *library, const char *drafts_folder, const char *folder, GError **error);
bool colonies_hold(const char *library, const char *folder);

// Sets a key of a colony's manifest, as ini_text_set does.
bool colony_set_key(const char *folder, const char *key, const char *value, GError **error);
