// Saving, loading and hashing one colony's running programs.
#pragma once

#include "server/behaviour/state.h"

// Load into a Runtime that has no instances yet.
void runtime_archive(Runtime *runtime, Archive *archive);
