#include "server/behaviour/lookout.h"

#include "server/behaviour/mailbox.h"
#include "server/behaviour/roster.h"
#include "server/sim/knowledge.h"

#include <string.h>

// What does not fit in half the queue is told at a later look, so that a crowd never pushes other events out.
static bool announce(Runtime *runtime, Instance *unit, GameApiId event, ObjectId enemy) {
    if (array_length(unit->events) >= EVENT_QUEUE_LIMIT / 2)
        return false;
    mailbox_raise(runtime, unit, event, &(ScriptValue){.handle = enemy});
    return true;
}

// Walks the two rising lists together.
static void announce_changes(Runtime *runtime, Instance *unit, const GArray *now) {
    g_autoptr(GArray) before = g_steal_pointer(&unit->in_sight);
    guint old_index = 0;
    guint new_index = 0;
    while (old_index < array_length(before) || new_index < now->len) {
        const uint64_t old_id =
            old_index < array_length(before) ? g_array_index(before, ObjectId, old_index) : UINT64_MAX;
        const uint64_t new_id = new_index < now->len ? g_array_index(now, ObjectId, new_index) : UINT64_MAX;
        const ObjectId id = (ObjectId)MIN(old_id, new_id);
        old_index += old_id <= new_id;
        new_index += new_id <= old_id;
        if (old_id == new_id || (new_id < old_id ? announce(runtime, unit, API_EVENT_SIGHTED, id)
                                                 : !announce(runtime, unit, API_EVENT_LOST, id)))
            array_append(&unit->in_sight, &id, sizeof id);
    }
}

static void look(Runtime *runtime, Instance *unit, bool enemies_known) {
    GArray *now = g_array_set_size(runtime->found, 0);
    const Unit *body = enemies_known ? world_unit(runtime->world, runtime->side, unit->id) : NULL;
    if (body) {
        const UnitStatus status = unit_status(runtime->world, body);
        world_contacts_near(runtime->world, runtime->side, CONTACT_ENEMY, status.position, status.sight, now);
        runtime->fuel -= now->len;
    }
    if (now->len != array_length(unit->in_sight) ||
        (now->len > 0 && memcmp(now->data, unit->in_sight->data, now->len * sizeof(ObjectId)) != 0))
        announce_changes(runtime, unit, now);
}

void lookout_tick(Runtime *runtime) {
    if (runtime->watcher_count == 0 || runtime->fuel <= 0)
        return;
    const bool enemies_known = world_contact_count(runtime->world, runtime->side, CONTACT_ENEMY) > 0;
    const Roster *units = &runtime->rosters[LEVEL_UNIT];
    const guint first = (guint)(world_now(runtime->world) % SIGHT_PERIOD_TICKS);
    for (guint slot = first; slot < units->slots->len; slot += SIGHT_PERIOD_TICKS) {
        Instance *unit = roster_at(units, slot);
        if (unit && unit->watches)
            look(runtime, unit, enemies_known);
    }
}
