// Supply lines: what the network says of a colony's sites, and the deeds that change it. docs/supply.md has the rules.
//
// Every answer is a copy, from a cache that each change brings up to date at once. Without the option, the lists are
// empty and the deeds fail. None of it tells where a route is blocked.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/supply_rules.h"
#include "maps/terrain_kind.h"
#include "server/sim/knowledge.h"

bool world_has_supply_lines(const World *world);

// A unit that keeps stock or serves the network: one with a refinery, a factory, or a duty other than a grader's.
typedef struct {
    ObjectId id;
    Point place;
    bool standing, is_site, is_capital, coastal;
    ObjectId site;                     // that serves it: itself for a site; 0 for none
    ObjectId network;                  // the oldest site that it shares its stock with; 0 for none
    ObjectId land_network;             // the same, by road alone
    Connection connection;             // its site's
    uint32_t causes;                   // CAUSE_ flags
    int64_t metal_g, concentrate_g;    // of its network
    ResourceSet resources;             // likewise, treaties included
    ResourceSet sources;               // from its network's own deposits
    int64_t sea_yield_g;               // each second
    Service harbour, airfield, beacon; // a site's best, and any other station's own
    ObjectId harbour_unit;
} StationStatus;

// Oldest first.
size_t world_station_count(const World *world, size_t colony);
StationStatus world_station_at(const World *world, size_t colony, size_t index);
// False for any other unit, and for another colony's.
bool world_station(const World *world, size_t colony, ObjectId unit, StationStatus *status);
// Whether an enemy, as it was last seen, had the look of a site.
bool world_contact_is_site(const World *world, const Contact *contact);

// The water that the colony's supply may cross.
TerrainMask world_water_rights(const World *world, size_t colony);
// Whether the colony knows what the design needs, and has a factory whose network supplies the rest, metal aside.
bool world_can_supply(const World *world, size_t colony, size_t design);

typedef struct {
    Point place;
    RareResource resource;
    bool at_sea;
    int32_t colony; // in whose territory it is; -1 for nobody's, and for any but the asker's
    ObjectId site;
    bool joined; // by road, to that site
    bool counts; // its technology is known too
} KnownRareDeposit;

// Of the whole sector, so an index lasts. The second is false for one that is neither on explored ground nor in the
// colony's territory; it also takes ALL_SEEING.
size_t world_rare_deposit_count(const World *world);
bool world_rare_deposit(const World *world, size_t colony, size_t index, KnownRareDeposit *known);

// Takes the unit off the map. Its stock and part of its cost go to the network, if a site is near. False for the
// base, and for a unit that is in a hold or has another in its own.
bool world_sell(World *world, size_t colony, ObjectId unit);

// ---- Setting a scene

// On the tiles from one point to the other: along the row, and then along the column.
void world_lay_road(World *world, Point from, Point to, RoadGrade grade);
void world_add_rare_deposit(World *world, Point place, RareResource resource);
