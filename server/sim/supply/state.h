// All that supply lines add to a world.
//
// The network is worked out in layers, each a cache of the one before: what the ground allows (passage.h), where sites
// stand (layout.h), what hostile hulls cover (blockade.h), each sheet's connected pieces for one owner (patches.h), and
// the networks that those pieces form (network.h). A change marks the sheets that it touches, and spreads to the last
// layer only if it alters how pieces join. No layer is archived, and no result depends on the order of the changes.
#pragma once

#include "server/sim/core/objects.h"
#include "server/sim/diplomacy.h"
#include "server/sim/sensing/chart.h"

// Bit `colony` is set for each colony in the set.
typedef uint16_t ColonySet;

typedef enum { MEDIUM_LAND, MEDIUM_WATER, MEDIUM_AIR, MEDIUM_COUNT } Medium;
typedef enum { STORE_METAL, STORE_CONCENTRATE, STORE_SCRAP, STORE_COUNT } Store;

typedef struct Station Station;
typedef struct Passage Passage;

struct Station {
    Unit *unit;
    int64_t upkeep_j; // derived: of all that are `serving`, for a tick
    BlockSet serving; // derived: its blocks that have a duty
    BlockSet powered; // of those, the ones that are on and whose upkeep is paid
    bool standing;
    Connection connection;
    Point anchor;                  // where it came to rest, while it stands
    int64_t stores_g[STORE_COUNT]; // its part of the colony's

    // Derived from the layout.
    bool is_new;                  // it has come to rest since the network was last worked out
    GArray *berths[MEDIUM_AIR];   // of TileIndex: the land and the water within its reach, while it stands
    Service services[DUTY_COUNT]; // its own
    Station *site;                // that serves it, or NULL
    // For a site.
    Service best[DUTY_COUNT];
    const Station *harbour; // whose service is the best
    int32_t sea_deposits;
    uint32_t node, canal_node;

    // Derived from the network.
    Station *head;        // the oldest site of its network; or itself
    Station *next;        // in that network
    Station *land_head;   // for a site
    bool reaches_harbour; // for a land head
    // For a head.
    Station *last;
    int64_t pooled_g[STORE_COUNT];
    int32_t sources[RESOURCE_COUNT];
};

typedef struct {
    Point place;
    RareResource resource;
    bool at_sea;
    // Derived.
    Station *site; // in whose territory it is, or NULL
    uint32_t node;
    bool joined;
} RareDeposit;

// A tile on which a site or a deposit is joined to whatever carries there. It has no padding, so lists compare whole.
typedef struct {
    const uint32_t *node;
    uint32_t tile; // its number in the sheet
    uint16_t medium;
    uint16_t side;
} Terminal;

// A site whose territory may reach a sheet. Likewise.
typedef struct {
    Station *site;
    Point anchor;
} Claimant;

// One side's hulls on the watched tiles of a sheet.
typedef struct {
    TileMask covered;
    uint16_t counts[SHEET_TILE_COUNT];
} Cover;

// A piece of a patch, and a piece of the patch to its east or south, or a terminal. It has no padding.
typedef struct {
    const uint32_t *base; // the other's node is counted from this
    uint32_t offset;
    uint32_t piece;
} Join;

// What carries one owner's supply on a sheet, in one medium.
typedef struct Patch {
    // Its places in its owner's Wiring, with room for the most that it has ever had.
    uint32_t first_node, node_room;
    uint32_t first_wire, wire_room;
    uint32_t piece_count;
    uint32_t join_count;
    Join *joins;
    // The connected parts of what carries, each cut down to the `ties`; one that holds none is left out.
    TileMask *pieces;
    TileMask clear;       // would carry, but for blockades
    TileMask east, south; // as in its Passage
    TileMask ties;        // the tiles on which it could be joined to something
    // For the edges to the east and south: the patch beyond, and a bit for each tile that the ground links to it.
    const struct Patch *beyond[2];
    uint16_t onward[2];
    TileMask own_ties; // those whose joins it keeps itself: its terminals, and those two edges
    TileMask moved;    // the ties that have changed piece since it was last joined
} Patch;

// Two nodes that are joined. A spare one has the same at both ends.
typedef struct {
    uint32_t from, to;
} Wire;

// The joins of all one owner's patches in a medium, side by side, so that linking need not visit the patches.
typedef struct {
    GArray *wires;
    uint32_t node_count; // the fixed ones, and then the pieces
    bool is_current;     // or else the patches' places must be given out again
} Wiring;

typedef struct {
    TileMask grades[ROAD_GRADE_COUNT - 1]; // the tiles that have that grade or a better one, from ROAD_PAVED
} Roads;

typedef struct {
    SheetPlace place;
    Roads *known_roads; // as each side last saw them; NULL until the sheet has had a road
    SideSet unaware;    // those whose knowledge may be out of date
    Roads roads;
    // By side: holds every tile on which its hulls could matter to an enemy. It only grows.
    TileMask watched[MAX_COLONIES];
    bool needs_recount;            // `watched` has grown
    ColonySet stale[MEDIUM_COUNT]; // whose patches must be cut into pieces again
    ColonySet reshaped;            // those for whom more than a blockade has changed
    Patch *patches[MAX_COLONIES][MEDIUM_COUNT];
    Cover *covers[MAX_COLONIES]; // by side

    Passage *passages; // NULL until they are needed
    GArray *claimants, *former_claimants;
    GArray *terminals, *former_terminals;
    TileMask territory[MAX_COLONIES]; // by side
} SupplySheet;

// A hull that has come onto a watched tile, or left one.
typedef struct {
    SupplySheet *sheet;
    int tile; // its number in the sheet
    int16_t change;
    uint8_t side;
} Crossing;

// A rectangle of tiles. Across the seam, `last.x` is less than `first.x`.
typedef struct {
    TileIndex first, last;
} TileSpan;

// Where a unit's body was last found. Nothing changes for it while it stays in the rectangle of `leeway` from `low`.
typedef struct {
    Point place;
    Point low; // on the tile under its centre
    uint16_t leeway_x, leeway_y;
    TileSpan span; // may be out of date, but only in tiles that are not watched
    bool is_followed;
    bool covers;
    bool is_station; // then it has no leeway
    uint8_t side;
} Trace;

typedef struct {
    GPtrArray *stations;         // oldest first
    Station **stations_by_index; // of their units
    GArray *alerts;              // raised since the last tick ended

    // Derived.
    Station *capital;
    TerrainMask water_rights;
    GPtrArray *patches[MEDIUM_COUNT];
    Wiring wirings[MEDIUM_COUNT];
    bool needs_linking[MEDIUM_COUNT];
    // Each has, for every fixed node, the lowest that it is joined to: by water or air, and by road.
    GArray *sea_roots, *land_roots;
    bool is_restless;    // one of its stations is not standing, or may have moved
    bool needs_settling; // it has been linked since the consequences were drawn
    ColonySet reaches;   // the colonies whose capitals its network joins to its own
    int32_t imports[RESOURCE_COUNT], exports[RESOURCE_COUNT];
} Owner;

struct Supply {
    Owner owners[MAX_COLONIES];
    GPtrArray *deposits;
    GArray *treaties;
    Sheets sheets;
    GPtrArray *paved_sheets; // in the order of their first roads

    // Derived.
    bool wraps;
    int32_t width_m, height_m;
    TileIndex last_tile;
    size_t terrain_changes; // that have been taken in
    bool needs_layout;
    bool needs_recount;         // some sheet does
    GPtrArray *laid_out_sheets; // that have had claimants or terminals
    GPtrArray *stale_sheets;
    GArray *traces;       // by BodyId
    uint32_t fixed_nodes; // the sky's, the sites' and the deposits'
    // Scratch.
    GArray *parents;  // by node
    GPtrArray *heads; // likewise
    GArray *joins;
    GArray *wires;
    GArray *crossings;
    GArray *strays; // of BodyId
};

enum { SKY_NODE };

static inline ColonySet colony_set_of(size_t colony) {
    return (ColonySet)(1U << colony);
}

static inline Station *station_at(const Owner *owner, guint index) {
    return g_ptr_array_index(owner->stations, index);
}

// Declares `station`, and runs the statement for each of the owner's, oldest first.
#define FOR_STATIONS(station, owner)                                                             \
    for (guint station##_index = 0; station##_index < (owner)->stations->len; station##_index++) \
        for (Station * (station) = station_at(owner, station##_index); (station); (station) = NULL)

// NULL for a unit that is not one.
static inline Station *station_of(const World *world, const Unit *unit) {
    return world->supply->owners[unit->object.colony].stations_by_index[unit->index];
}

static inline bool station_is_site(const Station *station) {
    return station->site == station;
}

static inline bool station_is_coastal(const Station *station) {
    return station->berths[MEDIUM_WATER]->len > 0;
}

// Unlike report_alert, it may be called between ticks: the player is told when the next one ends.
static inline void owner_alert(Owner *owner, Alert alert) {
    g_array_append_val(owner->alerts, alert);
}
