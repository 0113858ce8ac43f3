// Looking into a machine, for a debugger. Nothing here changes it, or costs fuel.
#pragma once

#include "common/script/vm/vm.h"

#include <glib.h>

// Told of what the running task does. Each callback may inspect any task and object.
typedef struct ScriptWatcher {
    // It is about to run a line. `depth` counts its frames.
    void (*line)(void *context, const ScriptFunction *function, uint32_t line, uint32_t depth);
    // It is about to begin an action. The receiver, if there is one, is the first argument.
    void (*action)(void *context, const char *name, ScriptVariables arguments, const ScriptValue *slots);
    // It has faulted, and its frames are about to go.
    void (*fault)(void *context, const char *message);
    void *context;
} ScriptWatcher;

// Between turns. Scripts run slower until it is NULL again.
void script_vm_watch(ScriptVm *vm, const ScriptWatcher *watcher);

// The first line from `line` on that a watcher can be told of, or 0.
uint32_t script_watched_line(const ScriptProgram *program, const ScriptFile *file, uint32_t line);

// A value in its place. It lasts until the machine next runs.
typedef struct {
    const char *name; // NULL for an item of a list or a map
    const ScriptType *type;
    const ScriptValue *value;
    const ScriptValue *key; // in a map
} ScriptItem;

typedef struct {
    const ScriptFunction *function;
    uint32_t line; // in the function's file
    const struct Instruction *at;
    const ScriptValue *base;
} ScriptFrame;

bool script_task_has_begun(const ScriptTask *task);
// Appends a ScriptFrame for each, innermost first.
void script_task_frames(const ScriptVm *vm, const ScriptTask *task, GArray *frames);
// Appends a ScriptItem for each variable in scope, oldest first.
void script_frame_variables(const ScriptVm *vm, const ScriptFrame *frame, GArray *items);

// Without its optional; its type is NULL if it is nil. A unit or formation is given as its newest instance.
ScriptItem script_item_unwrapped(ScriptItem item);
// An object's parts: its fields, items or entries, or an action's arguments. A string has none.
size_t script_part_count(const ScriptObject *object);
// Appends a ScriptItem for `count` parts from `first` on, as far as there are any.
void script_object_parts(const ScriptObject *object, size_t first, size_t count, GArray *items);

const char *script_action_name(const ScriptObject *action);
ScriptItem script_action_result(const ScriptObject *action);
