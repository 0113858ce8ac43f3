#include "common/rules/supply_rules.h"

#include "common/rules/rules_figure.h"

const char *const RESOURCE_NAMES[RESOURCE_COUNT + 1] = {"titanium", "quartz", "uranium", NULL};
const char *const ROAD_NAMES[ROAD_GRADE_COUNT + 1] = {"none", "road", "railway", NULL};

static const char *const DUTY_NAMES[DUTY_COUNT] = {"site", "grader", "harbour", "airfield", "beacon"};

// The set of one choice, or the empty one if the key is absent.
static uint32_t read_member(IniFile *ini, const char *section, const char *key, const char *const *names, int count) {
    const int choice = ini_file_choice(ini, ini_file_find(ini, section, key), names, count, -1);
    return choice < 0 ? 0 : 1U << (unsigned)choice;
}

static Needs read_needs(IniFile *ini, const char *section) {
    Needs needs;
    needs.techs = read_member(ini, section, "technology", TECH_NAMES, TECH_COUNT);
    needs.resources = read_member(ini, section, "resource", RESOURCE_NAMES, RESOURCE_COUNT);
    return needs;
}

static void read_block(SupplyRules *rules, BlockKind kind, double cost_unit_t, double upkeep_unit_mw, IniFile *ini) {
    const char *section = BLOCK_NAMES[kind];
    BlockTerms *terms = &rules->blocks[kind];
    terms->needs = read_needs(ini, section);
    const int duty = ini_file_choice(ini, ini_file_find(ini, section, "serves_as"), DUTY_NAMES, DUTY_COUNT, -1);
    if (duty < 0)
        return;
    rules->duties[duty] |= block_set_of(kind);
    // Figures know nothing of a room's options, so a block that every match has keeps the price of its mass.
    const IniEntry *cost = kind >= FIRST_SUPPLY_BLOCK ? ini_file_find(ini, section, "cost") : NULL;
    terms->has_price = cost != NULL;
    terms->price_t = rules_figure_of(ini, cost, 0, 10000) * cost_unit_t;
    terms->upkeep_mw = rules_figure_of(ini, ini_file_find(ini, section, "upkeep"), 0, 1000) * upkeep_unit_mw;
    const IniEntry *obsolete = ini_file_find(ini, section, "obsolete_by");
    terms->obsolete_by = (Tech)ini_file_choice(ini, obsolete, TECH_NAMES, TECH_COUNT, 0);
    if (obsolete)
        terms->obsolete_at = (int32_t)ini_file_decimal(ini, ini_file_find(ini, section, "obsolete_at"), 1, 1, 1000, 1);
}

static RoadRules read_road(IniFile *ini, const char *section) {
    RoadRules road = {.needs = read_needs(ini, section)};
    road.metal_t = read_figure(ini, section, "metal", 0, 10000);
    road.work_s = read_figure(ini, section, "work", 0.05, 1000);
    road.speed_factor = read_figure(ini, section, "speed", 1, 4);
    return road;
}

void supply_rules_read(SupplyRules *rules, double fixed_mass_t[BLOCK_KIND_COUNT], IniFile *ini) {
    *rules = (SupplyRules){.present = ini_file_find(ini, "supply", "territory") != NULL};
    if (!rules->present)
        return;
    rules->territory_m = read_figure(ini, "supply", "territory", 16, 256);
    rules->reach_m = read_figure(ini, "supply", "reach", 1, 16);
    rules->drift_m = read_figure(ini, "supply", "drift", 0, 16);
    rules->refund_share = read_figure(ini, "supply", "refund", 0, 1);
    rules->coast_tps = read_figure(ini, "supply", "coast_yield", 0, 100);
    rules->harbour_tps = read_figure(ini, "supply", "harbour_yield", 0, 100);
    rules->sea_deposit_tps = read_figure(ini, "supply", "sea_deposit_yield", 0, 100);
    const double cost_unit_t = read_figure(ini, "supply", "cost_unit", 0, 1000);
    const double upkeep_unit_mw = read_figure(ini, "supply", "upkeep_unit", 0, 1000);
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        read_block(rules, kind, cost_unit_t, upkeep_unit_mw, ini);
        if (kind >= FIRST_SUPPLY_BLOCK)
            fixed_mass_t[kind] = read_figure(ini, BLOCK_NAMES[kind], "mass", 1, 3000);
    }
    rules->boats = read_needs(ini, CHASSIS_NAMES[CHASSIS_BOAT]);
    for (RoadGrade grade = ROAD_PAVED; grade < ROAD_GRADE_COUNT; grade++)
        rules->roads[grade] = read_road(ini, ROAD_NAMES[grade]);
    for (RareResource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const IniEntry *tech = ini_file_require(ini, "resources", RESOURCE_NAMES[resource]);
        rules->resource_techs[resource] = (Tech)ini_file_choice(ini, tech, TECH_NAMES, TECH_COUNT, 0);
    }
}

Needs supply_needs_of(const SupplyRules *rules, Chassis chassis, BlockSet blocks) {
    Needs needs = chassis == CHASSIS_BOAT ? rules->boats : (Needs){0};
    for (; blocks; blocks &= blocks - 1) {
        const Needs more = rules->blocks[__builtin_ctz(blocks)].needs;
        needs = (Needs){needs.techs | more.techs, needs.resources | more.resources};
    }
    return needs;
}

TechSet techs_known(const TechLevels *levels) {
    TechSet known = 0;
    for (unsigned tech = 0; tech < TECH_COUNT; tech++)
        known |= (TechSet)(levels->level[tech] > 0) << tech;
    return known;
}
