// One colony's machine: a heap, and tasks that run on it. The host decides which task runs when.
//
// Objects never move, and are freed only by script_vm_collect, which the host calls between turns. So an object needs
// no protection until then; to live longer it must be reachable from a task or from the host's `mark_roots`.
#pragma once

#include "common/script/model/program.h"
#include "common/script/model/value.h"

typedef struct ScriptVm ScriptVm;
typedef struct ScriptTask ScriptTask;

// One call from a script to its host. No callback may run a task or collect.
typedef struct {
    ScriptVm *vm;
    void *context;    // the host's
    ScriptTask *task; // the caller
    int32_t api_id;
    const ScriptValue *arguments; // the receiver first, if the entry has an owner; then each parameter's slots
    const ScriptType *result_type;
    ScriptValue result[SCRIPT_VALUE_MAX_SLOTS]; // starts as zeros. An object that is not optional must be set.
    ScriptObject *action; // if the result is an Action: already made and returned; finish it now or later
    int64_t fuel;         // add the price of work beyond the entry's fixed one
} ScriptCall;

typedef void (*ScriptNative)(ScriptCall *call);

typedef struct {
    // By API id. Calling a missing one (or any, if this is NULL) is a fault: there is no world.
    const ScriptNative *natives;
    // The text is valid UTF-8 of any length, and may hold control characters.
    void (*print)(ScriptCall *call, const char *text);
    // `start` and `interrupt`. The host now owns `task`, which has not run; script_task_self is its target.
    void (*start)(ScriptCall *call, ScriptTask *task);
    void (*interrupt)(ScriptCall *call, ScriptTask *task);
    void (*send)(ScriptCall *call, ScriptObject *message, ScriptObject *target);
    // Only ever called by a handler's task, which goes on afterwards.
    void (*forward)(ScriptCall *call);
    // A script is making a formation, as in Convoy(): give it a handle, or fault. The caller then runs its `init`.
    uint64_t (*create_formation)(ScriptCall *call, ScriptObject *instance);
    // The action that `task` awaits has finished. The order of these calls is not saved, so it must not matter.
    void (*wake)(void *context, ScriptTask *task);
    // Call script_mark on every object that the host holds. Tasks keep their own objects alive.
    void (*mark_roots)(void *context, ScriptVm *vm);
} ScriptHost;

// `program` and `host` must outlive the machine. `seed` starts the stream behind random() and randomInt().
ScriptVm *script_vm_new(const ScriptProgram *program, const ScriptHost *host, void *context, uint64_t seed);
// Has `distanceTo` measure the shorter way round a sector that wraps after so many metres.
void script_vm_set_girth(ScriptVm *vm, double girth);
// Frees its objects and its remaining tasks too.
void script_vm_free(ScriptVm *vm);
const ScriptProgram *script_vm_program(const ScriptVm *vm);

// What `tick`, `time` and `within` go by.
void script_vm_set_tick(ScriptVm *vm, int64_t tick);
// Sets the heap's limit: 16 MiB, and 1 KiB for each unit.
void script_vm_set_unit_count(ScriptVm *vm, size_t unit_count);

// Collects if enough has been allocated, and returns the fuel that this cost; otherwise 0, at once.
int64_t script_vm_collect(ScriptVm *vm);
// Whether a collection would be long, and the heap has room to wait for a tick that suits the host.
bool script_vm_collection_should_wait(const ScriptVm *vm);
// `object` may be NULL.
void script_mark(ScriptVm *vm, ScriptObject *object);
// What was alive at the last collection and has been allocated since, in the sizes that the language defines.
int64_t script_vm_heap_bytes(const ScriptVm *vm);

// From now on, counts each function's own fuel. It slows scripts down, changes no result, and is not saved.
void script_vm_start_profile(ScriptVm *vm);
int64_t script_vm_profiled_fuel(const ScriptVm *vm, const ScriptFunction *function);

// Ends the calling task with a fault, once the callback returns.
void script_call_fault(ScriptCall *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
