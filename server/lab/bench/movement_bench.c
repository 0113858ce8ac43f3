// bench movement: how journeys go in the situations of traffic/scenes.h, and what they cost.
#include "common/base/clock.h"
#include "common/base/limits.h"
#include "common/rules/amounts.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/traffic/scenes.h"

enum { LAYOUTS = 10, LONGEST_S = 1200, REFINERY_S = 300, SECTOR_UNITS = 120, FIRST_SEED = 1000 };

static void put_totals(json_t *figures, const char *scene, const TrialTotals *totals) {
    figure_set(figures, scene, "arrivals", (double)totals->arrivals / totals->orders);
    figure_set(figures, scene, "stalls", (double)totals->stalls / totals->orders);
    figure_set(figures, scene, "detour", (double)totals->driven / (double)MAX(totals->straight, 1));
    figure_set(figures, scene, "longest_s", in_seconds(totals->longest_ticks));
    figure_set(figures, scene, "cpu_us", totals->cpu_seconds * 1e6 / (double)totals->body_ticks);
}

// Runs a trial to its end, and frees it.
static void add_trial(TrialTotals *sum, Trial *trial) {
    trial_run(trial, LONGEST_S);
    const TrialTotals *totals = &trial->totals;
    sum->orders += totals->orders;
    sum->arrivals += totals->arrivals;
    sum->stalls += totals->stalls;
    sum->longest_ticks = MAX(sum->longest_ticks, totals->longest_ticks);
    sum->straight += totals->straight;
    sum->driven += totals->driven;
    sum->body_ticks += totals->body_ticks;
    sum->cpu_seconds += totals->cpu_seconds;
    trial_free(trial);
}

static Trial *parked_gap(uint64_t seed) {
    return scene_gap(GAP_PARKED_FRIENDS, seed);
}

static Trial *usual_sector(uint64_t seed) {
    return scene_sector(DEFAULT_SECTOR_SIDE_M, SECTOR_UNITS, seed);
}

static Trial *busy_refinery(uint64_t seed) {
    Refinery refinery = scene_refinery(seed);
    for (int32_t tick = 0; tick < REFINERY_S * TICKS_PER_SECOND; tick++)
        scene_refinery_step(&refinery);
    return refinery.trial;
}

static void put_layouts(json_t *figures, const char *scene, Trial *(*make)(uint64_t seed)) {
    TrialTotals sum = {0};
    for (uint64_t layout = 0; layout < LAYOUTS; layout++)
        add_trial(&sum, make(FIRST_SEED + layout));
    put_totals(figures, scene, &sum);
}

static void put_largest_sector(json_t *figures) {
    const double began = clock_cpu_seconds();
    Trial *trial = scene_sector(MAX_SECTOR_SIDE_M, 1, FIRST_SEED);
    while (trial->moving == 0 && trial->under_way > 0)
        trial_step(trial);
    figure_set(figures, "largest", "first_move_ms", (clock_cpu_seconds() - began) * 1e3);
    trial_run(trial, 30 * LONGEST_S);
    TrialTotals sum = {0};
    add_trial(&sum, trial);
    put_totals(figures, "largest", &sum);
}

json_t *movement_bench(int units, GError **error G_GNUC_UNUSED) {
    json_t *figures = json_pack("{si}", "units", units);
    put_layouts(figures, "gap", parked_gap);
    put_layouts(figures, "crossing", scene_crossing);
    put_layouts(figures, "dead_end", scene_dead_end);
    put_layouts(figures, "refinery", busy_refinery);
    put_layouts(figures, "sector", usual_sector);
    TrialTotals gathering = {0};
    add_trial(&gathering, scene_gathering(units, FIRST_SEED));
    put_totals(figures, "gathering", &gathering);
    put_largest_sector(figures);
    return figures;
}
