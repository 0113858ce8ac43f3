// A few bodies on a piece of ground, for tests of motion alone.
#pragma once

#include "server/sim/motion/queries.h"
#include "server/sim/motion/travel.h"
#include "tests/support/test.h"

enum { YARD_SPEED = METRE / 2 }; // 10 m/s

typedef struct {
    Terrain *terrain;
    Motion *motion;
    bool blind; // no side sees anything
    int32_t ticks;
} Yard;

// Plain ground.
Yard *yard_new(int32_t width_m, int32_t height_m);
Yard *yard_new_shaped(int32_t width_m, int32_t height_m, bool wraps);
void yard_free(Yard *yard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Yard, yard_free)

// Both corners are included.
void yard_fill(Yard *yard, Cell low, Cell high, TerrainKind kind);

// In metres.
Point yard_point(double x, double y);
// A tracked hull of 20 t and 1.25 m, of that side and colony.
BodySpec yard_tank(double x, double y, int32_t side);
BodyId yard_add(Yard *yard, BodySpec spec);
Point yard_position(const Yard *yard, BodyId id);

// These check the invariants after every tick.
void yard_run(Yard *yard, int32_t ticks);
// Runs until the body's journey ends, which must be within two minutes, and returns how.
MotionEventKind yard_finish(Yard *yard, BodyId id);
