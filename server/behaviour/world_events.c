#include "server/behaviour/world_events.h"

#include "common/base/memory.h"
#include "server/behaviour/foresight.h"
#include "server/behaviour/formations.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/values.h"

static void on_spawned(Runtime *runtime, const Event *event) {
    if (event->design >= world_design_count(runtime->world, runtime->colony))
        return;
    const Instance *unit = instances_add_unit(runtime, event->unit, event->design);
    if (event->rallied) {
        // The world's own trip to the rally point would end unannounced, and the unit never hear Idle.
        const Action trip = {
            .kind = ACTION_MOVE_TO, .point = event->point, .token = pending_open(runtime, (Pending){0})};
        world_act(runtime->world, runtime->colony, unit->id, &trip);
    }
    if (event->other == 0)
        return;
    const ScriptValue product = {.object = unit->object};
    mailbox_raise(runtime, roster_find(runtime, LEVEL_UNIT, event->other), API_EVENT_PRODUCED, &product);
    mailbox_raise(runtime, runtime->army, API_EVENT_PRODUCED, &product);
}

static void on_destroyed(Runtime *runtime, Instance *unit, const Event *event) {
    if (!unit || event->design >= world_design_count(runtime->world, runtime->colony))
        return;
    remains_add(runtime->remains, (Remains){unit->id, event->design, event->point, world_now(runtime->world)});
    instances_retire(runtime, unit);
    formations_leave(runtime, unit);
    mailbox_raise(runtime, unit, API_EVENT_DESTROYED, NULL);
}

static void on_researched(Runtime *runtime, const Event *event) {
    const ScriptValue tech = {.integer = event->tech};
    mailbox_raise(runtime, runtime->army, API_EVENT_RESEARCHED, &tech);
    const Roster *units = &runtime->rosters[LEVEL_UNIT];
    for (guint slot = 0; slot < units->slots->len; slot++) {
        Instance *unit = roster_at(units, slot);
        if (unit && block_set_has(unit->blocks, BLOCK_LABORATORY))
            mailbox_raise(runtime, unit, API_EVENT_RESEARCHED, &tech);
    }
}

static void on_forgotten(Runtime *runtime, const Event *event) {
    const int64_t seen_tick = world_now(runtime->world);
    remains_add(runtime->remains, (Remains){event->other, NO_DESIGN, event->point, seen_tick});
}

static void dispatch(Runtime *runtime, const Event *event) {
    Instance *unit = roster_find(runtime, LEVEL_UNIT, event->unit);
    const ScriptValue arguments[] = {{.handle = event->other}, {.number = in_megajoules(event->amount)}};
    switch (event->kind) {
    case EVENT_ACTION_ENDED:
        pending_close(runtime, event->token, event->result, values_unit(runtime, event->other));
        if (unit && !unit->run)
            roster_set_ready(runtime, unit, true); // it may be idle now
        break;
    case EVENT_DESTROYED:
        on_destroyed(runtime, unit, event);
        break;
    case EVENT_HIT:
        mailbox_raise(runtime, unit, API_EVENT_HIT, arguments);
        break;
    case EVENT_LOW_ENERGY:
        mailbox_raise(runtime, unit, API_EVENT_LOW_ENERGY, NULL);
        break;
    case EVENT_BLOCKED:
        mailbox_raise(runtime, unit, API_EVENT_BLOCKED, NULL);
        break;
    case EVENT_RESEARCHED:
        on_researched(runtime, event);
        break;
    case EVENT_SIGHTED:
        mailbox_raise(runtime, runtime->army, API_EVENT_SIGHTED, arguments);
        break;
    case EVENT_LOST:
        mailbox_raise(runtime, runtime->army, API_EVENT_LOST, arguments);
        break;
    case EVENT_ROUTE_CUT:
        if (unit)
            mailbox_raise(runtime, runtime->army, API_EVENT_ROUTE_CUT, &(ScriptValue){.object = unit->object});
        break;
    case EVENT_DIPLOMACY:
        mailbox_raise(runtime, runtime->army, API_EVENT_DIPLOMACY,
                      &(ScriptValue){.handle = (uint64_t)event->amount + 1});
        break;
    case EVENT_FORGOTTEN:
        on_forgotten(runtime, event);
        break;
    default:
        break;
    }
}

G_ALWAYS_INLINE static inline void prefetch_for(const Runtime *runtime, const Event *early, const Event *soon) {
    if (early->token > 0 && early->token <= runtime->pending->len)
        __builtin_prefetch(&g_array_index(runtime->pending, Pending, early->token - 1));
    const Pending *pending = pending_find(runtime, soon->token);
    memory_prefetch(pending ? pending->action : NULL, CACHE_LINE_BYTES);
    if (runtime->rosters[LEVEL_UNIT].slots->len >= FORESIGHT_LEAST_INSTANCES)
        memory_prefetch(roster_find_any(runtime, LEVEL_UNIT, soon->unit), sizeof(Instance));
}

void world_events_dispatch(Runtime *runtime) {
    size_t count = 0;
    const Event *events = world_take_events(runtime->world, runtime->colony, &count);
    // New units first: the end of an order of production hands its product to a script.
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_SPAWNED)
            on_spawned(runtime, &events[i]);
    for (size_t i = 0; i < count; i++) {
        prefetch_for(runtime, &events[MIN(i + PREFETCH_DISTANCE, count - 1)],
                     &events[MIN(i + PREFETCH_DISTANCE / 2, count - 1)]);
        dispatch(runtime, &events[i]);
    }
}
