// A machine: hardware and a grid of chips, and the .mech file that holds them.
#pragma once

#include "common/rules/machine/hardware.h"
#include "common/script/chips/grid.h"

#define MACHINE_EXTENSION ".mech"

// A plain value, with nothing to free. The grid's side is the CPU's.
typedef struct {
    char name[NAME_SIZE];
    Hardware hardware;
    ChipGrid grid;
} Machine;

// The trainer's hardware, with a full tank and an empty grid.
Machine machine_new(const char *name, const Parts *parts);

// Reads a .mech file's bytes. An error gives the line, and what belongs there. Hardware that breaks a rule is refused.
bool machine_parse(Machine *machine, const Parts *parts, const char *file, const char *text, size_t length,
                   GError **error);
// The same, but it lets hardware be too heavy: for an editor's unfinished work.
bool machine_parse_draft(Machine *machine, const Parts *parts, const char *file, const char *text, size_t length,
                         GError **error);
// The text of a .mech file that parses to an equal machine. Free with g_free.
char *machine_format(const Machine *machine, const Parts *parts);

// The name of the module that its grid becomes: "Old duellist" gives "OldDuellistLogic". A design in a colony that
// holds the .mech file can name it as its module. Free with g_free.
char *machine_module_name(const Machine *machine);
