// The inside of a Viewer. Whatever its files show must come from the side's own units or from sim/knowledge.h.
#pragma once

#include "protocol/view/sender.h"
#include "server/match/news.h"
#include "server/match/viewer.h"

enum { RATE_WINDOW_S = 10, FREQUENT_ALERT_KINDS = 3 };

// A colony's running totals, taken once a second.
typedef struct {
    int64_t mined_g;
    int64_t refined_g;
} Takings;

// The tiles whose cells have changed kind.
typedef struct {
    size_t changes_taken; // of the terrain's log
    GHashTable *altered;  // by tile id
    GPtrArray *untold;    // those whose latest change the side has not seen
} ViewerGround;

struct Viewer {
    const World *world;
    const MatchSetup *setup;
    const Behaviour *behaviour;
    const Referee *referee; // or NULL
    Girth girth;
    size_t slot;
    size_t side; // or ALL_SEEING
    bool shows_machines;
    bool hides_sector;
    size_t first_side, last_side; // whose knowledge of an unknown sector it has: a spectator has that of all
    News *news;
    Sender *sender;
    ViewerGround ground;
    GHashTable *deposit_ids; // in an unknown sector: of those whose cells have been sent, by the terrain's index
    GArray *rockets;         // scratch

    Takings takings[MAX_COLONIES][RATE_WINDOW_S + 1]; // newest first
    int64_t fuel_used;                                // so far in this second
    int64_t fuel_allowed;
    int32_t script_load_percent;
    int64_t next_notice_ticks[FREQUENT_ALERT_KINDS];
    uint64_t recent_chips[MAX_COLONIES]; // that each colony's machine has run since it was last shown
};

static inline bool viewer_is_spectator(const Viewer *viewer) {
    return viewer->slot == VIEWER_ALL_SEEING;
}

static inline int32_t viewer_tonnes(int64_t mass_g) {
    return (int32_t)MIN(mass_g / TONNE, INT32_MAX);
}

// In viewer_objects.c.
bool viewer_has_on_screen(const Viewer *viewer, Point point);
Running viewer_running(Viewer *viewer, const BehaviourStatus *status);
void viewer_show_objects(Viewer *viewer);

// In viewer_ground.c.
void viewer_ground_init(ViewerGround *ground);
void viewer_ground_clear(ViewerGround *ground);
void viewer_show_known_ground(Viewer *viewer);
void viewer_show_changed_ground(Viewer *viewer);
// Always true outside an unknown sector.
bool viewer_knows_land(const Viewer *viewer, Point point);

// In viewer_deposits.c.
void viewer_show_deposits(Viewer *viewer);

// In viewer_colony.c.
void viewer_count_takings(Viewer *viewer, bool first);
void viewer_show_colonies(Viewer *viewer);

// In viewer_machines.c. A machine is its colony's only unit.
void viewer_note_chips(Viewer *viewer);
void viewer_show_machines(Viewer *viewer);

// In viewer_events.c.
void viewer_show_events(Viewer *viewer);

// In viewer_supply.c, for a match with supply lines.
void viewer_show_supply(Viewer *viewer);
void viewer_add_relations(const Viewer *viewer, ColonyRecord *record);
