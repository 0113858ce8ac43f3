// The states that a machine has been in, for undo and redo.
#pragma once

#include "common/colony/machines/machine.h"

typedef struct {
    GArray *machines; // oldest first
    unsigned present;
} Revisions;

Revisions revisions_begin(const Machine *machine);
void revisions_clear(Revisions *revisions);

// Makes it the present state, and forgets what could have been redone. False if it is the present state already.
bool revisions_record(Revisions *revisions, const Machine *machine);

// `steps` is -1 to undo and 1 to redo. The machine keeps its name.
bool revisions_can_step(const Revisions *revisions, int steps);
void revisions_step(Revisions *revisions, int steps, Machine *machine);
