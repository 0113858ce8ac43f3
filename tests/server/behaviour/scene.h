// A small real world with two colonies, for tests of their programs.
//
// The sector is 256 m of plain. The bases stand at (40, 40) and (216, 216), deposits lie at (70, 40) and (200, 100),
// and a ring of steel encloses (125, 25). Both colonies are compiled from the test's source, so a module named after a
// stock design drives that design on both sides; only the first runs the army `Test` and the scenario `Referee`, if
// the source has them.
#pragma once

#include "common/colony/colony.h"
#include "server/behaviour/behaviour.h"
#include "server/sim/unit.h"
#include "server/sim/world.h"
#include "tests/support/test.h"

enum { OURS, THEIRS, SCENE_COLONIES };

typedef struct {
    Colony *colony;
    bool has_army;
    bool has_supply_lines; // the source has the line "// supply lines"
    Terrain *terrain;
    World *world;
    Behaviour *behaviour;
    GString *log; // the first colony's notices, one a line
} Scene;

// The source can call expect(condition, what) and near(a, b). Its lines `// ours: Tank 60 60` and `// theirs: ...`
// put units there, and a line `// wraps` joins the east edge to the west.
Scene *scene_new(const char *source);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

ObjectId scene_spawn(Scene *scene, size_t colony, const char *design, int x_m, int y_m);
void scene_tick(Scene *scene);
void scene_run(Scene *scene, int ticks);
// Fails the test if it does not come true in that much of the match's time.
#define SCENE_RUN_UNTIL(scene, condition, seconds)                                                   \
    for (int ticks_left = (seconds)*TICKS_PER_SECOND; !(condition); ticks_left--, scene_tick(scene)) \
        if (ticks_left == 0)                                                                         \
    ck_abort_msg("never came true: %s; the log is: %.1500s", #condition, (scene)->log->str)

bool scene_logged(const Scene *scene, const char *text);
uint64_t scene_hash(Scene *scene);
GBytes *scene_save(Scene *scene);
// Replaces the world and the programs with those of a save.
bool scene_load(Scene *scene, GBytes *save, GError **error);
void scene_reload(Scene *scene);

// These are of the first colony.
UnitStatus scene_unit(const Scene *scene, ObjectId unit);
double scene_distance_m(const Scene *scene, ObjectId unit, int x_m, int y_m);
BehaviourStatus scene_status(const Scene *scene, Addressee addressee);
// `argument` may be NULL.
void scene_order(Scene *scene, Addressee addressee, const char *algorithm, const OrderArgument *argument);
void scene_queue(Scene *scene, Addressee addressee, const char *algorithm, const OrderArgument *argument);

#define UNIT(id) ((Addressee){LEVEL_UNIT, id})
#define FORMATION(id) ((Addressee){LEVEL_FORMATION, id})
#define ARMY ((Addressee){LEVEL_ARMY, 0})
#define AT(x_m, y_m) (&(OrderArgument){ARGUMENT_POINT, .point = {(x_m)*METRE, (y_m)*METRE}})
#define ON_UNIT(unit) (&(OrderArgument){ARGUMENT_UNIT, .id = (unit)})
#define NAMED(name) (&(OrderArgument){ARGUMENT_TEXT, .text = (name)})
