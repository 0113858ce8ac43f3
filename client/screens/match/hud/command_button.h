// The tiles of the two palettes.
#pragma once

#include "client/screens/match/hud/hud.h"

typedef struct {
    const char *name;
    const char *key; // may be empty
    float width, height;
    bool active, disabled;
    bool is_hinted; // the hint is about it
} CommandTile;

// Opens a tile with its key in the corner, for a picture and a word. Close it with ui_close.
UiResponse command_tile_open(Hud *hud, const CommandTile *tile);

// A whole tile, for a button of either palette. `key` is that of its place.
void command_button_build(Hud *hud, const Button *button, bool for_army, KeyAction key, Vec2 size);
