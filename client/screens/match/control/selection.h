// A set of objects in the order in which they were picked: the selection, or a control group.
// It holds any number of the player's own units, or else one object of any other kind, to be looked at.
#pragma once

#include "client/screens/match/control/objects.h"

typedef struct {
    GArray *ids;     // of uint32_t; the first is the one that the panel describes
    GArray *objects; // the same, in the view; selection_prune renews them when that has changed
    GHashTable *set;
    bool is_foreign;
    bool is_exact;     // members were picked out of their formation, and do not bring the rest along
    uint32_t revision; // grows when the player changes it, but not when units die or join
} Selection;

void selection_init(Selection *selection);
void selection_clear(Selection *selection);

static inline size_t selection_count(const Selection *selection) {
    return selection->ids->len;
}

static inline uint32_t selection_id(const Selection *selection, size_t index) {
    return g_array_index(selection->ids, uint32_t, index);
}

static inline const ViewObject *selection_object(const Selection *selection, size_t index) {
    return g_array_index(selection->objects, const ViewObject *, index);
}

bool selection_has(const Selection *selection, uint32_t id);
bool selection_equal(const Selection *a, const Selection *b);
const ViewObject *selection_leader(const Selection *selection); // or NULL

// The place of the unit nearest to the middle of them all, so that there is something to see. False if it is empty.
bool selection_centre(const Selection *selection, WorldPoint *centre);

void selection_empty(Selection *selection);
void selection_add(Selection *selection, const View *view, const ViewObject *object);
void selection_add_all(Selection *selection, const View *view, const Selection *others);

typedef bool ObjectTest(const View *view, const ViewObject *object, const void *context);

// Adds every unit of the player's that passes the test, and returns how many did.
size_t selection_add_where(Selection *selection, const View *view, ObjectTest *passes, const void *context);
void selection_keep_where(Selection *selection, const View *view, ObjectTest *passes, const void *context);

// Drops what has died or vanished.
void selection_prune(Selection *selection, const View *view);

// Brings in the fellows of each member on automatic, unless the selection is exact.
void selection_complete_formations(Selection *selection, const View *view);
