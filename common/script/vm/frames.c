#include "common/script/vm/frames.h"

#include "common/base/memory.h"

enum { FRAME_BYTES = 16, MIN_TRIMMED_SLOTS = 256 };

const Instruction *halt_instruction(void) {
    static const Instruction outermost_call[] = {{.op = OP_CALL}, {.op = OP_HALT}};
    return &outermost_call[1];
}

void resize_stack(ScriptTask *task, size_t slots) {
    ScriptValue *stack = g_new(ScriptValue, slots);
    memcpy(stack, task->stack, MIN(slots, (size_t)(task->stack_end - task->stack)) * sizeof *stack);
    task->base = stack + (task->base - task->stack);
    if (task->stack != task->first_stack)
        g_free(task->stack);
    task->stack = stack;
    task->stack_end = stack + slots;
}

int64_t stack_bytes(const ScriptProgram *program, const ScriptTask *task) {
    int64_t bytes = 0;
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame)) {
        const LiveValue *live = program_site(program, frame.at)->live;
        bytes += FRAME_BYTES + (live ? live->total_slots * (int64_t)sizeof(ScriptValue) : 0);
    }
    return bytes;
}

void trim_stack(const ScriptProgram *program, ScriptTask *task) {
    const ptrdiff_t capacity = task->stack_end - task->stack;
    if (capacity < MIN_TRIMMED_SLOTS)
        return;
    ptrdiff_t needed = 0;
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame))
        needed = MAX(needed,
                     frame.base - task->stack + program_entry(program, program_site(program, frame.at)->function)->a);
    if (needed < capacity / 2)
        resize_stack(task, needed);
}

ScriptTask *task_allocate(ScriptVm *vm, const ScriptFunction *function) {
    const Instruction *entry = program_entry(vm->program, function);
    const size_t slots = (size_t)entry->a + 1;
    ScriptTask *task = g_malloc(sizeof *task + slots * sizeof(ScriptValue));
    *task = (ScriptTask){
        .at = entry,
        .base = task->first_stack + 1,
        .depth = 1,
        .state = SCRIPT_TASK_PAUSED,
        .deadline = SCRIPT_NO_DEADLINE,
        .function = function,
        .index = vm->tasks->len,
        .stack = task->first_stack,
        .stack_end = task->first_stack + slots,
    };
    set_return_address(task->base, halt_instruction());
    g_ptr_array_add(vm->tasks, task);
    return task;
}

bool task_push_frame(const ScriptProgram *program, ScriptTask *task, const ScriptFunction *function) {
    const ScriptFunction *called = program_site(program, task->at)->callee;
    const size_t frame_slots = program_entry(program, function)->a;
    if (!called || called->code->original != function->code->original)
        return false;
    const size_t base = (size_t)(task->base - task->stack) + task->at->a + 1;
    if (base + frame_slots > (size_t)(task->stack_end - task->stack))
        resize_stack(task, base + base / 2 + frame_slots);
    task->base = task->stack + base;
    task->depth++;
    set_return_address(task->base, task->at + 1);
    return true;
}

void task_settle(ScriptTask *task) {
    const bool is_waiting = task->at->op == OP_AWAIT || task->at->op == OP_AWAIT_WITHIN;
    task->self = task->function->owner ? task->stack[1].object : NULL;
    task->state = is_waiting ? SCRIPT_TASK_WAITING : SCRIPT_TASK_PAUSED;
    if (is_waiting)
        task_await(task, (Action *)task->base[task->at->a].object);
}

static void leave_waiters(ScriptTask *task) {
    if (!task->waiter_link)
        return;
    *task->waiter_link = task->next_waiter;
    if (task->next_waiter)
        task->next_waiter->waiter_link = task->waiter_link;
    task->waiter_link = NULL;
}

void task_await(ScriptTask *task, Action *action) {
    leave_waiters(task);
    task->awaited = action;
    if (action->is_done)
        return;
    task->next_waiter = action->waiters;
    task->waiter_link = &action->waiters;
    if (action->waiters)
        action->waiters->waiter_link = &task->next_waiter;
    action->waiters = task;
}

void task_stop_waiting(ScriptTask *task) {
    leave_waiters(task);
    task->awaited = NULL;
    task->deadline = SCRIPT_NO_DEADLINE;
}

ScriptTask *script_task_new(ScriptVm *vm, const ScriptFunction *function, ScriptObject *self,
                            const ScriptValue *arguments) {
    ScriptTask *task = task_allocate(vm, function);
    ScriptValue *slot = task->base;
    if (function->owner)
        slot++->object = task->self = self;
    for (uint32_t i = 0; arguments && i < function->parameters.slots; i++)
        slot[i] = arguments[i];
    return task;
}

void script_task_prefetch(const ScriptTask *task) {
    memory_prefetch(task, sizeof *task);
}

void script_task_prefetch_contents(const ScriptTask *task) {
    memory_prefetch(task->base, CACHE_LINE_BYTES);
    memory_prefetch(task->awaited, sizeof *task->awaited);
}
