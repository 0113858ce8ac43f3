#include "client/screens/match/control/selection.h"

void selection_init(Selection *selection) {
    *selection = (Selection){.ids = g_array_new(false, false, sizeof(uint32_t)),
                             .objects = g_array_new(false, false, sizeof(const ViewObject *)),
                             .set = g_hash_table_new(NULL, NULL)};
}

void selection_clear(Selection *selection) {
    g_array_unref(selection->ids);
    g_array_unref(selection->objects);
    g_hash_table_unref(selection->set);
}

bool selection_has(const Selection *selection, uint32_t id) {
    return g_hash_table_contains(selection->set, GUINT_TO_POINTER(id));
}

bool selection_equal(const Selection *a, const Selection *b) {
    bool equal = selection_count(a) == selection_count(b);
    for (size_t i = 0; equal && i < selection_count(a); i++)
        equal = selection_has(b, selection_id(a, i));
    return equal;
}

const ViewObject *selection_leader(const Selection *selection) {
    return selection_count(selection) > 0 ? selection_object(selection, 0) : NULL;
}

bool selection_centre(const Selection *selection, WorldPoint *centre) {
    const size_t count = selection_count(selection);
    WorldPoint mean = {0};
    for (size_t i = 0; i < count; i++) {
        const ViewObject *object = selection_object(selection, i);
        mean.x += object->pose.x / (double)count;
        mean.y += object->pose.y / (double)count;
    }
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const WorldPoint place = object_place(selection_object(selection, i));
        const double distance = hypot(place.x - mean.x, place.y - mean.y);
        if (distance < nearest) {
            nearest = distance;
            *centre = place;
        }
    }
    return count > 0;
}

void selection_empty(Selection *selection) {
    g_array_set_size(selection->ids, 0);
    g_array_set_size(selection->objects, 0);
    g_hash_table_remove_all(selection->set);
    selection->is_foreign = false;
    selection->is_exact = false;
    selection->revision++;
}

void selection_add(Selection *selection, const View *view, const ViewObject *object) {
    const bool is_foreign = !object_is_own(view, object);
    if (is_foreign || selection->is_foreign)
        selection_empty(selection);
    selection->is_foreign = is_foreign;
    if (g_hash_table_add(selection->set, GUINT_TO_POINTER(object->record.id))) {
        g_array_append_vals(selection->ids, &object->record.id, 1);
        g_array_append_val(selection->objects, object);
        selection->revision++;
    }
}

void selection_add_all(Selection *selection, const View *view, const Selection *others) {
    for (size_t i = 0; i < selection_count(others); i++)
        selection_add(selection, view, selection_object(others, i));
}

size_t selection_add_where(Selection *selection, const View *view, ObjectTest *passes, const void *context) {
    size_t passed = 0;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        if (object_is_own(view, &objects[i]) && passes(view, &objects[i], context)) {
            selection_add(selection, view, &objects[i]);
            passed++;
        }
    }
    return passed;
}

static void filter(Selection *selection, const View *view, ObjectTest *passes, const void *context) {
    guint kept = 0;
    for (size_t i = 0; i < selection_count(selection); i++) {
        const uint32_t id = selection_id(selection, i);
        const ViewObject *object = view_object(view, id);
        if (object && passes(view, object, context)) {
            g_array_index(selection->ids, uint32_t, kept) = id;
            g_array_index(selection->objects, const ViewObject *, kept++) = object;
        } else {
            g_hash_table_remove(selection->set, GUINT_TO_POINTER(id));
        }
    }
    g_array_set_size(selection->ids, kept);
    g_array_set_size(selection->objects, kept);
}

void selection_keep_where(Selection *selection, const View *view, ObjectTest *passes, const void *context) {
    filter(selection, view, passes, context);
    selection->revision++;
}

static bool still_belongs(const View *view, const ViewObject *object, const void *context) {
    const Selection *selection = context;
    return selection->is_foreign ? !object_has(object, OBJECT_HIDDEN) : object_is_own(view, object);
}

void selection_prune(Selection *selection, const View *view) {
    filter(selection, view, still_belongs, selection);
}

static bool obeys_one_of(const View *view G_GNUC_UNUSED, const ViewObject *object, const void *context) {
    GHashTable *const *formations = context;
    return g_hash_table_contains(*formations, GUINT_TO_POINTER(object_commander(object)));
}

void selection_complete_formations(Selection *selection, const View *view) {
    if (selection->is_exact || selection->is_foreign)
        return;
    g_autoptr(GHashTable) formations = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < selection_count(selection); i++) {
        const uint32_t formation = object_commander(selection_object(selection, i));
        if (formation != 0)
            g_hash_table_add(formations, GUINT_TO_POINTER(formation));
    }
    const uint32_t revision = selection->revision;
    if (g_hash_table_size(formations) > 0)
        selection_add_where(selection, view, obeys_one_of, &formations);
    selection->revision = revision;
}
