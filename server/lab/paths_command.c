// mirror44-lab paths: Moving AI queries, through the pathfinder that units use.
#include "common/base/clock.h"
#include "common/base/file.h"
#include "maps/map_file.h"
#include "server/lab/commands.h"
#include "server/lab/report.h"
#include "server/nav/crossings.h"
#include "server/nav/pathfinder.h"
#include "server/sim/motion/body.h"

enum { MAX_SCENARIO_BYTES = 64 << 20 };

// The fields of a query's line. A map's name may have spaces in it, so all but the first are counted from the end.
enum {
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_START_X,
    FIELD_START_Y,
    FIELD_GOAL_X,
    FIELD_GOAL_Y,
    FIELD_OPTIMUM,
    FIELD_COUNT
};

typedef struct {
    Cell start;
    Cell goal;
    double optimum_m;
} Query;

// Reads the last FIELD_COUNT words of a line, which must have two more before them.
static bool read_fields(char *line, double *fields) {
    for (int32_t i = FIELD_COUNT - 1; i >= 0; i--) {
        char *space = strrchr(g_strchomp(line), ' ');
        if (space == NULL)
            return false;
        char *end = NULL;
        fields[i] = g_ascii_strtod(space + 1, &end);
        if (*end != '\0' || !isfinite(fields[i]) || fields[i] < 0 ||
            (i != FIELD_OPTIMUM && fields[i] != floor(fields[i])))
            return false;
        *space = '\0';
    }
    return strchr(g_strstrip(line), ' ') != NULL;
}

static bool read_query(const char *path, int number, char *line, const Terrain *terrain, Query *query, GError **error) {
    double fields[FIELD_COUNT];
    if (!read_fields(g_strdelimit(line, "\t", ' '), fields))
        return error_at(error, path, number, 1,
                        "expected a bucket, a map's name, width, height, start x and y, goal x and y, and a length");
    const int32_t width = terrain_width(terrain);
    const int32_t height = terrain_height(terrain);
    if (fields[FIELD_WIDTH] != width || fields[FIELD_HEIGHT] != height)
        return error_at(error, path, number, 1, "this query is for a map of %g x %g, but the map is %d x %d",
                        fields[FIELD_WIDTH], fields[FIELD_HEIGHT], width, height);
    if (MAX(fields[FIELD_START_X], fields[FIELD_GOAL_X]) >= width ||
        MAX(fields[FIELD_START_Y], fields[FIELD_GOAL_Y]) >= height)
        return error_at(error, path, number, 1, "this query starts or ends outside the map, which is %d x %d", width,
                        height);
    *query = (Query){{(int32_t)fields[FIELD_START_X], (int32_t)fields[FIELD_START_Y]},
                     {(int32_t)fields[FIELD_GOAL_X], (int32_t)fields[FIELD_GOAL_Y]},
                     fields[FIELD_OPTIMUM]};
    return true;
}

static bool read_queries(const char *path, const Terrain *terrain, GArray *queries, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_SCENARIO_BYTES, error);
    if (text == NULL)
        return false;
    if (!g_str_has_prefix(text, "version"))
        return error_at(error, path, 1, 1, "a Moving AI scenario begins with the line 'version 1'");
    char *rest = text;
    strsep(&rest, "\n");
    for (int number = 2; rest != NULL; number++) {
        char *line = g_strstrip(strsep(&rest, "\n"));
        Query query;
        if (*line == '\0')
            continue;
        if (!read_query(path, number, line, terrain, &query, error))
            return false;
        g_array_append_val(queries, query);
    }
    return queries->len > 0 || error_at(error, path, 0, 0, "there are no queries in it");
}

// The length of the whole route in metres, or -1 if there is none.
static double route_length_m(Pathfinder *pathfinder, Chart *chart, const Query *query) {
    if (!chart_is_open(chart, query->start) || !chart_is_open(chart, query->goal))
        return -1;
    Guide guide = {0};
    double length_m = 0;
    for (Cell from = query->start;;) {
        const Path path = pathfinder_find(pathfinder, chart, from, query->goal, &guide);
        for (size_t i = 1; i < path.count; i++)
            length_m += sqrt((double)cell_distance_squared(path.corners[i - 1].cell, path.corners[i].cell));
        if (path.end != PATH_PARTIAL)
            return path.end == PATH_COMPLETE ? length_m : -1;
        from = path.corners[path.count - 1].cell;
    }
}

// A match draws each tile when a route first comes to it. Here all are drawn at once, to be timed apart.
static double prepare_ms(Chart *chart) {
    const double began = clock_cpu_seconds();
    CrossingsScratch *scratch = crossings_scratch_new();
    for (int32_t y = 0; y <= chart->plane.high.y; y += TILE_SIDE)
        for (int32_t x = 0; x <= chart->plane.high.x; x += TILE_SIDE)
            crossings_at(chart, (Cell){x, y}, scratch);
    crossings_scratch_free(scratch);
    return (clock_cpu_seconds() - began) * 1e3;
}

static json_t *run_queries(const Terrain *terrain, const GArray *queries) {
    Ground *ground = ground_new(terrain);
    Pathfinder *pathfinder = pathfinder_new(ground);
    // The smallest hull goes just where the benchmark's agent does: through a gap of one cell, and across no corner.
    const Hull hull = {BODY_MIN_RADIUS, {TERRAIN_MASK_LAND, PACE_FULL, PACE_FULL}, 0, true};
    Chart *chart = pathfinder_chart(pathfinder, hull);
    const double prepared_ms = prepare_ms(chart);

    int failed = 0;
    double total_excess = 0;
    double worst_excess = -1;
    const double began = clock_cpu_seconds();
    for (guint i = 0; i < queries->len; i++) {
        const Query *query = &g_array_index(queries, Query, i);
        const double length_m = route_length_m(pathfinder, chart, query);
        if (length_m < 0) {
            failed++;
            continue;
        }
        const double excess = query->optimum_m > 0 ? length_m / query->optimum_m - 1 : 0;
        total_excess += excess;
        worst_excess = MAX(worst_excess, excess);
    }
    const double mean_cpu_us = (clock_cpu_seconds() - began) * 1e6 / queries->len;
    pathfinder_free(pathfinder);
    ground_free(ground);
    const int found = (int)queries->len - failed;
    return json_pack("{si si sf sf sf sf}", "queries", (int)queries->len, "failed", failed, "mean_cpu_us", mean_cpu_us,
                     "mean_excess", total_excess / MAX(found, 1), "worst_excess", found > 0 ? worst_excess : 0,
                     "prepare_ms", prepared_ms);
}

ExitStatus paths_command(int argc, char **argv) {
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
                                    G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab paths",
                             .operands = "MAP SCEN",
                             .options = options,
                             .min_operands = 2,
                             .max_operands = 2,
                             .summary = "Runs a Moving AI scenario's queries through the units' pathfinder."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) queries = g_array_new(false, false, sizeof(Query));
    g_autoptr(Terrain) terrain = map_file_load(argv[1], &error);
    if (terrain == NULL || !read_queries(argv[2], terrain, queries, &error))
        return cli_fail(error);
    json_t *figures = run_queries(terrain, queries);
    const bool all_found = json_integer_value(json_object_get(figures, "failed")) == 0;
    report_print(figures, as_json);
    return all_found ? EXIT_DONE : EXIT_BAD_INPUT;
}
