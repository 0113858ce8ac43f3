// The interface of supply lines. Each part does nothing in a match that is without them.
#pragma once

#include "client/screens/match/hud/hud.h"

// For the column at the right edge: the capital's resources, and the buttons for roads, the network and diplomacy.
void supply_bar_build(Hud *hud);
// Stacks up above the selection panel.
void site_card_build(Hud *hud, float width);
// Both anchor themselves, and bring their questions with them.
void diplomacy_panel_build(Hud *hud);
void sale_dialog_build(Hud *hud);

// Once a frame: tells of an offer that has been turned down.
void diplomacy_follow(Hud *hud);

// The first lies under the units, and the second over them.
void network_overlay_draw_lines(Hud *hud);
void network_overlay_draw_tags(Hud *hud);

// While a road is being aimed, a place on a rare deposit means its very middle, which the road must reach.
Target road_plan_snap(const Hud *hud, Target target);
// From the first point of an order that takes two, to the pointer; for a road, with its cost.
void road_plan_draw(Hud *hud);
