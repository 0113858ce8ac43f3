// Matches that begin in the Workshop, with everything saved, and lead back to it.
#pragma once

#include "client/screens/workshop/workshop.h"

// The design that the designer is on, on the test range.
WorkshopAction workshop_try_design;
// The player with the colony, against a stock one.
WorkshopAction workshop_play_skirmish;
// The colony by itself, against a stock one.
WorkshopAction workshop_watch_match;
// The mission, by its id, that gave the player this colony.
WorkshopAction workshop_play_mission;
