// The beginning and the end of stage 2.
//
// When energy is short it goes in this order: holding the load, moving, radar, analyser, shield, weapons (all here);
// the unit's actions; refinery, factories, laboratories; and last, neighbours.
#pragma once

#include "server/sim/core/state.h"

// Energy that a giver may pass to a taker in this tick.
typedef struct {
    Unit *giver;
    Unit *taker;
} Link;

// What it costs the unit to go that far.
int64_t power_moving_j(const Unit *unit, int32_t distance);
// What it costs the unit to hold its load for a tick; a rotor, aloft.
int64_t power_holding_j(const Unit *unit);
// What the unit may take from its neighbours in a tick.
int64_t power_greatest_intake_j(const World *world, const Unit *unit);

// Reactors make energy, and each unit's own needs take it.
void power_supply(World *world, const Side *side);
// After that side's work: what reactors have made beyond their unit's capacity passes to friends in contact, or is
// lost.
void power_share(World *world, const Side *side);
