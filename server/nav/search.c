#include "server/nav/search.h"

#include "server/nav/key_heap.h"

// A node is a gate as it is entered: the cell within the tile that lies ahead, and the border behind it.
typedef uint64_t Node;

enum {
    NODE_BITS = 34,
    MAX_ESTIMATE = (1 << (64 - NODE_BITS)) - 1,
    WAVE_NODES = 8, // a wave takes about as long as this many nodes
    // The estimate of what remains is raised by this many 256ths. Routes between gates zigzag by more than that, so it
    // costs little in length, and it saves most of the search.
    GREED = 16,
};

#define NODE_MASK ((UINT64_C(1) << NODE_BITS) - 1)
#define NODE_START NODE_MASK // no sector has that cell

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
    Corner traced[TILE_CELLS];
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

static Node node_beyond(const Gate *gate) {
    const Cell cell = border_step(gate->cell, gate->border);
    return (Node)cell.y << 18 | (Node)cell.x << 2 | border_opposite(gate->border);
}

static Cell node_cell(Node node) {
    return (Cell){(int32_t)(node >> 2 & 0xffff), (int32_t)(node >> 18)};
}

static const Gate *find_gate(const Crossings *crossings, Cell cell, Border border) {
    const Gate *gate = crossings->gates;
    while (gate->border != border || !cell_equal(gate->cell, cell))
        gate++;
    return gate;
}

static bool same_tile(Cell a, Cell b) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) >> TILE_SHIFT == 0;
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

// `cost` is that of coming to the gate's cell. An expanded gate's mark has cost 0, so nothing improves on it.
static inline void pass_gate(Search *search, const Gate *gate, uint32_t cost, Node came_from) {
    GateMark *mark = gate->mark;
    cost += COST_PER_METRE;
    if (mark->search == search->number && mark->cost <= cost)
        return;
    *mark = (GateMark){search->number, cost, came_from};
    // Measured from the same cell whichever way the gate is passed, so that the cheaper way comes out first.
    const Cell anchor = gate->border >= BORDER_WEST ? border_step(gate->cell, gate->border) : gate->cell;
    const uint64_t estimate = cost + (uint64_t)line_length(anchor, search->goal) * (256 + GREED) / 256;
    key_heap_push(&search->heap, MIN(estimate, MAX_ESTIMATE) << NODE_BITS | node_beyond(gate));
}

// Notes what the way to a cell of the tile ahead is worth, as a way to the goal or else towards it.
static void consider_ending(Search *search, Node node, Cell cell, uint32_t cost) {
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
    const Cell cell = node_cell(node);
    const Crossings *crossings = crossings_at(search->chart, cell, search->scratch);
    const Gate *gate = find_gate(crossings, cell, (Border)(node & 3));
    const uint32_t cost = gate->mark->cost;
    if (cost == 0)
        return false;
    gate->mark->cost = 0;
    consider_ending(search, node, cell, cost);
    for (const Leg *leg = &crossings->legs[gate[0].first_leg]; leg < &crossings->legs[gate[1].first_leg]; leg++)
        pass_gate(search, &crossings->gates[leg->to], cost + leg->cost, node);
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
            pass_gate(search, &crossings->gates[i], cost, NODE_START);
    }
}

SearchResult search_run(Search *search, Chart *chart, Cell start, Cell goal, int32_t node_limit) {
    search->chart = chart;
    search->start = start;
    search->goal = goal;
    begin(search);
    SearchResult result = {SEARCH_EXHAUSTED, 2 * WAVE_NODES};
    while (search->heap.count > 0 && search->heap.keys[1] >> NODE_BITS < search->goal_cost) {
        if (result.nodes >= node_limit) {
            result.outcome = SEARCH_CUT_SHORT;
            break;
        }
        result.nodes += expand(search, key_heap_pop(&search->heap) & NODE_MASK) ? 1 : 0;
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
    const Cell entry = search->last == NODE_START ? search->start : node_cell(search->last);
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
        const Border behind = (Border)(node & 3);
        const Cell exit = border_step(node_cell(node), behind);
        const Crossings *crossings = crossings_at(search->chart, exit, search->scratch);
        const Gate *gate = find_gate(crossings, exit, border_opposite(behind));
        node = gate->mark->came_from;
        if (node == NODE_START)
            add_way_to_source(search, &search->start_wave, exit, corners);
        else
            add_leg(crossings, gate, find_gate(crossings, node_cell(node), (Border)(node & 3)), corners);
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
