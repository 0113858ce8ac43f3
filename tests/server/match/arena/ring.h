// Machines on a bare field of 128 x 128 m, with no referee. The test gives their orders, unless they have a grid.
#pragma once

#include "common/colony/garage.h"
#include "server/match/match.h"
#include "server/sim/events.h"
#include "server/sim/machines.h"
#include "tests/support/test.h"

// Part numbers.
enum { TRAINER, HARE, KNIGHT, SPIDER, CRAB, BADGER };
enum { STRONG_GENERATOR = 3 };
enum { ASSAULT_GUN, SHOTGUN, GATLING, CANNON, LASER, CLAW, TACKLE };
enum { MISSILE = 1, MINE, FLARE, JAMMER };

enum { RING_SIDE_M = 128, RIGHT = SLOT_RIGHT_WEAPON, LEFT = SLOT_LEFT_WEAPON, SUB_1, SUB_2 };

typedef struct {
    double x_m, y_m;
    double heading;
    uint32_t team;
    Hardware hardware;    // a fuel load of 0 stands for the trainer's
    const ChipGrid *grid; // or NULL
} Entry;

typedef struct {
    Stock *stock;
    MatchSetup setup;
    Entry entries[MAX_COLONIES];
    Match *match;
    World *world;
    ObjectId ids[MAX_COLONIES];
} Ring;

Ring *ring_new(const Entry *entries, size_t count);
#define RING(...) ring_new((Entry[]){__VA_ARGS__}, sizeof((Entry[]){__VA_ARGS__}) / sizeof(Entry))
void ring_free(Ring *ring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ring, ring_free)
// Begins again from the entries, whose places may have been changed.
void ring_restart(Ring *ring, uint64_t seed);
void ring_run(Ring *ring, int ticks);

// Each of these is of the machine in a slot. The unit is NULL once it is destroyed.
const Unit *ring_unit(const Ring *ring, size_t slot);
MachineStatus ring_machine(const Ring *ring, size_t slot);
const WeaponPart *ring_weapon(const Ring *ring, size_t slot, int weapon_slot);
double ring_damage(const Ring *ring, size_t slot); // hit points lost
double ring_fuel(const Ring *ring, size_t slot);
double ring_x_m(const Ring *ring, size_t slot);
double ring_y_m(const Ring *ring, size_t slot);
void ring_order(Ring *ring, size_t slot, Manoeuvre manoeuvre, Way way, int amount);
// `amount` is a main weapon's shots, or a sub-weapon's bearing.
void ring_fire(Ring *ring, size_t slot, int weapon_slot, int amount);
bool ring_senses(const Ring *ring, size_t slot, Sense sense, double bearing, double width, double reach_m);

// How many of that weapon's ordnance there are. `first` may be NULL.
size_t ring_ordnance(const Ring *ring, WeaponType weapon, KnownOrdnance *first);
