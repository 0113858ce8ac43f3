#include "server/sim/core/report.h"

#include "server/sim/core/objects.h"

void report_event(Colony *colony, Event event) {
    g_array_append_val(colony->events, event);
}

void report_unit_event(World *world, const Unit *unit, Event event) {
    event.unit = unit->id;
    event.index = unit->index;
    event.design = unit->object.design;
    report_event(colony_of(world, unit), event);
}

void report_side_event(World *world, const Side *side, Event event) {
    FOR_COLONIES(colony, world, side) {
        report_event(colony, event);
    }
}

void report_action_end(Colony *colony, ObjectId unit, ActionToken token, ActionResult result, ObjectId product) {
    if (token != 0)
        report_event(
            colony,
            (Event){
                .kind = EVENT_ACTION_ENDED, .unit = unit, .other = product, .result = (uint8_t)result, .token = token});
}

void report_alert(Colony *colony, Alert alert) {
    g_array_append_val(colony->alerts, alert);
}

void report_unit_alert(World *world, const Unit *unit, AlertKind kind) {
    report_alert(colony_of(world, unit), (Alert){kind, unit->id, place_of(world, unit), unit->object.design});
}

void report_side_alert(World *world, const Side *side, Alert alert) {
    FOR_COLONIES(colony, world, side) {
        report_alert(colony, alert);
    }
}

const Event *world_take_events(World *world, size_t colony, size_t *count) {
    Colony *owner = &world->colonies[colony];
    GArray *taken = owner->events;
    *count = taken->len;
    if (taken->len == 0)
        return NULL;
    owner->events = g_array_set_size(owner->taken_events, 0);
    owner->taken_events = taken;
    return (const Event *)taken->data;
}

const Event *world_waiting_events(const World *world, size_t colony, size_t *count) {
    const GArray *events = world->colonies[colony].events;
    *count = events->len;
    return (const Event *)events->data;
}

const Alert *world_alerts(const World *world, size_t colony, size_t *count) {
    const GArray *alerts = world->colonies[colony].alerts;
    *count = alerts->len;
    return (const Alert *)alerts->data;
}

void events_archive(Colony *colony, Archive *archive) {
    archive_array_length(archive, "colony.events", colony->events, G_MAXINT / sizeof(Event));
    for (guint i = 0; i < colony->events->len; i++) {
        Event *event = &g_array_index(colony->events, Event, i);
        ARCHIVE_IN(archive, "world_event.kind", event->kind, 0, EVENT_KIND_COUNT - 1);
        ARCHIVE(archive, "world_event.unit", event->unit);
        ARCHIVE(archive, "world_event.other", event->other);
        ARCHIVE_IN(archive, "world_event.index", event->index, 0, colony->status.unit_limit - 1);
        ARCHIVE_IN(archive, "world_event.design", event->design, 0, MAX((int64_t)colony->model_count - 1, 0));
        ARCHIVE_IN(archive, "world_event.tech", event->tech, 0, TECH_COUNT - 1);
        ARCHIVE_IN(archive, "world_event.result", event->result, 0, RESULT_REPLACED);
        ARCHIVE(archive, "world_event.rallied", event->rallied);
        ARCHIVE_POINT(archive, "world_event.point", event->point);
        ARCHIVE_IN(archive, "world_event.amount", event->amount, 0, GREATEST_AMOUNT);
        ARCHIVE(archive, "world_event.token", event->token);
    }
}
