#include "server/nav/pathfinder.h"

#include "common/base/limits.h"
#include "server/nav/search.h"

enum {
    CHART_BYTES = 96 << 20, // all the charts are emptied when they pass this
    DIRECT_RANGE_M = 1500,  // further goals are approached by the graph of regions
    SHORT_NODES = 160,
    QUICK_NODES = 3000,   // enough for any route of a usual sector
    POCKET_NODES = 1000,  // a goal from which fewer gates can be reached is shut in
    GUIDED_NODES = 12000, // the most for one search, where there are regions to fall back on
    UNGUIDED_NODES = 400000,
};

struct Pathfinder {
    Ground *ground;
    Beliefs beliefs[MAX_COLONIES];
    GPtrArray *charts;
    GArray *corners;
    Search *search;
    GuideScratch guide_scratch;
};

Pathfinder *pathfinder_new(Ground *ground) {
    Pathfinder *pathfinder = g_new0(Pathfinder, 1);
    pathfinder->ground = ground;
    for (int32_t side = 0; side < MAX_COLONIES; side++)
        beliefs_init(&pathfinder->beliefs[side]);
    pathfinder->charts = g_ptr_array_new();
    pathfinder->corners = g_array_new(false, false, sizeof(Corner));
    pathfinder->search = search_new();
    return pathfinder;
}

void pathfinder_free(Pathfinder *pathfinder) {
    for (int32_t side = 0; side < MAX_COLONIES; side++)
        beliefs_clear(&pathfinder->beliefs[side]);
    for (guint i = 0; i < pathfinder->charts->len; i++)
        chart_free(g_ptr_array_index(pathfinder->charts, i));
    g_ptr_array_unref(pathfinder->charts);
    g_array_unref(pathfinder->corners);
    search_free(pathfinder->search);
    key_heap_clear(&pathfinder->guide_scratch.heap);
    g_free(pathfinder);
}

Beliefs *pathfinder_beliefs(Pathfinder *pathfinder, int32_t side) {
    return &pathfinder->beliefs[side];
}

void pathfinder_revise(Pathfinder *pathfinder, int32_t side, CellBox changed) {
    for (guint i = 0; i < pathfinder->charts->len; i++) {
        Chart *chart = g_ptr_array_index(pathfinder->charts, i);
        if (chart->key.beliefs == &pathfinder->beliefs[side])
            chart_forget(chart, changed);
    }
}

Chart *pathfinder_chart(Pathfinder *pathfinder, Hull hull) {
    const ChartKey key = {chart_clearance(hull.radius), hull.footing, &pathfinder->beliefs[hull.side],
                          hull.heeds_units};
    for (guint i = 0; i < pathfinder->charts->len; i++) {
        Chart *chart = g_ptr_array_index(pathfinder->charts, i);
        if (chart->key.clearance == key.clearance && footing_equal(chart->key.footing, key.footing) &&
            chart->key.beliefs == key.beliefs && chart->key.heeds_units == key.heeds_units)
            return chart;
    }
    Chart *chart = chart_new(pathfinder->ground, key);
    g_ptr_array_add(pathfinder->charts, chart);
    return chart;
}

static void limit_memory(const Pathfinder *pathfinder) {
    size_t bytes = 0;
    for (guint i = 0; i < pathfinder->charts->len; i++) {
        const Chart *chart = g_ptr_array_index(pathfinder->charts, i);
        bytes += chart->bytes;
    }
    for (guint i = 0; bytes > CHART_BYTES && i < pathfinder->charts->len; i++)
        chart_empty(g_ptr_array_index(pathfinder->charts, i));
}

// One request, and the work done on it so far.
typedef struct {
    Pathfinder *pathfinder;
    Chart *chart;
    Cell start;
    int32_t nodes;
} Request;

static SearchOutcome run(Request *request, Cell from, Cell to, int32_t node_limit) {
    const SearchResult result = search_run(request->pathfinder->search, request->chart, from, to, node_limit);
    request->nodes += result.nodes;
    return result.outcome;
}

// Leaves the way in `corners`, as do those below.
static SearchOutcome try_way(Request *request, Cell goal, int32_t node_limit) {
    GArray *corners = request->pathfinder->corners;
    const int32_t direct = line_cost(request->chart, request->start, goal);
    request->nodes += 1 + line_length(request->start, goal) / (4 * TILE_SIDE * COST_PER_METRE);
    if (line_is_easy_at(direct, request->start, goal)) {
        const Corner straight[] = {{request->start, 0}, {goal, direct}};
        g_array_append_vals(g_array_set_size(corners, 0), straight, 2);
        return SEARCH_FOUND;
    }
    request->nodes += SEARCH_WAVE_NODES;
    if (search_nearby(request->pathfinder->search, request->chart, request->start, goal, corners))
        return SEARCH_FOUND;
    const SearchOutcome outcome = run(request, request->start, goal, node_limit);
    search_trace(request->pathfinder->search, corners);
    return outcome;
}

static SearchOutcome find_way(Request *request, Cell goal, int32_t node_limit) {
    const SearchOutcome outcome = try_way(request, goal, QUICK_NODES);
    if (outcome != SEARCH_CUT_SHORT)
        return outcome;
    // An island in a lake must not cost a search of all the land.
    if (!chart_is_open(request->chart, goal) || run(request, goal, request->start, POCKET_NODES) == SEARCH_EXHAUSTED)
        return SEARCH_EXHAUSTED;
    return try_way(request, goal, node_limit);
}

// For a search that was cut short, or that aimed at a place on the way: whether it is worth going on from its end.
static PathEnd end_of_stretch(const Request *request, Cell goal) {
    const GArray *corners = request->pathfinder->corners;
    const Cell end = g_array_index(corners, Corner, corners->len - 1).cell;
    const bool nearer = line_length(end, goal) + TILE_SIDE * COST_PER_METRE < line_length(request->start, goal);
    return nearer ? PATH_PARTIAL : PATH_NEAREST;
}

static PathEnd find_guided(Request *request, Cell goal, Guide *guide, const RegionGraph *regions) {
    const bool far = cell_distance_squared(request->start, goal) > square(DIRECT_RANGE_M);
    if (!far && !guide->needed) {
        const SearchOutcome outcome = find_way(request, goal, GUIDED_NODES);
        if (outcome != SEARCH_CUT_SHORT)
            return outcome == SEARCH_FOUND ? PATH_COMPLETE : PATH_NEAREST;
        guide->needed = true;
    }
    if (!guide->finished) {
        const Point ahead = guide_advance(guide, regions, cell_centre(request->start), cell_centre(goal),
                                          &request->pathfinder->guide_scratch, &request->nodes);
        if (!guide->finished) {
            Cell stage;
            chart_nearest_open(request->chart, ahead, TILE_SIDE, &stage);
            return find_way(request, stage, GUIDED_NODES) == SEARCH_FOUND ? PATH_PARTIAL
                                                                          : end_of_stretch(request, stage);
        }
    }
    return find_way(request, goal, GUIDED_NODES) == SEARCH_FOUND ? PATH_COMPLETE : PATH_NEAREST;
}

static PathEnd find_unguided(Request *request, Cell goal, int32_t node_limit) {
    const SearchOutcome outcome = find_way(request, goal, node_limit);
    if (outcome == SEARCH_CUT_SHORT)
        return end_of_stretch(request, goal);
    return outcome == SEARCH_FOUND ? PATH_COMPLETE : PATH_NEAREST;
}

static Path finish(const Request *request, PathEnd end) {
    GArray *found = request->pathfinder->corners;
    Corner *corners = &g_array_index(found, Corner, 0);
    const size_t count = line_straighten(request->chart, corners, found->len);
    line_tighten(request->chart, corners, count);
    return (Path){corners, count, end, request->nodes + (int32_t)count};
}

Path pathfinder_find(Pathfinder *pathfinder, Chart *chart, Cell start, Cell goal, Guide *guide) {
    limit_memory(pathfinder);
    Request request = {pathfinder, chart, start, 0};
    const Terrain *terrain = ground_terrain(pathfinder->ground);
    const RegionGraph *regions = terrain_regions(terrain);
    const bool is_over_seam = goal.x < 0 || goal.x >= terrain_width(terrain);
    PathEnd end;
    if (regions->region_count == 0)
        end = find_unguided(&request, goal, UNGUIDED_NODES);
    else if ((chart->key.footing.passable & TERRAIN_MASK_LAND) == 0 || is_over_seam) // regions know of neither
        end = find_unguided(&request, goal, GUIDED_NODES);
    else
        end = find_guided(&request, goal, guide, regions);
    return finish(&request, end);
}

Path pathfinder_find_short(Pathfinder *pathfinder, Chart *chart, Cell start, Cell goal) {
    Request request = {pathfinder, chart, start, 0};
    return finish(&request, try_way(&request, goal, SHORT_NODES) == SEARCH_FOUND ? PATH_COMPLETE : PATH_NEAREST);
}
