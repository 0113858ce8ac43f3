// The ways in which the player selects. `adding` is Shift: what is selected already stays.
#pragma once

#include "client/screens/match/control/selection.h"

// With `adding`, a click on what is selected takes it out again.
void pick_object(Selection *selection, const View *view, const ViewObject *object, bool adding);

// Factories are left out when there is anything else in the box. An empty box changes nothing.
void pick_box(Selection *selection, const View *view, const Camera *camera, Rect box, bool adding);

// Every unit on screen of the same design.
void pick_alike(Selection *selection, const View *view, const Camera *camera, const ViewObject *object, bool adding);

// Those of its members that are on automatic; all of them if none is.
void pick_formation(Selection *selection, const View *view, uint32_t formation, bool adding);

// Narrows the selection to one unit or one design; with `dropping`, takes that out instead.
void pick_within(Selection *selection, const View *view, const ViewObject *object, bool whole_design, bool dropping);

typedef enum { ROLE_FIGHTER, ROLE_MINER, ROLE_FACTORY, ROLE_IDLE_WORKER, ROLE_IDLE_FIGHTER, ROLE_COUNT } Role;

// How many of the player's units have each role.
void count_roles(const View *view, size_t counts[ROLE_COUNT]);

// Whom the idle key visits: fighters often wait on purpose, so they count only while no worker is idle.
static inline Role idle_role(const size_t counts[ROLE_COUNT]) {
    return counts[ROLE_IDLE_WORKER] > 0 ? ROLE_IDLE_WORKER : ROLE_IDLE_FIGHTER;
}

// All that have the role, or the one after the unit that is selected. False, with no change, if there is none.
bool pick_all(Selection *selection, const View *view, Role role, bool adding);
bool pick_next(Selection *selection, const View *view, Role role);
