// Rockets fly straight in a layer of their own, and burst over or under the first hostile outline, at rock, or where
// their reach ends.
#pragma once

#include "server/sim/core/state.h"

// Where to aim so that a rocket meets a body that keeps its velocity.
Point rocket_lead(const World *world, Point from, const Body *target);
// With `fused`, it flies no farther than `towards`.
void rocket_launch(World *world, const Unit *shooter, Point towards, bool fused, int64_t power_j);
// Stage 1: gathers the hits of those that burst.
void rockets_detonate(World *world);
// Stages 3 and 4, once the units have moved.
void rockets_fly(World *world);

void rockets_archive(World *world, Archive *archive);
