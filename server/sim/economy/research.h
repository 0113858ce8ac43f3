#pragma once

#include "server/sim/core/state.h"

enum { GREATEST_TECH_LEVEL = 1 << 24 }; // for saves: no match lasts long enough to reach it

// The laboratories work on the oldest order.
void research_run(World *world, Colony *colony);
// Once energy has been shared: grants the level, if that work is done.
void research_conclude(World *world, Colony *colony);
// False if there is no such order.
bool research_cancel(Colony *colony, OrderId id);
void research_archive(Colony *colony, Archive *archive);
