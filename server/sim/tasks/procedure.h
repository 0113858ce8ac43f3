// How each kind of action is carried out.
#pragma once

#include "server/sim/core/objects.h"

typedef enum { TASK_GOING, TASK_DONE, TASK_FAILED } TaskState;

typedef struct {
    // Whether the unit can take it on. It may complete the action, but changes nothing else.
    bool (*accepts)(const World *world, const Unit *unit, Action *action);
    // At once, if there is one.
    TaskState (*begin)(World *world, Unit *unit, Task *task);
    // In stage 2 of each tick, if there is one.
    TaskState (*advance)(World *world, Unit *unit, Task *task);
    // In stage 2, if there is one and the side has lost sight of anything. Only for actions that take the weapons slot.
    TaskState (*review)(World *world, Unit *unit, Task *task);
} Procedure;

static inline bool has_hold(const World *world G_GNUC_UNUSED, const Unit *unit, Action *action G_GNUC_UNUSED) {
    return unit_has(unit, BLOCK_HOLD);
}

// moving.c
extern const Procedure MOVE_TO_PROCEDURE, FOLLOW_PROCEDURE, DRIVE_PROCEDURE, JUMP_PROCEDURE, TELEPORT_PROCEDURE;
// manoeuvres.c
extern const Procedure MANOEUVRE_PROCEDURE;
// fighting.c
extern const Procedure ATTACK_PROCEDURE, ATTACK_AT_PROCEDURE, FIRE_AT_PROCEDURE, AIM_PROCEDURE;
// mining.c
extern const Procedure DIG_PROCEDURE, DIG_INTO_PROCEDURE, PICK_UP_PROCEDURE;
// hauling.c
extern const Procedure LOAD_PROCEDURE, UNLOAD_PROCEDURE, TAKE_FROM_PROCEDURE, DROP_PROCEDURE;
// servicing.c
extern const Procedure CHARGE_PROCEDURE, REPAIR_PROCEDURE;
// grading.c
extern const Procedure LAY_ROAD_PROCEDURE;
