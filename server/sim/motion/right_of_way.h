// Who gives way to whom.
//
// Among friends going the same way, the one in front goes first, and those behind queue and lend it their rank. Between
// opposing streams the higher rank goes first. A body that is pushed pushes on with its pusher's rank, always outwards.
// So in any jam of friends there is one for whom all the others make room, and the jam unwinds.
#pragma once

#include "server/sim/motion/state.h"

// A body's standing as a pusher.
typedef struct {
    BodyId id;
    BodyId origin;
    uint64_t rank;
    uint8_t depth;  // 0 if it acts for itself, and not for one that pushed it
    bool insistent; // has been held up long enough to move a firm friend
} Claim;

Claim way_claim(const Motion *motion, BodyId id);
bool way_is_given(const Motion *motion, const Claim *claim, BodyId other);
// Gives the other body a velocity away from the claimant, if it gives way.
void way_push(Motion *motion, const Claim *claim, BodyId other, Point step);

typedef enum { FLOW_APART, FLOW_AHEAD, FLOW_BEHIND } Flow;

// Where the other body is, if the two are friends travelling the same way.
Flow way_flow(const Motion *motion, BodyId id, BodyId other);
void way_lend_rank(Motion *motion, BodyId id, BodyId other);

// Whether routes should go round the other body, should it be standing in the traveller's way.
bool way_is_obstacle(const Motion *motion, BodyId traveller, BodyId other);

// Whether the other body has settled at the traveller's own goal.
static inline bool way_shares_goal(const Motion *motion, BodyId traveller, BodyId other) {
    return body_has(&motion->bodies[other], BODY_SETTLED) &&
           bodies_are_allies(&motion->bodies[traveller], &motion->bodies[other]) &&
           point_is_zero(point_way(motion->journeys[other].goal, motion->journeys[traveller].goal, motion->girth));
}
