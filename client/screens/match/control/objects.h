// Questions that the player's controls ask about the units and wrecks of a view.
#pragma once

#include "client/render/camera.h"
#include "protocol/view/view.h"

// A place that the player points at, and what stands there.
typedef struct {
    WorldPoint point;
    uint32_t object; // or 0
} Target;

static inline WorldPoint world_point_of(Point point) {
    return (WorldPoint){(double)point.x / METRE, (double)point.y / METRE};
}

static inline WorldPoint object_place(const ViewObject *object) {
    return (WorldPoint){object->pose.x, object->pose.y};
}

static inline bool object_has(const ViewObject *object, int32_t flags) {
    return (object->record.flags & flags) != 0;
}

// The formation that it obeys: 0 for a lone unit, and for a member on manual.
static inline uint32_t object_commander(const ViewObject *object) {
    return object_has(object, OBJECT_MANUAL) ? 0 : (uint32_t)object->record.formation;
}

// The nearest point that lies in the sector.
Point sector_point_near(const View *view, WorldPoint point);

// The short way round, where the sector wraps.
WorldPoint offset_between(const View *view, WorldPoint from, WorldPoint to);

bool is_spectating(const View *view);

// The player's; all 0 until they have arrived, and for a spectator.
TechLevels own_levels(const View *view);

// With a colony of another team, which takes supply lines.
bool is_at_peace_with(const View *view, int32_t colony);

// A wreck is neither. A unit of another team is hostile even in a peace: it is a contact, and takes no orders.
bool object_is_own(const View *view, const ViewObject *object);
bool object_is_hostile(const View *view, const ViewObject *object);

// Until its design has arrived, an object has none, has no blocks and does not move.
const Design *object_design(const View *view, const ViewObject *object);
BlockSet object_blocks(const View *view, const ViewObject *object);
bool object_can_move(const View *view, const ViewObject *object);

// What is under the pixel. Aim is forgiven by a few pixels, and a unit is preferred to a wreck.
Target target_at(const View *view, const Camera *camera, Vec2 pixel);

// The known deposit that covers the point, or NULL.
const DepositRecord *deposit_at(const View *view, WorldPoint point);

// The colony's oldest factory, or else its oldest unit. NULL if none is known.
const ViewObject *home_unit(const View *view, int32_t colony);
