// The machines that a player can choose from: their own, as .mech files in the home folder, and the stock ones.
#pragma once

#include "common/colony/garage.h"

typedef struct {
    Machine machine; // it may be too heavy to fight
    char *path;      // NULL for a stock machine
    char *problem;   // why its file cannot be read, in which case `machine` has only a name; or NULL
} Berth;

typedef struct {
    Stock *stock;
    const Parts *parts;
    char *folder, *trash;
    GPtrArray *own;            // of Berth, the last to be changed first
    GPtrArray *stock_machines; // of Berth, weakest first
} Hangar;

// Fails only if the game's own data is damaged.
Hangar *hangar_new(const char *home, GError **error);
void hangar_free(Hangar *hangar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hangar, hangar_free)

// Reads the folder again, as each change below does. Earlier pointers to the player's berths are then void.
void hangar_reload(Hangar *hangar);

// Among both kinds, in any letter case. NULL if there is none.
const Berth *hangar_find(const Hangar *hangar, const char *name);
bool hangar_can_fight(const Hangar *hangar, const Berth *berth);
// The machine that the player last worked on and that can fight; or else the trainer.
const Machine *hangar_favourite(const Hangar *hangar);

// Keeps a copy, with a number after its name if that is taken.
const Berth *hangar_add(Hangar *hangar, const Machine *machine, GError **error);
const Berth *hangar_import(Hangar *hangar, const char *path, GError **error);
// Writes the machine over the file, and names the file after it. The caller has seen that its new name is free.
const Berth *hangar_rename(Hangar *hangar, const char *path, const Machine *renamed, GError **error);

// Where a machine that is being worked on is kept.
typedef struct {
    char *path; // NULL until it is among the player's own
    char *seen; // that file's text when it was last read or written here; or NULL
} MachinePlace;

// Reads the machine as its file has it now. On failure the place has no path, so that the file is left as it is.
bool machine_place_open(MachinePlace *place, const Hangar *hangar, const char *path, Machine *machine, GError **error);
void machine_place_clear(MachinePlace *place);
// Whether another program has written the file since.
bool machine_place_is_changed(const MachinePlace *place);

// Writes the machine to its place, and with `is_renamed` names the file after it. Where there is no path, or the file
// is changed, it goes on as a copy, whose name and place it is given.
bool hangar_store(Hangar *hangar, MachinePlace *place, Machine *machine, bool is_renamed, GError **error);

// Moves the file into the trash, and gives its new path, which the caller frees.
char *hangar_discard(Hangar *hangar, const Berth *berth, GError **error);
bool hangar_restore(Hangar *hangar, const char *discarded, GError **error);

// Where the player's work on a lesson is kept, or a copy of the machine with which they passed it.
char *hangar_lesson_path(const Hangar *hangar, const Lesson *lesson, bool passed);

// For any path. Writing makes the folder.
bool hangar_read(const Hangar *hangar, const char *path, Machine *machine, GError **error);
bool hangar_write(const Hangar *hangar, const char *path, const Machine *machine, GError **error);

// Whatever their names.
bool machines_are_alike(const Machine *one, const Machine *other);
