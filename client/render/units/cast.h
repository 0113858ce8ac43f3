// The units and wrecks that are on screen in a frame, and how to draw them.
#pragma once

#include "client/render/stage.h"
#include "client/render/units/wardrobe.h"

typedef struct {
    const ObjectRecord *record;
    const MachineRecord *machine; // NULL for a colony's unit
    const Layout *layout;
    Pose pose;
    Vec2 centre;    // on screen
    Vec2 facing;    // a unit vector
    float diameter; // on screen
    unsigned slot;  // of its team
} Actor;

typedef enum { CAST_WRECKS, CAST_GROUND, CAST_AIR, CAST_ICONS, CAST_GROUP_COUNT } CastGroup;

typedef struct Cast Cast;

Cast *cast_new(Batch *batch);
void cast_free(Cast *cast);

// Finds who is on screen. The actors last until the view next changes.
void cast_gather(Cast *cast, const Stage *stage);
// An icon has no layout or facing.
const Actor *cast_actors(const Cast *cast, CastGroup group, size_t *count);
void cast_draw(const Cast *cast, const Stage *stage, CastGroup group);

void cast_draw_portrait(const Cast *cast, const Design *design, unsigned slot, Rect place);

// Where a point of the actor's own square of side 1 is on screen.
static inline Vec2 actor_place(const Actor *actor, float x, float y) {
    return (Vec2){actor->centre.x + (x * actor->facing.x - y * actor->facing.y) * actor->diameter,
                  actor->centre.y + (x * actor->facing.y + y * actor->facing.x) * actor->diameter};
}
