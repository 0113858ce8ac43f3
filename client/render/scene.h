// The picture and the sound of the battlefield. A frame is: scene_update, scene_draw_ground, marks that lie under
// units (selection rings), scene_draw_actors, then marks that lie over them (bars, order lines).
#pragma once

#include "client/audio/audio.h"
#include "client/render/batch.h"
#include "client/render/camera.h"
#include "maps/terrain.h"
#include "protocol/view/view.h"

typedef struct Scene Scene;

// One scene shows one view, which must outlive it. `audio` may be NULL.
Scene *scene_new(Batch *batch, Audio *audio, const View *view);
void scene_free(Scene *scene);

// How many particles may live at once, as a percentage of the usual number. Shots show even at 0.
void scene_set_particle_percent(Scene *scene, int percent);

// Once after each view_advance. `elapsed_seconds` is real time since the last frame.
void scene_update(Scene *scene, const Camera *camera, float elapsed_seconds);

// Terrain, roads, borders, deposits, concentrate, marks, wrecks and fog. Covers the whole window.
void scene_draw_ground(Scene *scene);
// After the ground: tints each territory, and picks out the roads.
void scene_stress_network(Scene *scene);
// As the side knows it. It lasts until the next update.
const Terrain *scene_terrain(const Scene *scene);
// Units, rockets and effects.
void scene_draw_actors(Scene *scene);
// The ground is painted in the background, and is blurred for a moment where the camera has just arrived.
bool scene_is_ground_sharp(const Scene *scene);

// The whole sector stretched over `place`, with fog, known deposits and a dot for each unit. The caller keeps the
// sector's proportions, and adds the camera's frame and pings.
void scene_draw_minimap(Scene *scene, Rect place);

// A design's picture in a colony's colours, fitted into `place`, at any size. `slot` is as for team_colour.
void scene_draw_portrait(Scene *scene, const Design *design, unsigned slot, Rect place);
