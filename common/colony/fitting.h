// The .mech files among a colony's own. Each one's grid is a module, and one may be the colony itself.
#pragma once

#include "common/base/arena.h"
#include "common/colony/machines/machine.h"
#include "common/colony/stock.h"

bool fitting_read(Machine *machine, const Stock *stock, const Bundle *files, const BundleFile *file, GError **error);

// Appends a ScriptSource for each grid, with its texts in the arena. `chosen` is the colony's machine, or NULL.
bool fitting_add_sources(GArray *sources, const Stock *stock, const Bundle *files, const BundleFile *chosen,
                         Arena *arena, GError **error);

// The design by which the world builds the machine. `module` is NULL for its grid's.
Design *fitting_design(const Machine *machine, const Stock *stock, const char *module);
