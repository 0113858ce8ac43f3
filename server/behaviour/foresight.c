#include "server/behaviour/foresight.h"

#include "common/base/memory.h"
#include "server/behaviour/roster.h"

// The one that was expected `age` calls ago.
static const Instance *expected(const Foresight *foresight, const Roster *roster, guint age) {
    return age < foresight->count ? roster_at(roster, foresight->slots[(foresight->count - 1 - age) % FORESIGHT_DEPTH])
                                  : NULL;
}

void foresight_expect(Foresight *foresight, const Runtime *runtime, CommandLevel level, guint slot) {
    const Roster *roster = &runtime->rosters[level];
    if (roster->slots->len < FORESIGHT_LEAST_INSTANCES)
        return;
    foresight->slots[foresight->count++ % FORESIGHT_DEPTH] = slot;
    memory_prefetch(expected(foresight, roster, 0), sizeof(Instance));

    const Instance *instance = expected(foresight, roster, 2);
    if (instance) {
        __builtin_prefetch(instance->object);
        __builtin_prefetch(instance->run);
        __builtin_prefetch(instance->events);
    }
    if (instance && !foresight->leaves_world)
        world_prefetch_unit(runtime->world, runtime->side, instance->id);
    instance = expected(foresight, roster, 4);
    if (instance && instance->run)
        script_task_prefetch(instance->run->task);
    if (instance && !foresight->leaves_world)
        world_prefetch_body(runtime->world, runtime->side, instance->id);
    instance = expected(foresight, roster, 6);
    if (instance && instance->run)
        script_task_prefetch_contents(instance->run->task);
}
