// What factories and graders ask of the network.
#pragma once

#include "server/sim/supply/state.h"

bool works_know(const Colony *colony, Needs needs);
Needs works_needs_of(const World *world, const Figures *product);

// Whether the factory's network has the product's resources and, for a boat, somewhere to launch it.
bool works_can_supply(const World *world, const Unit *factory, const Figures *product);
bool works_can_supply_any(const World *world, const Colony *colony, const Figures *product);
// Finds room for a factory's new boat by the working harbour of its network that is nearest to its rally point or to
// itself; with none, by the factory.
bool works_launch(const World *world, const Unit *factory, BodySpec *spec);

// The colony's nearest site, however far, whose network has what a grader needs for a tile; or NULL.
Station *works_site_to_pave_from(const World *world, const Unit *grader, const RoadRules *road);
