#include "maps/generator/sea.h"

#include "maps/generator/strokes.h"

enum {
    WIDEST_CHANNEL = 50 * METRE,
    ISLET = 36 * METRE,
    RING_FOR_ISLET = 150 * METRE,
    LEAST_REACH = 130 * METRE,
    START_LAND = 34 * METRE,      // kept between a start and the rim
    LEAST_START_LAND = 9 * METRE, // in a crowded sector, where islands may touch
};

Sea sea_plan(SectorSpec spec, const Point *starts) {
    Sea sea = {.start_count = spec.start_count, .extent = {spec.width * METRE, spec.height * METRE}};
    int32_t margin = INT32_MAX;
    for (int32_t i = 0; i < spec.start_count; i++) {
        const Point start = sea.starts[i] = starts[i];
        margin = MIN(margin, MIN(MIN(start.x, sea.extent.x - start.x), MIN(start.y, sea.extent.y - start.y)));
    }
    const int32_t gap = point_distance(starts[0], starts[1]);
    sea.channel = CLAMP(gap / 9, 4 * METRE, WIDEST_CHANNEL);
    sea.rim = CLAMP(margin - START_LAND, 0, sea.channel) / 2;
    sea.reach = MAX(gap / 2 + gap / 10, LEAST_REACH);
    if (point_distance(starts[0], point_scale(sea.extent, 1, 2)) >= RING_FOR_ISLET)
        sea.islet = ISLET;
    return sea;
}

// The two starts that are nearest to a point.
typedef struct {
    Point first, second;
} Neighbours;

static Neighbours neighbours_of(const Sea *sea, Point point) {
    Neighbours found = {0};
    int64_t least = INT64_MAX;
    int64_t next = INT64_MAX;
    for (int32_t i = 0; i < sea->start_count; i++) {
        const int64_t distance = point_distance_squared(sea->starts[i], point);
        if (distance < least) {
            found = (Neighbours){sea->starts[i], found.first};
            next = least;
            least = distance;
        } else if (distance < next) {
            found.second = sea->starts[i];
            next = distance;
        }
    }
    return found;
}

// From half of `width` to one and a half times it.
static int32_t vary(int32_t width, int32_t height) {
    return width - (int32_t)((int64_t)width * CLAMP(height, -NOISE_ONE / 2, NOISE_ONE / 2) / NOISE_ONE);
}

int32_t sea_depth(const Sea *sea, Point point, int32_t height) {
    const Neighbours starts = neighbours_of(sea, point);
    const int64_t from_start_squared = point_distance_squared(starts.first, point);
    const int32_t from_start = (int32_t)integer_sqrt(from_start_squared);
    const int32_t from_midline = (int32_t)((point_distance_squared(starts.second, point) - from_start_squared) /
                                           (2 * (int64_t)MAX(point_distance(starts.first, starts.second), 1)));
    const int32_t from_edge = MIN(MIN(point.x, sea->extent.x - point.x), MIN(point.y, sea->extent.y - point.y));
    const int32_t channel = vary(sea->channel, height);
    const int32_t past_reach = from_start - sea->reach + 2 * (channel - sea->channel);
    const int32_t rounding = 2 * sea->channel;
    const int32_t offshore = smooth_greatest(past_reach, vary(sea->rim, height) - from_edge, rounding);
    int32_t depth = smooth_greatest(channel - from_midline, offshore, rounding);
    if (sea->islet > 0) {
        const int32_t from_islet = point_distance(point, point_scale(sea->extent, 1, 2)) - sea->islet;
        depth = MIN(smooth_greatest(depth, channel + 8 * METRE - from_islet, rounding),
                    from_islet + vary(sea->islet / 3, height) - sea->islet / 3);
    }
    return MIN(depth, from_start - LEAST_START_LAND);
}

bool sea_is_shoal(const Sea *sea, Point point, int32_t height) {
    const Neighbours starts = neighbours_of(sea, point);
    const Point line = point_sub(starts.second, starts.first);
    const Point offset = point_sub(point, starts.first);
    // The two starts change places in mid-strait, and the shoal must bend the same way on both sides of that.
    const bool is_eastward = line.x != 0 ? line.x > 0 : line.y > 0;
    const int32_t bend = (vary(sea->channel, height) - sea->channel) * (is_eastward ? 1 : -1);
    const int64_t aside = point_cross(offset, line) / MAX(point_length(line), 1) + bend;
    return point_dot(offset, line) > 0 && ABS(aside) < vary(MAX(sea->channel / 3, 8 * METRE), -height);
}
