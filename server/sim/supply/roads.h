// Roads and railways. They belong to nobody, and each side remembers them as it last saw them.
#pragma once

#include "server/sim/supply/tiling.h"

static inline RoadGrade roads_grade(const Roads *roads, int number) {
    return (RoadGrade)(tile_mask_has(&roads->grades[0], number) + tile_mask_has(&roads->grades[1], number));
}

static inline RoadGrade roads_at(const Supply *supply, TileIndex tile) {
    const SupplySheet *sheet = tiling_find_sheet(supply, tile);
    return sheet ? roads_grade(&sheet->roads, tile_number(tile)) : ROAD_NONE;
}

// Also takes ALL_SEEING.
RoadGrade roads_known_at(const Supply *supply, size_t side, TileIndex tile);
// Appends a TileIndex for each that has one.
void roads_list(const Supply *supply, GArray *tiles);

// Whether the tile has any land.
bool roads_can_lie(World *world, TileIndex tile);
// A better road there stays.
void roads_lay(World *world, TileIndex tile, RoadGrade grade);
// After the sides have looked.
void roads_notice(World *world);

// What the unit's body is allowed, given the road under it. It must not be in a hold.
int32_t roads_speed(const World *world, const Unit *unit);

void roads_archive(World *world, Archive *archive);
