// The panel beside an arcade's field, and the rings that its referee puts on it.
#pragma once

#include "client/screens/match/hud/hud.h"

enum { SCOREBOARD_WIDTH = 270 }; // points

typedef enum { SECOND_SEAT_NONE, SECOND_SEAT_FREE, SECOND_SEAT_TAKEN } SecondSeat;

// `total` counts the earlier levels of the run too. Returns whether the free second seat was clicked.
bool scoreboard_build(Hud *hud, SecondSeat second, int64_t total);
void scoreboard_draw_rings(const Hud *hud);
