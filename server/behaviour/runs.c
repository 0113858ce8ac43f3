#include "server/behaviour/runs.h"

#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"

static const Action *action_in(const Runtime *runtime, const Instance *instance, ActionSlot slot) {
    return instance->level == LEVEL_UNIT ? world_action(runtime->world, runtime->colony, instance->id, slot) : NULL;
}

static void abandon_suspended(Runtime *runtime, Run *run) {
    for (size_t i = 0; i < run->suspended_count; i++)
        pending_close(runtime, run->suspended[i].token, RESULT_REPLACED, NULL);
    run->suspended_count = 0;
}

static void pop(Runtime *runtime, Instance *instance) {
    Run *run = instance->run;
    instance->run = run->below;
    instance->revision++;
    roster_discard_task(runtime, run->task);
    roster_set_ready(runtime, instance, true);
    g_free(run->suspended);
    g_free(run);
}

static Run *push(Runtime *runtime, Instance *instance, ScriptTask *task, Control control) {
    Run *run = g_new(Run, 1);
    *run = (Run){.task = roster_adopt_task(runtime, instance, task), .below = instance->run, .control = control};
    instance->run = run;
    instance_note_busy(instance);
    return run;
}

void runs_clear(Runtime *runtime, Instance *instance) {
    while (instance->run) {
        abandon_suspended(runtime, instance->run);
        pop(runtime, instance);
    }
}

Run *runs_start(Runtime *runtime, Instance *instance, ScriptTask *task, Control control) {
    runs_clear(runtime, instance);
    return push(runtime, instance, task, control);
}

static void suspend_actions(Runtime *runtime, const Instance *unit, Run *interruption) {
    for (ActionSlot slot = 0; slot < SLOT_COUNT; slot++) {
        const Action *action = action_in(runtime, unit, slot);
        if (!action || action->token == 0)
            continue;
        if (!interruption->suspended)
            interruption->suspended = g_new(Action, SLOT_COUNT);
        Action *kept = &interruption->suspended[interruption->suspended_count++];
        *kept = *action;
        const ActionToken old_token = action->token;
        kept->token = pending_detach(runtime, old_token);
        world_cancel_action(runtime->world, runtime->colony, unit->id, old_token);
    }
}

bool runs_interrupt(Runtime *runtime, Instance *instance, ScriptTask *task, Control control) {
    const ScriptFunction *algorithm = script_task_function(task);
    int depth = 0;
    for (const Run *run = instance->run; run; run = run->below)
        if (++depth >= INTERRUPTION_LIMIT || script_task_function(run->task) == algorithm ||
            script_task_is_inside(runtime->vm, run->task, algorithm))
            return false;
    if (instance->run && instance->run->task == runtime->running.task)
        script_task_yield(instance->run->task);
    Run *interruption = push(runtime, instance, task, control);
    interruption->interrupts = true;
    suspend_actions(runtime, instance, interruption);
    return true;
}

void runs_finish_top(Runtime *runtime, Instance *instance) {
    const Run *run = instance->run;
    for (size_t i = 0; i < run->suspended_count; i++)
        world_act(runtime->world, runtime->colony, instance->id, &run->suspended[i]);
    pop(runtime, instance);
    // What it awaits of other units was not suspended, and the interruption may have replaced it.
    if (instance->run)
        script_task_repeat_action(instance->run->task);
}

void runs_give_way(Runtime *runtime, Instance *unit) {
    bool all_stock = true;
    for (Run *run = unit->run; run; run = run->below) {
        abandon_suspended(runtime, run);
        all_stock &= script_task_function(run->task)->span.file->layer == SCRIPT_LAYER_STOCK;
    }
    if (all_stock)
        runs_clear(runtime, unit);
}

void runs_cancel_own_actions(Runtime *runtime, const Instance *unit) {
    for (ActionSlot slot = 0; slot < SLOT_COUNT; slot++) {
        const Action *action = action_in(runtime, unit, slot);
        const Pending *pending = action ? pending_find(runtime, action->token) : NULL;
        if (pending && pending->by_algorithm)
            world_cancel_action(runtime->world, runtime->colony, unit->id, action->token);
    }
}

bool runs_is_idle(const Runtime *runtime, const Instance *instance) {
    if (instance->run)
        return false;
    for (ActionSlot slot = 0; slot < SLOT_COUNT; slot++)
        if (action_in(runtime, instance, slot))
            return false;
    return true;
}

const char *runs_name(const Instance *instance) {
    return instance && instance->run ? script_task_function(instance->run->task)->name : "";
}
