// What ended a task, and where.
#pragma once

#include "common/script/vm/vm.h"

typedef struct {
    const ScriptFunction *function;
    const char *file;
    uint32_t line;
    uint32_t column;
    char *values; // the variables in scope, shortened: "at = Vec(3.0, 4.0), tries = 2"
} ScriptFaultFrame;

typedef struct {
    char *message;
    int64_t tick;
    ScriptFaultFrame *frames; // innermost first; at least one
    size_t frame_count;
    size_t omitted_count; // frames left out of the middle of a deep stack
} ScriptFault;

// Why the last run gave SCRIPT_TASK_FAULTED. It lasts until the next fault.
const ScriptFault *script_vm_fault(const ScriptVm *vm);

// "file:line:column: message", then a line for each frame. Safe for a terminal; no final line break. Free with g_free.
char *script_fault_text(const ScriptFault *fault);
