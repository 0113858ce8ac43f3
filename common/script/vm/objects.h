// The objects that a host makes and reads. Making one never fails: a full heap faults the script instead.
#pragma once

#include "common/script/vm/vm.h"

// `text` is valid UTF-8.
ScriptObject *script_string_new(ScriptVm *vm, const char *text);
const char *script_string_text(const ScriptObject *string);

// `type` is the list's own, such as a call's `result_type`. An item is as many slots as its type has.
ScriptObject *script_list_new(ScriptVm *vm, const ScriptType *type);
void script_list_push(ScriptVm *vm, ScriptObject *list, const ScriptValue *item);
size_t script_list_count(const ScriptObject *list);

// A unit, formation or army as scripts see it. `handle` is the host's name for it, unique under its root for all time:
// `==` and maps go by it. Scripts keep instances of dead things, and a save may be forged, so check every handle.
// Run script_task_new_init on it next. Until that ends, numbers in its fields are 0 and reading an object is a fault.
ScriptObject *script_instance_new(ScriptVm *vm, const ScriptClass *module, uint64_t handle);
// A new instance of another module of the same root, with the same handle. References to the old one lead to it
// wherever their type allows. The host frees the old one's tasks.
ScriptObject *script_instance_replace(ScriptVm *vm, ScriptObject *instance, const ScriptClass *module);
uint64_t script_instance_handle(const ScriptObject *instance);
const ScriptClass *script_instance_module(const ScriptObject *instance);

// An event with its arguments. It never changes, so it can be queued for many and forwarded.
ScriptObject *script_message_new(ScriptVm *vm, const ScriptEvent *event, const ScriptValue *arguments);
const ScriptEvent *script_message_event(const ScriptObject *message);

// These wake the tasks that await the action, and do nothing to one that has finished.
// Without success the result is false or nil; with it, true.
void script_action_finish(ScriptVm *vm, ScriptObject *action, bool success);
// For such as Action<Unit?>. NULL is failure.
void script_action_finish_with(ScriptVm *vm, ScriptObject *action, ScriptObject *instance);
// Ahead of finishing it. `action` may be NULL.
void script_action_prefetch_waiter(const ScriptObject *action);
bool script_action_is_done(const ScriptObject *action);
int32_t script_action_api_id(const ScriptObject *action);
