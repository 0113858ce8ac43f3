// Where instances are kept, how they are found, and which have something to run.
#pragma once

#include "server/behaviour/state.h"

void roster_init(Roster *roster);
// Frees the instances too, but not their tasks, which go with the machine.
void roster_clear(Roster *roster);

// A new instance, with no module yet, in the lowest vacant slot or in a given one past the last.
Instance *roster_add(Runtime *runtime, Addressee name);
Instance *roster_add_at(Runtime *runtime, Addressee name, guint slot);
// It must have no tasks left.
void roster_remove(Runtime *runtime, Instance *instance);

// NULL unless it is alive.
Instance *roster_find(const Runtime *runtime, CommandLevel level, uint64_t id);
// Also one that is gone, while it finishes its handlers.
Instance *roster_find_any(const Runtime *runtime, CommandLevel level, uint64_t id);
// The living instance behind a script's reference, or NULL.
Instance *roster_resolve(const Runtime *runtime, const ScriptObject *object);

static inline Instance *roster_at(const Roster *roster, guint slot) {
    return slot < roster->slots->len ? g_ptr_array_index(roster->slots, slot) : NULL;
}

// Level and slot in one word, for tasks' tags and for alarms.
uint64_t roster_seat(const Instance *instance);
Instance *roster_at_seat(const Runtime *runtime, uint64_t seat);

void roster_set_ready(Runtime *runtime, const Instance *instance, bool ready);
bool roster_is_ready(const Runtime *runtime, const Instance *instance);
// The first slot from `from` on that is ready, or G_MAXUINT.
guint roster_next_ready(const Roster *roster, guint from);

// Makes the task one of the instance's, and has it run soon. Returns it; it may be NULL.
ScriptTask *roster_adopt_task(Runtime *runtime, const Instance *instance, ScriptTask *task);
// Frees a task. If it is the running one it ends, and is freed when it has returned. It may be NULL.
void roster_discard_task(Runtime *runtime, ScriptTask *task);

void kept_order_clear(KeptOrder *order);
