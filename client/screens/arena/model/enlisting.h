// Giving a machine's logic to a colony.
#pragma once

#include "common/colony/machines/machine.h"
#include "common/colony/stock.h"

typedef enum { ENLISTED_AS_SOURCE, ENLISTED_AS_GRID } EnlistedAs;

// Makes a small working colony in the library, named after the machine. Returns its folder.
char *enlisting_found_colony(const char *library, const char *name, GError **error);

// Writes the logic into the colony's folder, as a .mir or a .mech file, and a design that has it as its module. No file
// is replaced. Returns the name of the one that is best looked at first.
char *enlisting_add(const char *folder, Stock *stock, const Machine *machine, EnlistedAs form, GError **error);
