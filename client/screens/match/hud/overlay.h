// What the interface draws on the battlefield itself.
#pragma once

#include "client/screens/match/hud/hud.h"

// Under the units: the rings of those that are selected or pointed at.
void overlay_draw_rings(Hud *hud);

// Over the fog: bars, orders, rally points, beacons, the box being dragged, and what a click would do.
void overlay_draw_marks(Hud *hud);

// While building: puts the units on screen in the widget listing, as "own-ID", "other-ID" and "wreck-ID".
void overlay_list(Hud *hud);
