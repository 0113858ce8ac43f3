#include "server/behaviour/roster.h"

enum { WORD_BITS = 64 };

void kept_order_clear(KeptOrder *order) {
    // The algorithm's name and the texts share the arguments' block.
    g_free(order->arguments);
}

static void instance_free(Instance *instance) {
    for (Run *run = instance->run, *below; run; run = below) {
        below = run->below;
        g_free(run->suspended);
        g_free(run);
    }
    for (guint i = 0; i < array_length(instance->orders); i++)
        kept_order_clear(&g_array_index(instance->orders, KeptOrder, i));
    g_clear_pointer(&instance->orders, g_array_unref);
    g_clear_pointer(&instance->events, g_array_unref);
    g_clear_pointer(&instance->errands, g_ptr_array_unref);
    g_clear_pointer(&instance->in_sight, g_array_unref);
    g_clear_pointer(&instance->members, g_array_unref);
    g_free(instance);
}

void roster_init(Roster *roster) {
    *roster = (Roster){.slots = g_ptr_array_new(),
                       .ready = g_array_new(false, true, sizeof(uint64_t)),
                       .by_id = g_hash_table_new(NULL, NULL)};
}

void roster_clear(Roster *roster) {
    for (guint slot = 0; slot < roster->slots->len; slot++)
        if (roster_at(roster, slot))
            instance_free(roster_at(roster, slot));
    g_ptr_array_unref(roster->slots);
    g_array_unref(roster->ready);
    g_hash_table_destroy(roster->by_id);
}

Instance *roster_add_at(Runtime *runtime, Addressee name, guint slot) {
    Roster *roster = &runtime->rosters[name.level];
    if (slot >= roster->slots->len) {
        g_ptr_array_set_size(roster->slots, (gint)slot + 1);
        g_array_set_size(roster->ready, slot / WORD_BITS + 1);
    }
    Instance *instance = g_new(Instance, 1);
    *instance = (Instance){.level = name.level, .id = name.id, .slot = slot, .alarm_tick = SCRIPT_NO_DEADLINE};
    g_ptr_array_index(roster->slots, slot) = instance;
    g_hash_table_insert(roster->by_id, GUINT_TO_POINTER(name.id), instance);
    return instance;
}

Instance *roster_add(Runtime *runtime, Addressee name) {
    Roster *roster = &runtime->rosters[name.level];
    while (roster_at(roster, roster->first_vacant))
        roster->first_vacant++;
    return roster_add_at(runtime, name, roster->first_vacant);
}

void roster_remove(Runtime *runtime, Instance *instance) {
    Roster *roster = &runtime->rosters[instance->level];
    roster_set_ready(runtime, instance, false);
    g_ptr_array_index(roster->slots, instance->slot) = NULL;
    g_hash_table_remove(roster->by_id, GUINT_TO_POINTER(instance->id));
    roster->first_vacant = MIN(roster->first_vacant, instance->slot);
    instance_free(instance);
}

Instance *roster_find_any(const Runtime *runtime, CommandLevel level, uint64_t id) {
    Instance *running = runtime->running.instance;
    if (running && running->id == id && running->level == level)
        return running;
    return id <= UINT32_MAX ? g_hash_table_lookup(runtime->rosters[level].by_id, GUINT_TO_POINTER(id)) : NULL;
}

Instance *roster_find(const Runtime *runtime, CommandLevel level, uint64_t id) {
    Instance *instance = roster_find_any(runtime, level, id);
    return instance && !instance->gone ? instance : NULL;
}

Instance *roster_resolve(const Runtime *runtime, const ScriptObject *object) {
    switch (script_instance_module(object)->root) {
    case SCRIPT_ROOT_UNIT:
        return roster_find(runtime, LEVEL_UNIT, script_instance_handle(object));
    case SCRIPT_ROOT_FORMATION:
        return roster_find(runtime, LEVEL_FORMATION, script_instance_handle(object));
    case SCRIPT_ROOT_ARMY:
        return runtime->army;
    default:
        return roster_find(runtime, LEVEL_ARMY, SCENARIO_ID);
    }
}

uint64_t roster_seat(const Instance *instance) {
    return (uint64_t)instance->level << 32 | instance->slot;
}

Instance *roster_at_seat(const Runtime *runtime, uint64_t seat) {
    return roster_at(&runtime->rosters[seat >> 32], (guint)seat);
}

void roster_set_ready(Runtime *runtime, const Instance *instance, bool ready) {
    uint64_t *word = &g_array_index(runtime->rosters[instance->level].ready, uint64_t, instance->slot / WORD_BITS);
    const uint64_t bit = UINT64_C(1) << instance->slot % WORD_BITS;
    runtime->rosters[instance->level].ready_count += (guint)ready - ((*word & bit) != 0);
    *word = ready ? *word | bit : *word & ~bit;
}

bool roster_is_ready(const Runtime *runtime, const Instance *instance) {
    const GArray *ready = runtime->rosters[instance->level].ready;
    return g_array_index(ready, uint64_t, instance->slot / WORD_BITS) >> instance->slot % WORD_BITS & 1;
}

guint roster_next_ready(const Roster *roster, guint from) {
    uint64_t mask = UINT64_MAX << from % WORD_BITS;
    for (guint index = from / WORD_BITS; index < roster->ready->len; index++) {
        const uint64_t word = g_array_index(roster->ready, uint64_t, index) & mask;
        if (word != 0)
            return index * WORD_BITS + (guint)__builtin_ctzll(word);
        mask = UINT64_MAX;
    }
    return G_MAXUINT;
}

ScriptTask *roster_adopt_task(Runtime *runtime, const Instance *instance, ScriptTask *task) {
    if (task)
        script_task_set_tag(task, roster_seat(instance));
    roster_set_ready(runtime, instance, true);
    return task;
}

void roster_discard_task(Runtime *runtime, ScriptTask *task) {
    if (task && task == runtime->running.task) {
        script_task_end(task);
        runtime->running.discarded = true;
    } else {
        script_task_free(runtime->vm, task);
    }
}
