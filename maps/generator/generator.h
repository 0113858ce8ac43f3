// From a number to a plan.
#pragma once

#include "maps/deposits.h"
#include "maps/generator/plan.h"

// Saves hold a sector's number, not its cells. A change that gives any number other land needs a new version, with the
// old one kept for old saves.
enum { GENERATOR_VERSION = 1 };

// The spec must be within the limits. Adds the sector's ore to `deposits`.
SectorPlan *generator_plan(SectorSpec spec, Deposits *deposits);
