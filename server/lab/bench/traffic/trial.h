// Bodies on a piece of ground, with a record of how their journeys go. It runs stages 3 and 4 of the tick alone.
#pragma once

#include "common/base/random.h"
#include "server/sim/motion/motion.h"

typedef struct {
    bool under_way;
    bool arrived;
    int32_t ordered_tick;
    int32_t ticks;    // that its last journey took
    int64_t straight; // the distance to its goal, when it was ordered
    int64_t driven;   // since then
} Traveller;

typedef struct {
    int32_t orders;
    int32_t arrivals;
    int32_t failures;
    int32_t stalls;        // times that a traveller was held up for a second
    int32_t longest_ticks; // of the journeys that have ended
    int64_t straight;      // these two are of the journeys that arrived
    int64_t driven;
    int64_t body_ticks;
    double cpu_seconds;
} TrialTotals;

typedef struct {
    Terrain *terrain;
    Motion *motion;
    Random random;
    GArray *travellers; // of Traveller, by BodyId
    int32_t tick;
    int32_t under_way;
    size_t moving; // in the last tick
    TrialTotals totals;
} Trial;

// It takes the terrain.
Trial *trial_new(Terrain *terrain, uint64_t seed);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

// A tracked hull of that mass and speed, of colony and side 0.
BodySpec trial_hull(double mass_t, double speed_mps);
// Adds a body at a random place with room, within `spread_m` of the centre on each axis, or else further out.
BodyId trial_add_near(Trial *trial, BodySpec spec, Point centre, int32_t spread_m);

void trial_send(Trial *trial, BodyId id, Point goal);
void trial_send_to_body(Trial *trial, BodyId id, BodyId target, int32_t gap);
void trial_step(Trial *trial);
// Until every journey has ended, or that many seconds have passed.
void trial_run(Trial *trial, int32_t most_seconds);

static inline Traveller *trial_traveller(const Trial *trial, BodyId id) {
    return &g_array_index(trial->travellers, Traveller, id);
}

static inline Point trial_metres(int32_t x, int32_t y) {
    return (Point){x * METRE, y * METRE};
}
