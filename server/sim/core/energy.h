// A unit's store of energy. Within stage 2 it also holds what its reactors have just made, and may pass its capacity.
#pragma once

#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"

// Moves energy that the unit has into something that is still a store, such as a weapon.
static inline void energy_draw(World *world, Unit *unit, int64_t amount_j) {
    unit->energy_j -= amount_j;
    if (unit->energy_j < unit->model->low_energy_j && !unit->warned) {
        unit->warned = true;
        report_unit_event(world, unit, (Event){.kind = EVENT_LOW_ENERGY});
    }
}

// Uses up energy that the unit has.
static inline void energy_spend(World *world, Unit *unit, int64_t amount_j) {
    energy_draw(world, unit, amount_j);
    world->ledger.energy_out_j += amount_j;
}

// All of the cost, or nothing.
static inline bool energy_pay(World *world, Unit *unit, int64_t cost_j) {
    if (unit->energy_j < cost_j)
        return false;
    energy_spend(world, unit, cost_j);
    return true;
}

// Pays for as much of some work as the unit can afford, and returns how much that is.
static inline int64_t energy_buy(World *world, Unit *unit, int64_t wanted, double joules_each) {
    if (energy_pay(world, unit, times(wanted, joules_each)))
        return wanted;
    const int64_t afforded = (int64_t)((double)unit->energy_j / joules_each);
    energy_spend(world, unit, unit->energy_j);
    return afforded;
}
