// How each kind of action is carried out.
#pragma once

#include "server/sim/core/objects.h"

typedef enum { TASK_GOING, TASK_DONE, TASK_FAILED } Progress;

typedef struct {
    // Whether the unit can take it on. It may complete the action, but changes nothing else.
    bool (*accepts)(const World *world, const Unit *unit, Action *action);
    // At once, if there is one.
    Progress (*begin)(World *world, Unit *unit, Task *task);
    // In stage 2 of each tick, if there is one.
    Progress (*advance)(World *world, Unit *unit, Task *task);
} Procedure;

extern const Procedure MOVE_TO, FOLLOW, DRIVE, JUMP, TELEPORT; // moving.c
extern const Procedure ATTACK, ATTACK_AT, FIRE_AT, AIM;        // fighting.c
extern const Procedure DIG, DIG_INTO, PICK_UP;                 // mining.c
extern const Procedure LOAD, UNLOAD, TAKE_FROM, DROP;          // hauling.c
extern const Procedure CHARGE, REPAIR;                         // servicing.c
