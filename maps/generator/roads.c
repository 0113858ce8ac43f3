// The starts are joined by a ring road, and through the middle or round it.
#include "maps/generator/steps.h"

enum { STARTS = 0, MOST_BENDS = 5 };

static int32_t road_width(Draft *draft) {
    return draft_roll_share(draft, MIN(draft->scale, 90 * METRE), 0, 80);
}

// How many bends a road has that runs from one start's direction to the next one's at this distance.
static int32_t bends_at(const Draft *draft, int32_t distance) {
    const int64_t length =
        scale(MAX(draft->ring.x, draft->ring.y), distance, RING_DISTANCE) * 6 / draft->plan->spec.start_count;
    const int64_t least = draft->plan->spec.start_count <= 3 ? 2 : 0;
    return (int32_t)CLAMP(length / (draft->scale * 2), least, MOST_BENDS);
}

// Joins each site of an orbit at `place` to the next, by bends that stray inwards by up to `stray`, a share of the
// ring.
static void lay_ring_road(Draft *draft, int32_t orbit, Polar place, int32_t stray) {
    const int32_t bends = bends_at(draft, place.distance);
    const int32_t step = draft->wedge / (bends + 1);
    const int32_t width = road_width(draft);
    int32_t previous = orbit;
    for (int32_t bend = 1; bend <= bends; bend++) {
        Polar next = {place.angle + bend * step + draft_roll_share(draft, step, -200, 200), place.distance};
        next.distance -= draft_roll_share(draft, RING_DISTANCE, 0, stray);
        const int32_t bend_orbit = draft_add_orbit(draft, next, 0);
        draft_join_orbits(draft, previous, bend_orbit, 0, width);
        previous = bend_orbit;
    }
    draft_join_orbits(draft, previous, orbit, 1, width);
}

static void lay_inner_roads(Draft *draft) {
    const int32_t starts = draft->plan->spec.start_count;
    const bool is_middle_blocked = draft->heart == HEART_LAKE || draft->heart == HEART_MASSIF;
    const int32_t stray = MIN(draft->wedge / 2, FULL_TURN / 9);
    Polar gate = {draft_roll(draft, -stray, stray), 0};
    gate.distance = share_of(RING_DISTANCE, draft->heart_size + draft_roll(draft, 150, 230));
    const int32_t gates = draft_add_orbit(draft, gate, 0);
    draft_join_orbits(draft, STARTS, gates, 0, road_width(draft));
    if (is_middle_blocked || starts > 6 || draft_roll(draft, 0, 2) == 0)
        lay_ring_road(draft, gates, gate, 40);
    if (is_middle_blocked)
        return;
    const int32_t width = road_width(draft) / 2;
    // The middle is an orbit too, whose sites coincide, so that every site has its copies.
    const int32_t middle = draft_add_orbit(draft, (Polar){0, 0}, 0);
    draft_join_orbits(draft, gates, middle, 0, width);
    for (int32_t copy = 1; copy < starts; copy++)
        draft_add_road(draft, middle, middle + copy, 0);
}

void lay_roads(Draft *draft) {
    const Polar start = {0, RING_DISTANCE};
    draft_add_orbit(draft, start, CLAMP(draft->scale * 3 / 5, 12 * METRE, 32 * METRE));
    lay_ring_road(draft, STARTS, start, draft->plan->spec.start_count > 4 ? 120 : 260);
    lay_inner_roads(draft);
}
