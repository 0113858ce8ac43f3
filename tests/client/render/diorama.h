// A view whose records the test sets by hand, and a scene that shows it. The records go through the real codec.
#pragma once

#include "client/render/scene.h"
#include "maps/terrain.h"
#include "protocol/view/sender.h"

typedef struct {
    Sender *sender;
    View *view;
    Scene *scene;
    Terrain *terrain;
    Camera camera;
    int32_t tick;
    GArray *records[RECORD_KIND_COUNT];
} Diorama;

// `own_colony` is -1 for a spectator. The camera is on the first start.
Diorama *diorama_new(Batch *batch, SectorSpec sector, int32_t own_colony, int32_t width, int32_t height);
void diorama_free(Diorama *diorama);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diorama, diorama_free)

// From the text of a .design file. Returns its number.
int32_t diorama_add_design(Diorama *diorama, const char *text);
// The result lasts until the next unit is added.
ObjectRecord *diorama_add_unit(Diorama *diorama, int32_t design, int32_t colony, WorldPoint place);

// Moves the units by one tick, tells the view, and updates the scene.
void diorama_tick(Diorama *diorama);
void diorama_draw(const Diorama *diorama);
// Ticks and draws until the ground has been painted.
void diorama_settle(Diorama *diorama);
