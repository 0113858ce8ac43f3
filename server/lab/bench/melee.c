#include "server/lab/bench/melee.h"

#include "common/base/data_path.h"
#include "common/colony/packing.h"

#define SPEED_MPS 7.5
#define RADAR_RANGE_M 50.0
#define MASS_T 24.0

enum {
    AREA_PER_UNIT_M2 = 156,
    ROCK_SIDE_M = 12,
    ROCK_SPACING_M = 64,
    WARM_UP_TICKS = 10 * TICKS_PER_SECOND,
    SEED = 44
};

// Engine and radar follow from the rules, so that tuning those leaves the work the same. The rest of the mass is
// armour.
static char *write_design(const Rules *rules) {
    const ChassisRules *tracked = &rules->chassis[CHASSIS_TRACKED];
    const double chassis_t = ceil(MASS_T / tracked->load_per_t);
    const double engine_t = MASS_T * SPEED_MPS / (rules->hull.speed_mps * tracked->speed_factor);
    const double radar_t = pow(RADAR_RANGE_M / rules->radar.range_m, 2);
    const double accumulator_t = 3;
    const double cannon_t = 1;
    return g_strdup_printf("[design]\nname = Roamer\nmodule = Roamer\n"
                           "[hull]\nchassis = tracked\nchassis_mass = %.4f\nengine_mass = %.4f\narmour_mass = %.4f\n"
                           "[blocks]\nradar = %.4f\naccumulator = %.4f\ncannon = %.4f range=37.5 reload=1\n",
                           chassis_t, engine_t, MASS_T - chassis_t - engine_t - radar_t - accumulator_t - cannon_t,
                           radar_t, accumulator_t, cannon_t);
}

Bundle *melee_files(const Rules *rules, GError **error) {
    g_autofree char *folder = data_path("bench");
    g_autofree char *design = write_design(rules);
    g_autoptr(Bundle) files = bundle_new(folder);
    if (!packing_add_file(files, "melee.mir", error) ||
        !bundle_add(files, "roamer.design", design, strlen(design), error))
        return NULL;
    return g_steal_pointer(&files);
}

static Colony *make_colony(GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_autoptr(Bundle) files = stock ? melee_files(&stock->rules, error) : NULL;
    return files ? colony_compile(stock, files, error) : NULL;
}

static bool is_rock(int32_t coordinate_m) {
    return (coordinate_m + ROCK_SPACING_M / 2) % ROCK_SPACING_M < ROCK_SIDE_M;
}

static Terrain *make_terrain(int32_t side_m) {
    g_autofree uint8_t *cells = g_malloc((size_t)side_m * side_m);
    for (int32_t y = 0; y < side_m; y++) {
        for (int32_t x = 0; x < side_m; x++)
            cells[(size_t)y * side_m + x] = is_rock(x) && is_rock(y) ? TERRAIN_ROCK : TERRAIN_PLAIN;
    }
    return terrain_new_from_cells(side_m, side_m, cells);
}

Match *melee_new(int units, GError **error) {
    g_autoptr(Colony) colony = make_colony(error);
    if (!colony)
        return NULL;
    g_auto(MatchSetup) setup = {.sector = SEED, .unit_limit = (units + 1) / 2, .staged = true, .slot_count = 2};
    for (uint32_t slot = 0; slot < setup.slot_count; slot++) {
        setup.slots[slot] = (MatchSlot){.team = slot, .colour = slot, .is_person = true};
        match_slot_seat(&setup.slots[slot], colony);
    }
    const int32_t side_m = MAX((int32_t)integer_sqrt((int64_t)units * AREA_PER_UNIT_M2), MIN_SECTOR_SIDE_M);
    Match *match = match_new_on(&setup, make_terrain(side_m), error);
    if (!match)
        return NULL;
    Random random = {SEED};
    for (int placed = 0; placed < units;) {
        const int32_t x = random_between(&random, 0, side_m * METRE - 1);
        const int32_t y = random_between(&random, 0, side_m * METRE - 1);
        placed += world_spawn(match_world(match), placed % 2, 0, (Point){x, y}) != 0;
        // Units are born over a second, as a real army's are not born in one tick, and so do not all reload together.
        while (match_now(match) < (int64_t)placed * TICKS_PER_SECOND / units)
            match_tick(match);
    }
    while (match_now(match) < WARM_UP_TICKS)
        match_tick(match);
    return match;
}
