#include "server/lab/bench/traffic/scenes.h"

enum { TANK_T = 18, CONTACT = 3 * METRE };

static void lay_rock(Terrain *terrain, Cell low, Cell high) {
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t x = low.x; x <= high.x; x++)
            terrain_set(terrain, x, y, TERRAIN_ROCK);
}

static BodySpec mixed_hull(Trial *trial) {
    static const double MASSES_T[] = {5, 12, 18, 18, 30, 60};
    const double mass_t = MASSES_T[random_below(&trial->random, G_N_ELEMENTS(MASSES_T))];
    return trial_hull(mass_t, random_between(&trial->random, 6, 12));
}

static void send_tanks(Trial *trial, int32_t count, Point from, Point to) {
    for (int32_t i = 0; i < count; i++)
        trial_send(trial, trial_add_near(trial, trial_hull(TANK_T, SCENE_SPEED_MPS), from, 14), to);
}

static void plug_gap(Trial *trial, int32_t top_m) {
    BodySpec enemy = trial_hull(TANK_T, SCENE_SPEED_MPS);
    enemy.colony = enemy.side = 1;
    for (int32_t i = 0; i < 3; i++) {
        enemy.position = (Point){(GAP_WALL_X_M + 1) * METRE, top_m * METRE + METRE + i * 3 * METRE};
        trial_add_near(trial, enemy, enemy.position, 0);
    }
}

Trial *scene_gap(GapKind kind, uint64_t seed) {
    enum { SIDE_M = 192, GAP_M = 8, EACH_WAY = 40, PARKED = 5 };
    Random random = {seed};
    const int32_t thickness_m = random_between(&random, 3, 12);
    const int32_t top_m = SIDE_M / 2 + random_between(&random, -16, 8);
    Terrain *terrain = terrain_new_flat(SIDE_M, SIDE_M);
    lay_rock(terrain, (Cell){GAP_WALL_X_M, 0}, (Cell){GAP_WALL_X_M + thickness_m - 1, top_m - 1});
    lay_rock(terrain, (Cell){GAP_WALL_X_M, top_m + GAP_M}, (Cell){GAP_WALL_X_M + thickness_m - 1, SIDE_M - 1});
    Trial *trial = trial_new(terrain, seed);

    const Point gap = trial_metres(GAP_WALL_X_M + thickness_m / 2, top_m + GAP_M / 2);
    const Point west = trial_metres(GAP_WALL_X_M + (thickness_m - GAP_JOURNEY_M) / 2, SIDE_M / 2);
    const Point east = point_add(west, trial_metres(GAP_JOURNEY_M, 0));
    send_tanks(trial, EACH_WAY, west, east);
    if (kind == GAP_ENEMY_PLUG) {
        plug_gap(trial, top_m);
        return trial;
    }
    send_tanks(trial, EACH_WAY, east, west);
    for (int32_t i = 0; i < PARKED; i++)
        trial_add_near(trial, trial_hull(TANK_T, SCENE_SPEED_MPS), gap, 2);
    return trial;
}

Trial *scene_crossing(uint64_t seed) {
    Trial *trial = trial_new(terrain_new_flat(192, 192), seed);
    const Point middle = trial_metres(96, 96);
    Angle angle = (Angle)random_next(&trial->random);
    for (int32_t group = 0; group < 2; group++) {
        const Point half_way = point_at_angle(angle, 55 * METRE);
        for (int32_t i = 0; i < 30; i++)
            trial_send(trial, trial_add_near(trial, mixed_hull(trial), point_sub(middle, half_way), 12),
                       point_add(middle, half_way));
        angle = (Angle)(angle + (seed % 2 == 0 ? FULL_TURN / 2 : FULL_TURN / 4));
    }
    return trial;
}

Trial *scene_dead_end(uint64_t seed) {
    enum { COUNT = 24 };
    const int32_t width_m = 4 + (int32_t)(seed % 8);
    Terrain *terrain = terrain_new_flat(192, 64);
    lay_rock(terrain, (Cell){80, 0}, (Cell){191, 27});
    lay_rock(terrain, (Cell){80, 28 + width_m}, (Cell){191, 63});
    Trial *trial = trial_new(terrain, seed);
    send_tanks(trial, COUNT, trial_metres(40, 32), trial_metres(189, 28 + width_m / 2));
    trial_run(trial, 120);
    trial->totals = (TrialTotals){0};
    for (BodyId id = 0; id < COUNT; id++)
        trial_send(trial, id, trial_metres(40, 32));
    return trial;
}

Trial *scene_gathering(int32_t count, uint64_t seed) {
    enum { AREA_EACH_M2 = 40, ROCK_SPACING_M = 64, ROCK_M = 12 };
    const int32_t spread_m = (int32_t)integer_sqrt((int64_t)count * AREA_EACH_M2) / 2 + 4;
    const int32_t side_m = 3 * spread_m + 160;
    Terrain *terrain = terrain_new_flat(side_m, side_m);
    for (int32_t y = ROCK_SPACING_M / 2; y < side_m; y += ROCK_SPACING_M)
        for (int32_t x = ROCK_SPACING_M / 2; x < side_m; x += ROCK_SPACING_M)
            lay_rock(terrain, (Cell){x, y}, (Cell){x + ROCK_M - 1, y + ROCK_M - 1});
    Trial *trial = trial_new(terrain, seed);
    const int32_t goal_m = (spread_m + 100) / ROCK_SPACING_M * ROCK_SPACING_M;
    for (int32_t i = 0; i < count; i++)
        trial_send(
            trial,
            trial_add_near(trial, trial_hull(TANK_T, SCENE_SPEED_MPS), trial_metres(spread_m, spread_m), spread_m),
            trial_metres(goal_m, goal_m));
    return trial;
}

Trial *scene_sector(int32_t side_m, int32_t count, uint64_t seed) {
    enum { STARTS = 6 };
    Trial *trial = trial_new(
        terrain_generate((SectorSpec){.number = seed, .width = side_m, .height = side_m, .start_count = STARTS}, NULL),
        seed);
    for (int32_t i = 0; i < count; i++) {
        BodySpec hull = i < 2 ? trial_hull(870, 6) : mixed_hull(trial);
        if (i % 5 == 4)
            hull.footing = (Footing){TERRAIN_MASK_LAND, PACE_FULL / 2, PACE_FULL * 3 / 10};
        const size_t start = (size_t)i % STARTS;
        trial_send(trial, trial_add_near(trial, hull, terrain_start(trial->terrain, start), 8),
                   terrain_start(trial->terrain, (start + STARTS / 2) % STARTS));
    }
    return trial;
}

static const Point DEPOSIT = {100 * METRE, 64 * METRE};

Refinery scene_refinery(uint64_t seed) {
    Refinery refinery = {.trial = trial_new(terrain_new_flat(160, 128), seed)};
    refinery.refinery = trial_add_near(refinery.trial, trial_hull(870, 1.8), trial_metres(60, 64), 0);
    for (int32_t i = 0; i < REFINERY_MINERS; i++)
        refinery.miners[i].id = trial_add_near(refinery.trial, trial_hull(30, 6), DEPOSIT, 12);
    return refinery;
}

void scene_refinery_step(Refinery *refinery) {
    enum { DIGGING_TICKS = 4 * TICKS_PER_SECOND, UNLOADING_TICKS = 8 * TICKS_PER_SECOND, DEPOSIT_RADIUS = 12 * METRE };
    Trial *trial = refinery->trial;
    for (int32_t i = 0; i < REFINERY_MINERS; i++) {
        RefineryMiner *miner = &refinery->miners[i];
        const Traveller *traveller = trial_traveller(trial, miner->id);
        motion_set_stance(trial->motion, miner->id, traveller->under_way ? STANCE_YIELDING : STANCE_FIRM);
        if (traveller->under_way || ++miner->busy_ticks < (miner->laden ? UNLOADING_TICKS : DIGGING_TICKS))
            continue;
        miner->busy_ticks = 0;
        miner->deliveries += miner->laden && traveller->arrived ? 1 : 0;
        miner->laden = !miner->laden;
        const Point face =
            point_at_angle((Angle)random_next(&trial->random), random_between(&trial->random, 0, DEPOSIT_RADIUS));
        if (miner->laden)
            trial_send_to_body(trial, miner->id, refinery->refinery, CONTACT);
        else
            trial_send(trial, miner->id, point_add(DEPOSIT, face));
    }
    trial_step(trial);
}
