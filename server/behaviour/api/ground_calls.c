// The ground, as a mission's referee sees and changes it.
#include "server/behaviour/api/natives.h"
#include "server/behaviour/referee/state.h"
#include "server/behaviour/values.h"

enum { FALLING_CELL_FUEL = 50, METRES_FOR_A_FUEL = 4 };

// The cells along one axis that a rectangle covers; those that it only touches are left out, unless it has no width.
typedef struct {
    int32_t first, last;
    bool is_cut; // by the sector's edge
} Span;

static Span span_of(double one, double other, int32_t side_m) {
    const int32_t first = (int32_t)values_round(floor(MIN(one, other)), -1, side_m);
    const int32_t last = (int32_t)values_round(ceil(MAX(one, other)) - 1, first, side_m);
    return (Span){MAX(first, 0), MIN(last, side_m - 1), first < 0 || last == side_m};
}

static void visit_rectangle(ScriptCall *call, World *world) {
    const Terrain *terrain = world_terrain(world);
    const ScriptValue *given = call->arguments + 1;
    const Span across = span_of(given[0].number, given[2].number, terrain_width(terrain));
    const Span down = span_of(given[1].number, given[3].number, terrain_height(terrain));
    if (MAX(across.last - across.first, down.last - down.first) > MAX_REFEREE_RECTANGLE_M) {
        script_call_fault(call, "the rectangle has a side longer than the limit of %d m", MAX_REFEREE_RECTANGLE_M);
        return;
    }
    const bool demolishes = call->api_id == API_REFEREE_DEMOLISH;
    bool is_land = !across.is_cut && !down.is_cut;
    int64_t fallen = 0;
    for (Cell cell = {.y = down.first}; cell.y <= down.last; cell.y++) {
        for (cell.x = across.first; cell.x <= across.last; cell.x++) {
            is_land &= terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(terrain, cell.x, cell.y));
            fallen += demolishes && world_demolish(world, cell, (TerrainKind)given[4].integer);
            call->fuel++;
        }
    }
    call->fuel += fallen * FALLING_CELL_FUEL;
    call->result->integer = demolishes ? fallen : is_land;
}

void ground_call(ScriptCall *call) {
    const Referee *referee = referee_of_call(call);
    if (!referee)
        return;
    if (call->api_id != API_REFEREE_LINE_OF_FIRE) {
        visit_rectangle(call, referee->runtime.world);
        return;
    }
    const Point from = values_point(&referee->runtime, &call->arguments[1]);
    const Point to = values_point(&referee->runtime, &call->arguments[3]);
    call->fuel += point_length(point_sub(to, from)) / METRE / METRES_FOR_A_FUEL;
    values_set_point(call->result, world_line_of_fire(referee->runtime.world, from, to));
}
