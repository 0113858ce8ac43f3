#include "maps/landmarks.h"

uint32_t region_graph_nearest(const RegionGraph *graph, Point point) {
    uint32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < graph->region_count; i++) {
        const int64_t distance = point_distance_squared(graph->regions[i].centre, point);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
