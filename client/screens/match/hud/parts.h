// Small things that several panels show alike.
#pragma once

#include "client/render/stage.h"
#include "client/screens/match/hud/hud.h"

// The texts last until the next pass.
const char *amount_text(Ui *ui, int64_t amount); // 12 345
const char *clock_text(Ui *ui, int64_t tick);    // 14:32
const char *key_text(const Hud *hud, KeyAction action);
const char *with_key(const Hud *hud, const char *text, KeyAction action); // "Pause (P)"

// "Attack_Kite" as "Attack: Kite".
const char *algorithm_text(Ui *ui, const char *name);

// "reactor ×4, refinery"
const char *blocks_text(Ui *ui, const Design *design);

Icon icon_of_button(const char *name);
Colour colour_of_order(ButtonKind kind);
Colour colour_of_health(float share);

float gauge_share(int32_t amount, int32_t greatest);

// A box of that size that shows the design, which may be NULL, in a colony's colours.
void build_portrait(Hud *hud, const Design *design, int32_t colony, float size);

// A square button with an icon and no words.
bool build_icon_button(Ui *ui, const char *name, Icon icon, float size, bool active, const char *tooltip);

void build_pause_button(Hud *hud, float size);

// Where a point of the sector lies on the minimap, which fills `map`.
Vec2 minimap_place(const Hud *hud, Rect map, WorldPoint point);

// The dark ground of a label on the battlefield.
void draw_label_plate(const Hud *hud, Rect box, Colour border);

// For the listing, a name such as "unit-12".
const char *numbered(Ui *ui, const char *name, size_t number);
