// What a mission's referee shows: objectives, readouts and buttons in a panel, the hint, and marks on map and controls.
// Outside a mission, these do nothing.
#pragma once

#include "client/screens/match/hud/hud.h"

// Once a frame: turns the view, and sounds what has changed.
void mission_follow(Hud *hud);

// For a column at the right edge.
void mission_panel_build(Hud *hud);
// For the column above the selection panel.
void mission_hint_build(Hud *hud);
// DIALOG_BRIEFING and DIALOG_RESTART.
void mission_dialogs_build(Hud *hud);

// ---- In mission_marks.c

// After every panel, as it points at one of their controls, and at the markers that they hide.
void mission_pointer_build(Hud *hud);
void mission_markers_draw(Hud *hud);
void mission_markers_draw_on_minimap(const Hud *hud, Batch *batch, Rect map);
