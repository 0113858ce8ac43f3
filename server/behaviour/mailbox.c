#include "server/behaviour/mailbox.h"

#include "server/behaviour/notices.h"
#include "server/behaviour/roster.h"

bool mailbox_handles(const Runtime *runtime, const Instance *instance, GameApiId event) {
    return instance->module->handler_count > 0 &&
           script_find_handler(instance->module, script_api_event(runtime->program, (int32_t)event));
}

static void mailbox_deliver(Runtime *runtime, Instance *target, Delivery delivery) {
    const ScriptEvent *event = script_message_event(delivery.message);
    if (!script_find_handler(target->module, event))
        return;
    if (array_length(target->events) >= EVENT_QUEUE_LIMIT) {
        notices_dropped_event(runtime, target, event);
        return;
    }
    array_append(&target->events, &delivery, sizeof delivery);
    roster_set_ready(runtime, target, true);
}

void mailbox_raise(Runtime *runtime, Instance *target, GameApiId event, const ScriptValue *arguments) {
    if (!target || !mailbox_handles(runtime, target, event))
        return;
    const ScriptEvent *declared = script_api_event(runtime->program, (int32_t)event);
    mailbox_deliver(runtime, target, (Delivery){script_message_new(runtime->vm, declared, arguments), NULL});
}

static ScriptObject *as_sender(const Instance *instance) {
    return instance->level == LEVEL_UNIT ? instance->object : NULL;
}

void mailbox_send(Runtime *runtime, const Instance *from, const Instance *to, ScriptObject *message) {
    const Letter letter = {{to->level, to->id}, {message, as_sender(from)}};
    g_array_append_val(runtime->letters, letter);
}

void mailbox_deliver_letters(Runtime *runtime) {
    for (guint i = 0; i < runtime->letters->len; i++) {
        const Letter *letter = &g_array_index(runtime->letters, Letter, i);
        Instance *target = roster_find(runtime, letter->to.level, letter->to.id);
        if (target)
            mailbox_deliver(runtime, target, letter->delivery);
    }
    if (runtime->letters->len > 0)
        g_array_set_size(runtime->letters, 0);
}

void mailbox_forward(Runtime *runtime, const Instance *from) {
    if (from->level == LEVEL_ARMY || !from->handling.message)
        return;
    Instance *formation = roster_find(runtime, LEVEL_FORMATION, from->formation);
    Delivery delivery = from->handling;
    if (!delivery.sender)
        delivery.sender = as_sender(from);
    mailbox_deliver(runtime, formation ? formation : runtime->army, delivery);
}

bool mailbox_open_next(Runtime *runtime, Instance *instance) {
    while (!instance->handler && array_length(instance->events) > 0) {
        const Delivery next = g_array_index(instance->events, Delivery, 0);
        g_array_remove_index(instance->events, 0);
        instance->handler =
            roster_adopt_task(runtime, instance, script_task_new_handler(runtime->vm, instance->object, next.message));
        if (instance->handler)
            instance->handling = next;
    }
    // Many handle no event but their first, and need no queue after it.
    if (instance->handling.message && array_length(instance->events) == 0 &&
        script_message_event(instance->handling.message) == script_api_event(runtime->program, API_EVENT_SPAWNED))
        g_clear_pointer(&instance->events, g_array_unref);
    return instance->handler != NULL;
}

void mailbox_clear(Runtime *runtime, Instance *instance) {
    roster_discard_task(runtime, g_steal_pointer(&instance->handler));
    instance->handling = (Delivery){0};
    g_clear_pointer(&instance->events, g_array_unref);
}
