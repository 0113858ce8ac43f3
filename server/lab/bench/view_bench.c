#include "common/rules/amounts.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/lab/bench/watcher.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"

enum { JOINING_TICKS = 3 * TICKS_PER_SECOND, MEASURED_TICKS = MELEE_MEASURED_SECONDS * TICKS_PER_SECOND };

// How far the courses that the client holds are from the truth, in metres.
static double worst_error_m(const World *world, const View *view) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    int32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        const ObjectRecord *record = &objects[i].record;
        const Unit *unit = world_unit(world, 0, record->id);
        Contact contact = {0};
        if (unit)
            contact.position = unit_position(world, unit);
        else if (!world_contact(world, 0, record->id, &contact))
            continue;
        const Point travelled = point_scale(record->course.velocity, world_now(world) - record->course.tick, 1);
        const int32_t error = point_distance(point_add(record->course.position, travelled), contact.position);
        worst = MAX(worst, error);
    }
    return in_metres(worst);
}

json_t *view_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    g_auto(Watcher) watcher = watcher_of(match);
    double worst_m = 0;
    for (int tick = -JOINING_TICKS; tick < MEASURED_TICKS; tick++) {
        if (tick == 0) {
            watcher.bytes = 0;
            worst_m = watcher.sending_s = 0;
        }
        match_tick(match);
        if (!watcher_follow(&watcher, error))
            return NULL;
        worst_m = fmax(worst_m, worst_error_m(match_world(match), watcher.view));
    }
    size_t shown = 0;
    view_objects(watcher.view, &shown);
    return json_pack("{si sI sf sf sf}", "units", units, "shown", (json_int_t)shown, "bytes_per_second",
                     (double)watcher.bytes / MELEE_MEASURED_SECONDS, "worst_error_m", worst_m, "codec_ms_per_tick",
                     1000 * watcher.sending_s / MEASURED_TICKS);
}
