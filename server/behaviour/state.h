// What the files of this folder share: one Runtime for each colony, and in it one Instance for each unit, each
// formation and the army.
//
// An Instance is freed only at the end of its own turn, so a pointer to one lasts through any script's call. Between
// ticks they name each other by id. A task may be discarded while it runs; see roster_discard_task.
#pragma once

#include "common/script/api/game_api.h"
#include "common/script/vm/objects.h"
#include "common/script/vm/task.h"
#include "server/behaviour/behaviour.h"
#include "server/behaviour/remains.h"
#include "server/sim/actions.h"
#include "server/sim/unit.h"
#include "server/sim/world.h"

enum {
    LEVEL_COUNT = LEVEL_ARMY + 1,
    ARMY_ID = 0,
    SCENARIO_ID = 1, // a scenario is a second instance of the army's level
    EVENT_QUEUE_LIMIT = 64,
    INTERRUPTION_LIMIT = 16,
    ERRAND_LIMIT = 64,
    ORDER_ARGUMENT_LIMIT = 16,
};

// A running algorithm. An interruption lies on top of what it set aside.
typedef struct Run {
    ScriptTask *task;
    struct Run *below;
    Control control;
    bool interrupts;
    bool ordered; // it carries out the first of the player's orders
    // The unit's actions that an interruption set aside, to be taken up when it ends. The tokens are pending ones.
    uint8_t suspended_count;
    Action *suspended;
} Run;

// An event that waits for its handler.
typedef struct {
    ScriptObject *message;
    ScriptObject *sender; // a unit, or NULL
} Delivery;

// A player's order, which owns its text.
typedef struct {
    char *algorithm;
    OrderArgument *arguments;
    size_t argument_count;
} KeptOrder;

// The arrays are NULL until they are first needed.
typedef struct {
    CommandLevel level;
    uint32_t id;
    uint32_t slot; // in its level's roster
    uint32_t revision;
    ScriptObject *object;
    const ScriptClass *module;

    ScriptTask *init;
    ScriptTask *handler;
    Delivery handling;
    GArray *events;     // Delivery, oldest first
    Run *run;           // the top one
    GPtrArray *errands; // ScriptTask: the player's orders that run beside the algorithm
    GArray *orders;     // KeptOrder; while there are any, the first holds

    int64_t debt;       // fuel taken beyond its share
    int64_t alarm_tick; // when a `within` next gives up
    int64_t gone_tick;
    bool newborn;   // its init has not had its first run
    bool gone;      // destroyed or disbanded, and kept for its last handlers
    bool idle;      // as of its last turn or command
    bool commanded; // ever, by anyone but itself
    bool watches;   // a unit whose module handles Sighted or Lost

    // Units
    bool manual;
    BlockSet blocks;
    uint32_t formation; // or 0; a destroyed member keeps it, to forward its last events
    GArray *in_sight;   // ObjectId, rising: the enemies for which it has had Sighted

    // Formations
    bool formed_by_player; // so it ends with its last member
    GArray *members;       // ObjectId, in the order of joining
} Instance;

// The instances of one level.
typedef struct {
    GPtrArray *slots; // NULL where vacant; a new one takes the lowest
    GArray *ready;    // uint64_t: a bit for each slot that may have something to run
    GHashTable *by_id;
    guint ready_count;
    guint first_vacant; // none is vacant below it
} Roster;

// An action of the world's that has not ended. Its token is its index + 1.
typedef struct {
    bool used;
    bool by_algorithm;    // begun by the unit's own algorithm
    ScriptObject *action; // what a script may await, or NULL
    ActionToken group;    // the formation's move that this is part of, or 0
    // Of such a group itself, which the world does not know:
    uint32_t remaining;
    bool some_arrived;
    bool some_replaced;
} Pending;

// A message that was sent, and arrives in the next tick.
typedef struct {
    Addressee to;
    Delivery delivery;
} Letter;

typedef enum { ROLE_INIT, ROLE_HANDLER, ROLE_ALGORITHM, ROLE_ERRAND } TaskRole;

// The task that is running now.
typedef struct {
    Instance *instance;
    ScriptTask *task;
    TaskRole role;
    bool discarded;
} Running;

// How many more notices of one kind may be given. It refills with time.
typedef struct {
    int64_t spent;
    int64_t refilled_tick;
} NoticeAllowance;

// Not saved: nothing that scripts can see depends on it.
typedef struct {
    GArray *items;     // ScriptNotice
    guint shown_count; // those that were there when the last tick ended
    NoticeAllowance allowances[SCRIPT_NOTICE_WARNING + 1];
} Notices;

typedef struct Runtime {
    World *world;
    size_t colony;
    size_t side;
    const ScriptProgram *program;
    Girth girth;
    ScriptVm *vm;
    Difficulty difficulty;
    const ScriptClass **design_modules;
    struct Referee *referee;  // NULL unless this is a mission's referee's, and no colony's
    struct Referee *listener; // of a colony in a mission: who hears its signals

    Roster rosters[LEVEL_COUNT];
    Instance *army;
    GArray *formations; // uint32_t: the ids of the living ones, rising
    uint32_t last_formation_id;
    bool has_newborns; // false only if no instance is
    size_t watcher_count;
    GArray *units_with[BLOCK_KIND_COUNT]; // ObjectId, rising: the living units that have each kind of block

    GArray *pending;      // Pending
    GArray *spare_tokens; // ActionToken
    GArray *sleeps;       // Timer
    GArray *alarms;       // Timer; a cache of the instances' alarm ticks, with stale entries
    GArray *letters;      // Letter
    RemainsLog *remains;

    int64_t fuel;           // left of this tick's; negative in debt
    Addressee first_to_run; // whose turn came next when the fuel last ran out; its id is a slot
    BehaviourTotals totals;
    Running running;
    struct Trace *trace; // a debugger's, or NULL
    Notices notices;
    GArray *found; // ObjectId: scratch, for queries
} Runtime;

struct Behaviour {
    ScriptNative natives[GAME_API_COUNT];
    ScriptHost host;
    size_t runtime_count;
    Runtime *runtimes;
};

static inline ScriptRoot root_of_level(CommandLevel level) {
    return level == LEVEL_UNIT ? SCRIPT_ROOT_UNIT : (level == LEVEL_ARMY ? SCRIPT_ROOT_ARMY : SCRIPT_ROOT_FORMATION);
}

// What a colony of that many units is given in a tick.
static inline int64_t colony_fuel(int64_t unit_count) {
    return 100000 + 50 * unit_count;
}

// The most that one instance may take of it.
static inline int64_t fuel_share(CommandLevel level) {
    return level == LEVEL_UNIT ? SCRIPT_UNIT_FUEL : (level == LEVEL_ARMY ? SCRIPT_ARMY_FUEL : SCRIPT_FORMATION_FUEL);
}

static inline guint array_length(const GArray *array) {
    return array ? array->len : 0;
}

// Makes the array on first use.
static inline void array_append(GArray **array, const void *item, guint item_size) {
    if (!*array)
        *array = g_array_new(false, true, item_size);
    g_array_append_vals(*array, item, 1);
}

static inline bool instance_holds_order(const Instance *instance) {
    return array_length(instance->orders) > 0;
}

// The algorithm under any interruptions, or NULL.
static inline Run *instance_main_run(const Instance *instance) {
    Run *run = instance->run;
    while (run && run->interrupts)
        run = run->below;
    return run;
}

// Call whenever it is given something to do.
static inline void instance_note_busy(Instance *instance) {
    instance->idle = false;
    instance->revision++;
}
