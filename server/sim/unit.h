// Reading living units. A side knows all about its own.
//
// A Unit pointer lasts until the next tick, spawn or world_damage; keep the id instead.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/figures.h"
#include "server/sim/ids.h"

typedef struct Unit Unit;

// A living unit of any colony of that side, or NULL. Constant time.
const Unit *world_unit(const World *world, size_t side, ObjectId id);

// A colony's units have small indices, which are used again after a death. NULL for a vacant one.
size_t world_unit_index_limit(const World *world, size_t colony);
const Unit *world_unit_at(const World *world, size_t colony, size_t index);

// Appends the ids of the side's units whose centres are within `radius`, lowest first; not those in holds.
void world_units_near(const World *world, size_t side, Point centre, int32_t radius, GArray *ids);
// The unit nearest to `asker`, other than itself, that has a reactor, refinery, factory, repair block, teleport or
// laboratory; or NULL. Allies' reactors, repair blocks and teleports count. Takes time by the number of such units.
const Unit *world_nearest_with(const World *world, const Unit *asker, BlockKind kind);

// For a loop over many units: sends for one ahead of its use, and at a later call, for its body.
void world_prefetch_unit(const World *world, size_t side, ObjectId id);
void world_prefetch_body(const World *world, size_t side, ObjectId id);

ObjectId unit_id(const Unit *unit);
// Its id in the view of ALL_SEEING.
ObjectId unit_serial(const Unit *unit);
size_t unit_colony(const Unit *unit);
size_t unit_design(const Unit *unit);
const Figures *unit_figures(const Unit *unit);
// Its carrier's, while it is in a hold.
Point unit_position(const World *world, const Unit *unit);
// In 1/1024 m a tick.
Point unit_velocity(const World *world, const Unit *unit);

// What it did in the last tick, for the picture.
enum {
    ACTIVITY_DIGGING = 1 << 0,
    ACTIVITY_TRANSFERRING = 1 << 1,
    ACTIVITY_REPAIRING = 1 << 2,
    ACTIVITY_CHARGING = 1 << 3, // took energy from a neighbour
    ACTIVITY_REFINING = 1 << 4,
    ACTIVITY_PRODUCING = 1 << 5,
    ACTIVITY_RESEARCHING = 1 << 6,
    ACTIVITY_JUMPING = 1 << 7,
};

typedef struct {
    Point position;
    Point velocity;
    Angle heading;
    Angle aim; // of its turrets
    UnitPlace place;
    ObjectId carrier; // 0 unless it is in a hold
    int64_t mass_g;   // cargo included
    int64_t armour_j;
    int64_t shield_j;
    int64_t energy_j;
    int64_t cargo_g; // concentrate, units and wrecks
    int64_t concentrate_g;
    int32_t speed; // at its present mass, in 1/1024 m a tick
    int32_t sight; // at present: a radar needs energy
    bool field_up;
    bool holds_fire;
    BlockSet switched_off;
    uint8_t activity;
} UnitStatus;

UnitStatus unit_status(const World *world, const Unit *unit);
// Until its readiest weapon can fire, given energy. 0 with no weapon.
int32_t unit_reload_ticks(const Unit *unit);
// Whether the contact is in sight, and in range of one of the unit's weapons with no rock or wall in the way.
bool unit_can_hit(const World *world, const Unit *unit, ObjectId contact);
// Where the work that it is doing is aimed: the cell that it digs, or the unit that it mends, fills or empties.
bool unit_work_point(const Unit *unit, Point *point);
