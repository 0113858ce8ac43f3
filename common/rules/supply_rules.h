// The terms and figures of supply lines. docs/supply.md gives the rules.
//
// Saves and the protocol carry the numbers of these enums, so new cases go at the end.
#pragma once

#include "common/base/ini.h"
#include "common/rules/catalogue.h"

typedef enum { RESOURCE_TITANIUM, RESOURCE_QUARTZ, RESOURCE_URANIUM, RESOURCE_COUNT } RareResource;
// Bit `resource` is set for each in the set.
typedef uint32_t ResourceSet;

typedef enum { ROAD_NONE, ROAD_PAVED, ROAD_RAILWAY, ROAD_GRADE_COUNT } RoadGrade;

// What a block does for the network. The rules say which blocks have which duty; their names say nothing.
typedef enum { DUTY_SITE, DUTY_GRADER, DUTY_HARBOUR, DUTY_AIRFIELD, DUTY_BEACON, DUTY_COUNT } Duty;

// Whether a harbour, an airfield or a beacon works, or else why not. Of a site's several, the greatest counts.
typedef enum {
    SERVICE_ABSENT,
    SERVICE_OBSOLETE,
    SERVICE_MOVING,
    SERVICE_NO_SITE, // none of its colony's is near enough
    SERVICE_INLAND,
    SERVICE_UNPOWERED, // or switched off
    SERVICE_WORKING,
} Service;

// Between a site and its colony's capital.
typedef enum {
    CONNECTION_NONE,
    CONNECTION_CUT, // there was a route, since it last moved
    CONNECTION_WHOLE,
} Connection;

// What may stand between a site and the capital. They follow from what its owner knows, so none is certain but
// CAUSE_HARBOUR_IDLE and CAUSE_NO_WATER_RIGHTS.
enum {
    CAUSE_NO_ROAD = 1 << 0,
    CAUSE_BLOCKADE = 1 << 1,
    CAUSE_ENEMY_TERRITORY = 1 << 2,
    CAUSE_NO_HARBOUR = 1 << 3, // it is on the coast, and its own roads or the capital's reach no harbour
    CAUSE_HARBOUR_IDLE = 1 << 4,
    CAUSE_UNEXPLORED_WATER = 1 << 5,
    CAUSE_NO_WATER_RIGHTS = 1 << 6, // shallow water, deep water or both are closed to the colony
};

// What a colony must know, and a network must have, before something is built.
typedef struct {
    TechSet techs;
    ResourceSet resources;
} Needs;

typedef struct {
    Needs needs;
    bool has_price; // in place of that of its mass
    double price_t;
    double upkeep_mw;
    Tech obsolete_by;
    int32_t obsolete_at; // that technology's level; 0 for never
} BlockTerms;

typedef struct {
    Needs needs;
    double metal_t, work_s; // for each tile
    double speed_factor;
} RoadRules;

typedef struct {
    bool present; // the rules have the [supply] section; without it, all else is zero
    double territory_m;
    double reach_m; // from a hull, to the roads and the water that it is joined to
    double drift_m; // how far a standing unit may be pushed, and still stand
    double refund_share;
    double coast_tps, harbour_tps, sea_deposit_tps; // of concentrate
    BlockSet duties[DUTY_COUNT];
    BlockTerms blocks[BLOCK_KIND_COUNT];
    Needs boats;
    RoadRules roads[ROAD_GRADE_COUNT];
    Tech resource_techs[RESOURCE_COUNT];
} SupplyRules;

// "titanium", "railway": indexed by kind, and ended by NULL.
extern const char *const RESOURCE_NAMES[RESOURCE_COUNT + 1];
extern const char *const ROAD_NAMES[ROAD_GRADE_COUNT + 1];

// Also gives the masses of the blocks from FIRST_SUPPLY_BLOCK on. Failures are left in `ini`.
void supply_rules_read(SupplyRules *rules, double fixed_mass_t[BLOCK_KIND_COUNT], IniFile *ini);

// Of a design with that chassis and those blocks.
Needs supply_needs_of(const SupplyRules *rules, Chassis chassis, BlockSet blocks);
TechSet techs_known(const TechLevels *levels);
