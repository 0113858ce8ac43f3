// A colony, as a mission's referee sees it.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/referee/state.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"
#include "server/sim/machines.h"

#include <string.h>

static bool is_asked_for(const ScriptCall *call, const Unit *unit) {
    const Runtime *runtime = call->context;
    const ScriptValue *given = call->arguments + 1;
    if (call->api_id == API_PARTY_UNITS_OF)
        return strcmp(world_design(runtime->world, unit_colony(unit), unit_design(unit))->name,
                      script_string_text(given->object)) == 0;
    return call->api_id == API_PARTY_UNITS ||
           point_distance_squared(unit_position(runtime->world, unit), values_point(runtime, given)) <=
               square(values_length(&given[2]));
}

static void list_units(ScriptCall *call, size_t colony) {
    const Runtime *runtime = call->context;
    GArray *ids = g_array_set_size(runtime->found, 0);
    for (size_t i = 0; i < world_unit_index_limit(runtime->world, colony); i++) {
        const Unit *unit = world_unit_at(runtime->world, colony, i);
        if (unit && is_asked_for(call, unit))
            g_array_append_vals(ids, &(ObjectId){unit_id(unit)}, 1);
    }
    call->fuel += world_colony(runtime->world, colony)->unit_count;
    sort_ids(ids);
    call_begin_list(call);
    for (guint i = 0; i < ids->len; i++)
        call_push(call, (ScriptValue){.handle = actor_handle(colony, g_array_index(ids, ObjectId, i))});
}

static ObjectId place(ScriptCall *call, size_t colony, int32_t design, const ScriptValue *at) {
    const Runtime *runtime = call->context;
    if (design < 0)
        return 0;
    const ObjectId id = world_spawn(runtime->world, colony, (size_t)design, values_point(runtime, at));
    call->result->handle = id != 0 ? actor_handle(colony, id) : 0;
    if (id == 0)
        call->fuel += FRUITLESS_SEARCH_FUEL;
    return id;
}

// False for a call that is not a reading of the colony's status.
static bool read_status(ScriptCall *call, const ColonyStatus *status) {
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_PARTY_HOME:
        values_set_point(result, status->home);
        return true;
    case API_PARTY_UNIT_COUNT:
        result->integer = status->unit_count;
        return true;
    case API_PARTY_MASS:
        result->number = in_tonnes(status->mass_g);
        return true;
    case API_PARTY_METAL:
        result->number = in_tonnes(status->metal_g);
        return true;
    case API_PARTY_MINED:
        result->number = in_tonnes(status->mined_g);
        return true;
    case API_PARTY_REFINED:
        result->number = in_tonnes(status->refined_g);
        return true;
    case API_PARTY_BUILT:
        result->integer = status->built;
        return true;
    case API_PARTY_LOST:
        result->integer = status->lost;
        return true;
    case API_PARTY_KILLED:
        result->integer = status->killed;
        return true;
    case API_PARTY_RESIGNED:
        result->integer = status->resigned;
        return true;
    case API_PARTY_LEVEL:
        result->integer = status->levels.level[call->arguments[1].integer];
        return true;
    default:
        return false;
    }
}

void party_call(ScriptCall *call) {
    Referee *referee = referee_of_call(call);
    if (!referee)
        return;
    World *world = referee->runtime.world;
    const size_t colony = party_colony(world, call->arguments->handle);
    const ScriptValue *given = call->arguments + 1;
    if (read_status(call, world_colony(world, colony)))
        return;
    switch (call->api_id) {
    case API_PARTY_INDEX:
        call->result->integer = (int64_t)colony;
        break;
    case API_PARTY_TEAM:
        call->result->integer = (int64_t)world_side_of(world, colony);
        break;
    case API_PARTY_RUNNING:
        call_return_text(call, runs_name(referee->behaviour->runtimes[colony].army));
        break;
    case API_PARTY_UNITS:
    case API_PARTY_UNITS_OF:
    case API_PARTY_UNITS_NEAR:
        list_units(call, colony);
        break;
    case API_PARTY_PLACE:
        place(call, colony, call_find_design(call, colony, given), &given[1]);
        break;
    case API_PARTY_ENTER:
        world_set_heading(world, colony, place(call, colony, 0, given), given[2].number);
        break;
    case API_PARTY_SET_METAL:
        call_set_metal(call, colony);
        break;
    case API_PARTY_SET_LEVEL:
        call_set_level(call, colony);
        break;
    case API_PARTY_SURVEY:
        world_survey(world, colony, values_point(&referee->runtime, given));
        break;
    case API_PARTY_ORDER:
        call->result->integer = behaviour_order(referee->behaviour, colony, (Addressee){LEVEL_ARMY, ARMY_ID},
                                                &(Order){.algorithm = script_string_text(given->object)}, NULL);
        break;
    default:
        g_assert_not_reached();
    }
}
