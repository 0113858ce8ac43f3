#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/timers.h"
#include "server/behaviour/values.h"

static void list_start_positions(ScriptCall *call, const Terrain *terrain) {
    call_begin_list(call);
    for (size_t i = 0; i < terrain_start_count(terrain); i++) {
        ScriptValue start[2];
        values_set_point(start, terrain_start(terrain, i));
        script_list_push(call->vm, call->result->object, start);
        call->fuel++;
    }
}

static void list_deposits(ScriptCall *call, const Runtime *runtime) {
    call_begin_list(call);
    for (size_t i = 0; i < world_deposit_count(runtime->world, runtime->side); i++)
        call_push(call, (ScriptValue){.handle = i + 1});
}

static void list_designs(ScriptCall *call, const Runtime *runtime) {
    call_begin_list(call);
    for (size_t i = 0; i < world_design_count(runtime->world, runtime->colony); i++) {
        call->fuel += 2;
        const char *name = world_design(runtime->world, runtime->colony, i)->name;
        if (world_can_build(runtime->world, runtime->colony, i))
            call_push(call, (ScriptValue){.object = script_string_new(call->vm, name)});
    }
}

static void give_cost(ScriptCall *call, const Runtime *runtime) {
    const int32_t design = call_find_design(call, runtime->colony, call->arguments);
    if (design >= 0)
        call->result->number = in_tonnes(world_figures(runtime->world, runtime->colony, (size_t)design)->cost_g);
}

static void begin_sleep(ScriptCall *call, Runtime *runtime) {
    const int64_t ticks = values_round(call->arguments->number * TICKS_PER_SECOND, 1, INT64_C(1) << 48);
    timers_add(runtime->sleeps, (Timer){.tick = world_now(runtime->world) + ticks, .action = call->action});
}

// Past the sector's edge all is rock, with nothing in it and never seen.
static void read_ground(ScriptCall *call, const Runtime *runtime) {
    const World *world = runtime->world;
    const bool inside = values_is_in_sector(runtime, call->arguments);
    const Point point = values_point(runtime, call->arguments);
    if (call->api_id == API_TERRAIN_AT) {
        TerrainKind kind = TERRAIN_ROCK;
        const bool known = !inside || world_known_terrain(world, runtime->side, point, &kind);
        call->result->integer = known ? kind : TERRAIN_KIND_COUNT;
    } else if (call->api_id == API_LAST_SEEN) {
        const int64_t tick = inside ? world_last_seen(world, runtime->side, point) : -1;
        call->result->number = tick < 0 ? -1 : in_seconds(tick);
    } else if (inside && call->api_id == API_ORE_AT) {
        call->result->number = in_tonnes(world_known_ore_g(world, runtime->side, point));
    } else if (inside) {
        const Cell cell = cell_of(point);
        const TileIndex tile = {(uint16_t)(cell.x >> TILE_SHIFT), (uint16_t)(cell.y >> TILE_SHIFT)};
        call->result->number = in_tonnes(world_tile(world, runtime->side, tile).concentrate_g);
    }
}

void global_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    const ColonyStatus *colony = world_colony(runtime->world, runtime->colony);
    const Terrain *terrain = world_terrain(runtime->world);
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_ARMY:
        result->object = runtime->army->object;
        break;
    case API_SENDER:
        result->object = runtime->running.role == ROLE_HANDLER ? runtime->running.instance->handling.sender : NULL;
        break;
    case API_METAL:
        result->number = in_tonnes(colony->metal_g);
        break;
    case API_CONCENTRATE:
        result->number = in_tonnes(colony->concentrate_g);
        break;
    case API_HOME:
        values_set_point(result, colony->home);
        break;
    case API_SECTOR_SIZE:
        result[0].number = terrain_width(terrain);
        result[1].number = terrain_height(terrain);
        break;
    case API_SECTOR_WRAPS:
        result->integer = terrain_wraps(terrain);
        break;
    case API_WAY_BETWEEN:
        values_set_way(runtime, result, &call->arguments[0], &call->arguments[2]);
        break;
    case API_START_POSITIONS:
        list_start_positions(call, terrain);
        break;
    case API_DIFFICULTY:
        result->integer = runtime->difficulty;
        break;
    case API_UNIT_LIMIT:
        result->integer = colony->unit_limit;
        break;
    case API_DEPOSITS:
        list_deposits(call, runtime);
        break;
    case API_TERRAIN_AT:
    case API_ORE_AT:
    case API_CONCENTRATE_AT:
    case API_LAST_SEEN:
        read_ground(call, runtime);
        break;
    case API_DESIGNS:
        list_designs(call, runtime);
        break;
    case API_COST:
        give_cost(call, runtime);
        break;
    case API_LEVEL:
        result->integer = colony->levels.level[call->arguments->integer];
        break;
    case API_SLEEP:
        begin_sleep(call, runtime);
        break;
    default:
        g_assert_not_reached();
    }
}
