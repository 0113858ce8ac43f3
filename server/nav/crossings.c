#include "server/nav/crossings.h"

#include <string.h>

struct CrossingsScratch {
    Wave wave;
    Corner corners[WAVE_CELLS];
    Gate gates[MAX_TILE_GATES + 1];
    int32_t gate_count;
    uint8_t first_gate[BORDER_COUNT];
    Leg legs[MAX_TILE_GATES][MAX_TILE_GATES];
    uint64_t joined[MAX_TILE_GATES]; // bit j: there is a leg to gate j
    GArray *bends;
};

CrossingsScratch *crossings_scratch_new(void) {
    CrossingsScratch *scratch = g_new(CrossingsScratch, 1);
    scratch->bends = g_array_new(false, false, sizeof(Bend));
    return scratch;
}

void crossings_scratch_free(CrossingsScratch *scratch) {
    g_array_unref(scratch->bends);
    g_free(scratch);
}

static GateMark *fit_marks(Chart *chart, BorderMarks *marks, size_t count) {
    if (count > marks->count) {
        g_free(marks->items);
        *marks = (BorderMarks){g_new0(GateMark, count), count};
        chart->bytes += count * sizeof(GateMark);
    }
    return marks->items;
}

static void add_gates(CrossingsScratch *scratch, Chart *chart, Cell origin, Border border) {
    const Cell beyond = border_step((Cell){origin.x >> TILE_SIDE_SHIFT, origin.y >> TILE_SIDE_SHIFT}, border);
    scratch->first_gate[border] = (uint8_t)scratch->gate_count;
    if (!tile_table_covers(&chart->tiles, beyond.x, beyond.y))
        return;
    ChartTile *own = chart_tile_at(chart, origin);
    ChartTile *other = chart_tile(chart, beyond.x, beyond.y);
    const bool own_is_near = border == BORDER_EAST || border == BORDER_SOUTH;
    const bool eastwards = border == BORDER_EAST || border == BORDER_WEST;
    ChartTile *near = own_is_near ? own : other;
    const uint32_t all_gates = gates_between(near, own_is_near ? other : own, eastwards);
    GateMark *marks =
        fit_marks(chart, eastwards ? &near->east_marks : &near->south_marks, (size_t)__builtin_popcount(all_gates));
    const int32_t across = own_is_near ? TILE_LAST : 0;
    for (uint32_t gates = all_gates; gates != 0; gates &= gates - 1) {
        const int32_t along = __builtin_ctz(gates);
        const Cell cell = {origin.x + (eastwards ? across : along), origin.y + (eastwards ? along : across)};
        const uint32_t place = (uint32_t)(scratch->gate_count - scratch->first_gate[border]);
        scratch->gates[scratch->gate_count++] = (Gate){.mark = &marks[place],
                                                       .cell = cell,
                                                       .facing = gate_name(beyond, border_opposite(border), place),
                                                       .mark_x = border == BORDER_WEST ? -1 : 0,
                                                       .mark_y = border == BORDER_NORTH ? -1 : 0};
    }
}

// `corners` run from gate `to` back to gate `from`, whose index is lower.
static void add_leg(CrossingsScratch *scratch, int32_t from, int32_t to, const Corner *corners, size_t count) {
    Leg leg = {.first_bend = scratch->bends->len & 0x3fffff, .bend_count = (count - 2) & 0x3ff};
    uint32_t cost = 0;
    for (size_t i = count - 1; i > 0; i--) {
        cost += (uint32_t)corners[i].cost;
        const Bend bend = {(uint8_t)(corners[i].cell.x & TILE_LAST), (uint8_t)(corners[i].cell.y & TILE_LAST)};
        if (i < count - 1)
            g_array_append_val(scratch->bends, bend);
    }
    leg.cost = cost & 0xffffff;
    leg.to = (uint8_t)to;
    scratch->legs[from][to] = leg;
    leg.to = (uint8_t)from;
    scratch->legs[to][from] = leg;
    scratch->joined[from] |= UINT64_C(1) << to;
    scratch->joined[to] |= UINT64_C(1) << from;
}

// Finds the legs from one gate to those after it.
static void add_legs(CrossingsScratch *scratch, Chart *chart, int32_t from) {
    const Cell source = scratch->gates[from].cell;
    bool spread = false;
    for (int32_t to = from + 1; to < scratch->gate_count; to++) {
        const Cell end = scratch->gates[to].cell;
        const int32_t direct = line_cost(chart, end, source);
        const Corner straight[] = {{end, 0}, {source, direct}};
        if (direct == line_length(end, source)) {
            add_leg(scratch, from, to, straight, 2);
            continue;
        }
        if (!spread)
            wave_spread(&scratch->wave, chart, source);
        spread = true;
        const int32_t roundabout = wave_cost(&scratch->wave, end);
        if (roundabout == LINE_BLOCKED)
            continue;
        if (direct <= roundabout + roundabout / 8)
            add_leg(scratch, from, to, straight, 2);
        else
            add_leg(scratch, from, to, scratch->corners, wave_trace(&scratch->wave, chart, end, scratch->corners));
    }
}

static Crossings *pack(const CrossingsScratch *scratch, size_t *bytes) {
    size_t leg_count = 0;
    for (int32_t i = 0; i < scratch->gate_count; i++)
        leg_count += (size_t)__builtin_popcountll(scratch->joined[i]);
    *bytes = sizeof(Crossings) + (size_t)(scratch->gate_count + 1) * sizeof(Gate) + leg_count * sizeof(Leg) +
             scratch->bends->len * sizeof(Bend);
    Crossings *crossings = g_malloc0(*bytes);
    Leg *legs = (Leg *)&crossings->gates[scratch->gate_count + 1];
    Bend *bends = (Bend *)&legs[leg_count];
    crossings->legs = legs;
    crossings->bends = bends;
    crossings->gate_count = scratch->gate_count;
    memcpy(crossings->first_gate, scratch->first_gate, sizeof crossings->first_gate);
    uint16_t next_leg = 0;
    for (int32_t i = 0; i < scratch->gate_count; i++) {
        crossings->gates[i] = scratch->gates[i];
        crossings->gates[i].first_leg = next_leg;
        for (uint64_t joined = scratch->joined[i]; joined != 0; joined &= joined - 1)
            legs[next_leg++] = scratch->legs[i][__builtin_ctzll(joined)];
    }
    crossings->gates[scratch->gate_count].first_leg = next_leg;
    if (scratch->bends->len > 0)
        memcpy(bends, scratch->bends->data, scratch->bends->len * sizeof(Bend));
    return crossings;
}

const Crossings *crossings_build(Chart *chart, Cell within, CrossingsScratch *scratch) {
    scratch->gate_count = 0;
    memset(scratch->joined, 0, sizeof scratch->joined);
    g_array_set_size(scratch->bends, 0);
    for (Border border = 0; border < BORDER_COUNT; border++)
        add_gates(scratch, chart, tile_origin(within), border);
    for (int32_t gate = 0; gate < scratch->gate_count; gate++)
        add_legs(scratch, chart, gate);

    size_t bytes = 0;
    ChartTile *tile = chart_tile_at(chart, within);
    tile->crossings = pack(scratch, &bytes);
    chart->bytes += bytes;
    return tile->crossings;
}
