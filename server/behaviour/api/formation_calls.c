#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/authority.h"
#include "server/behaviour/formations.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"

enum { LOOK_FUEL = 15, MOST_LOOKING_FUEL = 100000, MEMBERS_FOR_A_FUEL = 16 };

static guint member_count(const Instance *formation) {
    return formation ? array_length(formation->members) : 0;
}

static const Unit *body_of_member(const Runtime *runtime, const Instance *formation, guint index) {
    return world_unit(runtime->world, runtime->side, g_array_index(formation->members, ObjectId, index));
}

static void give_center(ScriptCall *call, const Instance *formation) {
    const Runtime *runtime = call->context;
    Point first = {0};
    int64_t east = 0;
    int64_t south = 0;
    int64_t count = 0;
    for (guint i = 0; i < member_count(formation); i++) {
        const Unit *unit = body_of_member(runtime, formation, i);
        if (!unit)
            continue;
        if (count == 0)
            first = unit_position(runtime->world, unit);
        const Point position = point_image_near(unit_position(runtime->world, unit), first, runtime->girth);
        east += position.x;
        south += position.y;
        count++;
    }
    call->fuel += count;
    values_set_point(call->result, count > 0 ? point_wrapped((Point){(int32_t)(east / count), (int32_t)(south / count)},
                                                             runtime->girth)
                                             : world_colony(runtime->world, runtime->colony)->home);
}

static void list_enemies(ScriptCall *call, const Instance *formation) {
    const Runtime *runtime = call->context;
    GArray *ids = g_array_set_size(runtime->found, 0);
    for (guint i = 0; i < member_count(formation) && call->fuel < MOST_LOOKING_FUEL; i++) {
        const Unit *unit = body_of_member(runtime, formation, i);
        call->fuel += LOOK_FUEL;
        if (unit)
            call_look_around(call, unit, CONTACT_ENEMY, ids);
    }
    sort_ids(ids);
    call_begin_list(call);
    for (guint i = 0; i < ids->len; i++)
        if (i == 0 || g_array_index(ids, ObjectId, i) != g_array_index(ids, ObjectId, i - 1))
            call_push(call, (ScriptValue){.handle = g_array_index(ids, ObjectId, i)});
}

// The formation speaks here, whoever asked it to, so only the player can stand in its way.
static void move_members(ScriptCall *call, Instance *formation) {
    Runtime *runtime = call->context;
    const ScriptValue *to = &call->arguments[1];
    const ActionToken group = pending_open(runtime, (Pending){.action = call->action});
    uint32_t moving = 0;
    if (authority_allows(runtime, formation, COMMAND_MOVEMENT) && !isnan(to[0].number) && !isnan(to[1].number)) {
        take_over_unit(runtime, formation);
        for (guint i = 0; i < member_count(formation); i++) {
            Instance *member = formations_member(runtime, formation, i);
            call->fuel += MOVE_FUEL;
            if (!member || member->manual || instance_holds_order(member))
                continue;
            take_over_unit(runtime, member);
            command_unit(runtime, member, (Action){.kind = ACTION_MOVE_TO, .point = values_point(runtime, to)},
                         (Pending){.group = group});
            moving++;
        }
    }
    if (moving > 0)
        pending_find(runtime, group)->remaining = moving;
    else
        pending_close(runtime, group, RESULT_FAILED, NULL);
}

static bool change_membership(ScriptCall *call, Instance *formation) {
    Runtime *runtime = call->context;
    Instance *unit = roster_find(runtime, LEVEL_UNIT, values_unit_id(&call->arguments[1]));
    if (!formation || !unit || unit->manual)
        return false;
    call->fuel += member_count(roster_find(runtime, LEVEL_FORMATION, unit->formation)) / MEMBERS_FOR_A_FUEL;
    if (call->api_id == API_FORMATION_ADD) {
        formations_join(runtime, formation, unit);
        return true;
    }
    if (unit->formation != formation->id)
        return false;
    formations_leave(runtime, unit);
    return true;
}

void formation_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    const uint64_t id = script_instance_handle(call->arguments->object);
    Instance *formation = roster_find(runtime, LEVEL_FORMATION, id);
    switch (call->api_id) {
    case API_FORMATION_ID:
        call->result->handle = id;
        break;
    case API_FORMATION_ALIVE:
        call->result->integer = formation != NULL;
        break;
    case API_FORMATION_RUNNING:
        call_return_text(call, runs_name(formation));
        break;
    case API_FORMATION_MEMBERS:
        call_return_units(call, formation ? formation->members : NULL);
        break;
    case API_FORMATION_CENTER:
        give_center(call, formation);
        break;
    case API_FORMATION_ADD:
    case API_FORMATION_REMOVE:
        call->result->integer = change_membership(call, formation);
        break;
    case API_FORMATION_DISBAND:
        call->fuel += member_count(formation) + runtime->formations->len;
        if (authority_allows(runtime, formation, COMMAND_REPLACE))
            formations_disband(runtime, formation);
        break;
    case API_FORMATION_MOVE_TO:
        move_members(call, formation);
        break;
    case API_FORMATION_ENEMIES:
        list_enemies(call, formation);
        break;
    default:
        g_assert_not_reached();
    }
}
