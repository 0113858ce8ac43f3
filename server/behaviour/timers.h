// Things that are due at a tick, earliest first.
#pragma once

#include "common/script/model/value.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int64_t tick;
    union {
        ScriptObject *action; // a sleep
        uint64_t seat;        // an instance whose `within` gives up
    };
} Timer;

// `timers` is an array of Timer that these keep as a binary heap.
void timers_add(GArray *timers, Timer timer);
// Takes one that is due by `now`, if there is any.
bool timers_take_due(GArray *timers, int64_t now, Timer *due);
