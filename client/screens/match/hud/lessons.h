// Hints that lead a newcomer through the first minutes, each until they have done what it says.
#pragma once

#include "client/screens/match/hud/hud.h"

// Passes over the lessons that the player has shown to know.
void lessons_advance(Hud *hud);

// Both are NULL when there is nothing to say, or hints are off.
const char *lesson_text(const Hud *hud);
const char *lesson_design(const Hud *hud); // the one that the hint asks for
