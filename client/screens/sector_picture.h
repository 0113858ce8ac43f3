// The picture of a sector, painted on another thread so that typing a number never stalls.
#pragma once

#include "client/render/atlas.h"
#include "common/base/limits.h"
#include "maps/sector.h"

typedef struct SectorPicture SectorPicture;

typedef struct {
    Sprite sprite; // has no texture until the first picture is ready
    SectorSpec spec;
    Vec2 starts[MAX_COLONIES]; // as shares of the picture's sides
    bool is_current;           // it is the one last asked for
} SectorView;

SectorPicture *sector_picture_new(SDL_Renderer *renderer);
void sector_picture_free(SectorPicture *picture);

// Call it once a frame, with what is wanted. A finished picture wakes the event loop.
void sector_picture_update(SectorPicture *picture, SectorSpec spec, int longer_side_px);

const SectorView *sector_picture_view(const SectorPicture *picture);
