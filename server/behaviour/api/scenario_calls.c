#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/values.h"

enum { HIGHEST_LEVEL = 1000 };

static size_t opponent_of(const Runtime *runtime) {
    return (runtime->colony + 1) % world_colony_count(runtime->world);
}

static void spawn(ScriptCall *call, size_t colony) {
    Runtime *runtime = call->context;
    const int32_t design = call_find_design(call, colony, &call->arguments[1]);
    if (design < 0)
        return;
    const ObjectId id = world_spawn(runtime->world, colony, (size_t)design, values_point(runtime, &call->arguments[2]));
    if (id == 0)
        script_call_fault(call, "there is no room for that unit there, or the colony is at its limit of units");
    else if (call->api_id == API_SCENARIO_SPAWN)
        call->result->object = instances_add_unit(runtime, id, (size_t)design)->object;
}

static void move_enemies(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const size_t opponent = opponent_of(runtime);
    const Action move = {.kind = ACTION_MOVE_TO, .point = values_point(runtime, &call->arguments[1])};
    for (size_t i = 0; i < world_unit_index_limit(runtime->world, opponent); i++) {
        const Unit *unit = world_unit_at(runtime->world, opponent, i);
        call->fuel += MOVE_FUEL;
        if (unit && unit_figures(unit)->weapon_count > 0)
            world_act(runtime->world, opponent, unit_id(unit), &move);
    }
}

void call_set_metal(const ScriptCall *call, size_t colony) {
    const Runtime *runtime = call->context;
    world_set_metal(runtime->world, colony, values_round(call->arguments[1].number * TONNE, 0, MOST_G_OR_J));
}

void call_set_level(const ScriptCall *call, size_t colony) {
    const Runtime *runtime = call->context;
    world_set_level(runtime->world, colony, (Tech)call->arguments[1].integer,
                    (int32_t)CLAMP(call->arguments[2].integer, 0, HIGHEST_LEVEL));
}

void scenario_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_SCENARIO_EXPECT:
        if (!given[0].integer)
            script_call_fault(call, "expected: %s", script_string_text(given[1].object));
        break;
    case API_SCENARIO_SPAWN:
        spawn(call, runtime->colony);
        break;
    case API_SCENARIO_SPAWN_ENEMY:
        spawn(call, opponent_of(runtime));
        break;
    case API_SCENARIO_MOVE_ENEMIES:
        move_enemies(call);
        break;
    case API_SCENARIO_ENEMIES_LOST:
        call->result->integer = world_colony(runtime->world, opponent_of(runtime))->lost;
        break;
    case API_SCENARIO_SET_METAL:
        call_set_metal(call, runtime->colony);
        break;
    case API_SCENARIO_SET_LEVEL:
        call_set_level(call, runtime->colony);
        break;
    case API_SCENARIO_SET_ENERGY:
        world_set_energy(runtime->world, runtime->colony, values_unit_id(given), values_joules(&given[1]));
        break;
    case API_SCENARIO_DAMAGE:
        world_damage(runtime->world, runtime->colony, values_unit_id(given), values_joules(&given[1]));
        break;
    case API_REFEREE_IS_LAND:
    case API_REFEREE_DEMOLISH:
    case API_REFEREE_LINE_OF_FIRE:
        ground_call(call);
        break;
    default:
        referee_call(call);
    }
}
