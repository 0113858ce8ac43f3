// A small map of a mission's ground, beside its briefing.
#pragma once

#include "client/ui/ui.h"
#include "common/colony/bundle.h"

typedef struct {
    Sprite sprite;        // has no texture where the ground is left to chance
    bool is_only_watched; // the mission has no slot for the player
} GroundPicture;

void ground_picture_make(GroundPicture *picture, SDL_Renderer *renderer, Bundle *mission_files);
void ground_picture_clear(GroundPicture *picture);

// `side` is its longer one, in points.
void ground_picture_build(const GroundPicture *picture, Ui *ui, float side);
