// A world for tests: three colonies, of which the first two are enemies and the third is the first one's ally. Every
// tick checks the invariants of the world. Places are in metres.
#pragma once

#include "common/rules/amounts.h"
#include "server/sim/events.h"
#include "server/sim/industry.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"
#include "server/sim/world.h"
#include "tests/support/test.h"

enum { RED, BLUE, RED_ALLY, COLONY_COUNT };

// The designs that every colony has; scene.c gives their figures.
typedef enum {
    CART,
    TANK,
    TARGET,
    ROCKETEER,
    BRAWLER,
    SHIELDED,
    DOME,
    MINER,
    DRILL,
    HAULER,
    PROSPECTOR,
    TANKER,
    REPAIRER,
    LABORATORY,
    REFINERY,
    GATE,
    HELICOPTER,
    BOAT,
    WALKER,
    SPIDER,
    WORKS,
    STINGER,
    DESIGN_COUNT,
    // With supply lines.
    DEPOT = DESIGN_COUNT,
    PORT,
    HARBOUR,
    QUAY,
    AIRFIELD,
    BEACON,
    GRADER,
    BARGE,
    LOOKOUT,
    SUPPLY_DESIGN_COUNT,
} TestDesign;

typedef struct {
    Rules rules;
    Design *designs[SUPPLY_DESIGN_COUNT];
    Terrain *terrain;
    ColonySetup colonies[COLONY_COUNT];
    WorldSetup setup;
    World *world;
    GArray *events[COLONY_COUNT]; // all so far
    GArray *alerts[COLONY_COUNT];
    ActionToken last_token;
    int64_t unaccounted_g, unaccounted_j; // what the stores held beyond the ledger when the world was made or loaded
} Scene;

typedef struct {
    size_t colony;
    ObjectId id;
} Actor;

// Takes the terrain. Of `options`, only the plain values count, and `base`: any pointer gives each colony a WORKS.
// With supply lines it has today's rules, and otherwise those of the first release.
Scene *scene_with(Terrain *terrain, WorldSetup options);
// Empty, endless and plain, 256 m square.
Scene *scene_new(void);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

Point at(double x_m, double y_m);
void scene_fill(Scene *scene, TerrainKind kind, int32_t x, int32_t y, int32_t width, int32_t height);
// At that very place.
Actor spawn(Scene *scene, size_t colony, TestDesign design, double x_m, double y_m);

void run_ticks(Scene *scene, int ticks);
// Returns its token.
ActionToken act(Scene *scene, Actor actor, Action action);
// The event that ended it, or NULL.
const Event *end_of(Scene *scene, size_t colony, ActionToken token);
// Runs until it ends, for ten minutes at most.
ActionResult finish(Scene *scene, size_t colony, ActionToken token);
// Asserts that the action is done, and returns how many ticks it took.
int perform(Scene *scene, Actor actor, Action action);
ActionResult attempt(Scene *scene, Actor actor, Action action);

bool is_alive(const Scene *scene, Actor actor);
const Unit *unit_for(const Scene *scene, Actor actor);
UnitStatus status_of(const Scene *scene, Actor actor);
int64_t armour_lost_j(const Scene *scene, Actor actor);
int64_t energy_used_j(const Scene *scene, Actor actor);
// The contact of that kind that the colony knows nearest to the place; with none, its id is 0.
Contact contact_near(const Scene *scene, size_t colony, ContactKind kind, Point place);
int count_events(Scene *scene, size_t colony, EventKind kind);
int count_alerts(const Scene *scene, size_t colony, AlertKind kind);

uint64_t scene_hash(const Scene *scene);
GBytes *scene_save(const Scene *scene);
// Replaces the world with the saved one. False, with the old one kept, if the save is refused.
bool scene_load(Scene *scene, GBytes *save, GError **error);
