// Hints for a match with supply lines. Each shows while the player has need of it.
#pragma once

#include "client/screens/match/hud/hud.h"

// NULL when there is nothing to say. `has_begun` is whether the first units have been ordered.
const char *supply_lesson_text(const Hud *hud, bool has_begun);
