// The inside of a machine, its tasks and its objects.
#pragma once

#include "common/base/random.h"
#include "common/script/model/code.h"
#include "common/script/vm/fault.h"
#include "common/script/vm/pool.h"
#include "common/script/vm/task.h"

enum {
    MAX_CALL_DEPTH = 200,
    // Built-ins run to their end in debt. A stretch of them with no stopping point between must still end somewhere.
    MAX_DEBT = 10 * 1000 * 1000,
};

typedef struct {
    ScriptObject object; // in a module's instance, `count` is the number of modules that its unit had before
    ScriptValue fields[];
} Instance;

typedef struct {
    ScriptObject object;
    ScriptValue *items;
    size_t capacity;            // items
    ScriptValue first_items[4]; // a short list needs no other allocation
} List;

typedef struct {
    ScriptObject object;
    const Native *native;
    ScriptTask *waiters;
    ScriptValue result;
    bool is_done;
    ScriptValue arguments[]; // kept so that it can be repeated
} Action;

typedef struct {
    ScriptObject object;
    const ScriptEvent *event;
    ScriptValue arguments[];
} Message;

struct ScriptTask {
    // Between turns, a stopping point. During one, these three are only brought up to date for a service or a halt.
    const Instruction *at;
    ScriptValue *base; // of the innermost frame; NULL once the task has ended
    uint32_t depth;

    ScriptTaskState state;
    bool has_begun;
    bool repeats_action;
    uint32_t counted_bytes; // how much of its stack the heap's counters include
    int64_t deadline;
    Action *awaited;
    ScriptTask *next_waiter;
    ScriptTask **waiter_link; // what points to it, while it is among an action's waiters
    const ScriptFunction *function;
    ScriptObject *self;
    ScriptVm *machine; // while it runs
    uint64_t tag;
    size_t index; // among the machine's tasks
    ScriptValue *stack;
    ScriptValue *stack_end;
    ScriptValue first_stack[]; // most tasks never need another
};

// All sizes are those that the language defines. They are saved, and never depend on garbage, which is not.
typedef struct {
    Pool pool;
    GPtrArray *large_objects; // too large for the pool
    struct Marking *marking;  // during a collection
    int64_t limit_bytes;
    int64_t live_bytes;      // at the last collection
    int64_t allocated_bytes; // since then
    int64_t ceiling_bytes;   // of `allocated_bytes`, for this turn
    bool is_full;
    bool wants_collection;
} Heap;

typedef enum { EXIT_NONE, EXIT_PAUSE, EXIT_WAIT, EXIT_END, EXIT_FAULT } Exit;

struct ScriptVm {
    ScriptTask *task; // the one that is running
    ScriptValue *stack_end;
    int64_t fuel; // up to date only outside the interpreter, and in services
    Exit exit;
    bool is_watched; // it has a profile, a watcher or a last instruction
    Heap heap;
    const ScriptProgram *program;
    const ScriptHost *host;
    void *context;
    int64_t tick;
    double girth;
    Random random;
    GPtrArray *tasks;
    GString *text;       // scratch
    char *fault_message; // until the interpreter halts
    ScriptFault fault;
    int64_t *profile; // by function, or NULL
    int64_t profiled_at_fuel;
    const struct ScriptWatcher *watcher; // or NULL
    const Instruction *last_instruction; // if not NULL, a task ends when its outermost frame gets there
    struct Visit *visit;                 // during an archive
};

// Ends the running task. Only the first message is kept.
void vm_fault(ScriptVm *vm, const char *format, ...) G_GNUC_PRINTF(2, 3) __attribute__((cold));
void vm_fault_index(ScriptVm *vm, int64_t index, uint32_t count) __attribute__((cold));

static inline void vm_note_watching(ScriptVm *vm) {
    vm->is_watched = vm->profile || vm->watcher || vm->last_instruction;
}

static inline bool vm_is_bankrupt(const ScriptVm *vm) {
    return vm->fuel < -MAX_DEBT;
}

// Values are 1 to 3 slots, and may move down over themselves.
static inline void copy_value(ScriptValue *to, const ScriptValue *from, size_t slots) {
    to[0] = from[0];
    if (slots > 1)
        to[1] = from[1];
    if (slots > 2)
        to[2] = from[2];
}

static inline void clear_value(ScriptValue *value, size_t slots) {
    static const ScriptValue zeros[SCRIPT_VALUE_MAX_SLOTS];
    copy_value(value, zeros, slots);
}

static inline ScriptValue *fields_of(ScriptObject *instance) {
    return ((Instance *)instance)->fields;
}
