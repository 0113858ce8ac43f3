// The screen on which a match is played or watched.
#pragma once

#include "client/screens/match/hud/hud.h"

extern const ScreenType match_screen;

// Once a frame, with a session: shows its chat, beacons, refusals and saves.
void match_screen_take_events(Hud *hud);
