// A spectator is sent everything, so one team's view is worked out here, from its units' sight.
#include "common/base/compare.h"
#include "protocol/view/view_state.h"

void view_set_eyes(View *view, int32_t colony) {
    if (view->match.own_colony < 0)
        view->eyes = CLAMP(colony, -1, view->match.participant_count - 1);
}

int32_t view_eyes(const View *view) {
    return view->eyes;
}

bool view_is_friendly(const View *view, int32_t colony) {
    const ViewParticipant *participants = view->match.participants;
    return view->eyes < 0 || participants[colony].team == participants[view->eyes].team;
}

typedef struct {
    float x, y, range;
} Lookout;

static int from_west_to_east(const void *a, const void *b) {
    const float first = ((const Lookout *)a)->x;
    const float second = ((const Lookout *)b)->x;
    return COMPARE(first, second);
}

static bool is_seen(const ViewObject *object, const GArray *lookouts, float longest_range) {
    const float radius = (float)object->record.radius / METRE;
    guint first = 0;
    for (guint end = lookouts->len; first < end;) {
        const guint middle = (first + end) / 2;
        if (g_array_index(lookouts, Lookout, middle).x < object->pose.x - longest_range - radius)
            first = middle + 1;
        else
            end = middle;
    }
    for (guint i = first; i < lookouts->len; i++) {
        const Lookout *lookout = &g_array_index(lookouts, Lookout, i);
        const float east = lookout->x - object->pose.x;
        const float south = lookout->y - object->pose.y;
        if (east > longest_range + radius)
            break;
        if (east * east + south * south <= (lookout->range + radius) * (lookout->range + radius))
            return true;
    }
    return false;
}

static bool is_lookout(const View *view, const ObjectRecord *record) {
    return view_is_friendly(view, record->colony) && !(record->flags & OBJECT_WRECK);
}

void view_hide_unseen(View *view) {
    const bool borrowed_eyes = view->eyes != view->match.own_colony;
    if (!borrowed_eyes && !view->hiding)
        return;
    view->hiding = borrowed_eyes;
    GArray *objects = view->tables[RECORD_OBJECT].items;
    g_autoptr(GArray) lookouts = g_array_new(FALSE, FALSE, sizeof(Lookout));
    float longest_range = 0;
    for (guint i = 0; i < objects->len; i++) {
        const ViewObject *object = &g_array_index(objects, ViewObject, i);
        for (int image = -view->match.wraps; is_lookout(view, &object->record) && image <= view->match.wraps; image++) {
            const Lookout lookout = {object->pose.x + (float)(image * view->match.width_m), object->pose.y,
                                     (float)object->record.sight_m};
            g_array_append_val(lookouts, lookout);
            longest_range = fmaxf(longest_range, lookout.range);
        }
    }
    g_array_sort(lookouts, from_west_to_east);
    for (guint i = 0; i < objects->len; i++) {
        ViewObject *object = &g_array_index(objects, ViewObject, i);
        const bool hidden =
            borrowed_eyes && !is_lookout(view, &object->record) && !is_seen(object, lookouts, longest_range);
        object->record.flags = (object->record.flags & ~OBJECT_HIDDEN) | (hidden ? OBJECT_HIDDEN : 0);
    }
}
