// Commanding units. An action is an intent: it takes hold in the next world_tick and lasts until it ends.
//
// A unit runs one action in each of three slots, and a new action replaces those whose slots it needs. Those that
// need contact drive there first. Every action ends in exactly one EVENT_ACTION_ENDED, even one that fails at once.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/catalogue.h"
#include "server/sim/ids.h"

#include <stddef.h>

typedef enum { SLOT_MOVEMENT, SLOT_WEAPONS, SLOT_WORK, SLOT_COUNT } ActionSlot;

// Saves carry these numbers, so new kinds go at the end. After each: its slots, its fields, and when it is done.
typedef enum {
    ACTION_NONE,
    ACTION_MOVE_TO,   // movement; point, range: there, or within the range of it
    ACTION_FOLLOW,    // movement; target (friend or enemy), range: never; fails when the target is gone
    ACTION_DRIVE,     // movement; point is a velocity in 1/1024 m a tick: never; fails when it is blocked
    ACTION_JUMP,      // movement; point, brought within the chassis' reach: on landing
    ACTION_ATTACK,    // movement, weapons; target (enemy or wreck): when it is seen destroyed
    ACTION_ATTACK_AT, // movement, weapons; point: never
    ACTION_FIRE_AT,   // weapons; target: when it is seen destroyed; fails when it is out of sight
    ACTION_AIM,       // weapons; point: at once
    ACTION_DIG,       // movement, work: when the hold is full, or the ground nearby is poor and some was dug
    ACTION_DIG_INTO,  // movement, work; target: likewise, for the target's hold or refinery
    ACTION_PICK_UP,   // movement, work; amount_g: when it has that much, is full, or has taken all nearby
    ACTION_LOAD,      // movement, work; target (a unit of the colony, or a wreck): when it is in the hold
    ACTION_UNLOAD,    // movement, work; target (a hold, or a refinery, its own too): when all that it takes has passed
    ACTION_DROP,      // work: when the hold's units, wrecks and concentrate are on the ground
    ACTION_CHARGE,    // movement; target (a friend with a reactor): when full
    ACTION_REPAIR,    // movement, work; target (a friend): when its armour is whole
    ACTION_TELEPORT,  // movement; target (the far teleport), or with none the one nearest to point: on arrival
    ACTION_TAKE_FROM, // movement, work; target (a unit of the colony): when its concentrate has passed to this hold
    ACTION_MANOEUVRE, // movement; as unit_manoeuvre in machines.h makes it: when it is over
    ACTION_LAY_ROAD,  // movement, work; point, range: when it has paved its way there
    ACTION_LAY_RAILWAY, // likewise
    ACTION_KIND_COUNT,
} ActionKind;

// The caller's own name for an action or an order of production or research. With 0, no event reports its end.
typedef uint64_t ActionToken;

typedef struct {
    ActionKind kind;
    ObjectId target;
    Point point;
    int32_t range; // in 1/1024 m
    int64_t amount_g;
    ActionToken token;
} Action;

// Any values will do. An action fails if the unit is not a living one of this colony, lacks the block, or is in a
// hold, or if the target does not suit. One that fails at once replaces nothing.
void world_act(World *world, size_t colony, ObjectId unit, const Action *action);
// Ends the unit's action that has this token, if it still runs, as replaced.
void world_cancel_action(World *world, size_t colony, ObjectId unit, ActionToken token);
// What runs in that slot, or NULL. Lasts until the world next changes.
const Action *world_action(const World *world, size_t colony, ObjectId unit, ActionSlot slot);

// These take effect at once, and return false if the colony has no such unit or the unit no such block.

// Ends all three of its actions, as replaced.
bool world_stop(World *world, size_t colony, ObjectId unit);
// While it holds fire, a unit shoots only at what an action names.
bool world_hold_fire(World *world, size_t colony, ObjectId unit, bool hold);
// All its blocks of that kind. Accumulators and holds have no switch. BLOCK_SHIELD raises and lowers the field.
bool world_switch_block(World *world, size_t colony, ObjectId unit, BlockKind kind, bool on);
