// What a design can do at given levels of technology, in the simulation's own units: grams, joules, ticks and
// 1/1024 m. Rates are for one tick, and for all the blocks of a kind together unless it says otherwise.
#pragma once

#include "common/rules/design.h"

typedef struct {
    BlockKind kind;
    int64_t power_j;  // of one shot, and its cost
    int64_t charge_j; // gained in a tick
    int32_t reload_ticks;
    int32_t range; // cannon and rockets: from the centre to the target's outline; discharger: hull to hull
} WeaponFigures;

typedef struct {
    Chassis chassis;
    BlockSet blocks;
    int32_t block_count[BLOCK_KIND_COUNT];

    int64_t mass_g;     // empty
    int64_t cost_g;     // of metal
    int64_t capacity_g; // what the chassis can carry
    int64_t load_g;     // engine, armour, blocks and full holds
    int32_t radius;
    int64_t armour_j;

    double drive_g;        // speed in 1/1024 m a tick, times the total mass; see figures_speed
    int32_t speed_limit;   // in 1/1024 m a tick
    int32_t jump_range;    // 0 for a chassis that cannot
    double moving_j_per_g; // for each metre
    double holding_j_per_g;

    int64_t energy_j; // capacity of accumulators and reactors
    int64_t output_j;

    int32_t hull_sight;
    int32_t sight; // with the radar working
    int64_t radar_j;
    int64_t analyser_j;

    int64_t shield_j;
    int64_t shield_recharge_j;
    int32_t field_radius; // 0 without a shield

    WeaponFigures *weapons; // in the design's order
    size_t weapon_count;
    int32_t range;       // the longest among the weapons
    int64_t firepower_j; // their charge together

    int64_t drill_g;
    int64_t hold_g; // capacity
    int64_t transfer_g;
    int64_t repair_j; // of armour
    double teleport_j_per_g;
    int64_t refinery_g;   // taken in
    int64_t production_g; // of unit, by each factory
} Figures;

// `levels` may be NULL, for none. Release with figures_clear.
void figures_derive(Figures *figures, const Design *design, const Rules *rules, const TechLevels *levels);
void figures_clear(Figures *figures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figures, figures_clear)

// On plain ground, in 1/1024 m a tick; 0 with no engine.
int32_t figures_speed(const Figures *figures, int64_t cargo_g);
// The same in m/s, before it is rounded.
double figures_speed_mps(const Figures *figures, int64_t cargo_g);

// In MJ/s: what an empty unit spends at full speed with its sensors on; and with its weapons firing and its field
// recovering as well.
double figures_moving_mw(const Figures *figures);
double figures_fighting_mw(const Figures *figures, const Rules *rules);

// What is legal, but seldom meant.
typedef enum { OVERSIGHT_NONE, OVERSIGHT_NO_ENERGY, OVERSIGHT_SHORT_SIGHT } Oversight;

Oversight figures_oversight(const Figures *figures);
// The longest among the cannons; 0 with none.
int32_t figures_cannon_range(const Figures *figures);

// How long one laboratory takes to go from `level` to the next.
int64_t figures_research_ticks(const Rules *rules, int32_t level);
