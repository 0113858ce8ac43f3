#include "common/script/vm/frames.h"
#include "common/script/vm/migration_state.h"
#include "common/script/vm/objects.h"

static bool has_same_source(const ScriptFunction *a, const ScriptFunction *b) {
    const ScriptSpan first = a->code->text;
    const ScriptSpan second = b->code->text;
    return a->code->stop_count == b->code->stop_count && first.length == second.length && first.length > 0 &&
           memcmp(first.file->source.text + first.offset, second.file->source.text + second.offset, first.length) == 0;
}

// The same source can hold other values once a declaration elsewhere has changed.
static bool migrate_live_values(ScriptMigration *migration, const LiveValue *old, const ScriptValue *from,
                                const LiveValue *live, ScriptValue *to) {
    for (; old && live; old = old->previous, live = live->previous)
        if (!migrate_value(migration, old->type, &from[old->slot], live->type, &to[live->slot]))
            return false;
    return !old && !live;
}

static const CodeSite *old_site(const ScriptMigration *migration, Frame frame) {
    return program_site(migration->old_vm->program, frame.at);
}

// Puts the task's innermost frame, which is one of `function`, where the old one was.
static bool continue_frame(ScriptMigration *migration, Frame old, const ScriptFunction *function, ScriptTask *task) {
    const ScriptProgram *program = migration->vm->program;
    const CodeSite *site = old_site(migration, old);
    if (!has_same_source(site->function, function))
        return false;
    task->at = program_entry(program, function) + function->code->stops[site->stop];
    const CodeSite *new_site = program_site(program, task->at);
    return (site->callee ? new_site->callee != NULL : task->at->op == old.at->op) &&
           migrate_live_values(migration, site->live, old.base, new_site->live, task->base);
}

// Parameters never change, so the old frame still holds the arguments.
static bool restart_frame(ScriptMigration *migration, Frame old, const ScriptFunction *function, ScriptTask *task) {
    const ScriptProgram *old_program = migration->old_vm->program;
    const Instruction *old_entry = program_entry(old_program, old_site(migration, old)->function);
    task->at = program_entry(migration->vm->program, function);
    return migrate_live_values(migration, program_site(old_program, old_entry)->live, old.base,
                               program_site(migration->vm->program, task->at)->live, task->base);
}

// A module may have gained or lost an override of what it is running.
static const ScriptFunction *outermost_function(ScriptMigration *migration, const ScriptTask *old) {
    const ScriptFunction *function = old->function;
    if (function->kind != SCRIPT_FUNCTION_ALGORITHM)
        return migration->functions[function->index];
    return script_find_algorithm(script_instance_module(script_migrate_object(migration, old->self)), function->name);
}

// Rebuilds up to `*count` frames, and restarts the first that cannot go on, or else the last if `restarts_last`.
// NULL if that one cannot restart; `*count` is then the number of frames outside it.
static ScriptTask *rebuild(ScriptMigration *migration, const Frame *frames, size_t *count, const ScriptFunction *first,
                           bool *restarts_last) {
    ScriptTask *task = task_allocate(migration->vm, first);
    for (size_t i = 0; i < *count; i++) {
        const ScriptFunction *function =
            i == 0 ? first : migration->functions[old_site(migration, frames[i])->function->index];
        const bool is_called = i == 0 || (function && task_push_frame(migration->vm->program, task, function));
        if (is_called && !(*restarts_last && i + 1 == *count) && continue_frame(migration, frames[i], function, task))
            continue;
        *restarts_last = true;
        if (is_called && restart_frame(migration, frames[i], function, task))
            return task;
        script_task_free(migration->vm, g_steal_pointer(&task));
        *count = i;
    }
    return task;
}

ScriptTask *script_migrate_task(ScriptMigration *migration, const ScriptTask *old, bool *restarted) {
    Frame frames[MAX_CALL_DEPTH];
    size_t count = old->depth;
    size_t index = count;
    for (Frame frame = innermost_frame(old); frame.base; frame = outer_frame(frame))
        frames[--index] = frame;
    const ScriptFunction *function = outermost_function(migration, old);
    ScriptTask *task = NULL;
    *restarted = false;
    while (function && !task && count > 0)
        task = rebuild(migration, frames, &count, function, restarted);
    if (!task)
        return NULL;
    task->tag = old->tag;
    task->has_begun = old->has_begun && !*restarted;
    task->repeats_action = old->repeats_action && !*restarted;
    task->deadline = *restarted ? SCRIPT_NO_DEADLINE : old->deadline;
    task_settle(task);
    return task;
}
