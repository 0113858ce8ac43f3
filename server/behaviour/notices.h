// Prints, faults and warnings, for a colony's owner.
#pragma once

#include "server/behaviour/state.h"

void notices_init(Notices *notices);
void notices_clear(Notices *notices);

// Around each tick. What arose between ticks is shown with the next one's.
void notices_begin_tick(Notices *notices);
void notices_end_tick(Notices *notices);
const ScriptNotice *notices_shown(const Notices *notices, size_t *count);

void notices_print(Runtime *runtime, const Instance *source, const char *text);
// Counts and reports the machine's last fault.
void notices_fault(Runtime *runtime, const Instance *source);
// Counts and reports an event that found its queue full.
void notices_dropped_event(Runtime *runtime, const Instance *target, const ScriptEvent *event);
