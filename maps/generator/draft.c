#include "maps/generator/draft.h"

#include "maps/generator/land.h"

enum { UNIT = 1 << 24 };

Point draft_place(const Draft *draft, Polar place, int32_t copy, int32_t copies) {
    const Point direction = point_at_angle((Angle)(draft->phase + place.angle + copy * FULL_TURN / copies), UNIT);
    const Point offset = {(int32_t)scale(scale(draft->ring.x, place.distance, RING_DISTANCE), direction.x, UNIT),
                          (int32_t)scale(scale(draft->ring.y, place.distance, RING_DISTANCE), direction.y, UNIT)};
    return point_add(draft->plan->middle, offset);
}

Polar draft_polar(const Draft *draft, Point point) {
    const Point offset = point_sub(point, draft->plan->middle);
    const Point on_circle = {(int32_t)scale(offset.x, RING_DISTANCE, draft->ring.x),
                             (int32_t)scale(offset.y, RING_DISTANCE, draft->ring.y)};
    return (Polar){point_angle(on_circle) - draft->phase, point_length(on_circle)};
}

Polar draft_roll_place(Draft *draft) {
    const int32_t x = draft_roll(draft, 0, 2 * draft->plan->middle.x);
    return draft_polar(draft, (Point){x, draft_roll(draft, 0, 2 * draft->plan->middle.y)});
}

bool draft_is_inside(const Draft *draft, Point point, int32_t margin) {
    const Point offset = point_sub(point, draft->plan->middle);
    return ABS(offset.x) <= draft->plan->middle.x - margin && ABS(offset.y) <= draft->plan->middle.y - margin;
}

static void clear(Draft *draft, Point from, Point to, int32_t radius) {
    const int32_t stroke_radius = radius + CLEARING_MARGIN;
    strokes_add(draft->plan->clearings, (Stroke){LAYER_CLEARING, from, to, stroke_radius, stroke_radius});
}

void draft_clear(Draft *draft, Point centre, int32_t radius) {
    clear(draft, centre, centre, radius);
}

int32_t draft_add_site(Draft *draft, Point point, int32_t clearing) {
    g_array_append_val(draft->sites, point);
    if (clearing > 0)
        draft_clear(draft, point, clearing);
    return (int32_t)draft->sites->len - 1;
}

int32_t draft_add_orbit(Draft *draft, Polar place, int32_t clearing) {
    const int32_t first = (int32_t)draft->sites->len;
    const int32_t copies = draft->plan->spec.start_count;
    for (int32_t copy = 0; copy < copies; copy++)
        draft_add_site(draft, draft_place(draft, place, copy, copies), clearing);
    return first;
}

void draft_add_road(Draft *draft, int32_t from, int32_t to, int32_t extra_radius) {
    const Road road = {(uint16_t)from, (uint16_t)to};
    g_array_append_val(draft->roads, road);
    clear(draft, draft_site(draft, from), draft_site(draft, to), CORRIDOR_RADIUS_M * METRE + extra_radius);
}

void draft_join_orbits(Draft *draft, int32_t from, int32_t to, int32_t shift, int32_t extra_radius) {
    const int32_t copies = draft->plan->spec.start_count;
    for (int32_t copy = 0; copy < copies; copy++)
        draft_add_road(draft, from + copy, to + (copy + shift) % copies, extra_radius);
}
