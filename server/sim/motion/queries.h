// Finding bodies by place, and finding room. The order of results is the same after a save is loaded, and does not
// depend on bodies elsewhere.
#pragma once

#include "server/sim/motion/motion.h"

enum { BODY_LAYERS_ALL = (1 << BODY_LAYER_COUNT) - 1 };

// Which bodies count: bit `1 << layer` and bit `1 << side` for each that does.
typedef struct {
    uint32_t layers;
    uint32_t sides;
} BodyFilter;

// Grows as needed; keep one and use it again. Starts as {0}.
typedef struct {
    BodyId *ids;
    size_t count;
    size_t capacity;
} BodyList;

void body_list_clear(BodyList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BodyList, body_list_clear)

// Fills `found` with the bodies whose outline (field, or else hull) reaches into the disc.
void motion_find(const Motion *motion, Point centre, int32_t radius, BodyFilter filter, BodyList *found);
// Of those, the one whose centre is nearest; or BODY_NONE. Faster than motion_find where bodies are many.
BodyId motion_nearest(const Motion *motion, Point centre, int32_t radius, BodyFilter filter);

typedef struct {
    BodyId body; // BODY_NONE if the ray meets nothing
    Point point; // on its outline
    int32_t distance;
} RayHit;

// The first outline that the segment enters; one that holds `from` is met at distance 0. Terrain is not looked at.
RayHit motion_cast_ray(const Motion *motion, Point from, Point to, BodyFilter filter);

// Whether motion_add would succeed.
bool motion_has_room(const Motion *motion, const BodySpec *spec);
// Finds a position with room, within `reach` of `spec->position`, and nearest to it or nearly so.
bool motion_find_room(const Motion *motion, const BodySpec *spec, int32_t reach, Point *position);
// Finds a position with room whose hull is within `gap` of the host's hull, with no obstacle between: for production,
// unloading and teleporting. It is as near the direction of `spec->position` as can be.
bool motion_find_room_beside(const Motion *motion, const BodySpec *spec, BodyId host, int32_t gap, Point *position);
