#include "tests/server/sim/supply/strait.h"

Scene *supply_scene(Terrain *terrain) {
    return scene_with(terrain, (WorldSetup){.endless = true, .supply_lines = true});
}

Scene *strait_scene(TerrainKind water, int32_t height_m) {
    enum { WIDTH_M = 256 };
    g_autofree uint8_t *cells = g_new(uint8_t, (size_t)height_m * WIDTH_M);
    for (int32_t i = 0; i < WIDTH_M * height_m; i++)
        cells[i] = (uint8_t)(i % WIDTH_M >= WEST_SHORE_M && i % WIDTH_M < EAST_SHORE_M ? water : TERRAIN_PLAIN);
    return supply_scene(terrain_new_from_cells(WIDTH_M, height_m, cells));
}

void explore(Scene *scene, size_t colony) {
    const ObjectId lookout = world_spawn(scene->world, colony, LOOKOUT, at(8, 8));
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert(world_sell(scene->world, colony, lookout));
    run_ticks(scene, SIGHT_PERIOD_TICKS);
}

void learn(Scene *scene, size_t colony, Tech tech) {
    world_set_level(scene->world, colony, tech, 1);
}

void lay_road(Scene *scene, double from_x_m, double from_y_m, double to_x_m, double to_y_m) {
    world_lay_road(scene->world, at(from_x_m, from_y_m), at(to_x_m, to_y_m), ROAD_PAVED);
}

void make_peace(Scene *scene, size_t colony, size_t other) {
    ck_assert(world_offer_peace(scene->world, colony, other, NULL) &&
              world_offer_peace(scene->world, other, colony, NULL) && world_at_peace(scene->world, colony, other));
}

void reload(Scene *scene) {
    g_autoptr(GBytes) save = scene_save(scene);
    ck_assert(scene_load(scene, save, NULL));
}

StationStatus station(const Scene *scene, Actor actor) {
    StationStatus status;
    ck_assert(world_station(scene->world, actor.colony, actor.id, &status));
    return status;
}

bool are_joined(const Scene *scene, Actor first, Actor second) {
    return station(scene, first).network != 0 && station(scene, first).network == station(scene, second).network;
}

bool has_resource(const Scene *scene, Actor actor, RareResource resource) {
    return (station(scene, actor).resources >> resource & 1) != 0;
}
