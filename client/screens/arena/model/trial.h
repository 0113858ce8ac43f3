// How a machine does against another over many rounds. mirror44-lab fights them out in the background.
#pragma once

#include "client/screens/arena/model/hangar.h"
#include "common/room/room_state.h"

enum { TRIAL_ROUNDS = 100 };

typedef struct Trial Trial;

typedef struct {
    int wins, draws, losses;
} Tally;

// NULL with an error if the program cannot be started.
Trial *trial_start(const Hangar *hangar, const Machine *machine, const Machine *opponent, ArenaStart start,
                   GError **error);
// Frees it, whether or not it has ended.
void trial_stop(Trial *trial);

// Does not wait. True once it has ended: with the tally, or with an error.
bool trial_poll(Trial *trial, Tally *tally, GError **error);
