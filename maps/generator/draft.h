// A sector while it is being laid out: its plan, and the network of sites and roads that becomes its regions.
//
// Fairness comes from repetition. Whatever matters to a colony is placed once, then copied round the middle, one copy
// for each start. Such a set of sites is an orbit; it is known by the index of its first site.
#pragma once

#include "common/base/random.h"
#include "maps/deposits.h"
#include "maps/generator/plan.h"

// Shares are in thousandths.
enum { WHOLE = 1000, RING_DISTANCE = 1 << 16 };

typedef enum { HEART_PLAIN, HEART_CRATER, HEART_ISLAND, HEART_LAKE, HEART_MASSIF, HEART_COUNT } Heart;

// A place seen from the middle. The first start is at angle 0, and the starts' ring at RING_DISTANCE.
typedef struct {
    int32_t angle; // FULL_TURN to a turn
    int32_t distance;
} Polar;

typedef struct {
    uint16_t from, to; // sites
} Road;

// Shares of the features that are scattered over the land; sand and swamp take the rest.
typedef struct {
    int32_t ridges, lakes, craters;
} FeatureMix;

typedef struct {
    SectorPlan *plan;
    Deposits *deposits;
    Random random;

    Point ring;         // the radii of the starts' ring, which is a circle unless there are only two
    Angle phase;        // of the first start
    int32_t wedge;      // the angle from one start to the next
    int32_t scale;      // the usual size of a feature
    Heart heart;        // what lies in the middle
    int32_t heart_size; // as a share of the ring
    FeatureMix mix;

    GArray *sites; // Point; the first orbit is the starts
    GArray *roads; // Road
} Draft;

static inline int32_t share_of(int32_t value, int32_t share) {
    return (int32_t)((int64_t)value * share / WHOLE);
}

static inline int32_t draft_roll(Draft *draft, int32_t low, int32_t high) {
    return random_between(&draft->random, low, high);
}

// From `low` to `high` thousandths of `value`.
static inline int32_t draft_roll_share(Draft *draft, int32_t value, int32_t low, int32_t high) {
    return share_of(value, draft_roll(draft, low, high));
}

static inline Point draft_site(const Draft *draft, int32_t index) {
    return g_array_index(draft->sites, Point, index);
}

// Copy number `copy` of a place that is repeated `copies` times.
Point draft_place(const Draft *draft, Polar place, int32_t copy, int32_t copies);
// The reverse, for the first copy.
Polar draft_polar(const Draft *draft, Point point);
// Anywhere in the sector.
Polar draft_roll_place(Draft *draft);
// Whether the point is at least `margin` from the sector's edge.
bool draft_is_inside(const Draft *draft, Point point, int32_t margin);

// Keeps the land open round a point.
void draft_clear(Draft *draft, Point centre, int32_t radius);

// These return the index of the site or orbit. `clearing` is the radius of the land that is kept open round each.
int32_t draft_add_site(Draft *draft, Point point, int32_t clearing);
int32_t draft_add_orbit(Draft *draft, Polar place, int32_t clearing);

// A road is kept open for a base, and `extra_radius` wider.
void draft_add_road(Draft *draft, int32_t from, int32_t to, int32_t extra_radius);
// A road from each site of one orbit to the site of the other that is `shift` starts further round.
void draft_join_orbits(Draft *draft, int32_t from, int32_t to, int32_t shift, int32_t extra_radius);
