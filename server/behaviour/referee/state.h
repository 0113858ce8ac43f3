// The inside of a Referee, and what its calls share.
#pragma once

#include "server/behaviour/referee/referee.h"
#include "server/behaviour/state.h"

struct Referee {
    Behaviour *behaviour;
    const Mission *mission;
    ScriptNative natives[GAME_API_COUNT];
    ScriptHost host;
    Runtime runtime; // what is open to everyone, such as `metal`, reads the first colony
    Bulletin bulletin;
};

// A Party's handle is its colony + 1. An Actor's has that in its upper half, and its id in the lower.
static inline uint64_t party_handle(size_t colony) {
    return colony + 1;
}

static inline uint64_t actor_handle(size_t colony, ObjectId id) {
    return party_handle(colony) << 32 | id;
}

// A handle that only a forged save could hold is taken for the first colony's.
static inline size_t party_colony(const World *world, uint64_t handle) {
    return handle - 1 < world_colony_count(world) ? (size_t)(handle - 1) : 0;
}

static inline size_t referee_entrant_count(const Referee *referee) {
    return world_colony_count(referee->runtime.world) - referee->mission->party_count;
}

// The referee that makes the call; or NULL, after a fault, if a colony's own program makes it.
static inline Referee *referee_of_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    if (!runtime->referee)
        script_call_fault(call, "only a mission's referee can do that");
    return runtime->referee;
}
