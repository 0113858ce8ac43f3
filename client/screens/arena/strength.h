// How often the machine that is being edited beats its opponent, measured afresh after each change.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/trial.h"

// All zeros is a sound start.
typedef struct {
    Machine machine, opponent; // what is being measured, or last was
    ArenaStart start;
    Trial *trial;       // or NULL
    double due_seconds; // when a trial is to begin; 0 if none is
    bool is_current;    // `tally` is of `machine`
    bool has_tally, has_former;
    Tally tally, former; // against this opponent
    char *problem;       // or NULL
} Strength;

void strength_clear(Strength *strength);

// Once a frame. A NULL `machine` is one that cannot fight. Returns whether a new tally has come.
bool strength_update(Strength *strength, App *app, const Hangar *hangar, const Machine *machine,
                     const Machine *opponent, ArenaStart start);

// For a row. `goal` is how many wins to mark on the bar, or 0.
void strength_build(const Strength *strength, Ui *ui, int goal);
