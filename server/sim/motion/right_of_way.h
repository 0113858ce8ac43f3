// Who gives way to whom. Travellers are ranked in one order, and a body that is pushed pushes on with its pusher's
// rank. So in any jam of friends there is one for whom all the others make room, and the jam unwinds.
#pragma once

#include "server/sim/motion/state.h"

// A body's standing as a pusher.
typedef struct {
    BodyId id;
    uint64_t rank;
    bool insistent; // has been held up long enough to move a firm friend
    bool passes_on; // acts for the one that pushed it
} Claim;

Claim way_claim(const Motion *motion, BodyId id);
bool way_is_given(const Motion *motion, const Claim *claim, BodyId other);
// Gives the other body a velocity away from the claimant and off its line, if it gives way.
void way_push(Motion *motion, const Claim *claim, BodyId other, Point step);
// Whether routes should go round the other body, should it be standing in the traveller's way.
bool way_is_obstacle(const Motion *motion, BodyId traveller, BodyId other);

// Whether the other body has settled at the traveller's own goal.
static inline bool way_shares_goal(const Motion *motion, BodyId traveller, BodyId other) {
    return body_has(&motion->bodies[other], BODY_SETTLED) &&
           bodies_are_allies(&motion->bodies[traveller], &motion->bodies[other]) &&
           point_equal(motion->journeys[other].goal, motion->journeys[traveller].goal);
}
