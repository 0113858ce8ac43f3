// A picture of a whole sector, made without any graphics library.
#pragma once

#include "maps/terrain.h"

typedef struct {
    int32_t width;
    int32_t height;
    uint8_t *rgba; // rows from the top, 4 bytes a pixel, opaque; release with g_free
} SectorPreview;

// The longer side of the picture is `longer_side_px`. Takes about 100 ms at 600 px, whatever the sector's size.
// With `landmarks`, starts and deposits are marked.
SectorPreview sector_preview_paint(const Terrain *terrain, int32_t longer_side_px, bool landmarks);
