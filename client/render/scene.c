#include "client/render/scene.h"

#include "client/render/effects/drawing.h"
#include "client/render/effects/soundscape.h"
#include "client/render/effects/triggers.h"
#include "client/render/shapes.h"
#include "client/render/terrain/crystals.h"
#include "client/render/terrain/fog.h"
#include "client/render/terrain/landscape.h"
#include "client/render/terrain/minimap.h"
#include "client/render/terrain/ore.h"
#include "client/render/terrain/roads.h"
#include "client/render/terrain/territory.h"
#include "client/render/terrain/tiles.h"

#define FOG_TEXELS_ACROSS 128.0 // at most
#define USUAL_HAZE_SHARE 0.16F  // of the window
#define DARKNESS 0.82F

enum { LEAST_PARTICLE_LIMIT = 300 };

struct Scene {
    Stage stage;
    Audio *audio;
    bool has_map;
    Landscape *landscape;
    Tiles *tiles;
    Ore *ore;
    RoadMap *roads;
    Fog *fog;
    Minimap *minimap;
    Cast *cast;
    Stamps stamps;
    Particles *particles;
    float haze_share;
    bool is_ground_sharp;
};

static void open_ground(Scene *scene) {
    SDL_Renderer *renderer = batch_renderer(scene->stage.batch);
    const View *view = scene->stage.view;
    scene->has_map = view_map(view) != NULL;
    scene->landscape = landscape_new(view);
    const Terrain *terrain = landscape_terrain(scene->landscape);
    scene->tiles = tiles_new(renderer, terrain, landscape_first_terrain(view));
    scene->ore = ore_new(renderer, terrain, view);
    scene->roads = road_map_new(view);
    scene->minimap = minimap_new(renderer, terrain);
}

static void close_ground(Scene *scene) {
    batch_flush(scene->stage.batch);
    minimap_free(scene->minimap);
    road_map_free(scene->roads);
    ore_free(scene->ore);
    tiles_free(scene->tiles);
    landscape_free(scene->landscape);
}

// A match can be played without effects, so a damaged file only earns a warning.
static Particles *load_particles(void) {
    g_autofree EffectTable *table = g_new(EffectTable, 1);
    g_autoptr(GError) error = NULL;
    if (!effect_table_load(table, &error))
        g_printerr("%s\n", error->message);
    return particles_new(table);
}

Scene *scene_new(Batch *batch, Audio *audio, const View *view) {
    SDL_Renderer *renderer = batch_renderer(batch);
    Scene *scene = g_new0(Scene, 1);
    scene->stage = (Stage){.batch = batch, .view = view, .seconds = view_drawn_tick(view) / TICKS_PER_SECOND};
    scene->audio = audio;
    open_ground(scene);
    scene->fog = fog_new(renderer, DARKNESS);
    scene->cast = cast_new(batch);
    scene->stamps = stamps_bake(renderer);
    scene->particles = load_particles();
    scene->haze_share = USUAL_HAZE_SHARE;
    return scene;
}

void scene_free(Scene *scene) {
    close_ground(scene);
    soundscape_hush(scene->audio);
    particles_free(scene->particles);
    stamps_clear(&scene->stamps);
    cast_free(scene->cast);
    fog_free(scene->fog);
    g_free(scene);
}

void scene_set_particle_percent(Scene *scene, int percent) {
    particles_set_limit(scene->particles, MAX(LEAST_PARTICLE_LIMIT, DEFAULT_PARTICLE_LIMIT * percent / 100));
    scene->haze_share = USUAL_HAZE_SHARE * (float)percent / 100;
}

void scene_update(Scene *scene, const Camera *camera, float elapsed_seconds) {
    Stage *stage = &scene->stage;
    const WorldPoint first = camera_to_world(camera, (Vec2){0, 0});
    const WorldPoint last = camera_to_world(camera, (Vec2){(float)camera->width, (float)camera->height});
    const double seconds = MAX(0, view_drawn_tick(stage->view)) / TICKS_PER_SECOND;
    stage->camera = *camera;
    stage->zoom = (float)camera->pixels_per_metre;
    stage->shown = (WorldRect){first.x, first.y, last.x, last.y};
    if (seconds < stage->seconds)
        particles_take_back(scene->particles, (float)(stage->seconds - seconds));
    stage->elapsed_seconds = (float)MAX(0, seconds - stage->seconds);
    stage->seconds = seconds;

    if (!scene->has_map && view_map(stage->view)) {
        close_ground(scene);
        open_ground(scene);
    }
    landscape_update(scene->landscape, stage->view);
    cast_gather(scene->cast, stage);
    effects_thin_out(stage, scene->particles, scene->haze_share);
    particles_advance(scene->particles, stage->elapsed_seconds);
    triggers_run(scene->particles, stage, scene->cast);
    soundscape_play(scene->audio, stage, scene->cast);
    ore_update(scene->ore, stage->view);
    road_map_update(scene->roads, stage->view);
    fog_update(scene->fog, stage->view, stage->shown, MAX(last.x - first.x, last.y - first.y) / FOG_TEXELS_ACROSS,
               elapsed_seconds);
    minimap_update(scene->minimap, stage, elapsed_seconds);
}

void scene_draw_ground(Scene *scene) {
    const Stage *stage = &scene->stage;
    scene->is_ground_sharp = tiles_draw(scene->tiles, stage);
    road_map_draw(scene->roads, stage);
    effects_draw_marks(stage, &scene->stamps, scene->particles, scene->cast);
    const WorldRect all = stage_land(stage);
    const WorldRect land = {MAX(all.left, stage->shown.left), MAX(all.top, stage->shown.top),
                            MIN(all.right, stage->shown.right), MIN(all.bottom, stage->shown.bottom)};
    if (land.left < land.right && land.top < land.bottom)
        fog_draw(scene->fog, stage->batch, land, stage_rect(stage, land));
    const Rect edge = stage_rect(stage, all);
    const Rect near_window = rect_inset((Rect){0, 0, (float)stage->camera.width, (float)stage->camera.height}, -8);
    shape_rounded_outline(stage->batch, rect_inset(rect_intersection(edge, near_window), -2), 0, 2, COLOUR_LINE);
    // A deposit can be known before its ground is explored, so ore lies over the fog.
    ore_draw(scene->ore, stage);
    territory_draw(stage, false);
    crystals_draw(stage);
    cast_draw(scene->cast, stage, CAST_WRECKS);
}

void scene_stress_network(Scene *scene) {
    territory_draw(&scene->stage, true);
    road_map_trace(scene->roads, &scene->stage, 2, colour_fade(COLOUR_TEXT, 0.6F));
}

const Terrain *scene_terrain(const Scene *scene) {
    return landscape_terrain(scene->landscape);
}

void scene_draw_actors(Scene *scene) {
    const Stage *stage = &scene->stage;
    cast_draw(scene->cast, stage, CAST_GROUND);
    cast_draw(scene->cast, stage, CAST_ICONS);
    effects_draw_smoke(stage, &scene->stamps, scene->particles);
    cast_draw(scene->cast, stage, CAST_AIR);
    effects_draw_light(stage, &scene->stamps, scene->particles, scene->cast);
}

bool scene_is_ground_sharp(const Scene *scene) {
    return scene->is_ground_sharp;
}

void scene_draw_minimap(Scene *scene, Rect place) {
    minimap_draw(scene->minimap, &scene->stage, scene->roads, place);
}

void scene_draw_portrait(Scene *scene, const Design *design, unsigned slot, Rect place) {
    cast_draw_portrait(scene->cast, design, slot, place);
}
