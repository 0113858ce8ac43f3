#include "server/behaviour/formations.h"

#include "server/behaviour/instances.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/roster.h"

static void remove_id(GArray *ids, uint32_t id) {
    for (guint i = 0; i < array_length(ids); i++) {
        if (g_array_index(ids, uint32_t, i) == id) {
            g_array_remove_index(ids, i);
            return;
        }
    }
}

static void set_formation(Instance *unit, uint32_t formation) {
    unit->formation = formation;
    unit->manual = false;
    unit->revision++;
}

Instance *formations_member(const Runtime *runtime, const Instance *formation, guint index) {
    return roster_find(runtime, LEVEL_UNIT, g_array_index(formation->members, ObjectId, index));
}

void formations_leave(Runtime *runtime, Instance *unit) {
    Instance *formation = roster_find(runtime, LEVEL_FORMATION, unit->formation);
    if (!unit->gone)
        set_formation(unit, 0);
    if (!formation)
        return;
    remove_id(formation->members, unit->id);
    formation->revision++;
    mailbox_raise(runtime, formation, API_EVENT_MEMBER_LOST, &(ScriptValue){.object = unit->object});
    if (formation->formed_by_player && array_length(formation->members) == 0)
        formations_disband(runtime, formation);
}

void formations_join(Runtime *runtime, Instance *formation, Instance *unit) {
    const bool is_new = unit->formation != formation->id;
    if (is_new) {
        formations_leave(runtime, unit);
        array_append(&formation->members, &unit->id, sizeof unit->id);
        formation->revision++;
        mailbox_raise(runtime, formation, API_EVENT_MEMBER_JOINED, &(ScriptValue){.object = unit->object});
    }
    set_formation(unit, formation->id);
}

void formations_disband(Runtime *runtime, Instance *formation) {
    for (guint i = 0; i < array_length(formation->members); i++) {
        Instance *member = formations_member(runtime, formation, i);
        if (member)
            set_formation(member, 0);
    }
    g_clear_pointer(&formation->members, g_array_unref);
    remove_id(runtime->formations, formation->id);
    instances_retire(runtime, formation);
}
