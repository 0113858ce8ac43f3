// Situations in which movement is known to go wrong. Each returns a trial whose orders have been given; the seed
// varies the layout.
#pragma once

#include "server/lab/bench/traffic/trial.h"

enum {
    SCENE_SPEED_MPS = 8,
    GAP_JOURNEY_M = 100,
    GAP_WALL_X_M = 96,
};

typedef enum {
    GAP_PARKED_FRIENDS, // five of them stand in it, and 40 go each way
    GAP_ENEMY_PLUG,     // enemies fill it, and 40 come from the west
} GapKind;

// A wall with one gap, three hulls wide.
Trial *scene_gap(GapKind kind, uint64_t seed);
// Two groups of 30 of mixed sizes, whose ways cross at some angle.
Trial *scene_crossing(uint64_t seed);
// A group packed into a blind alley, ordered back out of it.
Trial *scene_dead_end(uint64_t seed);
// Bodies scattered over rocky ground, all ordered to one point.
Trial *scene_gathering(int32_t count, uint64_t seed);
// Groups of all sizes and chassis, each ordered from one start of a generated sector to another.
Trial *scene_sector(int32_t side_m, int32_t count, uint64_t seed);

enum { REFINERY_MINERS = 30 };

typedef struct {
    BodyId id;
    bool laden;
    int32_t busy_ticks;
    int32_t deliveries;
} RefineryMiner;

// Miners that go to and fro between a deposit and one refinery.
typedef struct {
    Trial *trial;
    BodyId refinery;
    RefineryMiner miners[REFINERY_MINERS];
} Refinery;

Refinery scene_refinery(uint64_t seed);
void scene_refinery_step(Refinery *refinery);
