// A unit of any colony, as a mission's referee sees it.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/referee/state.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"

// These are the same as a unit's own readings. -1 for any other call.
static int32_t unit_reading_for(int32_t api_id) {
    static const GameApiId PAIRS[][2] = {
        {API_ACTOR_ALIVE, API_UNIT_ALIVE},
        {API_ACTOR_DESIGN, API_UNIT_DESIGN},
        {API_ACTOR_POSITION, API_UNIT_POSITION},
        {API_ACTOR_VELOCITY, API_UNIT_VELOCITY},
        {API_ACTOR_MASS, API_UNIT_MASS},
        {API_ACTOR_ARMOUR, API_UNIT_ARMOUR},
        {API_ACTOR_MAX_ARMOUR, API_UNIT_MAX_ARMOUR},
        {API_ACTOR_ENERGY, API_UNIT_ENERGY},
        {API_ACTOR_MAX_ENERGY, API_UNIT_MAX_ENERGY},
        {API_ACTOR_CARGO, API_UNIT_CARGO},
        {API_ACTOR_ARMED, API_UNIT_ARMED},
        {API_ACTOR_RANGE, API_UNIT_RANGE},
        {API_ACTOR_IDLE, API_UNIT_IDLE},
        {API_ACTOR_MODULE_NAME, API_UNIT_MODULE_NAME},
        {API_ACTOR_RUNNING, API_UNIT_RUNNING},
        {API_ACTOR_HAS, API_UNIT_HAS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        if ((int32_t)PAIRS[i][0] == api_id)
            return (int32_t)PAIRS[i][1];
    }
    return -1;
}

// Asks in its owner's runtime, for an answer in the referee's heap.
static void read_as_owner(ScriptCall *call, Runtime *owner, ObjectId id, int32_t reading) {
    ScriptCall asked = *call;
    asked.context = owner;
    asked.api_id = reading;
    unit_reading_of(&asked, id);
    asked.context = call->context;
    *call = asked;
}

static void name_formation(ScriptCall *call, const Runtime *owner, ObjectId id) {
    const Instance *unit = roster_find(owner, LEVEL_UNIT, id);
    const Instance *formation = unit ? roster_find(owner, LEVEL_FORMATION, unit->formation) : NULL;
    call_return_text(call, formation ? formation->module->name : "");
}

// Its instance outlasts it by a tick.
static bool is_alive(const World *world, size_t colony, ObjectId id) {
    return world_unit(world, world_side_of(world, colony), id) != NULL;
}

static void give_order(ScriptCall *call, Referee *referee, size_t colony, ObjectId id) {
    const ScriptValue *given = call->arguments + 1;
    OrderArgument argument = {.kind = ARGUMENT_UNIT};
    if (call->api_id == API_ACTOR_ORDER_AT)
        argument = (OrderArgument){.kind = ARGUMENT_POINT, .point = values_point(&referee->runtime, &given[1])};
    else if (call->api_id == API_ACTOR_ORDER_ON)
        argument.id = (ObjectId)(given[1].handle & UINT32_MAX);
    const Order order = {.algorithm = script_string_text(given->object),
                         .arguments = &argument,
                         .argument_count = call->api_id != API_ACTOR_ORDER};
    call->result->integer = is_alive(referee->runtime.world, colony, id) &&
                            behaviour_order(referee->behaviour, colony, (Addressee){LEVEL_UNIT, id}, &order, NULL);
}

static int32_t speed_of(const ScriptValue *metres_a_second) {
    return (int32_t)values_round(metres_a_second->number * METRE / TICKS_PER_SECOND, INT16_MIN, INT16_MAX);
}

void actor_call(ScriptCall *call) {
    Referee *referee = referee_of_call(call);
    if (!referee)
        return;
    World *world = referee->runtime.world;
    const size_t colony = party_colony(world, call->arguments->handle >> 32);
    const ObjectId id = (ObjectId)(call->arguments->handle & UINT32_MAX);
    Runtime *owner = &referee->behaviour->runtimes[colony];
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_ACTOR_PARTY:
        call->result->handle = party_handle(colony);
        break;
    case API_ACTOR_FORMATION_NAME:
        name_formation(call, owner, id);
        break;
    case API_ACTOR_ORDER:
    case API_ACTOR_ORDER_AT:
    case API_ACTOR_ORDER_ON:
        give_order(call, referee, colony, id);
        break;
    case API_ACTOR_SET_MODULE:
        call->result->integer =
            is_alive(world, colony, id) && behaviour_set_module(referee->behaviour, colony, (Addressee){LEVEL_UNIT, id},
                                                                script_string_text(given->object), NULL);
        break;
    case API_ACTOR_SET_ENERGY:
        world_set_energy(world, colony, id, values_joules(given));
        break;
    case API_ACTOR_DAMAGE:
        world_damage(world, colony, id, values_joules(given));
        break;
    case API_ACTOR_DRIVE:
        world_drive(world, colony, id, (Point){speed_of(&given[0]), speed_of(&given[1])}, given[2].number);
        break;
    case API_ACTOR_SHOW_SHOT:
        world_show_shot(world, colony, id, values_point(&referee->runtime, given), values_joules(&given[2]));
        break;
    default:
        read_as_owner(call, owner, id, unit_reading_for(call->api_id));
    }
}
