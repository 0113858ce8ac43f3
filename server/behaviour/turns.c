#include "server/behaviour/turns.h"

#include "common/base/limits.h"
#include "common/base/memory.h"
#include "server/behaviour/debug/trace_hooks.h"
#include "server/behaviour/foresight.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/notices.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/timers.h"

enum {
    RESUMPTION_FUEL = 5, // for each time that a task is given the machine
    FAULT_FUEL = 500,    // for describing one
    LAST_WORDS_TICKS = TICKS_PER_SECOND,
};

typedef enum { TASK_GOES_ON, TASK_ENDED, TASK_DISCARDED } TaskFate;

// Colonies take long collections in turn, a tick each, so that they never add up to one late tick.
static int64_t collect(Runtime *runtime) {
    const bool is_our_tick = (size_t)(world_now(runtime->world) % MAX_COLONIES) == runtime->colony;
    return !is_our_tick && script_vm_collection_should_wait(runtime->vm) ? 0 : script_vm_collect(runtime->vm);
}

static bool can_run(const Runtime *runtime, const ScriptTask *task) {
    return script_task_state(task) != SCRIPT_TASK_WAITING || script_action_is_done(script_task_awaited(task)) ||
           script_task_deadline(task) <= world_now(runtime->world);
}

// A discarded task has been taken from its instance and freed; one that has ended is still the caller's to remove.
static TaskFate run_task(Runtime *runtime, Instance *instance, ScriptTask *task, TaskRole role, int64_t *fuel) {
    runtime->running = (Running){.instance = instance, .task = task, .role = role};
    const ScriptTaskState state =
        runtime->trace ? trace_run_task(runtime, fuel) : script_task_run(runtime->vm, task, fuel);
    *fuel -= RESUMPTION_FUEL;
    const bool discarded = runtime->running.discarded;
    runtime->running = (Running){0};
    if (state == SCRIPT_TASK_FAULTED) {
        notices_fault(runtime, instance);
        *fuel -= FAULT_FUEL;
    }
    if (discarded) {
        script_task_free(runtime->vm, task);
        return TASK_DISCARDED;
    }
    return state == SCRIPT_TASK_FINISHED || state == SCRIPT_TASK_FAULTED ? TASK_ENDED : TASK_GOES_ON;
}

static bool has_events(const Instance *instance) {
    return instance->init || instance->handler || array_length(instance->events) > 0;
}

static void run_init(Runtime *runtime, Instance *instance, int64_t *fuel) {
    instance->newborn = false;
    if (run_task(runtime, instance, instance->init, ROLE_INIT, fuel) == TASK_ENDED)
        script_task_free(runtime->vm, g_steal_pointer(&instance->init));
}

static void handle_events(Runtime *runtime, Instance *instance, int64_t *fuel) {
    while (*fuel > 0 && (instance->init || mailbox_open_next(runtime, instance))) {
        if (instance->init) {
            run_init(runtime, instance, fuel);
        } else if (run_task(runtime, instance, instance->handler, ROLE_HANDLER, fuel) == TASK_ENDED) {
            script_task_free(runtime->vm, g_steal_pointer(&instance->handler));
            instance->handling = (Delivery){0};
        }
    }
}

static void run_errands(Runtime *runtime, Instance *instance, int64_t *fuel) {
    for (guint i = 0; *fuel > 0 && instance->errands && i < instance->errands->len;) {
        ScriptTask *task = g_ptr_array_index(instance->errands, i);
        if (can_run(runtime, task) && run_task(runtime, instance, task, ROLE_ERRAND, fuel) == TASK_ENDED)
            script_task_free(runtime->vm, g_ptr_array_remove_index(instance->errands, i));
        else
            i++;
    }
}

static void run_algorithm(Runtime *runtime, Instance *instance, int64_t *fuel) {
    while (*fuel > 0 && instance->run && can_run(runtime, instance->run->task)) {
        Run *run = instance->run;
        if (run_task(runtime, instance, run->task, ROLE_ALGORITHM, fuel) == TASK_ENDED && run == instance->run) {
            const bool ordered = run->ordered;
            runs_finish_top(runtime, instance);
            if (ordered)
                orders_advance(runtime, instance);
        }
    }
}

static void run_everything(Runtime *runtime, Instance *instance, int64_t *fuel) {
    const bool player_waits = instance_holds_order(instance) || (instance->errands && instance->errands->len > 0);
    // Half is kept for the player's orders, so that no endless handler can take a unit from its owner.
    const int64_t kept = player_waits ? *fuel / 2 : 0;
    *fuel -= kept;
    handle_events(runtime, instance, fuel);
    *fuel += kept;
    run_errands(runtime, instance, fuel);
    run_algorithm(runtime, instance, fuel);
}

static bool has_fallen_idle(const Runtime *runtime, const Instance *instance) {
    return !instance->idle && !instance->gone && !has_events(instance) && runs_is_idle(runtime, instance);
}

static void consider_task(const Runtime *runtime, const ScriptTask *task, bool *ready, int64_t *alarm_tick) {
    if (can_run(runtime, task))
        *ready = true;
    else
        *alarm_tick = MIN(*alarm_tick, script_task_deadline(task));
}

// Decides what will bring about its next turn.
static void schedule(Runtime *runtime, Instance *instance) {
    bool ready = has_events(instance) || instance->debt > 0 || has_fallen_idle(runtime, instance);
    int64_t alarm_tick = SCRIPT_NO_DEADLINE;
    if (instance->run)
        consider_task(runtime, instance->run->task, &ready, &alarm_tick);
    for (guint i = 0; instance->errands && i < instance->errands->len; i++)
        consider_task(runtime, g_ptr_array_index(instance->errands, i), &ready, &alarm_tick);
    roster_set_ready(runtime, instance, ready);
    if (alarm_tick != instance->alarm_tick && alarm_tick != SCRIPT_NO_DEADLINE)
        timers_add(runtime->alarms, (Timer){.tick = alarm_tick, .seat = roster_seat(instance)});
    instance->alarm_tick = alarm_tick;
}

static void take_turn(Runtime *runtime, Instance *instance) {
    const int64_t share = fuel_share(instance->level) - instance->debt;
    const int64_t given = MIN(share, runtime->fuel);
    int64_t fuel = given;
    if (fuel > 0)
        run_everything(runtime, instance, &fuel);
    if (fuel > 0 && has_fallen_idle(runtime, instance)) {
        instance->idle = true;
        instance->revision++;
        mailbox_raise(runtime, instance, API_EVENT_IDLE, NULL);
        run_everything(runtime, instance, &fuel);
    }
    const int64_t used = given - fuel;
    instance->debt = MAX(0, used - share);
    runtime->fuel -= used;

    if (instance->gone &&
        (!has_events(instance) || world_now(runtime->world) - instance->gone_tick >= LAST_WORDS_TICKS))
        instances_remove(runtime, instance);
    else
        schedule(runtime, instance);
    runtime->fuel -= collect(runtime);
}

void turns_run_now(Runtime *runtime, Instance *instance) {
    if (runtime->fuel > 0 && !runtime->running.task)
        take_turn(runtime, instance);
}

// False if the fuel ran out first.
static bool run_slots(Runtime *runtime, CommandLevel level, guint from, guint limit) {
    const Roster *roster = &runtime->rosters[level];
    Foresight foresight = {0};
    guint ahead = roster->ready_count > 1 ? from : limit;
    for (guint slot = roster_next_ready(roster, from), turns = 0; slot < limit;
         slot = roster_next_ready(roster, slot + 1), turns++) {
        for (guint i = 0; i < (turns == 0 ? FORESIGHT_DEPTH : 1) && ahead < limit; i++) {
            ahead = roster_next_ready(roster, ahead + 1);
            foresight_expect(&foresight, runtime, level, ahead);
        }
        if (runtime->fuel <= 0) {
            runtime->first_to_run = (Addressee){level, slot};
            return false;
        }
        take_turn(runtime, roster_at(roster, slot));
    }
    return true;
}

// The army is handed a new unit before that unit's turn, and must find its fields set. This is an advance on its share.
static void run_first_inits(Runtime *runtime) {
    runtime->has_newborns = false;
    for (CommandLevel level = 0; level < (CommandLevel)LEVEL_COUNT; level++) {
        const Roster *roster = &runtime->rosters[level];
        for (guint slot = roster_next_ready(roster, 0); slot != G_MAXUINT; slot = roster_next_ready(roster, slot + 1)) {
            Instance *instance = roster_at(roster, slot);
            const int64_t given = MIN(fuel_share(level) - instance->debt, runtime->fuel);
            if (instance->newborn && instance->init && given > 0) {
                int64_t fuel = given;
                run_init(runtime, instance, &fuel);
                instance->debt += given - fuel;
                runtime->fuel -= given - fuel + collect(runtime);
            }
            runtime->has_newborns |= instance->newborn;
        }
    }
}

// Once round the circle: the first level is met at both ends.
static void run_levels(Runtime *runtime, Addressee first) {
    CommandLevel level = first.level;
    for (unsigned step = 0; step <= LEVEL_COUNT; step++, level = level == LEVEL_UNIT ? LEVEL_ARMY : level - 1) {
        if (runtime->rosters[level].ready_count > 0 &&
            !run_slots(runtime, level, step == 0 ? first.id : 0, step == LEVEL_COUNT ? first.id : G_MAXUINT))
            break;
    }
}

void turns_run_all(Runtime *runtime) {
    if (runtime->has_newborns)
        run_first_inits(runtime);
    const Addressee first = runtime->first_to_run;
    runtime->first_to_run = (Addressee){LEVEL_ARMY, 0};
    const Roster *rosters = runtime->rosters;
    if (rosters[LEVEL_UNIT].ready_count + rosters[LEVEL_FORMATION].ready_count + rosters[LEVEL_ARMY].ready_count > 0)
        run_levels(runtime, first);
    // Events make garbage even when nobody has a turn.
    runtime->fuel -= collect(runtime);
}

void turns_refuel(Runtime *runtime) {
    const int32_t unit_count = world_colony(runtime->world, runtime->colony)->unit_count;
    script_vm_set_tick(runtime->vm, world_now(runtime->world));
    script_vm_set_unit_count(runtime->vm, (size_t)unit_count);
    runtime->totals.fuel_allowed = colony_fuel(unit_count);
    runtime->fuel = MIN(runtime->fuel, 0) + runtime->totals.fuel_allowed;
}

void turns_rebuild_alarms(Runtime *runtime) {
    g_array_set_size(runtime->alarms, 0);
    for (CommandLevel level = 0; level < (CommandLevel)LEVEL_COUNT; level++) {
        for (guint slot = 0; slot < runtime->rosters[level].slots->len; slot++) {
            const Instance *instance = roster_at(&runtime->rosters[level], slot);
            if (instance && instance->alarm_tick != SCRIPT_NO_DEADLINE)
                timers_add(runtime->alarms, (Timer){.tick = instance->alarm_tick, .seat = roster_seat(instance)});
        }
    }
}

// In batches, so that the actions, and then their tasks, are fetched from memory together.
static void finish_sleeps(Runtime *runtime, int64_t now) {
    Timer batch[PREFETCH_DISTANCE];
    for (size_t count = PREFETCH_DISTANCE; count == PREFETCH_DISTANCE;) {
        for (count = 0; count < PREFETCH_DISTANCE && timers_take_due(runtime->sleeps, now, &batch[count]); count++)
            memory_prefetch(batch[count].action, CACHE_LINE_BYTES);
        for (size_t i = 0; i < count; i++)
            script_action_prefetch_waiter(batch[i].action);
        for (size_t i = 0; i < count; i++)
            pending_finish_action(runtime, batch[i].action, true, NULL);
    }
}

void turns_wake_due(Runtime *runtime) {
    const int64_t now = world_now(runtime->world);
    Timer due;
    finish_sleeps(runtime, now);
    while (timers_take_due(runtime->alarms, now, &due)) {
        const Instance *instance = roster_at_seat(runtime, due.seat);
        if (instance && instance->alarm_tick == due.tick)
            roster_set_ready(runtime, instance, true);
    }
    // A wait that ends early leaves its alarm behind.
    const guint seats = runtime->rosters[LEVEL_UNIT].slots->len + runtime->rosters[LEVEL_FORMATION].slots->len + 1;
    if (runtime->alarms->len > 8 * seats)
        turns_rebuild_alarms(runtime);
}
