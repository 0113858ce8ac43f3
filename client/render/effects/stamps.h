// The few pictures from which all effects are made. All but the rocket are white, to be tinted.
#pragma once

#include "client/render/atlas.h"
#include "client/render/effects/effect_table.h"

typedef struct {
    Atlas *atlas;
    Sprite sprites[STAMP_COUNT]; // each faces +x
} Stamps;

Stamps stamps_bake(SDL_Renderer *renderer);
void stamps_clear(Stamps *stamps);

// How much of a glow's or a puff's width can be seen at this opacity; 1 for other stamps.
float stamp_visible_share(Stamp stamp, uint8_t opacity);
