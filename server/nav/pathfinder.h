// The one pathfinder, for every hull size and chassis. It keeps what each side believes about the ground, and a chart
// for each kind of hull that has asked for a route. Results, and the work counted for them, depend on the beliefs
// alone: never on which charts happen to have been drawn.
#pragma once

#include "server/nav/guide.h"
#include "server/nav/line.h"

typedef struct Pathfinder Pathfinder;

// The ground must outlive it.
Pathfinder *pathfinder_new(Ground *ground);
void pathfinder_free(Pathfinder *pathfinder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pathfinder, pathfinder_free)

// After changing them, call pathfinder_revise.
Beliefs *pathfinder_beliefs(Pathfinder *pathfinder, int32_t side);
// The side has come to think differently about these cells.
void pathfinder_revise(Pathfinder *pathfinder, int32_t side, CellBox changed);

typedef struct {
    int32_t radius;
    Footing footing;
    int32_t side;
    bool heeds_units; // otherwise the only obstacles are wrecks
} Hull;

// It lives as long as the pathfinder.
Chart *pathfinder_chart(Pathfinder *pathfinder, Hull hull);

typedef enum {
    PATH_COMPLETE,
    PATH_PARTIAL, // a first stretch: ask again at its end
    PATH_NEAREST, // there is no way, and it ends as near as was found
} PathEnd;

typedef struct {
    const Corner *corners; // the start first; valid until the next call
    size_t count;          // 1 or more
    PathEnd end;
    int32_t nodes; // the work that it took
} Path;

// `start` must be open, and `goal` in the plane. `guide` is the traveller's own, kept from one stretch to the next.
Path pathfinder_find(Pathfinder *pathfinder, Chart *chart, Cell start, Cell goal, Guide *guide);
// The same for a way that is only wanted if it is short: it gives up, with PATH_NEAREST, after a small search.
Path pathfinder_find_short(Pathfinder *pathfinder, Chart *chart, Cell start, Cell goal);
