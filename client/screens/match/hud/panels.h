// The panels of the match's interface, each in the file of its name. Each anchors itself in the window, but for those
// that say where they go.
#pragma once

#include "client/screens/match/hud/hud.h"

void top_bar_build(Hud *hud);
void minimap_build(Hud *hud);
void queues_build(Hud *hud);
void alert_list_build(Hud *hud); // for a column at the right edge
void chat_build(Hud *hud);

void command_palette_build(Hud *hud);
void army_palette_build(Hud *hud);
void drop_down_build(Hud *hud);
void standings_build(Hud *hud); // in a spectator's palette's place

// These stack up between the minimap and the palette, which leave them `width` points.
void guidance_build(Hud *hud);
void group_row_build(Hud *hud, float width);
void selection_panel_build(Hud *hud, float width);
void timeline_build(Hud *hud, float width);

// The selection panel's column for the module, what it is running, and the formation's buttons.
void program_column_build(Hud *hud, const ViewObject *leader);
