// The figures of the game, as data/rules.ini gives them: in tonnes, megajoules, metres and seconds.
//
// The tick itself computes in whole grams and joules, which figures.h derives from these.
#pragma once

#include "common/rules/supply_rules.h"

#include <glib.h>
#include <stddef.h>

typedef struct {
    double load_per_t;
    double speed_factor;
    double holding_mw_per_t; // MJ/s for each tonne of the whole unit; a rotor pays it only aloft
    double sand_factor;
    double swamp_factor;
    double jump_m; // 0 for a chassis that neither jumps nor sidesteps
} ChassisRules;

typedef struct {
    double mw_per_t; // power / reload; a cannon's at its reference range
    double reload_s; // the default
} WeaponRules;

typedef struct {
    struct {
        double least_mass_t, greatest_mass_t, least_block_mass_t;
        double speed_mps, greatest_speed_mps;
        double radius_factor, least_radius_m;
        double sight_m;
        double contact_m;
    } hull;
    struct {
        double mj_per_t;
        double energy_per_mj;
        double unpowered_damage_factor;
    } armour;
    struct {
        double moving_mj_per_t_m;
        double jump_factor; // a jump costs this many times the walk
        double charging_share_per_s;
        double low_share;
    } energy;
    ChassisRules chassis[CHASSIS_COUNT];
    double fixed_mass_t[BLOCK_KIND_COUNT]; // 0 where the designer chooses
    struct {
        double output_mw, store_s;
    } reactor;
    struct {
        double mj_per_t;
    } accumulator;
    struct {
        double range_m, mw_per_t;
    } radar;
    struct {
        double mw;
    } analyser;
    struct {
        double recharge_mw_per_t, energy_per_mj, mj_per_t;
        double recharge_share; // the default
        double greatest_radius_m;
        double raise_share; // a field that is down rises once it holds this share of its capacity
    } shield;
    struct {
        double least_reload_s, greatest_reload_s;
    } weapons;
    struct {
        WeaponRules weapon;
        double reference_range_m, least_range_m, greatest_range_m;
    } cannon;
    struct {
        WeaponRules weapon;
        double speed_mps, range_m, blast_m;
    } rockets;
    struct {
        WeaponRules weapon;
    } discharger;
    struct {
        double tps_per_t, rich_cell_t, mj_per_t;
        double poor_share; // digging ends when the yield falls below this share
        double roam_m;     // how far it moves on to richer cells
    } drill;
    struct {
        double t_per_t, transfer_tps;
    } hold;
    struct {
        double armour_mw, energy_per_mj;
    } repair;
    struct {
        double mj_per_t;
    } teleport;
    struct {
        double concentrate_per_metal, wreck_per_metal, intake_tps, mj_per_t;
    } refinery;
    struct {
        double metal_per_t, output_tps, mj_per_t;
    } factory;
    struct {
        double level_s, mw;
    } laboratory;
    struct {
        double t_per_mj, life_s;
    } wreck;
    struct {
        double starting_metal_t;
        double known_deposits_m;
        double regrowth_tps;
        double reveal_s; // without a factory
        double stall_s;  // without damage or production
    } match;
    SupplyRules supply;
} Rules;

// `file` names the text in errors. Every figure must be given, once, and within its bounds.
bool rules_parse(Rules *rules, const char *file, const char *text, size_t length, GError **error);
