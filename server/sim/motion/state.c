#include "server/sim/motion/state.h"

static void grow_arrays(Motion *motion, uint32_t capacity) {
    motion->slot_capacity = capacity;
    motion->bodies = g_renew(Body, motion->bodies, capacity);
    motion->serials = g_renew(uint32_t, motion->serials, capacity);
    motion->movers = g_renew(Mover, motion->movers, capacity);
    motion->journeys = g_renew(Journey, motion->journeys, capacity);
    motion->masses_g = g_renew(int64_t, motion->masses_g, capacity);
}

void state_add_slots(Motion *motion, uint32_t count) {
    const uint32_t needed = motion->slot_count + count;
    if (needed > motion->slot_capacity)
        grow_arrays(motion, MAX(needed, 2 * motion->slot_capacity + 64));
    for (BodyId id = motion->slot_count; id < needed; id++) {
        motion->bodies[id] = (Body){0};
        motion->serials[id] = 0;
        motion->movers[id] = (Mover){0};
        motion->journeys[id] = (Journey){0};
        motion->masses_g[id] = 0;
    }
    motion->slot_count = needed;
}

guint state_roster_index(const Motion *motion, const Roster *roster, uint32_t serial) {
    guint low = 0;
    for (guint high = roster->ids->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (motion->serials[roster_at(roster, middle)] < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
