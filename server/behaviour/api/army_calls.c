#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/referee/referee.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"
#include "server/sim/diplomacy.h"
#include "server/sim/industry.h"

// The ids of the living units, oldest first.
static GArray *find_units(const Runtime *runtime) {
    const Roster *units = &runtime->rosters[LEVEL_UNIT];
    GArray *ids = g_array_set_size(runtime->found, 0);
    for (guint slot = 0; slot < units->slots->len; slot++) {
        const Instance *unit = roster_at(units, slot);
        if (unit && !unit->gone)
            g_array_append_val(ids, unit->id);
    }
    sort_ids(ids);
    return ids;
}

static const GArray *find_units_with_block(ScriptCall *call) {
    const Runtime *runtime = call->context;
    call->fuel += world_colony(runtime->world, runtime->colony)->unit_count / 4;
    return runtime->units_with[call->arguments[1].integer];
}

static void find_nearest(ScriptCall *call) {
    Runtime *runtime = call->context;
    const GArray *ids = find_units_with_block(call);
    const Point point = values_point(runtime, &call->arguments[2]);
    ObjectId nearest = 0;
    int64_t least = INT64_MAX;
    for (guint i = 0; i < ids->len; i++) {
        const Unit *unit = world_unit(runtime->world, runtime->side, g_array_index(ids, ObjectId, i));
        const int64_t distance =
            unit ? point_distance_squared(point_image_near(unit_position(runtime->world, unit), point, runtime->girth),
                                          point)
                 : INT64_MAX;
        if (distance < least) {
            least = distance;
            nearest = unit_id(unit);
        }
    }
    call->fuel += ids->len;
    call->result->object = values_unit(runtime, nearest);
}

static void list_contacts(ScriptCall *call, ContactKind kind, Point centre, int32_t radius) {
    const Runtime *runtime = call->context;
    GArray *ids = g_array_set_size(runtime->found, 0);
    const size_t count = world_contact_count(runtime->world, runtime->side, kind);
    for (size_t i = 0; i < count; i++) {
        const Contact contact = world_contact_at(runtime->world, runtime->side, kind, i);
        const bool is_spared = kind == CONTACT_ENEMY && world_at_peace(runtime->world, runtime->colony, contact.colony);
        const Point place = point_image_near(contact.position, centre, runtime->girth);
        if (!is_spared && point_distance_squared(place, centre) <= square(radius))
            g_array_append_val(ids, contact.id);
    }
    call->fuel += (int64_t)count;
    sort_ids(ids);
    call_return_handles(call, ids);
}

static void list_formations(ScriptCall *call) {
    const Runtime *runtime = call->context;
    call_begin_list(call);
    for (guint i = 0; i < runtime->formations->len; i++) {
        const uint32_t id = g_array_index(runtime->formations, uint32_t, i);
        call_push(call, (ScriptValue){.object = roster_find(runtime, LEVEL_FORMATION, id)->object});
    }
}

static void list_research(ScriptCall *call) {
    const Runtime *runtime = call->context;
    size_t count = 0;
    const ResearchOrder *orders = world_research_queue(runtime->world, runtime->colony, &count);
    call_begin_list(call);
    for (size_t i = 0; i < count; i++)
        call_push(call, (ScriptValue){.integer = orders[i].tech});
}

void army_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_ARMY_UNITS:
        call_return_units(call, find_units(runtime));
        break;
    case API_ARMY_FORMATIONS:
        list_formations(call);
        break;
    case API_ARMY_QUEUE:
        call_return_queue(call, 0);
        break;
    case API_ARMY_RESEARCHING:
        list_research(call);
        break;
    case API_ARMY_RUNNING:
        call_return_text(call, runs_name(runtime->army));
        break;
    case API_ARMY_ENEMIES:
        list_contacts(call, CONTACT_ENEMY, (Point){0}, INT32_MAX);
        break;
    case API_ARMY_WRECKS_NEAR:
        list_contacts(call, CONTACT_WRECK, values_point(runtime, given), values_length(&given[2]));
        break;
    case API_ARMY_UNITS_WITH:
        call_return_units(call, find_units_with_block(call));
        break;
    case API_ARMY_NEAREST_WITH:
        find_nearest(call);
        break;
    case API_ARMY_PRODUCE:
        call_produce(call, 0, given);
        break;
    case API_ARMY_SIGNAL:
        call->fuel += (int64_t)strlen(script_string_text(given->object));
        if (runtime->listener)
            referee_signal(runtime->listener, runtime->colony, script_string_text(given->object), given[1].number);
        break;
    case API_ARMY_RESEARCH:
        call_research(call, 0, given);
        break;
    default:
        g_assert_not_reached();
    }
}
