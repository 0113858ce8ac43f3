#include "client/screens/match/control/objects.h"

enum { AIM_TOLERANCE_PIXELS = 8 };

Point sector_point_near(const View *view, WorldPoint point) {
    const ViewMatch *match = view_match(view);
    if (match->wraps)
        point.x = wrapped_x(point.x, match->width_m);
    return (Point){(int32_t)(CLAMP(point.x, 0.5, match->width_m - 0.5) * METRE),
                   (int32_t)(CLAMP(point.y, 0.5, match->height_m - 0.5) * METRE)};
}

WorldPoint offset_between(const View *view, WorldPoint from, WorldPoint to) {
    const ViewMatch *match = view_match(view);
    return (WorldPoint){match->wraps ? remainder(to.x - from.x, match->width_m) : to.x - from.x, to.y - from.y};
}

bool is_spectating(const View *view) {
    return view_match(view)->own_colony < 0;
}

TechLevels own_levels(const View *view) {
    const ColonyRecord *colony = view_colony(view, view_match(view)->own_colony);
    TechLevels levels = {0};
    for (Tech tech = 0; colony && tech < TECH_COUNT; tech++)
        levels.level[tech] = MIN(colony->levels[tech], INT32_MAX - 1); // so that each has a next
    return levels;
}

bool is_at_peace_with(const View *view, int32_t colony) {
    const ColonyRecord *own = is_spectating(view) ? NULL : view_colony(view, view_match(view)->own_colony);
    return own && (own->at_peace >> colony & 1);
}

bool object_is_own(const View *view, const ViewObject *object) {
    return object->record.colony == view_match(view)->own_colony && !object_has(object, OBJECT_WRECK);
}

bool object_is_hostile(const View *view, const ViewObject *object) {
    return !view_is_friendly(view, object->record.colony) && !object_has(object, OBJECT_WRECK);
}

const Design *object_design(const View *view, const ViewObject *object) {
    const ViewDesign *known = view_design(view, object->record.design);
    return known ? known->design : NULL;
}

BlockSet object_blocks(const View *view, const ViewObject *object) {
    const Design *design = object_design(view, object);
    return design ? design_blocks(design) : 0;
}

bool object_can_move(const View *view, const ViewObject *object) {
    const Design *design = object_design(view, object);
    return design && design->engine_g > 0;
}

Target target_at(const View *view, const Camera *camera, Vec2 pixel) {
    Target target = {.point = camera_to_world(camera, pixel)};
    const double tolerance_m = AIM_TOLERANCE_PIXELS / camera->pixels_per_metre;
    double best = INFINITY;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (const ViewObject *object = objects; object != objects + count; object++) {
        const double reach_m = (double)object->record.radius / METRE + tolerance_m;
        const double x = camera_image_x(camera, object->pose.x) - target.point.x;
        const double y = object->pose.y - target.point.y;
        // Measured in shares of the reach, so that a small unit can be picked from above a large one.
        const double miss = (x * x + y * y) / (reach_m * reach_m);
        const double rank = object_has(object, OBJECT_WRECK) ? miss + 1 : miss;
        if (miss <= 1 && rank < best && !object_has(object, OBJECT_CARRIED | OBJECT_HIDDEN)) {
            best = rank;
            target.object = object->record.id;
        }
    }
    return target;
}

const DepositRecord *deposit_at(const View *view, WorldPoint point) {
    size_t count = 0;
    const DepositRecord *deposits = view_deposits(view, &count);
    for (size_t i = 0; i < count; i++) {
        const WorldPoint offset = offset_between(view, point, world_point_of(deposits[i].centre));
        if (deposits[i].ore_t > 0 && hypot(offset.x, offset.y) <= deposits[i].radius_m)
            return &deposits[i];
    }
    return NULL;
}

const ViewObject *home_unit(const View *view, int32_t colony) {
    const ViewObject *home = NULL;
    uint64_t best = UINT64_MAX;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        if (objects[i].record.colony != colony || object_has(&objects[i], OBJECT_WRECK))
            continue;
        const bool builds = block_set_has(object_blocks(view, &objects[i]), BLOCK_FACTORY);
        const uint64_t rank = (builds ? 0 : UINT64_C(1) << 32) + objects[i].record.id;
        if (rank < best) {
            best = rank;
            home = &objects[i];
        }
    }
    return home;
}
