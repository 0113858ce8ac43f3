#include "common/script/vm/task.h"

#include "common/script/vm/fault_report.h"
#include "common/script/vm/frames.h"
#include "common/script/vm/heap.h"
#include "common/script/vm/inspect.h"
#include "common/script/vm/interpreter.h"
#include "common/script/vm/services.h"

// Between collections, a stack is counted only once it is larger than this. The host limits the number of tasks.
enum { UNCOUNTED_STACK_BYTES = 1024 };

ScriptTask *script_task_new_init(ScriptVm *vm, ScriptObject *instance) {
    const ScriptFunction *init = instance->type->definition->init;
    return init && init->parameters.slots == 0 ? script_task_new(vm, init, instance, NULL) : NULL;
}

ScriptTask *script_task_new_handler(ScriptVm *vm, ScriptObject *instance, const ScriptObject *message) {
    const Message *contents = (const Message *)message;
    const ScriptFunction *handler = script_find_handler(instance->type->definition, contents->event);
    return handler ? script_task_new(vm, handler, instance, contents->arguments) : NULL;
}

void script_task_free(ScriptVm *vm, ScriptTask *task) {
    if (!task)
        return;
    g_assert(task != vm->task);
    task_stop_waiting(task);
    ScriptTask *last = vm->tasks->pdata[vm->tasks->len - 1];
    last->index = task->index;
    g_ptr_array_remove_index_fast(vm->tasks, (guint)task->index);
    if (task->stack != task->first_stack)
        g_free(task->stack);
    g_free(task);
}

// Whether the wait is over. If so, its result has replaced the action in the frame.
static bool finish_wait(ScriptVm *vm, ScriptTask *task) {
    Action *action = task->awaited;
    const bool is_late = vm->tick >= task->deadline;
    if (task->repeats_action && action->is_done && !action->result.handle && !is_late) {
        action->is_done = false;
        perform_action(vm, action);
        task_await(task, action);
    }
    if (vm->exit != EXIT_NONE)
        return false;
    if (!action->is_done && !is_late) {
        vm->exit = EXIT_WAIT;
        return false;
    }
    task->base[task->at->a] = action->result;
    task_stop_waiting(task);
    return true;
}

// Where to go on from a stopping point. Its fuel was paid before the task stopped there.
static const Instruction *resume_point(const ScriptTask *task) {
    const Opcode op = task->at->op;
    if (!task->has_begun)
        return task->at;
    return op == OP_ENTER || opcode_is_service(op) ? task->at + 1 : jump_target(task->at);
}

static void count_stack(ScriptVm *vm, ScriptTask *task) {
    if ((size_t)(task->stack_end - task->stack) * 3 * sizeof(ScriptValue) <= UNCOUNTED_STACK_BYTES)
        return; // a shortcut: no frame counts for more than three times its slots
    const int64_t bytes = stack_bytes(vm->program, task);
    if (bytes > UNCOUNTED_STACK_BYTES && bytes > task->counted_bytes && heap_take(vm, bytes - task->counted_bytes))
        task->counted_bytes = (uint32_t)bytes;
}

static ScriptTaskState conclude(ScriptVm *vm, ScriptTask *task) {
    if (vm->exit == EXIT_PAUSE || vm->exit == EXIT_WAIT)
        count_stack(vm, task);
    if (vm->exit == EXIT_PAUSE || vm->exit == EXIT_WAIT)
        return vm->exit == EXIT_PAUSE ? SCRIPT_TASK_PAUSED : SCRIPT_TASK_WAITING;
    if (vm->exit == EXIT_FAULT)
        fault_report(vm, task);
    if (vm->exit == EXIT_FAULT && vm->watcher)
        vm->watcher->fault(vm->watcher->context, vm->fault.message);
    task_stop_waiting(task);
    task->base = NULL;
    return vm->exit == EXIT_FAULT ? SCRIPT_TASK_FAULTED : SCRIPT_TASK_FINISHED;
}

ScriptTaskState script_task_run(ScriptVm *vm, ScriptTask *task, int64_t *fuel) {
    g_assert(!vm->task);
    if (task->state == SCRIPT_TASK_FINISHED || task->state == SCRIPT_TASK_FAULTED)
        return task->state;
    vm->task = task;
    vm->stack_end = task->stack_end;
    vm->fuel = vm->profiled_at_fuel = *fuel;
    vm->exit = EXIT_NONE;
    task->machine = vm;
    heap_begin_turn(&vm->heap);
    if (task->state == SCRIPT_TASK_PAUSED || finish_wait(vm, task)) {
        const Instruction *pc = resume_point(task);
        task->has_begun = true;
        task->state = SCRIPT_TASK_PAUSED;
        interpret(vm, pc);
    }
    task->repeats_action = false;
    task->state = conclude(vm, task);
    task->machine = NULL;
    vm->task = NULL;
    *fuel = vm->fuel;
    return task->state;
}

void script_task_end(ScriptTask *task) {
    if (task->machine->exit != EXIT_FAULT)
        task->machine->exit = EXIT_END;
}

void script_task_yield(ScriptTask *task) {
    g_assert(task->at->op == OP_START || task->at->op == OP_INTERRUPT);
    if (task->machine->exit == EXIT_NONE)
        task->machine->exit = EXIT_PAUSE;
}

void script_task_repeat_action(ScriptTask *task) {
    task->repeats_action = task->state == SCRIPT_TASK_WAITING;
}

ScriptTaskState script_task_state(const ScriptTask *task) {
    return task->state;
}

int64_t script_task_deadline(const ScriptTask *task) {
    return task->deadline;
}

ScriptObject *script_task_awaited(const ScriptTask *task) {
    return (ScriptObject *)task->awaited;
}

const ScriptFunction *script_task_function(const ScriptTask *task) {
    return task->function;
}

ScriptObject *script_task_self(const ScriptTask *task) {
    return task->self;
}

bool script_task_is_inside(const ScriptVm *vm, const ScriptTask *task, const ScriptFunction *function) {
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame))
        if (program_site(vm->program, frame.at)->function == function)
            return true;
    return false;
}

bool script_task_acts_as(const ScriptVm *vm, const ScriptTask *task, const ScriptObject *instance) {
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame))
        if (program_site(vm->program, frame.at)->function->owner && frame.base->object == instance)
            return true;
    return false;
}

ScriptSpan script_task_place(const ScriptVm *vm, const ScriptTask *task) {
    return program_site(vm->program, task->at)->span;
}

void script_task_set_tag(ScriptTask *task, uint64_t tag) {
    task->tag = tag;
}

uint64_t script_task_tag(const ScriptTask *task) {
    return task->tag;
}
