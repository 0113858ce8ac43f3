#include "server/sim/motion/queries.h"

#include "server/sim/motion/state.h"

// No sector has two points further apart.
enum { LONGEST_REACH = 2 * MAX_SECTOR_SIDE_M * METRE };

void body_list_clear(BodyList *list) {
    g_free(list->ids);
    *list = (BodyList){0};
}

typedef struct {
    Point centre;
    int32_t radius;
    BodyFilter filter;
} Disc;

static inline uint32_t passes(BodyFilter filter, const Body *body) {
    return filter.layers >> body->layer & filter.sides >> body->side & 1;
}

// 1 or 0, with no branch.
static inline uint32_t reaches_into(const Disc *disc, const Body *body) {
    const int32_t reach = disc->radius + MAX(body->radius, body->field_radius);
    return passes(disc->filter, body) & (point_distance_squared(body->position, disc->centre) <= square(reach));
}

typedef struct {
    Disc disc;
    BodyId *next;
} Finding;

static inline void list_body(void *context, BodyId id, const Body *body) {
    Finding *finding = context;
    *finding->next = id;
    finding->next += reaches_into(&finding->disc, body);
}

void motion_find(const Motion *motion, Point centre, int32_t radius, BodyFilter filter, BodyList *found) {
    if (found->capacity <= motion->slot_count) {
        found->capacity = motion->slot_capacity + 1;
        found->ids = g_renew(BodyId, found->ids, found->capacity);
    }
    Finding finding = {{centre, MIN(radius, LONGEST_REACH), filter}, found->ids};
    grid_visit_sides_around(&motion->grid, motion->bodies, centre, finding.disc.radius, filter.sides, list_body,
                            &finding);
    found->count = (size_t)(finding.next - found->ids);
}

typedef struct {
    Disc disc;
    BodyId best;
    int64_t best_squared;
} Nearest;

static inline void compare_body(void *context, BodyId id, const Body *body) {
    Nearest *nearest = context;
    const int64_t distance_squared = point_distance_squared(body->position, nearest->disc.centre);
    if ((reaches_into(&nearest->disc, body) & (distance_squared < nearest->best_squared)) != 0) {
        nearest->best = id;
        nearest->best_squared = distance_squared;
    }
}

BodyId motion_nearest(const Motion *motion, Point centre, int32_t radius, BodyFilter filter) {
    enum { FIRST_REACH = 14 * METRE };
    radius = MIN(radius, LONGEST_REACH);
    for (int32_t reach = MIN(FIRST_REACH, radius);; reach = MIN(3 * reach, radius)) {
        Nearest nearest = {{centre, radius, filter}, BODY_NONE, INT64_MAX};
        grid_visit_sides_around(&motion->grid, motion->bodies, centre, reach, filter.sides, compare_body, &nearest);
        if (reach == radius || nearest.best_squared <= square(reach))
            return nearest.best;
    }
}

typedef struct {
    Point from;
    Point way;
    int32_t length;
    BodyFilter filter;
    RayHit hit;
} Ray;

static inline void meet_body(void *context, BodyId id, const Body *body) {
    Ray *ray = context;
    if (passes(ray->filter, body) == 0)
        return;
    const Point offset = point_sub(body->position, ray->from);
    const int64_t outline_squared = square(body_outline(body));
    int64_t distance = 0;
    if (point_dot(offset, offset) > outline_squared) {
        if (point_dot(offset, ray->way) <= 0)
            return;
        const int64_t spare = outline_squared - square(point_cross(offset, ray->way) / ray->length);
        if (spare < 0)
            return;
        distance = MAX(point_dot(offset, ray->way) / ray->length - integer_sqrt(spare), 0);
    }
    if (distance < ray->hit.distance)
        ray->hit = (RayHit){.body = id, .distance = (int32_t)distance};
}

RayHit motion_cast_ray(const Motion *motion, Point from, Point to, BodyFilter filter) {
    const int32_t length = point_distance(from, to);
    Ray ray = {from, point_sub(to, from), length, filter, {.body = BODY_NONE, .distance = length + 1}};
    grid_visit(&motion->grid, motion->bodies, (Point){MIN(from.x, to.x), MIN(from.y, to.y)},
               (Point){MAX(from.x, to.x), MAX(from.y, to.y)}, filter.sides, meet_body, &ray);
    if (ray.hit.body == BODY_NONE)
        return (RayHit){BODY_NONE, to, length};
    ray.hit.point = point_add(from, point_scale(ray.way, ray.hit.distance, MAX(length, 1)));
    return ray.hit;
}
