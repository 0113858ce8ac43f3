// A task's stack. The slot below each frame holds the instruction to return to.
#pragma once

#include "common/script/vm/machine.h"

#include <string.h>

typedef struct {
    const Instruction *at; // in an outer frame, a call
    ScriptValue *base;     // NULL past the outermost
} Frame;

// What the outermost frame returns to, and where the interpreter goes to stop. It follows a call from slot 0.
const Instruction *halt_instruction(void) __attribute__((const));

static inline const Instruction *return_address(const ScriptValue *base) {
    const Instruction *address = NULL;
    memcpy(&address, &base[-1], sizeof address);
    return address;
}

static inline void set_return_address(ScriptValue *base, const Instruction *address) {
    memcpy(&base[-1], &address, sizeof address);
}

static inline Frame innermost_frame(const ScriptTask *task) {
    return (Frame){task->at, task->base};
}

static inline Frame outer_frame(Frame frame) {
    const Instruction *address = return_address(frame.base);
    if (address == halt_instruction())
        return (Frame){0};
    return (Frame){address - 1, frame.base - address[-1].a - 1};
}

// Gives the stack room for exactly `slots`, keeping what fits. It moves, and `base` with it.
void resize_stack(ScriptTask *task, size_t slots);
// In the sizes that the language defines.
int64_t stack_bytes(const ScriptProgram *program, const ScriptTask *task);
// Gives back what a deep recursion left unused.
void trim_stack(const ScriptProgram *program, ScriptTask *task);

// A task at the entry of `function`, with its arguments yet to be set.
ScriptTask *task_allocate(ScriptVm *vm, const ScriptFunction *function);
// For a task that is being put together, and is at a call: enters `function`, leaving `at` and the values to be set.
// False unless it is the one called, or overrides the same, since the caller expects that one's result.
bool task_push_frame(const ScriptProgram *program, ScriptTask *task, const ScriptFunction *function);
// Once its frames are whole: sets what follows from them.
void task_settle(ScriptTask *task);
// Makes the task wait for an action, which wakes it unless it is done already.
void task_await(ScriptTask *task, Action *action);
void task_stop_waiting(ScriptTask *task);
