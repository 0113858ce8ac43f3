#include "server/sim/motion/berth.h"

#include "server/sim/motion/journey.h"

#include <stdlib.h>

enum {
    LOOKING_RANGE = 14 * METRE, // beyond the range that it must come within
    MOST_PLACES = 9,            // to either side
    INSIDE_RANGE = METRE / 2,
    LONGEST_ARC = FULL_TURN / 9, // a berth further round than this is made for by way of a wider circle
};

typedef struct {
    const Pilot *pilot;
    Point place;
    bool taken;
} Berth;

static inline void check_berth(void *context, BodyId id, const Body *other) {
    Berth *berth = context;
    const Body *body = berth->pilot->body;
    berth->taken |= other->layer == body->layer && !body_has(other, BODY_TRAVELLING | BODY_DRIVING) &&
                    id != berth->pilot->journey->target &&
                    point_distance_squared(other->position, berth->place) <= square(bodies_clearance(body, other));
}

static bool is_taken(const Pilot *pilot, Point place) {
    Berth berth = {pilot, place, false};
    grid_visit_around(&pilot->motion->grid, pilot->motion->bodies, place, body_outline(pilot->body), check_berth,
                      &berth);
    return berth.taken;
}

static bool is_in_line(const Pilot *pilot, Point place) {
    if (pilot->body->layer != BODY_LAYER_GROUND)
        return point_equal(place, within_plane(pilot->motion, place));
    Chart *chart = journey_chart(pilot->motion, pilot->id, pilot->journey->route.chart_choice);
    Cell here;
    return chart_is_open(chart, cell_of(place)) && chart_nearest_open(chart, pilot->body->position, 1, &here) &&
           line_is_open(chart, here, cell_of(place));
}

void berth_adjust_aim(const Pilot *pilot) {
    const Journey *journey = pilot->journey;
    const Point outwards = point_sub(pilot->body->position, journey->goal);
    const int32_t width = 2 * body_outline(pilot->body);
    const int32_t ring = journey->range - INSIDE_RANGE;
    if (journey_has_spot(journey) || ring < width / 2 || journey->route.partial ||
        journey->route.next + 1 < journey->route.count ||
        point_dot(outwards, outwards) > square(journey->range + LOOKING_RANGE) ||
        !is_taken(pilot, point_add(journey->goal, point_with_length(outwards, ring))))
        return;
    const Angle bearing = point_angle(outwards);
    const int32_t step = (int32_t)((int64_t)FULL_TURN * width / ring / 8); // three quarters of a hull's width
    for (int32_t i = 2; i <= 2 * MOST_PLACES + 1 && i / 2 * step <= FULL_TURN / 2; i++) {
        const int32_t turn = i / 2 * (i % 2 == 0 ? -step : step);
        const Point berth = point_add(journey->goal, point_at_angle((Angle)(bearing + turn), ring));
        if (is_taken(pilot, berth))
            continue;
        const Angle part_way = (Angle)(bearing + CLAMP(turn, -LONGEST_ARC, LONGEST_ARC));
        const Point aim = abs(turn) <= LONGEST_ARC
                              ? berth
                              : point_add(journey->goal, point_at_angle(part_way, journey->range + width));
        if (is_in_line(pilot, aim)) {
            pilot->mover->aim = aim;
            return;
        }
    }
}
