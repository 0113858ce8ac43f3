// What the files of motion/ share. A body's state is in parallel arrays, from what its neighbours read (Body), through
// what it needs on every tick that it moves (Mover), to what it needs now and then (Journey).
#pragma once

#include "common/base/limits.h"
#include "server/nav/pathfinder.h"
#include "server/nav/steering.h"
#include "server/sim/motion/grid.h"
#include "server/sim/motion/motion.h"

#define BODY_MAX_MASS_G (INT64_C(1) << 50)

// Body.flags.
enum {
    BODY_EXISTS = 1 << 0,
    BODY_TRAVELLING = 1 << 1,
    BODY_DRIVING = 1 << 2,
    BODY_PUSHED = 1 << 3,
    BODY_MOVED = 1 << 4,       // its velocity is not zero
    BODY_NEW_ORDER = 1 << 5,   // may join a group in the next tick
    BODY_WANTS_ROUTE = 1 << 6, // waits for its colony's budget
    BODY_SETTLED = 1 << 7,     // has had no order since it arrived at Journey.goal

    BODY_ORDER_FLAGS = BODY_TRAVELLING | BODY_DRIVING | BODY_NEW_ORDER | BODY_WANTS_ROUTE | BODY_SETTLED,
};

// Mover.troubles: what has happened since it last steered.
enum { TROUBLE_BODY = 1 << 0, TROUBLE_GROUND = 1 << 1, TROUBLE_PUSHED = 1 << 2, TROUBLE_ALL = 7 };

// A velocity given by a neighbour. It carries the pusher's right of way, so that it can be passed on.
typedef struct {
    uint64_t rank;
    Point velocity;
    BodyId origin; // the first in the chain, which is not pushed back
    uint8_t ticks;
    uint8_t depth; // the bodies that it has come through
    bool insistent;
} Push;

typedef struct {
    Point intent;  // its own velocity, on firm ground
    Point aim;     // the place that a traveller is making for
    Point heading; // towards its aim, one metre long
    Push push;
    int32_t speed;
    int32_t firm_run;  // a cache: it can go this far in any direction on firm, open ground
    int32_t rough_run; // a cache: there is no use in looking for that until it has gone this far
    Footing footing;
    uint8_t stance;
    uint8_t steer_in; // ticks
    uint8_t troubles;
    bool watches_range; // a traveller that may come within range of its goal before it next steers
} Mover;

// With no end to turnabouts, one whose goal is nearly shut in could go round the sector for ever.
enum { MAX_WAYPOINTS = 12, MAX_TURNABOUTS = 3 };

// When there is no route on the usual chart, a traveller tries its luck on the others.
typedef enum {
    CHART_USUAL,
    CHART_TIGHT,   // for a slightly narrower hull: some gaps have room for it, but no open cell
    CHART_TIGHTER, // and again
    CHART_BARE,    // without the units that have been seen in the way: they may have gone, or may give way
    CHART_CHOICE_COUNT,
} ChartChoice;

typedef struct {
    uint16_t x; // from the west of the plane
    uint16_t y;
} Waypoint;

// The waypoints lead to `spot`, unless it is partial.
typedef struct {
    Waypoint waypoints[MAX_WAYPOINTS];
    uint8_t count;
    uint8_t next;
    uint8_t chart_choice;
    bool planned;
    bool partial;
    bool reaches; // coming to the spot counts as arriving
    Point spot;
    Point goal; // as it was when this was planned
    Guide guide;
} Route;

// How a traveller is getting on.
typedef struct {
    int32_t least_left;      // to its aim
    int32_t least_distance;  // to its goal
    uint16_t stalled_ticks;  // hindered, and no nearer
    uint8_t wear;            // from setbacks, the long stalls, since it last made headway
    uint8_t lingering_ticks; // near `anchor`, since its last setback
    int8_t turn;             // the last that steering chose
    uint8_t phase;           // picks the ticks on which it steers
    bool queueing;
    uint32_t steered_tick;
    uint32_t backing_until; // a tick
    uint32_t lent_until;    // until this tick it has the rank of one that waits behind it
    uint64_t lent_rank;
    Point anchor;
} Progress;

typedef struct {
    Point goal;
    Point offset;  // of its place in the group
    int32_t range; // from its centre to the goal
    int32_t pace;  // the group's speed
    BodyId target; // or BODY_NONE
    uint32_t target_serial;
    uint8_t target_colony;
    uint8_t turnabouts; // times that it has chosen the other way round a sector that wraps
    uint32_t order_tick;
    Route route;
    Progress progress;
    Chart *chart; // a cache, or NULL
} Journey;

// One colony's bodies. Everything that goes through them in turn goes in this order, never in that of their slots.
typedef struct {
    GArray *ids;          // of BodyId, oldest first
    uint32_t wreck_count; // among them; derived
    uint32_t next_serial;
    int32_t budget;          // search nodes; negative after a long search
    uint32_t resume_serial;  // routes are planned in turn, from here
    uint32_t joinable_until; // until this tick, it has a group that new orders may join
    bool has_new_orders;     // these two are hints, and may be true when they need not be
    bool wants_routes;
} Roster;

// What stage 3 hands to stage 4.
typedef struct {
    BodyId id;
    Point step;
} Move;

// Each has room for one item for every slot.
typedef struct {
    uint32_t capacity;
    Move *moves;
    size_t move_count;
    BodyId *watchers; // travellers that may have arrived
    size_t watcher_count;
    Neighbour *neighbours; // has room for GROUND_MAX_OBSTACLES more
} TickLists;

struct Motion {
    const Terrain *terrain;
    Point extent; // the furthest position in the sector
    // Where the sector wraps, a body stays within it, but its journey is laid out from there into the images on each
    // side, and is shifted with it when it crosses the seam.
    Girth girth;
    CellBox plane;
    MotionSight sight;
    const void *sight_context;
    Ground *ground;
    Pathfinder *pathfinder;

    uint32_t tick;
    size_t changes_taken; // of the terrain's
    uint32_t sides;       // a bit for each that has had a body

    Body *bodies;
    uint32_t *serials;
    Mover *movers;
    Journey *journeys;
    int64_t *masses_g;
    uint32_t slot_count;
    uint32_t slot_capacity;
    KeyHeap free_slots;
    Roster rosters[MAX_COLONIES];
    Grid grid;

    TickLists lists;
    GArray *events;  // of MotionEvent
    GArray *members; // working space for forming groups
};

static inline bool body_has(const Body *body, uint32_t flags) {
    return (body->flags & flags) != 0;
}

static inline void body_unset(Body *body, uint32_t flags) {
    body->flags &= (uint8_t)~flags;
}

static inline BodyId roster_at(const Roster *roster, guint index) {
    return g_array_index(roster->ids, BodyId, index);
}

static inline bool bodies_are_allies(const Body *a, const Body *b) {
    return a->side == b->side && a->side != BODY_SIDE_NONE;
}

// The distance that the centres of two bodies of one layer must stay beyond.
static inline int32_t bodies_clearance(const Body *a, const Body *b) {
    const bool hulls_meet = a->side == b->side || a->side == BODY_SIDE_NONE || b->side == BODY_SIDE_NONE;
    if (hulls_meet && (a->field_radius == 0 || b->field_radius == 0))
        return a->radius + b->radius;
    return body_outline(a) + body_outline(b);
}

static inline Point within_plane(const Motion *motion, Point point) {
    return point_clamp(point, (Point){motion->plane.low.x * METRE, 0},
                       (Point){(motion->plane.high.x + 1) * METRE - 1, motion->extent.y});
}

// The shortest way from one body to another.
static inline Point way_between(const Motion *motion, BodyId from, BodyId to) {
    return point_way(motion->bodies[from].position, motion->bodies[to].position, motion->girth);
}

static inline bool side_sees(const Motion *motion, int32_t side, Point place) {
    return motion->sight == NULL || motion->sight(motion->sight_context, side, place);
}

static inline void add_event(Motion *motion, BodyId id, MotionEventKind kind) {
    const MotionEvent event = {id, kind};
    g_array_append_val(motion->events, event);
}

// Grows the arrays. The new slots are zeroed, and are not listed as free.
void state_add_slots(Motion *motion, uint32_t count);
// The index in the roster of its first body whose serial is not less.
guint state_roster_index(const Motion *motion, const Roster *roster, uint32_t serial);
