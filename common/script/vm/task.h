// A task is one running algorithm, handler or init, with its own small stack. The host owns it.
#pragma once

#include "common/script/vm/vm.h"

typedef enum {
    SCRIPT_TASK_PAUSED,  // has not run yet, ran out of fuel, or yielded: run it again
    SCRIPT_TASK_WAITING, // run it again after the host's `wake`, or at script_task_deadline; sooner does no harm
    SCRIPT_TASK_FINISHED,
    SCRIPT_TASK_FAULTED, // see script_vm_fault
} ScriptTaskState;

// The most fuel that each kind of module may take in a tick.
enum { SCRIPT_UNIT_FUEL = 1000, SCRIPT_FORMATION_FUEL = 10000, SCRIPT_ARMY_FUEL = 50000 };

#define SCRIPT_NO_DEADLINE INT64_MAX

// `self` is an instance of the function's owner, or NULL if it has none. `arguments` fit its parameters.
ScriptTask *script_task_new(ScriptVm *vm, const ScriptFunction *function, ScriptObject *self,
                            const ScriptValue *arguments);
// NULL if the module has nothing to set up, or if its `init` has parameters (only a formation's may).
ScriptTask *script_task_new_init(ScriptVm *vm, ScriptObject *instance);
// NULL if the instance has no handler for the message.
ScriptTask *script_task_new_handler(ScriptVm *vm, ScriptObject *instance, const ScriptObject *message);
// In any state, but not while it runs. `task` may be NULL.
void script_task_free(ScriptVm *vm, ScriptTask *task);

// Runs until the task ends, waits, or reaches a stopping point in debt. Takes what it used from `*fuel`, which may
// so become negative.
ScriptTaskState script_task_run(ScriptVm *vm, ScriptTask *task, int64_t *fuel);

// For the running task, from a callback. It is FINISHED as soon as the callback returns.
void script_task_end(ScriptTask *task);
// For the running task, from `start` or `interrupt` only. It is PAUSED just after that statement.
void script_task_yield(ScriptTask *task);
// Takes up an interrupted task. If the action that it awaits has failed or was replaced, its next run first calls the
// same native again with the same arguments and the same action, which is unfinished once more.
void script_task_repeat_action(ScriptTask *task);

// For a loop over many tasks: sends for the task ahead of its use, and at a later call, for its frame and its action.
void script_task_prefetch(const ScriptTask *task);
void script_task_prefetch_contents(const ScriptTask *task);

ScriptTaskState script_task_state(const ScriptTask *task);
// The tick at which a waiting task's `within` gives up. The action itself goes on.
int64_t script_task_deadline(const ScriptTask *task);
// What a waiting task awaits; otherwise NULL.
ScriptObject *script_task_awaited(const ScriptTask *task);
// What the task was made with.
const ScriptFunction *script_task_function(const ScriptTask *task);
ScriptObject *script_task_self(const ScriptTask *task);
// Whether `function` is anywhere on the task's stack.
bool script_task_is_inside(const ScriptVm *vm, const ScriptTask *task, const ScriptFunction *function);
// Whether any function on the task's stack has `instance` as its `self`.
bool script_task_acts_as(const ScriptVm *vm, const ScriptTask *task, const ScriptObject *instance);
// The line that it has reached in its innermost function; from a callback, the line of the call.
ScriptSpan script_task_place(const ScriptVm *vm, const ScriptTask *task);

// A word for the host, such as whose task it is. It is not saved.
void script_task_set_tag(ScriptTask *task, uint64_t tag);
uint64_t script_task_tag(const ScriptTask *task);
