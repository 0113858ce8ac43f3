// What the tests of supply lines share. Places are in metres.
#pragma once

#include "server/sim/diplomacy.h"
#include "server/sim/supply.h"
#include "tests/server/sim/scene.h"

enum { WEST_SHORE_M = 80, EAST_SHORE_M = 176, LANE_M = 36 };

// With supply lines, and nobody on it. Takes the terrain.
Scene *supply_scene(Terrain *terrain);
// The same, 256 m by `height_m`, with water of that kind between the shores.
Scene *strait_scene(TerrainKind water, int32_t height_m);
// Has the colony's side see the whole sector once.
void explore(Scene *scene, size_t colony);
void learn(Scene *scene, size_t colony, Tech tech);
void lay_road(Scene *scene, double from_x_m, double from_y_m, double to_x_m, double to_y_m);
void make_peace(Scene *scene, size_t colony, size_t other);
// Saves and loads, which also takes in any change to scene->rules.
void reload(Scene *scene);

StationStatus station(const Scene *scene, Actor actor);
bool are_joined(const Scene *scene, Actor first, Actor second);
bool has_resource(const Scene *scene, Actor actor, RareResource resource);
