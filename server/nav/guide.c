#include "server/nav/guide.h"

#include <string.h>

enum { LOOK_AHEAD = 400 * METRE };

void guide_archive(Guide *guide, const RegionGraph *graph, Archive *archive) {
    const int64_t last_region = (int64_t)MAX(graph->region_count, 1) - 1;
    ARCHIVE(archive, "guide.following", guide->following);
    ARCHIVE(archive, "guide.needed", guide->needed);
    ARCHIVE(archive, "guide.finished", guide->finished);
    ARCHIVE_IN(archive, "guide.from", guide->from, 0, last_region);
    ARCHIVE_IN(archive, "guide.to", guide->to, 0, last_region);
}

// A* backwards, so that `next` leads from `first` to `last`. Returns the number of regions expanded.
static int32_t find_regions(const RegionGraph *graph, uint16_t first, uint16_t last, GuideScratch *scratch) {
    memset(scratch->distance_m, 0xff, graph->region_count * sizeof scratch->distance_m[0]);
    scratch->distance_m[last] = 0;
    scratch->next[first] = scratch->next[last] = last;
    scratch->heap.count = 0;
    key_heap_push(&scratch->heap, last);
    int32_t expanded = 0;
    while (scratch->heap.count > 0) {
        const uint16_t index = (uint16_t)key_heap_pop(&scratch->heap);
        if (index == first)
            break;
        expanded++;
        const Region *region = &graph->regions[index];
        for (uint32_t i = 0; i < region->link_count; i++) {
            const RegionLink *link = &graph->links[region->first_link + i];
            const uint32_t distance_m = scratch->distance_m[index] + (uint32_t)link->length_m;
            if (distance_m >= scratch->distance_m[link->to])
                continue;
            scratch->distance_m[link->to] = distance_m;
            scratch->next[link->to] = index;
            const int32_t left_m =
                point_distance(graph->regions[link->to].centre, graph->regions[first].centre) / METRE;
            key_heap_push(&scratch->heap, (uint64_t)(distance_m + (uint32_t)left_m) << 16 | link->to);
        }
    }
    return expanded;
}

// The point of a link that is nearest to `position`.
static Point nearest_on_link(Point from, Point to, Point position) {
    const Point link = point_sub(to, from);
    const int32_t length = point_length(link);
    if (length == 0)
        return to;
    const int64_t along = point_dot(point_sub(position, from), link) / length;
    return point_add(from, point_scale(link, CLAMP(along, 0, length), length));
}

static Point step_towards(Point from, Point to, int32_t step) {
    return point_distance(from, to) <= step ? to : point_add(from, point_with_length(point_sub(to, from), step));
}

Point guide_advance(Guide *guide, const RegionGraph *graph, Point position, Point goal, GuideScratch *scratch,
                    int32_t *nodes) {
    if (!guide->following)
        guide->from = guide->to = (uint16_t)region_graph_nearest(graph, position);
    guide->following = true;
    const uint16_t last = (uint16_t)region_graph_nearest(graph, goal);
    *nodes += find_regions(graph, guide->to, last, scratch) / 2;

    // Take up the next link as soon as any of it is near.
    while (guide->to != last) {
        const uint16_t next = scratch->next[guide->to];
        const Point join = nearest_on_link(graph->regions[guide->to].centre, graph->regions[next].centre, position);
        if (point_distance(join, position) > LOOK_AHEAD / 2)
            break;
        guide->from = guide->to;
        guide->to = next;
    }
    const Point end = graph->regions[guide->to].centre;
    guide->finished = guide->to == last && point_distance(end, position) <= LOOK_AHEAD / 2;
    return step_towards(nearest_on_link(graph->regions[guide->from].centre, end, position), end, LOOK_AHEAD);
}
