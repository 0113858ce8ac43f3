// Mark and sweep, with a stack of its own, so that no chain of objects is too long.
#pragma once

#include "common/script/vm/machine.h"

// Frees every object.
void collector_free_all(Heap *heap);
