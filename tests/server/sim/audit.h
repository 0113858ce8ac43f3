// The invariants of a world, checked the slow and plain way.
#pragma once

#include "server/sim/ids.h"

// NULL, or the rule of contact that is broken.
const char *audit_overlap(const World *world);

// What the world's stores hold, less what its ledger says that they should.
int64_t audit_unaccounted_g(const World *world);
int64_t audit_unaccounted_j(const World *world);
