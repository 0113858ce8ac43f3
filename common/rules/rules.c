#include "common/rules/rules.h"

#include "common/base/ini.h"
#include "common/base/text.h"
#include "common/rules/rules_figure.h"

enum { RULES_VERSION = 1 };

// The bounds keep every amount that the simulation derives within its integers, and every divisor above zero.
typedef struct {
    const char *section;
    const char *key;
    size_t offset;
    double least;
    double greatest;
} Figure;

#define FIGURE(section, key, field, least, greatest) \
    { section, key, offsetof(Rules, field), least, greatest }

static const Figure FIGURES[] = {
    FIGURE("hull", "least_mass", hull.least_mass_t, 0.1, 3000),
    FIGURE("hull", "greatest_mass", hull.greatest_mass_t, 0.1, 3000),
    FIGURE("hull", "least_block_mass", hull.least_block_mass_t, 0.01, 100),
    FIGURE("hull", "speed", hull.speed_mps, 1, 1000),
    FIGURE("hull", "greatest_speed", hull.greatest_speed_mps, 1, 80),
    FIGURE("hull", "radius_factor", hull.radius_factor, 0.1, 1),
    FIGURE("hull", "least_radius", hull.least_radius_m, 0.75, 10),
    FIGURE("hull", "sight", hull.sight_m, 16, 500),
    FIGURE("hull", "contact", hull.contact_m, 2, 10),
    FIGURE("armour", "absorbs", armour.mj_per_t, 0.01, 1000),
    FIGURE("armour", "energy", armour.energy_per_mj, 0, 10),
    FIGURE("armour", "unpowered_damage", armour.unpowered_damage_factor, 1, 100),
    FIGURE("energy", "moving", energy.moving_mj_per_t_m, 0, 1),
    FIGURE("energy", "jumping", energy.jump_factor, 0, 100),
    FIGURE("energy", "charging", energy.charging_share_per_s, 0.001, 20),
    FIGURE("energy", "low", energy.low_share, 0, 1),
    FIGURE("reactor", "mass", fixed_mass_t[BLOCK_REACTOR], 1, 3000),
    FIGURE("reactor", "output", reactor.output_mw, 0.01, 1000),
    FIGURE("reactor", "stores", reactor.store_s, 0.05, 1000),
    FIGURE("accumulator", "stores", accumulator.mj_per_t, 0.1, 10000),
    FIGURE("radar", "range", radar.range_m, 1, 100),
    FIGURE("radar", "uses", radar.mw_per_t, 0, 100),
    FIGURE("analyser", "mass", fixed_mass_t[BLOCK_ANALYSER], 1, 3000),
    FIGURE("analyser", "uses", analyser.mw, 0, 100),
    FIGURE("shield", "restores", shield.recharge_mw_per_t, 0.001, 100),
    FIGURE("shield", "energy", shield.energy_per_mj, 0, 100),
    FIGURE("shield", "holds", shield.mj_per_t, 0.1, 1000),
    FIGURE("shield", "recharge", shield.recharge_share, 0.01, 0.99),
    FIGURE("shield", "greatest_radius", shield.greatest_radius_m, 15, 100),
    FIGURE("shield", "rises_at", shield.raise_share, 0, 1),
    FIGURE("weapons", "least_reload", weapons.least_reload_s, 0.05, 60),
    FIGURE("weapons", "greatest_reload", weapons.greatest_reload_s, 0.05, 60),
    FIGURE("cannon", "power", cannon.weapon.mw_per_t, 0.001, 100),
    FIGURE("cannon", "reload", cannon.weapon.reload_s, 0.05, 60),
    FIGURE("cannon", "range", cannon.reference_range_m, 1, 500),
    FIGURE("cannon", "least_range", cannon.least_range_m, 1, 500),
    FIGURE("cannon", "greatest_range", cannon.greatest_range_m, 1, 500),
    FIGURE("rockets", "power", rockets.weapon.mw_per_t, 0.001, 100),
    FIGURE("rockets", "reload", rockets.weapon.reload_s, 0.05, 60),
    FIGURE("rockets", "speed", rockets.speed_mps, 1, 200),
    FIGURE("rockets", "range", rockets.range_m, 10, 500),
    FIGURE("rockets", "blast", rockets.blast_m, 0.1, 50),
    FIGURE("discharger", "power", discharger.weapon.mw_per_t, 0.001, 100),
    FIGURE("discharger", "reload", discharger.weapon.reload_s, 0.05, 60),
    FIGURE("drill", "digs", drill.tps_per_t, 0.01, 100),
    FIGURE("drill", "rich_cell", drill.rich_cell_t, 0.1, 1000),
    FIGURE("drill", "energy", drill.mj_per_t, 0, 100),
    FIGURE("drill", "poor_yield", drill.poor_share, 0.001, 1),
    FIGURE("drill", "roams", drill.roam_m, 0, 50),
    FIGURE("hold", "carries", hold.t_per_t, 0.1, 100),
    FIGURE("hold", "transfer", hold.transfer_tps, 0.01, 1000),
    FIGURE("repair", "mass", fixed_mass_t[BLOCK_REPAIR], 1, 3000),
    FIGURE("repair", "mends", repair.armour_mw, 0.01, 1000),
    FIGURE("repair", "energy", repair.energy_per_mj, 0, 100),
    FIGURE("teleport", "mass", fixed_mass_t[BLOCK_TELEPORT], 1, 3000),
    FIGURE("teleport", "energy", teleport.mj_per_t, 0, 100),
    FIGURE("refinery", "mass", fixed_mass_t[BLOCK_REFINERY], 1, 3000),
    FIGURE("refinery", "concentrate", refinery.concentrate_per_metal, 1, 100),
    FIGURE("refinery", "wreck", refinery.wreck_per_metal, 1, 100),
    FIGURE("refinery", "intake", refinery.intake_tps, 0.01, 1000),
    FIGURE("refinery", "energy", refinery.mj_per_t, 0, 100),
    FIGURE("factory", "mass", fixed_mass_t[BLOCK_FACTORY], 1, 3000),
    FIGURE("factory", "metal", factory.metal_per_t, 1, 100),
    FIGURE("factory", "builds", factory.output_tps, 0.01, 1000),
    FIGURE("factory", "energy", factory.mj_per_t, 0, 100),
    FIGURE("laboratory", "mass", fixed_mass_t[BLOCK_LABORATORY], 1, 3000),
    FIGURE("laboratory", "level_time", laboratory.level_s, 0.05, 10000),
    FIGURE("laboratory", "uses", laboratory.mw, 0, 100),
    FIGURE("wreck", "loses", wreck.t_per_mj, 0.01, 100),
    FIGURE("wreck", "lasts", wreck.life_s, 0.05, 100000),
    FIGURE("match", "starting_metal", match.starting_metal_t, 0, 1e9),
    FIGURE("match", "known_deposits", match.known_deposits_m, 0, 1000),
    FIGURE("match", "regrowth", match.regrowth_tps, 0, 10),
    FIGURE("match", "reveal_after", match.reveal_s, 0.05, 1e9),
    FIGURE("match", "stall_after", match.stall_s, 0.05, 1e9),
};

static ChassisRules read_chassis(IniFile *ini, const char *section) {
    ChassisRules chassis;
    chassis.load_per_t = read_figure(ini, section, "load", 0.1, 100);
    chassis.speed_factor = read_figure(ini, section, "speed", 0.01, 10);
    chassis.holding_mw_per_t = read_figure(ini, section, "holding", 0, 1);
    chassis.sand_factor = read_figure(ini, section, "sand", 0.01, 1);
    chassis.swamp_factor = read_figure(ini, section, "swamp", 0.01, 1);
    chassis.jump_m = read_figure(ini, section, "jump", 0, 100);
    return chassis;
}

bool rules_parse(Rules *rules, const char *file, const char *text, size_t length, GError **error) {
    g_autofree char *decoded = text_decode(file, text, length, error);
    if (!decoded)
        return false;
    g_autoptr(IniFile) ini = ini_file_parse(file, decoded);
    if (!ini_file_check_version(ini, ini_file_require(ini, "rules", "version"), RULES_VERSION, "these rules are",
                                error))
        return false;

    *rules = (Rules){0};
    for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++) {
        const Figure *figure = &FIGURES[i];
        G_STRUCT_MEMBER(double, rules, figure->offset) =
            read_figure(ini, figure->section, figure->key, figure->least, figure->greatest);
    }
    for (int chassis = 0; chassis < CHASSIS_COUNT; chassis++)
        rules->chassis[chassis] = read_chassis(ini, CHASSIS_NAMES[chassis]);
    supply_rules_read(&rules->supply, rules->fixed_mass_t, ini);
    return ini_file_finish(ini, error);
}
