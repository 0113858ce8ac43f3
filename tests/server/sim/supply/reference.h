// The network worked out from nothing, the slow way, from the rules in docs/supply.md and the state that is saved.
#pragma once

#include "server/sim/world.h"

typedef struct Reference Reference;

Reference *reference_new(const Terrain *terrain);
void reference_free(Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)

// NULL, or how the world's own answers for the colony differ.
const char *reference_difference(Reference *reference, const World *world, size_t colony);
