// What machines' weapons strike, and the harm that they do. The doomed become wrecks with the next damage_settle.
#pragma once

#include "server/sim/core/armoury.h"

typedef struct {
    const Mech *mech; // NULL where it met a wreck, or nothing
    bool met;
    Point point; // where it ended
} Strike;

// Follows a segment to the first machine or wreck within whose radius it passes, but for the machine of that serial.
Strike hits_trace(const World *world, Point from, Point to, ObjectId except);
// How far a shot can go towards a point before an obstacle or the field's edge stops it.
Point hits_clear_path(const World *world, Point from, Point to);

// Its armour takes a flat amount off the power.
void hits_strike(World *world, const Mech *victim, double power, size_t attacking_colony);
// Strikes every machine whose hull reaches into the blast.
void hits_blast(World *world, const Ordnance *source);
// Records an effect, if anyone is watching.
void hits_show(World *world, EffectKind kind, size_t colony, Point from, Point to, double power);
