#include "server/behaviour/runtime_archive.h"

#include "common/base/limits.h"
#include "common/base/memory.h"
#include "common/script/vm/vm_archive.h"
#include "server/behaviour/api/calls.h"
#include "server/behaviour/foresight.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/timers.h"
#include "server/behaviour/turns.h"
#include "server/sim/events.h"

enum { MOST_INSTANCES = 4 * MAX_MATCH_UNITS, MOST_ITEMS = 1 << 26 };
#define MOST_FUEL (INT64_C(1) << 48)

// For an array that is NULL until it is needed. Returns the length.
static guint archive_lazy_length(Archive *archive, const char *name, GArray **array, guint item_size, size_t limit) {
    const guint length = (guint)archive_count(archive, name, array_length(*array), limit);
    if (archive_loading(archive) && length > 0)
        *array = g_array_set_size(g_array_new(false, true, item_size), length);
    return length;
}

static void archive_ids(Archive *archive, GArray **ids) {
    const guint count = archive_lazy_length(archive, "behaviour.ids.count", ids, sizeof(ObjectId), MOST_INSTANCES);
    for (guint i = 0; i < count; i++)
        ARCHIVE(archive, "behaviour.ids.id", g_array_index(*ids, ObjectId, i));
}

static void require(Archive *archive, bool condition, const char *what) {
    if (!condition)
        archive_fail(archive, "the saved programs are damaged: %s", what);
}

static void archive_task(Runtime *runtime, Archive *archive, const Instance *instance, ScriptTask **task) {
    script_archive_task(runtime->vm, archive, task);
    if (archive_loading(archive) && *task)
        script_task_set_tag(*task, roster_seat(instance));
}

static void archive_delivery(Runtime *runtime, Archive *archive, Delivery *delivery, bool may_be_empty) {
    script_archive_message(runtime->vm, archive, &delivery->message);
    script_archive_instance(runtime->vm, archive, SCRIPT_ROOT_UNIT, &delivery->sender);
    require(archive, may_be_empty || delivery->message, "an event is missing");
}

static void archive_suspended(Archive *archive, Run *run) {
    ARCHIVE_IN(archive, "run.suspended_count", run->suspended_count, 0, SLOT_COUNT);
    if (archive_loading(archive) && run->suspended_count > 0)
        run->suspended = g_new0(Action, SLOT_COUNT);
    for (size_t i = 0; i < run->suspended_count; i++) {
        Action *action = &run->suspended[i];
        ARCHIVE_IN(archive, "run.suspended.kind", action->kind, 0, ACTION_KIND_COUNT - 1);
        ARCHIVE(archive, "run.suspended.target", action->target);
        ARCHIVE_POINT(archive, "run.suspended.point", action->point);
        ARCHIVE(archive, "run.suspended.range", action->range);
        ARCHIVE(archive, "run.suspended.amount_g", action->amount_g);
        ARCHIVE(archive, "run.suspended.token", action->token);
    }
}

static void archive_runs(Runtime *runtime, Archive *archive, Instance *instance) {
    size_t depth = 0;
    for (const Run *run = instance->run; run; run = run->below)
        depth++;
    depth = archive_count(archive, "run.count", depth, INTERRUPTION_LIMIT);
    Run **link = &instance->run;
    for (size_t i = 0; i < depth; i++, link = &(*link)->below) {
        if (!*link)
            *link = g_new0(Run, 1);
        Run *run = *link;
        archive_task(runtime, archive, instance, &run->task);
        require(archive, run->task != NULL, "an algorithm is missing");
        ARCHIVE_IN(archive, "run.control", run->control, CONTROL_MODULE, CONTROL_ARMY);
        ARCHIVE(archive, "run.interrupts", run->interrupts);
        ARCHIVE(archive, "run.ordered", run->ordered);
        archive_suspended(archive, run);
    }
}

static void archive_errands(Runtime *runtime, Archive *archive, Instance *instance) {
    const size_t count =
        archive_count(archive, "errand.count", instance->errands ? instance->errands->len : 0, ERRAND_LIMIT);
    if (!instance->errands && count > 0) {
        instance->errands = g_ptr_array_new();
        g_ptr_array_set_size(instance->errands, (gint)count);
    }
    for (size_t i = 0; i < count; i++) {
        ScriptTask *task = g_ptr_array_index(instance->errands, i);
        archive_task(runtime, archive, instance, &task);
        require(archive, task != NULL, "an order's algorithm is missing");
        g_ptr_array_index(instance->errands, i) = task;
    }
}

// `texts` keeps what the result points to.
static const char *archive_order_text(Archive *archive, const char *text, GPtrArray *texts) {
    char *copy = g_strdup(text);
    archive_text(archive, "order.text", &copy);
    g_ptr_array_add(texts, copy);
    return copy ? copy : "";
}

static void archive_argument(Archive *archive, OrderArgument *argument, GPtrArray *texts) {
    ARCHIVE_IN(archive, "order.argument.kind", argument->kind, 0, ARGUMENT_TEXT);
    switch (argument->kind) {
    case ARGUMENT_POINT:
        ARCHIVE(archive, "order.argument.x", argument->point.x);
        ARCHIVE(archive, "order.argument.y", argument->point.y);
        break;
    case ARGUMENT_UNIT:
    case ARGUMENT_CONTACT:
        ARCHIVE(archive, "order.argument.id", argument->id);
        break;
    case ARGUMENT_INTEGER:
        ARCHIVE(archive, "order.argument.integer", argument->integer);
        break;
    case ARGUMENT_NUMBER:
        archive_double(archive, "order.argument.number", &argument->number);
        break;
    case ARGUMENT_BOOLEAN:
        ARCHIVE(archive, "order.argument.boolean", argument->boolean);
        break;
    case ARGUMENT_TEXT:
        argument->text = archive_order_text(archive, argument->text, texts);
        break;
    }
}

static void archive_order(Archive *archive, KeptOrder *kept) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    OrderArgument arguments[ORDER_ARGUMENT_LIMIT] = {0};
    Order order = {.algorithm = archive_order_text(archive, kept->algorithm, texts), .arguments = arguments};
    order.argument_count = archive_count(archive, "order.argument.count", kept->argument_count, ORDER_ARGUMENT_LIMIT);
    for (size_t i = 0; i < order.argument_count; i++) {
        if (!archive_loading(archive))
            arguments[i] = kept->arguments[i];
        archive_argument(archive, &arguments[i], texts);
    }
    if (archive_loading(archive))
        *kept = orders_copy(&order);
}

static void archive_work(Runtime *runtime, Archive *archive, Instance *instance) {
    archive_task(runtime, archive, instance, &instance->init);
    archive_task(runtime, archive, instance, &instance->handler);
    archive_delivery(runtime, archive, &instance->handling, true);
    const guint event_count =
        archive_lazy_length(archive, "instance.event_count", &instance->events, sizeof(Delivery), EVENT_QUEUE_LIMIT);
    for (guint i = 0; i < event_count; i++)
        archive_delivery(runtime, archive, &g_array_index(instance->events, Delivery, i), false);
    archive_runs(runtime, archive, instance);
    archive_errands(runtime, archive, instance);
    const guint order_count =
        archive_lazy_length(archive, "order.count", &instance->orders, sizeof(KeptOrder), ORDER_QUEUE_LIMIT);
    for (guint i = 0; i < order_count; i++)
        archive_order(archive, &g_array_index(instance->orders, KeptOrder, i));

    bool ready = roster_is_ready(runtime, instance);
    ARCHIVE(archive, "instance.ready", ready);
    roster_set_ready(runtime, instance, ready);
}

static void note_loaded(Runtime *runtime, Archive *archive, Instance *instance) {
    require(archive, instance->object != NULL, "a module's instance is missing");
    require(archive, instance->level != LEVEL_ARMY || !instance->gone, "the army is not whole");
    if (!archive_ok(archive))
        return;
    instances_note_object(runtime, instance);
    if (instance->gone)
        return;
    const Unit *body = world_unit(runtime->world, runtime->side, instance->id);
    if (instance->level == LEVEL_FORMATION)
        g_array_append_val(runtime->formations, instance->id);
    else if (instance->level == LEVEL_UNIT && body)
        instances_note_blocks(runtime, instance, unit_figures(body)->blocks);
}

static void archive_instance(Runtime *runtime, Archive *archive, Instance *instance) {
    const bool is_scenario = instance->level == LEVEL_ARMY && instance->id == SCENARIO_ID;
    script_archive_instance(runtime->vm, archive, is_scenario ? SCRIPT_ROOT_SCENARIO : root_of_level(instance->level),
                            &instance->object);
    ARCHIVE_IN(archive, "instance.debt", instance->debt, 0, MOST_FUEL);
    ARCHIVE(archive, "instance.alarm_tick", instance->alarm_tick);
    ARCHIVE_IN(archive, "instance.gone_tick", instance->gone_tick, 0, INT64_MAX);
    ARCHIVE(archive, "instance.newborn", instance->newborn);
    ARCHIVE(archive, "instance.gone", instance->gone);
    ARCHIVE(archive, "instance.idle", instance->idle);
    ARCHIVE(archive, "instance.commanded", instance->commanded);
    if (instance->level == LEVEL_UNIT) {
        ARCHIVE(archive, "instance.manual", instance->manual);
        ARCHIVE(archive, "instance.formation", instance->formation);
        archive_ids(archive, &instance->in_sight);
    } else if (instance->level == LEVEL_FORMATION) {
        ARCHIVE(archive, "instance.formed_by_player", instance->formed_by_player);
        archive_ids(archive, &instance->members);
    }
    archive_work(runtime, archive, instance);
    if (archive_loading(archive))
        note_loaded(runtime, archive, instance);
}

static void archive_roster(Runtime *runtime, Archive *archive, CommandLevel level) {
    const Roster *roster = &runtime->rosters[level];
    const size_t count = archive_count(archive, "instance.count", g_hash_table_size(roster->by_id), MOST_INSTANCES);
    guint slot = 0;
    Foresight foresight = {.leaves_world = true};
    for (size_t i = 0; i < count && archive_ok(archive); i++, slot++) {
        const guint least = slot;
        while (!archive_loading(archive) && !roster_at(roster, slot))
            slot++;
        ARCHIVE_IN(archive, "instance.slot", slot, least, least + MOST_INSTANCES);
        foresight_expect(&foresight, runtime, level, slot + FORESIGHT_DEPTH);
        Instance *instance = roster_at(roster, slot);
        uint32_t id = instance ? instance->id : 0;
        ARCHIVE_IN(archive, "instance.id", id, level != LEVEL_ARMY,
                   level == LEVEL_UNIT ? UINT32_MAX
                                       : (level == LEVEL_FORMATION ? runtime->last_formation_id : SCENARIO_ID));
        require(archive, instance || (slot < MOST_INSTANCES && !roster_find_any(runtime, level, id)),
                "an instance is out of place");
        if (archive_ok(archive))
            archive_instance(runtime, archive,
                             instance ? instance : roster_add_at(runtime, (Addressee){level, id}, slot));
    }
}

static void archive_pending(Runtime *runtime, Archive *archive) {
    archive_array_length(archive, "pending.count", runtime->pending, MOST_ITEMS);
    for (guint i = 0; i < runtime->pending->len; i++) {
        Pending *pending = &g_array_index(runtime->pending, Pending, i);
        __builtin_prefetch(pending[MIN(PREFETCH_DISTANCE, runtime->pending->len - 1 - i)].action);
        ARCHIVE(archive, "pending.used", pending->used);
        if (!pending->used)
            continue;
        ARCHIVE(archive, "pending.by_algorithm", pending->by_algorithm);
        script_archive_action(runtime->vm, archive, &pending->action);
        ARCHIVE(archive, "pending.group", pending->group);
        ARCHIVE(archive, "pending.remaining", pending->remaining);
        ARCHIVE(archive, "pending.some_arrived", pending->some_arrived);
        ARCHIVE(archive, "pending.some_replaced", pending->some_replaced);
    }
    archive_array_length(archive, "pending.spare_count", runtime->spare_tokens, runtime->pending->len);
    for (guint i = 0; i < runtime->spare_tokens->len; i++)
        ARCHIVE_IN(archive, "pending.spare_token", g_array_index(runtime->spare_tokens, ActionToken, i), 1,
                   runtime->pending->len);
}

static void archive_sleeps_and_letters(Runtime *runtime, Archive *archive) {
    archive_array_length(archive, "sleep.count", runtime->sleeps, MOST_ITEMS);
    for (guint i = 0; i < runtime->sleeps->len; i++) {
        Timer *sleep = &g_array_index(runtime->sleeps, Timer, i);
        __builtin_prefetch(sleep[MIN(PREFETCH_DISTANCE, runtime->sleeps->len - 1 - i)].action);
        ARCHIVE(archive, "sleep.tick", sleep->tick);
        script_archive_action(runtime->vm, archive, &sleep->action);
    }
    archive_array_length(archive, "letter.count", runtime->letters, MOST_ITEMS);
    for (guint i = 0; i < runtime->letters->len; i++) {
        Letter *letter = &g_array_index(runtime->letters, Letter, i);
        ARCHIVE_IN(archive, "letter.level", letter->to.level, 0, LEVEL_ARMY);
        ARCHIVE(archive, "letter.id", letter->to.id);
        archive_delivery(runtime, archive, &letter->delivery, false);
    }
}

// A unit that was sold or destroyed after its colony's turn has no body, but keeps its blocks until the next tick.
static void note_unannounced_losses(Runtime *runtime) {
    size_t count = 0;
    const Event *events = world_waiting_events(runtime->world, runtime->colony, &count);
    for (size_t i = 0; i < count; i++) {
        Instance *unit = events[i].kind == EVENT_DESTROYED ? roster_find(runtime, LEVEL_UNIT, events[i].unit) : NULL;
        if (unit && events[i].design < world_design_count(runtime->world, runtime->colony))
            instances_note_blocks(runtime, unit,
                                  world_figures(runtime->world, runtime->colony, events[i].design)->blocks);
    }
}

void runtime_archive(Runtime *runtime, Archive *archive) {
    script_archive_begin(runtime->vm, archive);
    ARCHIVE(archive, "behaviour.last_formation_id", runtime->last_formation_id);
    ARCHIVE_IN(archive, "behaviour.fuel", runtime->fuel, -MOST_FUEL, colony_fuel(MAX_MATCH_UNITS));
    ARCHIVE_IN(archive, "behaviour.first_level", runtime->first_to_run.level, 0, LEVEL_ARMY);
    ARCHIVE_IN(archive, "behaviour.first_slot", runtime->first_to_run.id, 0, MOST_INSTANCES);
    ARCHIVE(archive, "behaviour.faults", runtime->totals.faults);
    ARCHIVE(archive, "behaviour.dropped_events", runtime->totals.dropped_events);
    for (CommandLevel level = 0; level < (CommandLevel)LEVEL_COUNT; level++)
        archive_roster(runtime, archive, level);
    archive_pending(runtime, archive);
    archive_sleeps_and_letters(runtime, archive);
    remains_archive(runtime->remains, archive, world_design_count(runtime->world, runtime->colony));
    script_archive_end(runtime->vm, archive);
    if (!archive_loading(archive))
        return;
    runtime->army = roster_find(runtime, LEVEL_ARMY, ARMY_ID);
    runtime->has_newborns = true;
    require(archive, runtime->army != NULL, "the army is missing");
    sort_ids(runtime->formations);
    note_unannounced_losses(runtime);
    turns_rebuild_alarms(runtime);
    script_vm_set_tick(runtime->vm, world_now(runtime->world));
}
