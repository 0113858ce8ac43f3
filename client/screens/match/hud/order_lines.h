// Orders as they show on the ground: the selection's queues and rally points, the answer to a click, and beacons.
#pragma once

#include "client/screens/match/hud/hud.h"

void order_lines_draw(Hud *hud);

// While building: puts the leader's waypoints and rally point in the widget listing.
void order_lines_list(Hud *hud);
