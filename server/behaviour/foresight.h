// A large colony's instances are not in the processor's cache, and each leads to its unit, its task and their objects
// by a chain of pointers. A loop over instances tells this which are coming, and it fetches a link of each at a time.
#pragma once

#include "server/behaviour/state.h"

enum {
    FORESIGHT_DEPTH = 8,
    FORESIGHT_LEAST_INSTANCES = 4000, // fewer are in the cache anyway
};

// Starts as {0}. It holds slots, since an instance may be gone before it is met.
typedef struct {
    guint slots[FORESIGHT_DEPTH];
    guint count;
    bool leaves_world; // which another thread may be saving
} Foresight;

// The instance in this slot, if any, will be used after the FORESIGHT_DEPTH that were expected before it.
void foresight_expect(Foresight *foresight, const Runtime *runtime, CommandLevel level, guint slot);
