// Choosing targets and firing.
#pragma once

#include "server/sim/core/state.h"

// A shot that has been paid for and is yet to be fired.
typedef struct {
    Point from;
    Point to;
    Unit *shooter;
    Object *target; // NULL for a point
    int64_t power_j;
    BlockKind kind;
} Shot;

// Whether that weapon could hit the body now, with `margin` of its range to spare.
bool weapon_reaches(const World *world, const Body *shooter, const WeaponFigures *weapon, const Body *target,
                    int32_t margin);
// The same for a point on the ground. Only the rock or wall that holds the point may be in the way.
bool weapon_reaches_point(const World *world, const Body *shooter, const WeaponFigures *weapon, Point point,
                          int32_t margin);

// Points the turrets, until that tick. A chassis that sidesteps turns with them.
void weapons_turn(const World *world, Unit *unit, Point towards, int64_t until_tick);

// The close of stage 5: each ready weapon that has a target gives up its charge for a shot.
void weapons_record_shots(World *world);
// Stage 1: launches the rockets among those shots, and gathers the hits of the rest.
void weapons_fire(World *world);
