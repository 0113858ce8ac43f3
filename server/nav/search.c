#include "server/nav/search.h"

#include "common/base/key_heap.h"

#include <stdlib.h>

// A node is a gate as it is entered, named from the tile that lies ahead.
typedef GateName Node;

enum {
    NODE_BITS = 32,
    // The estimate of what remains is raised by this many 256ths. Routes between gates zigzag by more than that, so it
    // costs little in length, and it saves most of the search.
    GREED = 44,
};

#define NODE_START UINT32_MAX

struct Search {
    Chart *chart;
    Cell start;
    Cell goal;
    uint32_t number;
    KeyHeap heap;
    Node last;          // entered last on the way to the goal, or to the nearest place
    uint32_t goal_cost; // by way of `last`; LINE_BLOCKED until there is a way
    int64_t nearest_squared;
    bool goal_is_open;
    Wave start_wave;
    Wave goal_wave;
    Corner traced[WAVE_CELLS];
    CrossingsScratch *scratch;
};

Search *search_new(void) {
    Search *search = g_new(Search, 1);
    search->number = 0;
    search->heap = (KeyHeap){0};
    search->scratch = crossings_scratch_new();
    return search;
}

void search_free(Search *search) {
    key_heap_clear(&search->heap);
    crossings_scratch_free(search->scratch);
    g_free(search);
}

static inline const Crossings *crossings_ahead(const Search *search, Node node) {
    return crossings_at(search->chart, gate_name_origin(node), search->scratch);
}

static const Gate *gate_of(const Search *search, Node node) {
    return crossings_gate(crossings_ahead(search, node), node);
}

static bool same_tile(Cell a, Cell b) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) >> TILE_SIDE_SHIFT == 0;
}

// Most tiles are clear, and need no wave.
static void spread(Wave *wave, Chart *chart, Cell source) {
    wave->source = source;
    wave->tile = chart_tile_at(chart, source);
    if (!wave->tile->clear)
        wave_spread(wave, chart, source);
}

static uint32_t cost_from_source(const Wave *wave, Cell cell) {
    return (uint32_t)(wave->tile->clear ? line_length(wave->source, cell) : wave_cost(wave, cell));
}

// An expanded gate's mark has cost 0, so nothing improves on it.
static inline bool improves(const Search *search, const Gate *gate, uint32_t cost) {
    return (gate->mark->search != search->number) | (gate->mark->cost > cost);
}

// `cost` is that of coming through it.
static inline void pass_gate(Search *search, const Gate *gate, uint32_t cost, Node came_from) {
    *gate->mark = (GateMark){search->number, cost, came_from};
    // Measured from the same cell whichever way the gate is passed, so that the cheaper way comes out first.
    const Cell anchor = {gate->cell.x + gate->mark_x, gate->cell.y + gate->mark_y};
    const uint64_t estimate = cost + (uint64_t)line_length(anchor, search->goal) * (256 + GREED) / 256;
    key_heap_push(&search->heap, estimate << NODE_BITS | gate->facing);
}

// Notes what the way to a cell of the tile ahead is worth, as a way to the goal or else towards it.
static inline void consider_ending(Search *search, Node node, Cell cell, uint32_t cost) {
    if (search->goal_is_open && same_tile(cell, search->goal)) {
        const uint32_t total = cost + cost_from_source(&search->goal_wave, cell);
        if (total < search->goal_cost) {
            search->goal_cost = total;
            search->last = node;
        }
    }
    const int64_t distance_squared = cell_distance_squared(cell, search->goal);
    if (search->goal_cost == LINE_BLOCKED && distance_squared < search->nearest_squared) {
        search->nearest_squared = distance_squared;
        search->last = node;
    }
}

// Returns false if the gate had been expanded already.
static bool expand(Search *search, Node node) {
    const Crossings *crossings = crossings_ahead(search, node);
    const Gate *gate = crossings_gate(crossings, node);
    const uint32_t cost = gate->mark->cost;
    if (cost == 0)
        return false;
    gate->mark->cost = 0;
    consider_ending(search, node, gate->cell, cost);
    // Which legs improve on anything cannot be predicted, so they are picked out without a branch.
    Leg useful[MAX_TILE_GATES];
    size_t count = 0;
    for (const Leg *leg = &crossings->legs[gate[0].first_leg]; leg < &crossings->legs[gate[1].first_leg]; leg++) {
        useful[count] = *leg;
        count += improves(search, &crossings->gates[leg->to], cost + leg->cost + COST_PER_METRE) ? 1 : 0;
    }
    for (size_t i = 0; i < count; i++)
        pass_gate(search, &crossings->gates[useful[i].to], cost + useful[i].cost + COST_PER_METRE, node);
    return true;
}

static void begin(Search *search) {
    search->number++;
    search->heap.count = 0;
    search->goal_cost = LINE_BLOCKED;
    search->nearest_squared = INT64_MAX;
    search->goal_is_open = chart_is_open(search->chart, search->goal);
    if (search->goal_is_open)
        spread(&search->goal_wave, search->chart, search->goal);
    spread(&search->start_wave, search->chart, search->start);
    consider_ending(search, NODE_START, search->start, 0);
    const Crossings *crossings = crossings_at(search->chart, search->start, search->scratch);
    for (int32_t i = 0; i < crossings->gate_count; i++) {
        const uint32_t cost = cost_from_source(&search->start_wave, crossings->gates[i].cell);
        if (cost != LINE_BLOCKED)
            pass_gate(search, &crossings->gates[i], cost + COST_PER_METRE, NODE_START);
    }
}

SearchResult search_run(Search *search, Chart *chart, Cell start, Cell goal, int32_t node_limit) {
    search->chart = chart;
    search->start = start;
    search->goal = goal;
    begin(search);
    SearchResult result = {SEARCH_EXHAUSTED, 2 * SEARCH_WAVE_NODES};
    while (search->heap.count > 0 && search->heap.keys[1] >> NODE_BITS < search->goal_cost) {
        if (result.nodes >= node_limit) {
            result.outcome = SEARCH_CUT_SHORT;
            break;
        }
        result.nodes += expand(search, (Node)key_heap_pop(&search->heap)) ? 1 : 0;
    }
    if (search->goal_cost != LINE_BLOCKED)
        result.outcome = SEARCH_FOUND;
    return result;
}

// ---- The way is traced backwards, with no costs, and then turned round.

static void add_corner(GArray *corners, Cell cell) {
    const Corner corner = {cell, 0};
    if (corners->len == 0 || !cell_equal(g_array_index(corners, Corner, corners->len - 1).cell, cell))
        g_array_append_val(corners, corner);
}

static void add_way_to_source(Search *search, const Wave *wave, Cell from, GArray *corners) {
    if (wave->tile->clear) {
        add_corner(corners, from);
        add_corner(corners, wave->source);
        return;
    }
    const size_t count = wave_trace(wave, search->chart, from, search->traced);
    for (size_t i = 0; i < count; i++)
        add_corner(corners, search->traced[i].cell);
}

static void add_leg(const Crossings *crossings, const Gate *from, const Gate *to, GArray *corners) {
    const Leg *leg = &crossings->legs[from->first_leg];
    while (&crossings->gates[leg->to] != to)
        leg++;
    add_corner(corners, from->cell);
    const uint32_t count = leg->bend_count;
    for (uint32_t i = 0; i < count; i++) {
        const Bend bend = crossings->bends[leg->first_bend + (from < to ? i : count - 1 - i)];
        add_corner(corners, (Cell){(from->cell.x & ~TILE_LAST) + bend.x, (from->cell.y & ~TILE_LAST) + bend.y});
    }
    add_corner(corners, to->cell);
}

static void reverse(GArray *corners) {
    for (guint low = 0, high = corners->len - 1; low < high; low++, high--) {
        const Corner swapped = g_array_index(corners, Corner, low);
        g_array_index(corners, Corner, low) = g_array_index(corners, Corner, high);
        g_array_index(corners, Corner, high) = swapped;
    }
}

// From the end of the way to the cell at which its last tile was entered.
static void add_ending(Search *search, GArray *corners) {
    const Cell entry = search->last == NODE_START ? search->start : gate_of(search, search->last)->cell;
    if (search->goal_cost != LINE_BLOCKED) {
        add_way_to_source(search, &search->goal_wave, entry, corners);
        reverse(corners);
        return;
    }
    wave_spread(&search->goal_wave, search->chart, entry);
    add_way_to_source(search, &search->goal_wave, wave_nearest(&search->goal_wave, search->goal), corners);
}

void search_trace(Search *search, GArray *corners) {
    g_array_set_size(corners, 0);
    add_ending(search, corners);
    for (Node node = search->last; node != NODE_START;) {
        const Node exit = gate_of(search, node)->facing;
        const Gate *gate = gate_of(search, exit);
        node = gate->mark->came_from;
        if (node == NODE_START)
            add_way_to_source(search, &search->start_wave, gate->cell, corners);
        else
            add_leg(crossings_ahead(search, exit), gate, gate_of(search, node), corners);
    }
    reverse(corners);

    Corner *all = &g_array_index(corners, Corner, 0);
    for (guint i = 1; i < corners->len; i++) {
        const bool slow = chart_tile_at(search->chart, all[i - 1].cell)->has_slow ||
                          chart_tile_at(search->chart, all[i].cell)->has_slow;
        all[i].cost =
            slow ? line_cost(search->chart, all[i - 1].cell, all[i].cell) : line_length(all[i - 1].cell, all[i].cell);
    }
}

bool search_nearby(Search *search, Chart *chart, Cell start, Cell goal, GArray *corners) {
    enum { LEAST_MARGIN = 3 };
    const int32_t margin = (TILE_LAST - MAX(abs(goal.x - start.x), abs(goal.y - start.y))) / 2;
    if (margin < LEAST_MARGIN || !chart_is_open(chart, goal))
        return false;
    const Cell origin = {(start.x + goal.x - TILE_LAST) / 2, (start.y + goal.y - TILE_LAST) / 2};
    ChartTile cut;
    SlowCells slow;
    chart_cut_tile(chart, origin, &cut, &slow);
    wave_spread_over(&search->goal_wave, chart, &cut, origin, goal);
    // A way that leaves the cut cannot be much shorter than one that is within this.
    if (wave_cost(&search->goal_wave, start) > line_length(start, goal) + 2 * margin * COST_PER_METRE)
        return false;
    const size_t count = wave_trace(&search->goal_wave, chart, start, search->traced);
    g_array_append_vals(g_array_set_size(corners, 0), search->traced, (guint)count);
    return true;
}
