// What a client is told of supply lines, beside TileRecord.road and ColonyRecord.at_peace. As in records.h, every
// member is 32 bits wide.
//
// The network itself is never sent, since its edges would trace an unseen blockade. A client gets the roads as they
// were last seen, and for each site only what it is joined to.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/supply_rules.h"

enum {
    STATION_SITE = 1 << 0, // it claims the tiles within rules.supply.territory_m that no other site is nearer to
    STATION_CAPITAL = 1 << 1,
    STATION_COASTAL = 1 << 2,
    STATION_STANDING = 1 << 3,
};

// A unit that keeps stock or serves the network: one with a depot, harbour, airfield, beacon, refinery or factory. The
// id is its object's. A spectator has all of them, and a player their own; of other colonies, a player has only the
// sites that their side knows of, with nothing after `flags`.
typedef struct {
    uint32_t id;
    int32_t colony;
    Point place; // while it stands
    int32_t flags;
    int32_t site;         // the one that serves it: itself for a site; 0 for none
    int32_t network;      // the oldest of the sites that share their stock with it; 0 for none
    int32_t land_network; // the same, by road alone
    int32_t connection;   // a Connection
    int32_t causes;       // CAUSE_ flags, unless the connection is whole
    int32_t metal_t;      // of its network
    int32_t concentrate_t;
    int32_t resources; // a ResourceSet: what its network has, treaties included
    int32_t sources;   // a ResourceSet: what its network's own deposits give
    int32_t sea_yield; // concentrate, in 1/GAUGE_UNIT t a minute
    // Each a Service: a site's best, and any other station's own.
    int32_t harbour;
    int32_t airfield;
    int32_t beacon;
    int32_t harbour_unit; // the unit that `harbour` tells of, or 0
} StationRecord;

enum {
    RARE_AT_SEA = 1 << 0,  // it gives its site concentrate, and no resource
    RARE_CLAIMED = 1 << 1, // it is in the player's territory; for a spectator, in anyone's
    RARE_JOINED = 1 << 2,  // and a road joins it to that site
    RARE_COUNTS = 1 << 3,  // and its technology is known
};

// One on explored ground, or in the player's territory.
typedef struct {
    uint32_t id;
    Point place;
    int32_t resource;
    int32_t flags;
    int32_t site; // that claims it, or 0
} RareDepositRecord;

// An offer or a treaty that the player is a party to. An offer of peace vanishes when it is accepted.
typedef struct {
    uint32_t id;
    int32_t giver; // colonies
    int32_t taker;
    int32_t proposer;
    int32_t is_peace;
    int32_t resource;
    int32_t price_t; // of metal a minute, from the taker to the giver
    int32_t in_force;
    int32_t has_route;
} TreatyRecord;
