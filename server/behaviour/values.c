#include "server/behaviour/values.h"

#include "common/base/limits.h"
#include "common/script/model/operations.h"
#include "server/behaviour/roster.h"

enum { LONGEST = 2 * MAX_SECTOR_SIDE_M * METRE };

static Point far_corner(const Runtime *runtime) {
    const Terrain *terrain = world_terrain(runtime->world);
    return (Point){terrain_width(terrain) * METRE - 1, terrain_height(terrain) * METRE - 1};
}

void values_set_way(const Runtime *runtime, ScriptValue *way, const ScriptValue *from, const ScriptValue *to) {
    store_vec(way, vec_way(vec_at(from), vec_at(to), in_metres(runtime->girth)));
}

double values_distance(const Runtime *runtime, Point from, const ScriptValue *to) {
    return vec_length(vec_way((Vec){in_metres(from.x), in_metres(from.y)}, vec_at(to), in_metres(runtime->girth)));
}

int32_t values_length(const ScriptValue *metres) {
    return (int32_t)values_round(metres->number * METRE, 0, LONGEST);
}

Point values_inside_sector(const Runtime *runtime, Point point) {
    return point_clamp(point_wrapped(point, runtime->girth), (Point){0, 0}, far_corner(runtime));
}

Point values_point(const Runtime *runtime, const ScriptValue *vec) {
    return values_inside_sector(
        runtime, (Point){(int32_t)values_round(vec[0].number * METRE, -LONGEST, LONGEST), values_length(&vec[1])});
}

bool values_is_in_sector(const Runtime *runtime, const ScriptValue *vec) {
    const Terrain *terrain = world_terrain(runtime->world);
    const bool is_between_edges = vec[0].number >= 0 && vec[0].number < terrain_width(terrain);
    return (is_between_edges || runtime->girth != 0) && vec[1].number >= 0 && vec[1].number < terrain_height(terrain);
}

ScriptObject *values_unit(Runtime *runtime, ObjectId id) {
    if (id == 0)
        return NULL;
    const Instance *own = roster_find_any(runtime, LEVEL_UNIT, id);
    return own ? own->object
               : script_instance_new(runtime->vm, script_root_module(runtime->program, SCRIPT_ROOT_UNIT), id);
}
