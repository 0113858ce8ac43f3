#include "server/sim/motion/room.h"

#include "server/sim/motion/queries.h"

typedef struct {
    const Body *body;
    BodyId self;
    bool touches;
} Fit;

static inline void check_fit(void *context, BodyId id, const Body *other) {
    Fit *fit = context;
    if (id != fit->self && other->layer == fit->body->layer &&
        point_distance_squared(other->position, fit->body->position) <= square(bodies_clearance(fit->body, other)))
        fit->touches = true;
}

bool room_among_bodies(const Motion *motion, const Body *body, BodyId self) {
    Fit fit = {body, self, false};
    grid_visit_around(&motion->grid, motion->bodies, body->position, body_outline(body), check_fit, &fit);
    return !fit.touches;
}

bool room_on_ground(const Motion *motion, const Body *body, Footing footing) {
    if (!point_equal(within_plane(motion, body->position), body->position))
        return false;
    ground_catch_up(motion->ground);
    return body->layer != BODY_LAYER_GROUND ||
           ground_blocked_within(motion->ground, footing.passable, body->position, body->radius).count == 0;
}

Body room_body_of(const Motion *motion, const BodySpec *spec) {
    return (Body){.position = point_wrapped(spec->position, motion->girth),
                  .radius = CLAMP(spec->radius, BODY_MIN_RADIUS, BODY_MAX_RADIUS),
                  .owner = spec->owner,
                  .layer = (uint8_t)spec->layer,
                  .side = (uint8_t)spec->side,
                  .colony = (uint8_t)spec->colony,
                  .flags = BODY_EXISTS};
}

static bool fits_at(const Motion *motion, const BodySpec *spec, Point position) {
    Body body = room_body_of(motion, spec);
    body.position = point_wrapped(position, motion->girth);
    return room_on_ground(motion, &body, spec->footing) && room_among_bodies(motion, &body, BODY_NONE);
}

bool motion_has_room(const Motion *motion, const BodySpec *spec) {
    return fits_at(motion, spec, spec->position);
}

// Whether no rock or wall stands between the host and the place.
static bool nothing_between(const Motion *motion, const BodySpec *spec, const Body *host, Point position) {
    if (spec->layer != BODY_LAYER_GROUND || host->layer != BODY_LAYER_GROUND)
        return true;
    const Point way = point_sub(position, host->position);
    const int32_t length = point_length(way);
    for (int32_t along = host->radius; along < length; along += METRE / 2) {
        const Cell cell = cell_of(point_add(host->position, point_scale(way, along, length)));
        if (terrain_mask_has(TERRAIN_MASK_SOLID, terrain_at(motion->terrain, cell.x, cell.y)))
            return false;
    }
    return true;
}

// Tries places round a circle, a hull's radius apart, from `bearing` outwards to both sides. `host` may be NULL.
static bool search_ring(const Motion *motion, const BodySpec *spec, const Body *host, int32_t distance, Angle bearing,
                        Point *position) {
    const Point centre = host != NULL ? host->position : spec->position;
    const int32_t places = MAX(6 * distance / MAX(spec->radius, BODY_MIN_RADIUS), 6);
    for (int32_t i = 0; i < places; i++) {
        const int32_t turn = (i % 2 == 0 ? -1 : 1) * ((i + 1) / 2);
        const Angle angle = (Angle)(bearing + (int64_t)turn * FULL_TURN / places);
        const Point place = point_add(centre, point_at_angle(angle, distance));
        if (fits_at(motion, spec, place) && (host == NULL || nothing_between(motion, spec, host, place))) {
            *position = point_wrapped(place, motion->girth);
            return true;
        }
    }
    return false;
}

bool motion_find_room(const Motion *motion, const BodySpec *spec, int32_t reach, Point *position) {
    if (motion_has_room(motion, spec)) {
        *position = point_wrapped(spec->position, motion->girth);
        return true;
    }
    // Starting towards the middle of the sector treats opposite corners alike.
    const Angle bearing = point_angle(point_sub(point_scale(motion->extent, 1, 2), spec->position));
    for (int32_t distance = METRE / 2; distance <= reach; distance += MAX(METRE / 2, MIN(distance / 4, spec->radius)))
        if (search_ring(motion, spec, NULL, distance, bearing, position))
            return true;
    return false;
}

bool motion_find_room_beside(const Motion *motion, const BodySpec *spec, BodyId host, int32_t gap, Point *position) {
    enum { SLACK = METRE / 16 };
    const Body *body = &motion->bodies[host];
    const Angle bearing = point_angle(point_way(body->position, spec->position, motion->girth));
    const int32_t gaps[] = {gap / 2, MIN(SLACK, gap), MAX(gap - SLACK, 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (search_ring(motion, spec, body, body->radius + spec->radius + gaps[i], bearing, position))
            return true;
    return false;
}
