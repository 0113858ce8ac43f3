// Draws the roads and railways that the side has seen, as smooth lines through their tiles.
#pragma once

#include "client/render/stage.h"

typedef struct RoadMap RoadMap;

RoadMap *road_map_new(const View *view);
void road_map_free(RoadMap *map);

// Call once after each view_advance.
void road_map_update(RoadMap *map, const View *view);
void road_map_draw(const RoadMap *map, const Stage *stage);

// A thin line along each: on the battlefield, and on a picture of the whole sector.
void road_map_trace(const RoadMap *map, const Stage *stage, float width, Colour colour);
void road_map_trace_sector(const RoadMap *map, const Stage *stage, Rect place, Colour colour);
