// All that a World holds, for the mechanisms under server/sim alone.
//
// Unseen enemies must change nothing that a colony can observe. So each colony's units have indices of their own and
// are served in that order, each side has ids of its own, and whatever mixes colonies (shots, deaths, sightings) is
// sorted by place before it takes effect. A colony's indices do follow its own history, seen or not: they settle ties
// among its own units, and are shown to nobody. Fields marked "derived" are not archived: a loader works them out
// again.
#pragma once

#include "common/base/limits.h"
#include "common/base/memory.h"
#include "common/rules/amounts.h"
#include "server/sim/core/index_set.h"
#include "server/sim/core/sheets.h"
#include "server/sim/events.h"
#include "server/sim/industry.h"
#include "server/sim/motion/queries.h"
#include "server/sim/motion/travel.h"
#include "server/sim/unit.h"
#include "server/sim/world.h"

// No count, mass or energy that is saved may pass this, so that sums of them cannot overflow.
#define GREATEST_AMOUNT (INT64_C(1) << 52)

// The squares of sight that a disc covers, as a picture of 2 * radius + 1 rows. It is cut into strips one word wide,
// with a blank strip to the west and more to the east.
typedef struct {
    int32_t radius;
    uint64_t *strips;
} SightDisc;

// A design as one colony builds it now. All derived.
typedef struct {
    const Design *design;
    Figures figures;
    int64_t low_energy_j;
    SightDisc radar_disc; // made for its first unit, since a large one takes much room
} Model;

// What units and wrecks share.
typedef struct {
    BodyId body;     // BODY_NONE in a hold
    ObjectId serial; // 0 for a vacant unit
    SideSet seen_by; // the sides that follow it as a visible contact
    uint16_t design;
    uint8_t colony;
    bool is_wreck;
    Point facing;                    // a direction, of any length
    Unit *carrier;                   // derived, from its passengers
    ObjectId known_as[MAX_COLONIES]; // to each side for which it is or was a contact; else 0
} Object;

// An action under way.
typedef struct {
    Action action;    // ACTION_NONE in a vacant slot
    int64_t progress; // what has been moved, dug or paid so far
    Point spot;       // where it is working, or making for
    int32_t wait_ticks;
    uint8_t stage; // the action's own; 0 at the start
} Task;

enum { INLINE_CHARGES = 2 };

// What every tick reads comes first, within two cache lines.
struct Unit {
    const Model *model;
    int64_t energy_j;
    int64_t cargo_g;    // derived
    int64_t *charges_j; // one for each weapon
    int64_t inline_charges_j[INLINE_CHARGES];
    int64_t next_search_tick; // before it, its weapons look for no target of their own
    uint32_t index;
    BlockSet switched_off;
    int32_t speed; // derived
    ObjectId id;
    uint8_t side;
    uint8_t activity;
    bool radar_works;
    bool analyser_works;
    bool stranded; // has too little energy to move
    bool warned;   // of low energy, and not recharged since
    bool holds_fire;
    bool has_rally;
    int64_t armour_j;
    Object object;

    int64_t shield_j;
    int64_t concentrate_g;
    int64_t intake_j; // what it may still take from neighbours, within one tick
    Point aim;        // a direction
    int64_t aim_until_tick;
    Point rally;
    int32_t busy_factories; // derived
    int32_t rest_ticks;     // of a rotor: how long it has had no need to fly
    GPtrArray *passengers;  // of Object, oldest first; NULL until it has had one
    Task tasks[SLOT_COUNT]; // each in the first of the slots that it takes
};

typedef struct {
    Object object;
    int64_t mass_g;
    int64_t life_ticks; // left to it on the ground, counted from since_tick
    int64_t since_tick;
    uint32_t index; // derived: in World.wrecks
} Wreck;

typedef struct {
    Point position;
    Point velocity;
    int32_t reach; // how much farther it flies
    int64_t power_j;
    uint8_t colony;
    ObjectId shooter;
    bool bursting; // in the next tick
    uint32_t serial;
    uint32_t known_as[MAX_COLONIES];
} Rocket;

// The sets of a colony's units that a mechanism walks. The first ones hold those with each kind of block.
enum {
    UNITS_ALIVE = BLOCK_KIND_COUNT,
    UNITS_ROTORS,
    UNITS_BUSY,          // may have a task that needs attention on every tick
    UNITS_TARGETING,     // may have a task in the weapons slot
    UNITS_READY_TO_FIRE, // may have a weapon that is ready
    UNIT_SET_COUNT,
};

typedef struct {
    ColonyStatus status;
    uint8_t number;
    uint8_t side;
    Random random;
    Model *models;
    size_t model_count;
    size_t buildable_count;
    Unit *units; // room for status.unit_limit, so that a unit never moves
    uint32_t index_limit;
    IndexSet sets[UNIT_SET_COUNT]; // derived

    OrderId last_order;
    GArray *production; // of ProductionOrder
    int32_t under_way;  // derived: orders that have a factory
    GArray *research;   // of ResearchOrder
    int64_t research_ticks[TECH_COUNT];

    GArray *events;
    GArray *taken_events;
    GArray *alerts;
    int64_t attacked_tick; // derived: spares its player a second alert in one tick
    bool has_lost_contact; // derived: may have, since its tasks last ran
} Colony;

// An enemy or a wreck that a side knows of.
typedef struct {
    Object *object; // derived; NULL out of sight
    Contact last;   // while it is in sight, only the id and the kind count
} Sighting;

typedef enum { ENTRY_GONE, ENTRY_DESTROYED, ENTRY_UNIT, ENTRY_SIGHTING } EntryKind;

// What one of a side's ids stands for.
typedef struct {
    uint32_t kind : 2;  // an EntryKind; ENTRY_DESTROYED is a contact that the side saw destroyed
    uint32_t group : 4; // a unit's colony, or a sighting's ContactKind
    uint32_t index : 26;
} Entry;

typedef struct {
    uint8_t number;
    GArray *directory; // of Entry, by id
    GArray *sightings[CONTACT_KIND_COUNT];
    int32_t enemies_in_sight; // derived
    Sheets chart;             // see sensing/chart.h
    GArray *changed_tiles;
    GArray *deposits; // of uint32_t: the terrain's indices
    uint32_t last_rocket;
    int64_t factory_tick; // when it last had one
    bool revealed;
    SideSet at_peace; // the other sides that it is at peace with
} Side;

// Every gram and joule that enters or leaves the world's stores passes through here, so that tests can hold the stores
// to account. Not archived.
typedef struct {
    int64_t mass_in_g, mass_out_g;
    int64_t energy_in_j, energy_out_j;
} Ledger;

// Has room for every unit of the match.
typedef struct {
    Unit **units;
    size_t count;
} UnitList;

static inline void unit_list_add(UnitList *list, Unit *unit) {
    list->units[list->count++] = unit;
}

// Lists that live within one stage, kept to spare the allocation.
typedef struct {
    GArray *shots;
    GArray *hits;
    GArray *deaths;
    GArray *links;
    GArray *sight_changes;
    GArray *motion_events;
    UnitList givers;    // units that held more than their capacity when they were supplied
    size_t taker_count; // of those that held less
    BodyList *bodies;   // queries fill it even through a const World
} Scratch;

typedef struct Armoury Armoury;
typedef struct Supply Supply;

struct World {
    Rules rules;
    Terrain *terrain;
    const Design *base;
    Motion *motion;
    Point extent; // the sector's far corner
    Girth girth;
    int32_t contact;
    SightDisc hull_disc;
    int64_t time_limit_ticks;
    bool renewable_ore;
    bool endless;

    int64_t now;
    Colony colonies[MAX_COLONIES];
    size_t colony_count;
    Side sides[MAX_COLONIES];
    size_t side_count;
    ObjectId last_serial;
    GPtrArray *wrecks;
    int64_t wrecks_due_tick; // derived: none vanishes before it
    GArray *rockets;
    uint32_t last_rocket;
    Armoury *armoury; // see core/armoury.h; NULL with no machine among the designs
    Supply *supply;   // see supply/state.h; NULL without supply lines
    Sheets ground;    // see core/ground.h
    GArray *changed_tiles;
    int64_t eventful_tick; // of the last damage or production
    Outcome outcome;

    bool reports_effects;
    GArray *effects;
    Ledger ledger;
    Scratch scratch;
};

// Declares `unit`, and runs the statement for each member of one of the colony's sets, which may change meanwhile.
#define FOR_UNITS(unit, colony, set)                               \
    for (Unit * (unit) = colony_next_unit(colony, set, 0); (unit); \
         (unit) = colony_next_unit(colony, set, (unit)->index + 1))

static inline Unit *colony_next_unit(const Colony *colony, int set, uint32_t from) {
    const uint32_t index = index_set_next(&colony->sets[set], from);
    return index == INDEX_NONE ? NULL : &colony->units[index];
}

// For a loop over all of a colony's units: sends for what every tick reads of one that is further on.
G_ALWAYS_INLINE static inline void unit_prefetch_follower(const Colony *colony, const Unit *unit) {
    if (unit->index + PREFETCH_DISTANCE < colony->index_limit)
        memory_prefetch(unit + PREFETCH_DISTANCE, offsetof(Unit, object.carrier));
}

// Declares `colony`, and runs the statement for each of the side's.
#define FOR_COLONIES(colony, world, side)                                \
    for (Colony * (colony) = side_next_colony(world, side, 0); (colony); \
         (colony) = side_next_colony(world, side, (colony)->number + 1U))

static inline Colony *side_next_colony(World *world, const Side *side, size_t from) {
    while (from < world->colony_count && world->colonies[from].side != side->number)
        from++;
    return from < world->colony_count ? &world->colonies[from] : NULL;
}

static inline Colony *colony_of(World *world, const Unit *unit) {
    return &world->colonies[unit->object.colony];
}

static inline SideSet side_set_of(size_t side) {
    return (SideSet)(1U << side);
}

static inline SideSet hostile_sides(const World *world, size_t side) {
    return (SideSet)(((1U << world->side_count) - 1) & ~(1U << side | world->sides[side].at_peace));
}

static inline bool world_contains(const World *world, Point point) {
    return point.x >= 0 && point.y >= 0 && point.x < world->extent.x && point.y < world->extent.y;
}

// For the corners of a box, which the sector's edges cut whether or not it wraps.
static inline Point world_cut(const World *world, Point point) {
    return point_clamp(point, (Point){0, 0}, point_sub(world->extent, (Point){1, 1}));
}

// The place in the sector that stands for any point.
static inline Point world_clamp(const World *world, Point point) {
    return world_cut(world, point_wrapped(point, world->girth));
}

static inline int64_t world_distance_squared(const World *world, Point a, Point b) {
    const Point way = point_way(a, b, world->girth);
    return point_dot(way, way);
}

// North to south, then west to east.
static inline int compare_places(Point a, Point b) {
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}
