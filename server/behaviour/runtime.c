#include "server/behaviour/runtime.h"

#include "common/rules/amounts.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/notices.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/timers.h"

void runtime_init(Runtime *runtime, const ScriptHost *host, World *world, size_t colony, const ScriptProgram *program,
                  Difficulty difficulty) {
    *runtime = (Runtime){
        .world = world,
        .girth = terrain_girth(world_terrain(world)),
        .colony = colony,
        .side = world_side_of(world, colony),
        .program = program,
        .vm = script_vm_new(program, host, runtime, world_random(world, colony)->state),
        .difficulty = difficulty,
        .design_modules = instances_find_design_modules(world, colony, program),
        .formations = g_array_new(false, true, sizeof(uint32_t)),
        .pending = g_array_new(false, true, sizeof(Pending)),
        .spare_tokens = g_array_new(false, true, sizeof(ActionToken)),
        .sleeps = g_array_new(false, true, sizeof(Timer)),
        .alarms = g_array_new(false, true, sizeof(Timer)),
        .letters = g_array_new(false, true, sizeof(Letter)),
        .remains = remains_new(),
        .fuel = colony_fuel(0), // for orders given before the first tick
        .first_to_run = {LEVEL_ARMY, 0},
        .found = g_array_new(false, false, sizeof(ObjectId)),
    };
    script_vm_set_girth(runtime->vm, in_metres(runtime->girth));
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        roster_init(&runtime->rosters[level]);
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++)
        runtime->units_with[kind] = g_array_new(false, false, sizeof(ObjectId));
    notices_init(&runtime->notices);
}

void runtime_clear(Runtime *runtime) {
    script_vm_free(runtime->vm);
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        roster_clear(&runtime->rosters[level]);
    GArray *const arrays[] = {runtime->formations, runtime->pending, runtime->spare_tokens, runtime->sleeps,
                              runtime->alarms,     runtime->letters, runtime->found};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(runtime->design_modules);
    remains_free(runtime->remains);
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++)
        g_array_unref(runtime->units_with[kind]);
    notices_clear(&runtime->notices);
}
