#include "tests/bench/frame/battle.h"

#include "server/match/match.h"

enum { SECTOR = 44, SECTOR_SIDE_M = 1024, AREA_PER_UNIT_M2 = 26, HOSTILE_ONE_IN = 5 };

static const char *const DESIGNS[] = {"Tank", "Rocketeer", "Tank", "Scout", "Brawler", "Helicopter", "Tank"};

static Match *make_match(int units, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_autoptr(Colony) colony = stock ? colony_compile(stock, NULL, error) : NULL;
    if (!colony)
        return NULL;
    g_auto(MatchSetup) setup = {.sector = SECTOR,
                                .width_m = SECTOR_SIDE_M,
                                .height_m = SECTOR_SIDE_M,
                                .unit_limit = units + 1,
                                .slot_count = 2};
    for (uint32_t slot = 0; slot < setup.slot_count; slot++) {
        setup.slots[slot] = (MatchSlot){.team = slot, .colour = slot, .is_person = slot == 0};
        match_slot_seat(&setup.slots[slot], colony);
    }
    return match_new(&setup, error);
}

double battle_height_m(int units) {
    return sqrt(units * AREA_PER_UNIT_M2 * 9.0 / 16) + 20;
}

GBytes *battle_save(int units, GError **error) {
    g_autoptr(Match) match = make_match(units, error);
    if (!match)
        return NULL;
    World *world = match_world(match);
    const Point home = world_colony(world, 0)->home;
    const int32_t half_height = (int32_t)(battle_height_m(units) / 2 * METRE);
    const int32_t half_width = half_height / 9 * 16;
    const int32_t front = half_width - 2 * half_width / HOSTILE_ONE_IN;
    Random random = {SECTOR};
    for (int placed = 0; placed < units;) {
        const Point offset = {random_between(&random, -half_width, half_width),
                              random_between(&random, -half_height, half_height)};
        const Point place = point_add(home, offset);
        const size_t slot = offset.x > front;
        const int32_t design = world_find_design(world, slot, DESIGNS[(size_t)placed % G_N_ELEMENTS(DESIGNS)]);
        if (MIN(place.x, place.y) > 0 && MAX(place.x, place.y) < SECTOR_SIDE_M * METRE)
            placed += world_spawn(world, slot, (size_t)design, place) != 0;
    }
    match_tick(match);
    return match_save(match);
}
