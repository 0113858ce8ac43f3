// The inside of a View, for the view*.c files of this folder only.
#pragma once

#include "common/base/arena.h"
#include "protocol/view/packet.h"
#include "protocol/view/table.h"
#include "protocol/view/view.h"

// Passing things gather in `arriving`, and view_advance makes them `shown`.
typedef struct {
    GArray *arriving;
    GArray *shown;
} Inbox;

// So that a client which draws nothing hoards nothing.
enum { MAX_ARRIVING = 1 << 14 };

struct View {
    ViewMatch match;
    FieldContext context;
    Acknowledgement acknowledgement;
    Table tables[RECORD_KIND_COUNT];
    Inbox notices;
    Inbox spectacles;
    Inbox changed_tiles;

    int32_t eyes;
    bool hiding; // some objects may be flagged as hidden

    double drawn_tick;
    double ticks_since_packet;
    double silence_s;

    GByteArray *arriving_map; // until it has `map_bytes`, and becomes `map`
    size_t map_bytes;
    GBytes *map;
    GPtrArray *packed_deposits; // of GBytes

    Arena arena;          // the catalogue's text and structures
    GString *design_text; // so far, of one that comes in pieces
    GPtrArray *designs;
    GPtrArray *modules;
    guint replaced_modules; // how many of those are from before the code last changed
    GPtrArray *names;
    GArray *phrases; // of Phrase
    Bulletin bulletin;
};

// Called when an object's record has changed from one that had `old_course`, or with NULL when it is new.
void view_settle_pose(const View *view, ViewObject *object, const Course *old_course);

// In view_eyes.c: flags the objects that a spectator's chosen team does not see.
void view_hide_unseen(View *view);
