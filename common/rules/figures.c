// Figures are worked out in doubles, by operations that give the same bits everywhere, and then rounded once.
#include "common/rules/figures.h"

#include "common/rules/amounts.h"

#include <math.h>

typedef struct {
    const Rules *rules;
    double factor[TECH_COUNT];
    double block_t[BLOCK_KIND_COUNT]; // all of a kind together
} Basis;

static int64_t joules_a_tick(double megawatts) {
    return joules_of(megawatts / TICKS_PER_SECOND);
}

static int64_t grams_a_tick(double tonnes_a_second) {
    return grams_of(tonnes_a_second / TICKS_PER_SECOND);
}

static int64_t cost_g(const Design *design, const Rules *rules) {
    int64_t weighed_g = design_mass_g(design);
    int64_t priced_g = 0;
    for (size_t i = 0; i < design->block_count; i++) {
        const Block *block = &design->blocks[i];
        const BlockTerms *terms = &rules->supply.blocks[block->kind];
        weighed_g -= terms->has_price ? block->mass_g : 0;
        priced_g += grams_of(terms->price_t);
    }
    return times(weighed_g, rules->factory.metal_per_t) + priced_g;
}

static void derive_hull(Figures *figures, const Design *design, const Basis *basis) {
    const Rules *rules = basis->rules;
    const ChassisRules *chassis = &rules->chassis[design->chassis];
    figures->mass_g = design_mass_g(design);
    figures->cost_g = cost_g(design, rules);
    figures->capacity_g = times(design->chassis_g, chassis->load_per_t * basis->factor[TECH_LOAD]);
    figures->load_g = design_load_g(design, rules);
    figures->radius = design_radius(design, rules);
    figures->armour_j = times(design->armour_g, rules->armour.mj_per_t * basis->factor[TECH_ARMOUR]);
    figures->drive_g = (double)design->engine_g * rules->hull.speed_mps * chassis->speed_factor *
                       basis->factor[TECH_SPEED] * METRE / TICKS_PER_SECOND;
    figures->speed_limit = length_of(rules->hull.greatest_speed_mps / TICKS_PER_SECOND);
    figures->jump_range = design->engine_g > 0 ? length_of(chassis->jump_m) : 0;
    figures->moving_j_per_g = rules->energy.moving_mj_per_t_m * basis->factor[TECH_MOVEMENT];
    figures->holding_j_per_g = chassis->holding_mw_per_t / TICKS_PER_SECOND;
}

static void derive_energy_and_sight(Figures *figures, const Basis *basis) {
    const Rules *rules = basis->rules;
    const double output_mw =
        figures->block_count[BLOCK_REACTOR] * rules->reactor.output_mw * basis->factor[TECH_REACTOR];
    const double stored_mj =
        basis->block_t[BLOCK_ACCUMULATOR] * rules->accumulator.mj_per_t * basis->factor[TECH_ACCUMULATOR];
    figures->output_j = joules_a_tick(output_mw);
    figures->energy_j = joules_of(output_mw * rules->reactor.store_s + stored_mj);

    const double radar_t = basis->block_t[BLOCK_RADAR];
    const int32_t radar_range = length_of(rules->radar.range_m * sqrt(radar_t) * basis->factor[TECH_RADAR]);
    figures->hull_sight = length_of(rules->hull.sight_m);
    figures->sight = MAX(figures->hull_sight, radar_range);
    figures->radar_j = joules_a_tick(radar_t * rules->radar.mw_per_t);
    figures->analyser_j = joules_a_tick(figures->block_count[BLOCK_ANALYSER] * rules->analyser.mw);
}

static void derive_shield(Figures *figures, const Block *block, const Basis *basis) {
    const double restoring_t = in_tonnes(block->mass_g) * block->recharge;
    const double holding_t = in_tonnes(block->mass_g) - restoring_t;
    figures->field_radius = MAX(figures->radius, length_of(block->radius_m));
    figures->shield_j = joules_of(holding_t * basis->rules->shield.mj_per_t * basis->factor[TECH_SHIELD_CAPACITY] *
                                  figures->radius / figures->field_radius);
    figures->shield_recharge_j =
        joules_a_tick(restoring_t * basis->rules->shield.recharge_mw_per_t * basis->factor[TECH_SHIELD_RECHARGE]);
}

static WeaponFigures derive_weapon(const Block *block, const Basis *basis) {
    const Rules *rules = basis->rules;
    double mw_per_t = rules->discharger.weapon.mw_per_t * basis->factor[TECH_DISCHARGER];
    double range_m = rules->hull.contact_m;
    if (block->kind == BLOCK_CANNON) {
        range_m = block->range_m;
        mw_per_t =
            rules->cannon.weapon.mw_per_t * basis->factor[TECH_CANNON] * rules->cannon.reference_range_m / range_m;
    } else if (block->kind == BLOCK_ROCKETS) {
        range_m = rules->rockets.range_m;
        mw_per_t = rules->rockets.weapon.mw_per_t * basis->factor[TECH_ROCKETS];
    }
    // The power follows the reload as whole ticks make it, so that rounding gives no design an edge.
    const double reload_s = in_seconds(ticks_of(block->reload_s));
    const int64_t power_j = MAX(1, times(block->mass_g, mw_per_t * reload_s));
    const int64_t reload_ticks = MAX(1, ticks_of(reload_s * basis->factor[TECH_RELOAD]));
    return (WeaponFigures){.kind = block->kind,
                           .power_j = power_j,
                           .charge_j = (power_j + reload_ticks - 1) / reload_ticks,
                           .reload_ticks = (int32_t)reload_ticks,
                           .range = length_of(range_m)};
}

// The designer shows the figures of a design that breaks the rules, whose parameters could be anything.
static Block within_bounds(const Design *design, const Rules *rules, Block block) {
    for (BlockParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        if (!block_has_parameter(block.kind, parameter))
            continue;
        const Bounds bounds = design_parameter_bounds(design, rules, parameter);
        block_set_parameter(&block, parameter,
                            CLAMP(block_parameter(&block, parameter), bounds.least, bounds.greatest));
    }
    return block;
}

static void derive_arms(Figures *figures, const Design *design, const Basis *basis) {
    const int32_t *counts = figures->block_count;
    figures->weapons =
        g_new(WeaponFigures, (size_t)(counts[BLOCK_CANNON] + counts[BLOCK_ROCKETS] + counts[BLOCK_DISCHARGER]));
    for (size_t i = 0; i < design->block_count; i++) {
        const Block block = within_bounds(design, basis->rules, design->blocks[i]);
        if (block.kind == BLOCK_SHIELD)
            derive_shield(figures, &block, basis);
        if (!block_is_weapon(block.kind))
            continue;
        const WeaponFigures weapon = derive_weapon(&block, basis);
        figures->weapons[figures->weapon_count++] = weapon;
        figures->range = MAX(figures->range, weapon.range);
        figures->firepower_j += weapon.charge_j;
    }
}

static void derive_works(Figures *figures, const Basis *basis) {
    const Rules *rules = basis->rules;
    const double *factor = basis->factor;
    const int32_t *counts = figures->block_count;
    figures->drill_g = grams_a_tick(basis->block_t[BLOCK_DRILL] * rules->drill.tps_per_t * factor[TECH_DRILLING]);
    figures->hold_g = grams_of(basis->block_t[BLOCK_HOLD] * rules->hold.t_per_t * factor[TECH_LOAD]);
    figures->transfer_g = grams_a_tick(rules->hold.transfer_tps * factor[TECH_TRANSFER]);
    figures->repair_j = joules_a_tick(counts[BLOCK_REPAIR] * rules->repair.armour_mw * factor[TECH_REPAIR]);
    figures->teleport_j_per_g = rules->teleport.mj_per_t * factor[TECH_TELEPORT];
    figures->refinery_g = grams_a_tick(counts[BLOCK_REFINERY] * rules->refinery.intake_tps * factor[TECH_REFINING]);
    figures->production_g =
        counts[BLOCK_FACTORY] > 0 ? grams_a_tick(rules->factory.output_tps * factor[TECH_PRODUCTION]) : 0;
}

// A hit point is 1 MJ of armour, and 1 fuel is 1 MJ of energy, which only the machine's own movements use.
static void derive_machine(Figures *figures, const MachineFigures *machine) {
    figures->radius = length_of(machine->platform->radius_m);
    figures->armour_j = joules_of(machine->platform->hit_points);
    figures->energy_j = joules_of(machine->fuel);
    figures->moving_j_per_g = figures->holding_j_per_g = 0;
}

void figures_derive(Figures *figures, const Design *design, const Rules *rules, const TechLevels *levels) {
    *figures = (Figures){.chassis = design->chassis, .blocks = design_blocks(design)};
    Basis basis = {.rules = rules};
    for (int tech = 0; tech < TECH_COUNT; tech++)
        basis.factor[tech] = tech_factor((Tech)tech, levels ? levels->level[tech] : 0);
    for (size_t i = 0; i < design->block_count; i++) {
        figures->block_count[design->blocks[i].kind]++;
        basis.block_t[design->blocks[i].kind] += in_tonnes(design->blocks[i].mass_g);
    }
    derive_hull(figures, design, &basis);
    derive_energy_and_sight(figures, &basis);
    derive_arms(figures, design, &basis);
    derive_works(figures, &basis);
    if (design->machine)
        derive_machine(figures, design->machine);
}

void figures_clear(Figures *figures) {
    g_free(figures->weapons);
    *figures = (Figures){0};
}

static double exact_speed(const Figures *figures, int64_t cargo_g) {
    return MIN(figures->drive_g / (double)MAX(1, figures->mass_g + cargo_g), figures->speed_limit);
}

int32_t figures_speed(const Figures *figures, int64_t cargo_g) {
    return figures->drive_g > 0 ? (int32_t)MAX(1, nearest_whole(exact_speed(figures, cargo_g))) : 0;
}

double figures_speed_mps(const Figures *figures, int64_t cargo_g) {
    return exact_speed(figures, cargo_g) * TICKS_PER_SECOND / METRE;
}

double figures_moving_mw(const Figures *figures) {
    const double mw_per_t =
        figures->moving_j_per_g * figures_speed_mps(figures, 0) + figures->holding_j_per_g * TICKS_PER_SECOND;
    return in_tonnes(figures->mass_g) * mw_per_t + in_megawatts(figures->radar_j + figures->analyser_j);
}

double figures_fighting_mw(const Figures *figures, const Rules *rules) {
    return figures_moving_mw(figures) + in_megawatts(figures->firepower_j) +
           in_megawatts(figures->shield_recharge_j) * rules->shield.energy_per_mj;
}

int32_t figures_cannon_range(const Figures *figures) {
    int32_t range = 0;
    for (size_t i = 0; i < figures->weapon_count; i++) {
        if (figures->weapons[i].kind == BLOCK_CANNON)
            range = MAX(range, figures->weapons[i].range);
    }
    return range;
}

Oversight figures_oversight(const Figures *figures) {
    if (figures->energy_j == 0)
        return OVERSIGHT_NO_ENERGY;
    return figures_cannon_range(figures) > figures->sight ? OVERSIGHT_SHORT_SIGHT : OVERSIGHT_NONE;
}

int64_t figures_research_ticks(const Rules *rules, int32_t level) {
    return ticks_of(rules->laboratory.level_s) * ((int64_t)level + 1);
}
