// What one client is told of a match, as records of whole numbers. Each begins with its id, which is unique within its
// kind. Every member is 32 bits wide, because one table (fields.c) copies, compares and encodes them all.
//
// A `design`, `module` or `algorithm` is a number for view_design or view_name; 0 is none.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/catalogue.h"
#include "common/rules/machine/hardware.h"
#include "protocol/view/supply_records.h"

typedef enum {
    RECORD_COLONY,
    RECORD_OBJECT,
    RECORD_ROCKET,
    RECORD_FORMATION,
    RECORD_PRODUCTION,
    RECORD_RESEARCH,
    RECORD_WAYPOINT,
    RECORD_DEPOSIT,
    RECORD_TILE,
    RECORD_MACHINE,
    RECORD_ORDNANCE,
    RECORD_STATION,
    RECORD_RARE_DEPOSIT,
    RECORD_TREATY,
    RECORD_KIND_COUNT,
} RecordKind;

// Armour, shield and energy come in 1/GAUGE_UNIT MJ, and cargo and loose concentrate in 1/GAUGE_UNIT t.
enum { GAUGE_UNIT = 10, PER_MILLE = 1000 };

// Nothing accelerates, so this holds until it is replaced.
typedef struct {
    Point position; // at `tick`
    Point velocity;
    int32_t tick;
} Course;

typedef enum {
    ORDERED_BY_NOBODY,
    ORDERED_BY_MODULE,
    ORDERED_BY_PLAYER,
    ORDERED_BY_FORMATION,
    ORDERED_BY_ARMY
} OrderedBy;

// What a unit, formation or army is running. Only its owner is told.
typedef struct {
    int32_t module;
    int32_t algorithm;
    int32_t interruption; // the algorithm for which that one is set aside
    int32_t ordered_by;   // an OrderedBy
} Running;

// The id is the colony's slot. A player has their own; a spectator has all.
typedef struct {
    uint32_t id;
    int32_t metal_t;
    int32_t concentrate_t;
    int32_t metal_rate;       // refined, in 1/GAUGE_UNIT t a second over the last few seconds
    int32_t concentrate_rate; // mined, likewise
    int32_t unit_count;
    int32_t unit_limit;
    int32_t script_load_percent;
    Running army;
    int32_t levels[TECH_COUNT];
    int32_t at_peace;     // bit N: with colony N, which is of another team
    int32_t water_rights; // a TerrainMask: the water that its supply may cross
    int32_t trade_routes; // bit N: a whole route joins its capital to colony N's
} ColonyRecord;

enum {
    OBJECT_DIGGING = 1 << 0,
    OBJECT_TRANSFERRING = 1 << 1,
    OBJECT_REPAIRING = 1 << 2,
    OBJECT_CHARGING = 1 << 3,
    OBJECT_REFINING = 1 << 4,
    OBJECT_PRODUCING = 1 << 5,
    OBJECT_RESEARCHING = 1 << 6,
    OBJECT_JUMPING = 1 << 7,
    OBJECT_WRECK = 1 << 8,
    OBJECT_REMEMBERED = 1 << 9, // out of sight: this is how it was last seen
    OBJECT_FLYING = 1 << 10,
    OBJECT_CARRIED = 1 << 11, // in a hold, and not to be drawn
    OBJECT_FIELD_UP = 1 << 12,
    OBJECT_IDLE = 1 << 13,
    OBJECT_MANUAL = 1 << 14,
    OBJECT_HAS_RALLY = 1 << 15,
    OBJECT_HIDDEN = 1 << 16, // never sent: see view_set_eyes
};

// Headings and aims come in steps of a turn, counted from 1. 0 means straight ahead: along the velocity for a
// heading, and along the heading for an aim.
enum { BEARING_STEPS = 63 };

// A unit or a wreck. Gauges are exact for objects in focus, and within 1/32 of their capacity for the rest.
typedef struct {
    uint32_t id;
    Course course;
    int32_t heading;
    int32_t aim;
    int32_t flags;
    int32_t colony;
    int32_t design;
    int32_t radius;
    int32_t field_radius; // while the field is up
    int32_t armour, greatest_armour;
    int32_t shield, greatest_shield;
    int32_t wreck_mass_t;
    // From here on, for the side's own units only.
    int32_t energy, greatest_energy;
    int32_t cargo, greatest_cargo;
    int32_t sight_m;
    Point work; // what it digs, mends, fills or empties, while its flags say that it does
    Point rally;
    int32_t formation;
    Running running;
} ObjectRecord;

typedef struct {
    uint32_t id;
    Course course;
    int32_t colony;
} RocketRecord;

enum { MACHINE_JAMMING = 1 << 0, MACHINE_LANDING = 1 << 1, MACHINE_TACKLING = 1 << 2, MACHINE_HEADING_STEPS = 1024 };

// What a machine has beyond its ObjectRecord, whose id it shares. There, armour is hit points and energy is fuel.
typedef struct {
    uint32_t id;
    int32_t chip;      // that is running: 1 + row * MAX_GRID_SIDE + column, or 0
    int32_t recent[4]; // bit N % 16 of item N / 16: chip N + 1 has run since the last record
    int32_t heading;   // in steps of a turn, finer than an object's
    int32_t flags;
    int32_t ammunition[WEAPON_SLOTS];
    int32_t platform;              // a PlatformType
    int32_t weapons[WEAPON_SLOTS]; // each a WeaponType
} MachineRecord;

// A machine's bullet, missile, mine or flare.
typedef struct {
    uint32_t id;
    Course course;
    int32_t colony;
    int32_t weapon; // a WeaponType
} OrdnanceRecord;

typedef struct {
    uint32_t id;
    int32_t member_count;
    Running running;
} FormationRecord;

typedef enum {
    ENTRY_QUEUED,
    ENTRY_NEEDS_METAL,
    ENTRY_AT_UNIT_LIMIT,
    ENTRY_BUILDING,
    ENTRY_NEEDS_ENERGY,
    ENTRY_BLOCKED,
    ENTRY_NEEDS_TECHNOLOGY,
    ENTRY_NEEDS_RESOURCE,
} EntryState;

// The id is the Command's queue_entry, and grows with time.
typedef struct {
    uint32_t id;
    int32_t design;
    int32_t factory; // the unit that builds it or was asked to; 0 for the first that is free
    int32_t state;   // an EntryState
    int32_t progress_per_mille;
    int32_t repeats;
} ProductionRecord;

// The id is as for production.
typedef struct {
    uint32_t id;
    int32_t tech;
    int32_t progress_per_mille;
} ResearchRecord;

// A place in the player's orders to a unit or formation in focus. The ids of one owner's waypoints are consecutive.
typedef struct {
    uint32_t id;
    int32_t unit;      // or 0
    int32_t formation; // or 0
    int32_t algorithm;
    int32_t target; // an object, or 0 for `point`
    Point point;
} WaypointRecord;

typedef struct {
    uint32_t id;
    Point centre;
    int32_t radius_m;
    int32_t ore_t;
} DepositRecord;

enum { VIEW_TILE_SHIFT = 3, VIEW_TILE_M = 1 << VIEW_TILE_SHIFT, TILE_EXPLORED = 1 << 0, TILE_SURVEYED = 1 << 1 };

// 8 x 8 cells, as last seen. A tile with no record is unexplored, except to a spectator in a known sector.
typedef struct {
    uint32_t id;
    int32_t flags;
    int32_t ore_t; // in all its cells, if surveyed
    int32_t concentrate;
    int32_t changes[VIEW_TILE_M]; // by row; each cell's CHANGE_BITS, from the west, are its kind XOR its first kind
    int32_t road;                 // a RoadGrade. It joins those of the four tiles beside it
    int32_t land[VIEW_TILE_M];    // in an unknown sector, once explored: its cells' first kinds, laid out likewise
} TileRecord;

enum { CHANGE_BITS = 3 };

// One cell's bits, from a row of `changes` or `land`.
static inline uint32_t tile_row_cell(int32_t row, int32_t column) {
    return ((uint32_t)row >> column * CHANGE_BITS) % (1U << CHANGE_BITS);
}

static inline uint32_t tile_id(uint32_t tile_x, uint32_t tile_y) {
    return tile_y << 13 | tile_x;
}

static inline Cell tile_of_id(uint32_t id) {
    return (Cell){(int32_t)(id & 0x1FFF), (int32_t)(id >> 13)};
}

typedef enum {
    SPECTACLE_CANNON_SHOT, // from the shooter to where it struck
    SPECTACLE_DISCHARGE,   // likewise
    SPECTACLE_ROCKET_LAUNCH,
    SPECTACLE_BLAST,
    SPECTACLE_FIELD_HIT, // from the field's centre, towards the hit
    SPECTACLE_DESTROYED,
    SPECTACLE_PRODUCED,
    SPECTACLE_TELEPORTED,
    SPECTACLE_JUMPED,
    SPECTACLE_IMPACT,     // of a shot whose shooter is unseen; its colony means nothing
    SPECTACLE_GUN_FIRED,  // from a machine, towards its aim
    SPECTACLE_BULLET_HIT, // on a machine or an obstacle
    SPECTACLE_LASER,      // from a machine to where the ray ended
    SPECTACLE_BLOW,       // of a claw or a tackle, from the machine to where it struck
    SPECTACLE_KIND_COUNT,
} SpectacleKind;

// Something brief to see and hear, near the screen. It is sent once, and may be lost.
typedef struct {
    int32_t kind; // a SpectacleKind
    int32_t colony;
    int32_t in_air;
    int32_t radius;   // of the blast, field or hull
    int32_t strength; // about log2 of the megajoules, from 0 to 7
    Point from;
    Point to; // equals `from` for one that has a single place
} Spectacle;

enum { MAX_FOCUS = 24 };

// What the player is looking at, which is sent first and in most detail.
typedef struct {
    Cell screen_min, screen_max; // where the sector wraps, the second may lie past its east edge
    uint32_t objects[MAX_FOCUS]; // up to the first 0
    uint32_t formation;
} Focus;

typedef enum {
    NOTICE_UNDER_ATTACK,
    NOTICE_UNIT_LOST,  // the text is its design's name
    NOTICE_UNIT_BUILT, // likewise
    NOTICE_FACTORY_BLOCKED,
    NOTICE_NEEDS_METAL,
    NOTICE_UNIT_LIMIT,
    NOTICE_STRANDED,
    NOTICE_RESEARCHED, // the text is one of TECH_NAMES
    NOTICE_DEPOSIT_FOUND,
    NOTICE_REVEALED,
    NOTICE_PRINT,
    NOTICE_FAULT, // the text's first line is the place and the cause, and the rest is the call stack
    NOTICE_WARNING,
    NOTICE_ROUTE_CUT,    // the object is a site that has lost its route to the capital
    NOTICE_ROUTE_OPEN,   // or gained one
    NOTICE_NEEDS_SUPPLY, // an order waits for a technology or a resource; the text is its design's name
    NOTICE_WAR,          // for these five, the text is the other colony's name
    NOTICE_PEACE,
    NOTICE_OFFER,
    NOTICE_TREATY_BEGUN,
    NOTICE_TREATY_ENDED,
    NOTICE_KIND_COUNT,
} NoticeKind;

// What kind of module something is, and what the client must ask the player for to fill a parameter.
typedef enum { VIEW_LEVEL_UNIT, VIEW_LEVEL_FORMATION, VIEW_LEVEL_ARMY, VIEW_LEVEL_COUNT } ViewLevel;
typedef enum {
    ASK_POINT,
    ASK_UNIT,
    ASK_CONTACT,
    ASK_INTEGER,
    ASK_NUMBER,
    ASK_BOOLEAN,
    ASK_TEXT,
    ASK_CASE,
    ASK_NOTHING_FITS, // a type that a player cannot give, such as a list
} ViewParameterType;

enum { MAX_STATE_PACKET_BYTES = 1056, MAX_ACKNOWLEDGEMENT_BYTES = 256 };
