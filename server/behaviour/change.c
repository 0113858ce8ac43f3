// Gives a running colony a program that was compiled from changed source.
#include "common/script/vm/migration.h"
#include "server/behaviour/debug/trace.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/timers.h"

typedef struct {
    Runtime *runtime;
    ScriptMigration *migration;
} Change;

// Gives whether it has started again. The task may become NULL.
static bool move_task(const Change *change, ScriptTask **task) {
    bool restarted = false;
    if (*task)
        *task = script_migrate_task(change->migration, *task, &restarted);
    return restarted;
}

static void move_object(const Change *change, ScriptObject **object) {
    *object = script_migrate_object(change->migration, *object);
}

// False if its event no longer takes it.
static bool move_delivery(const Change *change, Delivery *delivery) {
    move_object(change, &delivery->message);
    move_object(change, &delivery->sender);
    return delivery->message != NULL;
}

static void move_handlers(const Change *change, Instance *instance) {
    move_task(change, &instance->init);
    move_task(change, &instance->handler);
    move_delivery(change, &instance->handling);
    if (!instance->handler)
        instance->handling = (Delivery){0};
    for (guint i = array_length(instance->events); i-- > 0;)
        if (!move_delivery(change, &g_array_index(instance->events, Delivery, i)))
            g_array_remove_index(instance->events, i);
}

static void move_errands(const Change *change, Instance *instance) {
    for (guint i = instance->errands ? instance->errands->len : 0; i-- > 0;) {
        ScriptTask *task = g_ptr_array_index(instance->errands, i);
        move_task(change, &task);
        g_ptr_array_index(instance->errands, i) = task;
        if (!task)
            g_ptr_array_remove_index(instance->errands, i);
    }
}

static void move_instance(const Change *change, Instance *instance) {
    move_object(change, &instance->object);
    instances_note_object(change->runtime, instance);
    move_handlers(change, instance);
    move_errands(change, instance);
    for (Run *run = instance->run; run; run = run->below)
        if (move_task(change, &run->task) && run == instance->run)
            runs_cancel_own_actions(change->runtime, instance);
}

static void move_shared_roots(const Change *change) {
    const Runtime *runtime = change->runtime;
    for (guint i = 0; i < runtime->pending->len; i++)
        move_object(change, &g_array_index(runtime->pending, Pending, i).action);
    for (guint i = 0; i < runtime->sleeps->len; i++)
        move_object(change, &g_array_index(runtime->sleeps, Timer, i).action);
    for (guint i = runtime->letters->len; i-- > 0;)
        if (!move_delivery(change, &g_array_index(runtime->letters, Letter, i).delivery))
            g_array_remove_index(runtime->letters, i);
}

// An algorithm that is gone takes its interruptions and what it had set aside with it. Each instance then has a turn,
// in which one with nothing to do hears that it is idle.
static void settle_instance(const Change *change, Instance *instance) {
    bool is_whole = true;
    for (const Run *run = instance->run; run; run = run->below)
        is_whole &= run->task != NULL;
    if (!is_whole) {
        runs_clear(change->runtime, instance);
        orders_advance(change->runtime, instance);
    }
    instance_note_busy(instance);
    roster_set_ready(change->runtime, instance, true);
}

static void for_each_instance(const Change *change, void (*visit)(const Change *change, Instance *instance)) {
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        const Roster *roster = &change->runtime->rosters[level];
        for (guint slot = 0; slot < roster->slots->len; slot++)
            if (roster_at(roster, slot))
                visit(change, roster_at(roster, slot));
    }
}

// Each has one army's share of fuel. If that is too little, or it faults, the field stays unset.
static void give_first_values(const Change *change) {
    Runtime *runtime = change->runtime;
    for (ScriptTask *task; (task = script_migration_next_first_value(change->migration));) {
        const ScriptObject *self = script_task_self(task);
        Instance *owner = script_instance_module(self)->root != SCRIPT_ROOT_NONE ? roster_resolve(runtime, self) : NULL;
        runtime->running = (Running){.instance = owner ? owner : runtime->army, .task = task, .role = ROLE_INIT};
        int64_t fuel = SCRIPT_ARMY_FUEL;
        script_task_run(runtime->vm, task, &fuel);
        runtime->running = (Running){0};
        script_task_free(runtime->vm, task);
    }
}

void behaviour_change_program(Behaviour *behaviour, size_t colony, const ScriptProgram *program) {
    Runtime *runtime = &behaviour->runtimes[colony];
    ScriptVm *old_vm = runtime->vm;
    runtime->program = program;
    runtime->vm = script_vm_new(program, &behaviour->host, runtime, 0);
    g_free(runtime->design_modules);
    runtime->design_modules = instances_find_design_modules(runtime->world, colony, program);

    const Change change = {runtime, script_migration_new(old_vm, runtime->vm)};
    move_shared_roots(&change);
    for_each_instance(&change, move_instance);
    script_migration_copy_contents(change.migration);
    for_each_instance(&change, settle_instance);
    give_first_values(&change);
    script_migration_free(change.migration);
    script_vm_free(old_vm);
    behaviour_trace(behaviour, colony, runtime->trace);
}
