// Machines: units whose design has a machine's figures. They burn fuel, turn at their own rate, and fire only when
// told to. Their hit points are a unit's armour and their fuel its energy, at 1 MJ each. Any other unit can be given
// the same orders and has the same sensors, so that one grid of chips serves both.
#pragma once

#include "common/rules/machine/hardware.h"
#include "server/sim/actions.h"
#include "server/sim/unit.h"

// ---- Orders. Any values will do. Those that return false have done nothing.

// Saves carry these numbers.
typedef enum { WAY_FORWARD, WAY_BACK, WAY_LEFT, WAY_RIGHT, WAY_COUNT } Way;
typedef enum { MANOEUVRE_WALK, MANOEUVRE_JUMP, MANOEUVRE_TURN, MANOEUVRE_HALT, MANOEUVRE_COUNT } Manoeuvre;

// The action for world_act. `amount` is ticks for a walk, and degrees for a turn, whose way is left or right. It fails
// while a machine jumps, lands or tackles.
Action unit_manoeuvre(const World *world, const Unit *unit, Manoeuvre manoeuvre, Way way, int64_t amount);

// Replaces what is left of that weapon's burst. The shots follow as it reloads, each at the nearest enemy within its
// arc and range, or else straight ahead. A unit that is not a machine fires at its nearest enemy until it is gone.
bool world_fire_main(World *world, size_t colony, ObjectId unit, int slot, int64_t shots);
// Used in the next tick. The bearing, in degrees, is a missile's or a flare's first direction.
bool world_fire_sub(World *world, size_t colony, ObjectId unit, int slot, int64_t bearing);
void world_cease_fire(World *world, size_t colony, ObjectId unit);
// Notes which chip a unit is running, as 1 + row * MAX_GRID_SIDE + column, and returns how many ticks that takes.
int32_t world_run_chip(World *world, size_t colony, ObjectId unit, int32_t chip);

// For setting a scene: radians from east towards south.
void world_set_heading(World *world, size_t colony, ObjectId unit, double heading);

// ---- Readings

enum { MACHINE_RADAR_REACH = 150 * METRE };

typedef enum { SENSE_ENEMY, SENSE_SHOT, SENSE_ALLY, SENSE_OBSTACLE, SENSE_HAZARD } Sense;

// Whether the outline of any such thing reaches into the fan: `bearing` degrees clockwise from the unit's heading,
// `width` degrees wide, and `reach` long. A machine's radar passes through obstacles; other units sense only within
// their sight.
bool unit_senses(const World *world, const Unit *unit, Sense sense, double bearing, double width, int32_t reach);
// Whether it has a movement, or a machine's burst, under way.
bool unit_is_acting(const World *world, const Unit *unit);

typedef struct {
    const MachineFigures *figures;
    double heading;
    int32_t chip;
    int32_t ammunition[WEAPON_SLOTS];
    bool jamming;
    bool landing;
    bool tackling;
} MachineStatus;

// False for a unit that is not a machine.
bool unit_machine_status(const World *world, const Unit *unit, MachineStatus *status);

// A bullet, missile, mine or flare. Every side knows of all of them.
typedef struct {
    uint32_t id;
    uint8_t colony;
    WeaponType weapon;
    Point position;
    Point velocity;
    ObjectId lock; // a missile's: the serial of the machine that it follows, or 0
    bool lured;    // a missile that follows a flare instead
} KnownOrdnance;

// Appends a KnownOrdnance for each.
void world_ordnance(const World *world, GArray *ordnance);
