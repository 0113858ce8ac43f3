// What scripts ask of the network, and their diplomacy. A Neighbour's handle is its colony's number plus 1.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/values.h"
#include "server/sim/diplomacy.h"
#include "server/sim/supply.h"

static void list_rare_deposits(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const size_t count = world_rare_deposit_count(runtime->world);
    call->fuel += (int64_t)count;
    call_begin_list(call);
    KnownRareDeposit deposit;
    for (size_t i = 0; i < count; i++) {
        if (world_rare_deposit(runtime->world, runtime->colony, i, &deposit))
            call_push(call, (ScriptValue){.handle = i + 1});
    }
}

static void list_neighbours(ScriptCall *call) {
    const Runtime *runtime = call->context;
    call_begin_list(call);
    for (size_t i = 0; i < world_colony_count(runtime->world); i++) {
        if (i != runtime->colony)
            call_push(call, (ScriptValue){.handle = i + 1});
    }
}

static void list_treaties(ScriptCall *call) {
    const Runtime *runtime = call->context;
    g_autoptr(GArray) treaties = g_array_new(FALSE, FALSE, sizeof(Treaty));
    world_treaties(runtime->world, runtime->colony, treaties);
    call_begin_list(call);
    for (guint i = 0; i < treaties->len; i++)
        call_push(call, (ScriptValue){.handle = treaty_id(&g_array_index(treaties, Treaty, i))});
}

static void list_sites(ScriptCall *call) {
    const Runtime *runtime = call->context;
    GArray *ids = g_array_set_size(runtime->found, 0);
    for (size_t i = 0; i < world_station_count(runtime->world, runtime->colony); i++) {
        const StationStatus station = world_station_at(runtime->world, runtime->colony, i);
        call->fuel += 2;
        if (station.is_site)
            g_array_append_val(ids, station.id);
    }
    call_return_units(call, ids);
}

static void tell_can_build(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const int32_t design = call_find_design(call, runtime->colony, call->arguments);
    call->fuel += (int64_t)world_station_count(runtime->world, runtime->colony);
    call->result->integer = design >= 0 && world_can_build(runtime->world, runtime->colony, (size_t)design) &&
                            world_can_supply(runtime->world, runtime->colony, (size_t)design);
}

static void read_general(ScriptCall *call) {
    const Runtime *runtime = call->context;
    if (call->api_id == API_SUPPLY_LINES) {
        call->result->integer = world_has_supply_lines(runtime->world);
    } else if (call->api_id == API_TERRITORY_RADIUS) {
        call->result->number = world_rules(runtime->world)->supply.territory_m;
    } else if (values_is_in_sector(runtime, call->arguments)) {
        const Cell cell = cell_of(values_point(runtime, call->arguments));
        const TileIndex tile = {(uint16_t)(cell.x >> TILE_SHIFT), (uint16_t)(cell.y >> TILE_SHIFT)};
        call->result->integer = world_tile(runtime->world, runtime->side, tile).road;
    }
}

static void read_station(ScriptCall *call) {
    Runtime *runtime = call->context;
    StationStatus station = {0};
    world_station(runtime->world, runtime->colony, values_unit_id(call->arguments), &station);
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_UNIT_SITE:
        result->object = values_unit(runtime, station.site);
        break;
    case API_UNIT_NETWORK:
        result->object = values_unit(runtime, station.network);
        break;
    case API_UNIT_LAND_NETWORK:
        result->object = values_unit(runtime, station.land_network);
        break;
    case API_UNIT_CONNECTION:
        result->integer = station.connection;
        break;
    case API_UNIT_COASTAL:
        result->integer = station.coastal;
        break;
    case API_UNIT_HARBOUR:
        result->integer = station.harbour;
        break;
    case API_UNIT_NETWORK_METAL:
        result->number = in_tonnes(station.metal_g);
        break;
    default:
        result->integer = station.resources >> call->arguments[1].integer & 1;
    }
}

static void read_rare_deposit(ScriptCall *call) {
    Runtime *runtime = call->context;
    const uint64_t index = call->arguments->handle - 1;
    KnownRareDeposit deposit;
    if (index >= world_rare_deposit_count(runtime->world) ||
        !world_rare_deposit(runtime->world, runtime->colony, index, &deposit))
        return;
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_RARE_POSITION:
        values_set_point(result, deposit.place);
        break;
    case API_RARE_RESOURCE:
        result->integer = deposit.resource;
        break;
    case API_RARE_TECHNOLOGY:
        result->integer = world_rules(runtime->world)->supply.resource_techs[deposit.resource];
        break;
    case API_RARE_AT_SEA:
        result->integer = deposit.at_sea;
        break;
    case API_RARE_SITE:
        result->object = values_unit(runtime, deposit.site);
        break;
    default:
        result->integer = call->api_id == API_RARE_JOINED ? deposit.joined : deposit.counts;
    }
}

static bool offer_resource(const ScriptCall *call, size_t other) {
    const Runtime *runtime = call->context;
    const bool gives = call->api_id == API_NEIGHBOUR_OFFER;
    return world_offer_resource(runtime->world, runtime->colony, gives ? runtime->colony : other,
                                gives ? other : runtime->colony, (size_t)call->arguments[1].integer,
                                call->arguments[2].integer, NULL);
}

static int64_t deal_with(const ScriptCall *call, size_t other) {
    const Runtime *runtime = call->context;
    World *world = runtime->world;
    switch (call->api_id) {
    case API_NEIGHBOUR_ID:
        return (int64_t)other;
    case API_NEIGHBOUR_ALLIED:
        return world_side_of(world, other) == runtime->side;
    case API_NEIGHBOUR_AT_PEACE:
        return world_at_peace(world, runtime->colony, other);
    case API_NEIGHBOUR_HAS_ROUTE:
        return world_trade_route(world, runtime->colony, other);
    case API_NEIGHBOUR_DECLARE_WAR:
        return world_declare_war(world, runtime->colony, other, NULL);
    case API_NEIGHBOUR_OFFER_PEACE:
        return world_offer_peace(world, runtime->colony, other, NULL);
    default:
        return offer_resource(call, other);
    }
}

static void neighbour_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const uint64_t other = call->arguments->handle - 1;
    if (other < world_colony_count(runtime->world))
        call->result->integer = deal_with(call, other);
}

static void treaty_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const TreatyId id = values_id(call->arguments->handle);
    Treaty treaty;
    if (!world_treaty(runtime->world, runtime->colony, id, &treaty))
        return;
    ScriptValue *result = call->result;
    const bool gives = treaty.giver == runtime->colony;
    switch (call->api_id) {
    case API_TREATY_PARTNER:
        result->handle = 1U + (gives ? treaty.taker : treaty.giver);
        break;
    case API_TREATY_IS_PEACE:
        result->integer = treaty.is_peace;
        break;
    case API_TREATY_RESOURCE:
        result->integer = treaty.resource;
        break;
    case API_TREATY_PRICE:
        result->integer = treaty.price_t;
        break;
    case API_TREATY_EXPORTS:
        result->integer = gives && !treaty.is_peace;
        break;
    case API_TREATY_IN_FORCE:
        result->integer = treaty.in_force;
        break;
    case API_TREATY_AWAITS_ANSWER:
        result->integer = !treaty.in_force && treaty.proposer != runtime->colony;
        break;
    case API_TREATY_ACCEPT:
        result->integer = world_accept_treaty(runtime->world, runtime->colony, id, treaty.price_t, NULL);
        break;
    default:
        result->integer = world_cancel_treaty(runtime->world, runtime->colony, id, NULL);
    }
}

ScriptNative supply_native(size_t api_id) {
    static const struct {
        GameApiId first, last;
        ScriptNative native;
    } RANGES[] = {
        {API_SUPPLY_LINES, API_ROAD_AT, read_general},
        {API_CAN_BUILD, API_CAN_BUILD, tell_can_build},
        {API_RARE_DEPOSITS, API_RARE_DEPOSITS, list_rare_deposits},
        {API_NEIGHBOURS, API_NEIGHBOURS, list_neighbours},
        {API_TREATIES, API_TREATIES, list_treaties},
        {API_ARMY_SITES, API_ARMY_SITES, list_sites},
        {API_UNIT_SITE, API_UNIT_SUPPLIED_WITH, read_station},
        {API_RARE_POSITION, API_RARE_COUNTS, read_rare_deposit},
        {API_NEIGHBOUR_ID, API_NEIGHBOUR_ASK, neighbour_call},
        {API_TREATY_PARTNER, API_TREATY_CANCEL, treaty_call},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        if (api_id >= RANGES[i].first && api_id <= RANGES[i].last)
            return RANGES[i].native;
    }
    return NULL;
}
