#include "client/screens/match/control/picking.h"

typedef struct {
    const Camera *camera;
    Rect box;
    int32_t design; // 0 for any
    bool with_factories;
} BoxQuery;

static bool is_in_box(const View *view, const ViewObject *object, const void *context) {
    const BoxQuery *query = context;
    const float radius = (float)(object->record.radius * query->camera->pixels_per_metre / METRE);
    return rect_contains(rect_inset(query->box, -0.7F * radius),
                         camera_to_screen(query->camera, object_place(object))) &&
           !object_has(object, OBJECT_CARRIED) && (query->design == 0 || query->design == object->record.design) &&
           (query->with_factories || !block_set_has(object_blocks(view, object), BLOCK_FACTORY));
}

static bool pick_where(Selection *selection, const View *view, ObjectTest *passes, const void *context, bool adding) {
    Selection found;
    selection_init(&found);
    const bool any = selection_add_where(&found, view, passes, context) > 0;
    if (any && !adding)
        selection_empty(selection);
    selection_add_all(selection, view, &found);
    selection_clear(&found);
    return any;
}

// Whether it is neither the given unit nor one that a click on that unit selects.
static bool is_apart_from(const View *view G_GNUC_UNUSED, const ViewObject *object, const void *context) {
    const ViewObject *given = context;
    return object != given && (object_commander(given) == 0 || object_commander(object) != object_commander(given));
}

void pick_object(Selection *selection, const View *view, const ViewObject *object, bool adding) {
    if (!adding) {
        selection_empty(selection);
        selection_add(selection, view, object);
    } else if (selection_has(selection, object->record.id)) {
        selection_keep_where(selection, view, is_apart_from, object);
    } else if (object_is_own(view, object) || selection_count(selection) == 0) {
        selection_add(selection, view, object);
    }
}

void pick_box(Selection *selection, const View *view, const Camera *camera, Rect box, bool adding) {
    if (!pick_where(selection, view, is_in_box, &(BoxQuery){.camera = camera, .box = box}, adding))
        pick_where(selection, view, is_in_box, &(BoxQuery){camera, box, .with_factories = true}, adding);
}

void pick_alike(Selection *selection, const View *view, const Camera *camera, const ViewObject *object, bool adding) {
    if (!adding || object_is_own(view, object)) {
        if (!adding)
            selection_empty(selection);
        selection_add(selection, view, object);
    }
    const BoxQuery query = {camera, {0, 0, (float)camera->width, (float)camera->height}, object->record.design, true};
    if (object_is_own(view, object))
        selection_add_where(selection, view, is_in_box, &query);
}

static bool obeys(const View *view G_GNUC_UNUSED, const ViewObject *object, const void *context) {
    const uint32_t *formation = context;
    return object_commander(object) == *formation;
}

static bool is_member(const View *view G_GNUC_UNUSED, const ViewObject *object, const void *context) {
    const uint32_t *formation = context;
    return (uint32_t)object->record.formation == *formation;
}

void pick_formation(Selection *selection, const View *view, uint32_t formation, bool adding) {
    if (!pick_where(selection, view, obeys, &formation, adding))
        pick_where(selection, view, is_member, &formation, adding);
}

typedef struct {
    const ViewObject *given;
    bool whole_design, dropping;
} Narrowing;

static bool stays(const View *view G_GNUC_UNUSED, const ViewObject *object, const void *context) {
    const Narrowing *narrowing = context;
    const bool meant =
        narrowing->whole_design ? object->record.design == narrowing->given->record.design : object == narrowing->given;
    return meant != narrowing->dropping;
}

void pick_within(Selection *selection, const View *view, const ViewObject *object, bool whole_design, bool dropping) {
    selection_keep_where(selection, view, stays, &(Narrowing){object, whole_design, dropping});
    selection->is_exact = true;
}

static bool has_role(const View *view, const ViewObject *object, Role role, BlockSet blocks) {
    if (object_has(object, OBJECT_CARRIED))
        return false;
    const bool builds = block_set_has(blocks, BLOCK_FACTORY);
    if (role == ROLE_FACTORY)
        return builds;
    if (builds || !object_can_move(view, object))
        return false;
    const bool is_armed = (blocks & BLOCK_SET_WEAPONS) != 0;
    if (role == ROLE_FIGHTER)
        return is_armed;
    if (role == ROLE_MINER)
        return block_set_has(blocks, BLOCK_DRILL);
    // Refineries and teleports do their work by standing still.
    const bool is_plant = block_set_has(blocks, BLOCK_REFINERY) || block_set_has(blocks, BLOCK_TELEPORT);
    return object_has(object, OBJECT_IDLE) && object_commander(object) == 0 && !is_plant &&
           is_armed == (role == ROLE_IDLE_FIGHTER);
}

static bool plays_role(const View *view, const ViewObject *object, const void *context) {
    const Role *role = context;
    return has_role(view, object, *role, object_blocks(view, object));
}

void count_roles(const View *view, size_t counts[ROLE_COUNT]) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        counts[role] = 0;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        if (!object_is_own(view, &objects[i]))
            continue;
        const BlockSet blocks = object_blocks(view, &objects[i]);
        for (Role role = 0; role < ROLE_COUNT; role++)
            counts[role] += has_role(view, &objects[i], role, blocks);
    }
}

bool pick_all(Selection *selection, const View *view, Role role, bool adding) {
    return pick_where(selection, view, plays_role, &role, adding);
}

bool pick_next(Selection *selection, const View *view, Role role) {
    const ViewObject *present = selection_leader(selection);
    const uint32_t after = present && plays_role(view, present, &role) ? present->record.id : 0;
    const ViewObject *next = NULL;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        // The subtraction wraps, so that the first id follows the last.
        if (object_is_own(view, &objects[i]) && plays_role(view, &objects[i], &role) &&
            (!next || objects[i].record.id - after - 1 < next->record.id - after - 1))
            next = &objects[i];
    }
    if (next)
        pick_object(selection, view, next, false);
    return next != NULL;
}
