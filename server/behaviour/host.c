#include "server/behaviour/host.h"

#include "server/behaviour/api/natives.h"
#include "server/behaviour/authority.h"
#include "server/behaviour/debug/trace_hooks.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/notices.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/timers.h"

#include "common/base/memory.h"
#include <string.h>

enum { PRINT_FUEL = 50, START_FUEL = 30, SEND_FUEL = 10, FORMATION_FUEL = 100 };

static void on_print(ScriptCall *call, const char *text) {
    Runtime *runtime = call->context;
    call->fuel += PRINT_FUEL;
    notices_print(runtime, runtime->running.instance, text);
    if (runtime->trace)
        trace_print(runtime, text);
}

static void on_start(ScriptCall *call, ScriptTask *task) {
    Runtime *runtime = call->context;
    Instance *target = roster_resolve(runtime, script_task_self(task));
    call->fuel += START_FUEL;
    if (!authority_allows(runtime, target, COMMAND_REPLACE)) {
        script_task_free(call->vm, task);
        return;
    }
    const Control control = authority_control(runtime, target);
    // What goes on from a player's order is still that order.
    const bool ordered = instance_holds_order(target);
    if (runtime->running.instance != target) {
        target->commanded = true;
        if (target->level == LEVEL_UNIT)
            world_stop(runtime->world, runtime->colony, target->id);
    } else if (!authority_is_algorithm_of(runtime, target)) {
        runs_cancel_own_actions(runtime, target);
    }
    runs_start(runtime, target, task, ordered ? CONTROL_PLAYER : control)->ordered = ordered;
}

static void on_interrupt(ScriptCall *call, ScriptTask *task) {
    Runtime *runtime = call->context;
    Instance *target = roster_resolve(runtime, script_task_self(task));
    call->fuel += START_FUEL;
    if (!authority_allows(runtime, target, COMMAND_INTERRUPT) ||
        !runs_interrupt(runtime, target, task, authority_control(runtime, target)))
        script_task_free(call->vm, task);
}

static void on_send(ScriptCall *call, ScriptObject *message, ScriptObject *to) {
    Runtime *runtime = call->context;
    const Instance *target = roster_resolve(runtime, to);
    call->fuel += SEND_FUEL;
    if (target)
        mailbox_send(runtime, runtime->running.instance, target, message);
}

static void on_forward(ScriptCall *call) {
    Runtime *runtime = call->context;
    call->fuel += SEND_FUEL;
    mailbox_forward(runtime, runtime->running.instance);
}

static uint64_t on_create_formation(ScriptCall *call, ScriptObject *object) {
    g_autoptr(GError) error = NULL;
    const Instance *formation = instances_add_formation(call->context, script_instance_module(object), object, &error);
    call->fuel += FORMATION_FUEL;
    if (formation)
        return formation->id;
    script_call_fault(call, "%s", error->message);
    return 0;
}

static void on_wake(void *context, ScriptTask *task) {
    roster_set_ready(context, roster_at_seat(context, script_task_tag(task)), true);
}

static void mark_delivery(ScriptVm *vm, const Delivery *delivery) {
    script_mark(vm, delivery->message);
    script_mark(vm, delivery->sender);
}

static void mark_roster(ScriptVm *vm, const Roster *roster) {
    for (guint slot = 0; slot < roster->slots->len; slot++) {
        const Instance *instance = roster_at(roster, slot);
        memory_prefetch(roster_at(roster, slot + PREFETCH_DISTANCE), offsetof(Instance, run));
        if (!instance)
            continue;
        script_mark(vm, instance->object);
        mark_delivery(vm, &instance->handling);
        for (guint i = 0; i < array_length(instance->events); i++)
            mark_delivery(vm, &g_array_index(instance->events, Delivery, i));
    }
}

static void mark_roots(void *context, ScriptVm *vm) {
    const Runtime *runtime = context;
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        mark_roster(vm, &runtime->rosters[level]);
    for (guint i = 0; i < runtime->pending->len; i++)
        script_mark(vm, g_array_index(runtime->pending, Pending, i).action);
    for (guint i = 0; i < runtime->sleeps->len; i++)
        script_mark(vm, g_array_index(runtime->sleeps, Timer, i).action);
    for (guint i = 0; i < runtime->letters->len; i++)
        mark_delivery(vm, &g_array_index(runtime->letters, Letter, i).delivery);
}

static ScriptNative native_for(const ScriptApiEntry *entry) {
    static const struct {
        const char *owner;
        ScriptNative native;
    } OWNERS[] = {
        {"", global_call},         {"Contact", contact_call},   {"Wreck", contact_call},
        {"Deposit", deposit_call}, {"Unit", unit_reading_call}, {"Formation", formation_call},
        {"Army", army_call},       {"Scenario", scenario_call}, {"Party", party_call},
        {"Actor", actor_call},
    };
    if (g_str_has_prefix(entry->declaration, "fn draw"))
        return draw_call;
    if (strcmp(entry->owner, "Unit") == 0 && strstr(entry->declaration, "-> Action<"))
        return unit_action_call;
    for (size_t i = 0; i < G_N_ELEMENTS(OWNERS); i++)
        if (*entry->owner == *OWNERS[i].owner && strcmp(entry->owner, OWNERS[i].owner) == 0)
            return OWNERS[i].native;
    g_assert_not_reached();
}

void host_init(Behaviour *behaviour) {
    for (size_t id = 0; id < GAME_API_COUNT; id++) {
        const ScriptNative special = chip_native(id) ? chip_native(id) : supply_native(id);
        behaviour->natives[id] = special ? special : native_for(&script_game_api()->entries[id]);
    }
    behaviour->host = (ScriptHost){
        .natives = behaviour->natives,
        .print = on_print,
        .start = on_start,
        .interrupt = on_interrupt,
        .send = on_send,
        .forward = on_forward,
        .create_formation = on_create_formation,
        .wake = on_wake,
        .mark_roots = mark_roots,
    };
}
