#include "server/sim/tasks/tasks.h"

#include "common/base/compare.h"
#include "server/sim/core/report.h"
#include "server/sim/core/slots.h"
#include "server/sim/tasks/procedure.h"

static const Procedure *const PROCEDURES[ACTION_KIND_COUNT] = {
    [ACTION_MOVE_TO] = &MOVE_TO_PROCEDURE,
    [ACTION_FOLLOW] = &FOLLOW_PROCEDURE,
    [ACTION_DRIVE] = &DRIVE_PROCEDURE,
    [ACTION_JUMP] = &JUMP_PROCEDURE,
    [ACTION_ATTACK] = &ATTACK_PROCEDURE,
    [ACTION_ATTACK_AT] = &ATTACK_AT_PROCEDURE,
    [ACTION_FIRE_AT] = &FIRE_AT_PROCEDURE,
    [ACTION_AIM] = &AIM_PROCEDURE,
    [ACTION_DIG] = &DIG_PROCEDURE,
    [ACTION_DIG_INTO] = &DIG_INTO_PROCEDURE,
    [ACTION_PICK_UP] = &PICK_UP_PROCEDURE,
    [ACTION_LOAD] = &LOAD_PROCEDURE,
    [ACTION_UNLOAD] = &UNLOAD_PROCEDURE,
    [ACTION_DROP] = &DROP_PROCEDURE,
    [ACTION_CHARGE] = &CHARGE_PROCEDURE,
    [ACTION_REPAIR] = &REPAIR_PROCEDURE,
    [ACTION_TELEPORT] = &TELEPORT_PROCEDURE,
    [ACTION_TAKE_FROM] = &TAKE_FROM_PROCEDURE,
    [ACTION_MANOEUVRE] = &MANOEUVRE_PROCEDURE,
    [ACTION_LAY_ROAD] = &LAY_ROAD_PROCEDURE,
    [ACTION_LAY_RAILWAY] = &LAY_ROAD_PROCEDURE,
};

static void conclude(World *world, Unit *unit, Task *task, TaskState progress) {
    if (progress != TASK_GOING)
        task_end(world, unit, task, progress == TASK_DONE ? RESULT_DONE : RESULT_FAILED);
}

static Action within_bounds(const World *world, Action action) {
    if (action.kind != ACTION_DRIVE)
        action.point = world_clamp(world, action.point);
    else if (MAX(ABS((int64_t)action.point.x), ABS((int64_t)action.point.y)) > BODY_MAX_SPEED)
        action.point =
            point_scale(action.point, BODY_MAX_SPEED, MAX(ABS((int64_t)action.point.x), ABS((int64_t)action.point.y)));
    action.range = CLAMP(action.range, 0, world->extent.x + world->extent.y);
    action.amount_g = CLAMP(action.amount_g, 0, GREATEST_AMOUNT);
    return action;
}

static bool same_but_for_token(const Action *a, const Action *b) {
    return a->kind == b->kind && a->target == b->target && point_equal(a->point, b->point) && a->range == b->range &&
           a->amount_g == b->amount_g;
}

static void enlist(Colony *colony, const Unit *unit, ActionKind kind) {
    if (PROCEDURES[kind]->advance)
        index_set_add(&colony->sets[UNITS_BUSY], unit->index);
    if (slots_taken_by(kind) >> SLOT_WEAPONS & 1)
        index_set_add(&colony->sets[UNITS_TARGETING], unit->index);
}

// An action that repeats the one under way takes over its progress, so that a program may give it on every tick.
static void start(World *world, Unit *unit, const Action *action) {
    const Procedure *procedure = PROCEDURES[action->kind];
    Task *task = &unit->tasks[slot_keeping(action->kind)];
    if (same_but_for_token(&task->action, action)) {
        report_action_end(colony_of(world, unit), unit->id, task->action.token, RESULT_REPLACED, 0);
        task->action.token = action->token;
        return;
    }
    const bool moves = task == &unit->tasks[SLOT_MOVEMENT];
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        Task *holder = slots_taken_by(action->kind) >> slot & 1 ? slot_holder(unit, (ActionSlot)slot) : NULL;
        if (holder)
            (moves ? task_vacate : task_end)(world, unit, holder, RESULT_REPLACED);
    }
    task->action = *action;
    enlist(colony_of(world, unit), unit, action->kind);
    if (procedure->begin)
        conclude(world, unit, task, procedure->begin(world, unit, task));
    else if (moves)
        motion_stop(world->motion, unit->object.body);
}

void world_act(World *world, size_t colony, ObjectId unit, const Action *action) {
    Unit *actor = colony_unit(world, colony, unit);
    Action sane = within_bounds(world, *action);
    if (actor && !object_is_carried(&actor->object) && sane.kind > ACTION_NONE && sane.kind < ACTION_KIND_COUNT &&
        PROCEDURES[sane.kind]->accepts(world, actor, &sane))
        start(world, actor, &sane);
    else
        report_action_end(&world->colonies[colony], unit, action->token, RESULT_FAILED, 0);
}

void world_cancel_action(World *world, size_t colony, ObjectId unit, ActionToken token) {
    Unit *actor = colony_unit(world, colony, unit);
    for (int slot = 0; slot < SLOT_COUNT && actor; slot++) {
        if (actor->tasks[slot].action.kind != ACTION_NONE && actor->tasks[slot].action.token == token)
            task_end(world, actor, &actor->tasks[slot], RESULT_REPLACED);
    }
}

const Action *world_action(const World *world, size_t colony, ObjectId unit, ActionSlot slot) {
    const Unit *actor = colony_unit(world, colony, unit);
    const Task *task = actor ? slot_const_holder(actor, slot) : NULL;
    return task ? &task->action : NULL;
}

bool world_stop(World *world, size_t colony, ObjectId unit) {
    Unit *actor = colony_unit(world, colony, unit);
    if (actor)
        tasks_end_all(world, actor, RESULT_REPLACED);
    return actor != NULL;
}

bool world_hold_fire(World *world, size_t colony, ObjectId unit, bool hold) {
    Unit *actor = colony_unit(world, colony, unit);
    if (!actor || actor->model->figures.weapon_count == 0)
        return false;
    actor->holds_fire = hold;
    return true;
}

bool world_switch_block(World *world, size_t colony, ObjectId unit, BlockKind kind, bool on) {
    Unit *actor = colony_unit(world, colony, unit);
    if (!actor || (unsigned)kind >= BLOCK_KIND_COUNT || kind == BLOCK_ACCUMULATOR || kind == BLOCK_HOLD ||
        !unit_has(actor, kind))
        return false;
    actor->switched_off = on ? actor->switched_off & ~block_set_of(kind) : actor->switched_off | block_set_of(kind);
    return true;
}

static void review_targets(World *world, Colony *colony) {
    colony->has_lost_contact = false;
    FOR_UNITS(unit, colony, UNITS_TARGETING) {
        Task *task = slot_holder(unit, SLOT_WEAPONS);
        if (!task)
            index_set_remove(&colony->sets[UNITS_TARGETING], unit->index);
        else if (PROCEDURES[task->action.kind]->review)
            conclude(world, unit, task, PROCEDURES[task->action.kind]->review(world, unit, task));
    }
}

void tasks_run(World *world, Colony *colony) {
    if (colony->has_lost_contact)
        review_targets(world, colony);
    FOR_UNITS(unit, colony, UNITS_BUSY) {
        bool busy = false;
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            Task *task = &unit->tasks[slot];
            const Procedure *procedure = PROCEDURES[task->action.kind];
            if (procedure && procedure->advance) {
                busy = true;
                conclude(world, unit, task, procedure->advance(world, unit, task));
            }
        }
        if (!busy)
            index_set_remove(&colony->sets[UNITS_BUSY], unit->index);
    }
}

static void hear(World *world, Unit *unit, MotionEventKind kind) {
    Task *task = &unit->tasks[SLOT_MOVEMENT];
    if (task->action.kind == ACTION_NONE)
        return;
    if (kind == MOTION_BLOCKED)
        report_unit_event(world, unit, (Event){.kind = EVENT_BLOCKED});
    if (kind == MOTION_FAILED || (kind == MOTION_BLOCKED && task->action.kind == ACTION_DRIVE))
        task_end(world, unit, task, RESULT_FAILED);
    else if (kind == MOTION_ARRIVED && task->action.kind == ACTION_MOVE_TO)
        task_end(world, unit, task, RESULT_DONE);
}

static int compare_owners(const void *a, const void *b, void *bodies) {
    const uint32_t first = ((const Body *)bodies)[((const MotionEvent *)a)->body].owner;
    const uint32_t second = ((const Body *)bodies)[((const MotionEvent *)b)->body].owner;
    return COMPARE(first, second);
}

void tasks_hear_motion(World *world, const MotionReport *report) {
    if (report->event_count == 0)
        return;
    GArray *events = g_array_set_size(world->scratch.motion_events, 0);
    g_array_append_vals(events, report->events, (guint)report->event_count);
    g_array_sort_with_data(events, compare_owners, (void *)motion_bodies(world->motion));
    for (guint i = 0; i < events->len; i++) {
        const MotionEvent *event = &g_array_index(events, MotionEvent, i);
        Object *object = object_of_body(world, event->body);
        if (!object->is_wreck)
            hear(world, unit_of(object), event->kind);
    }
}

static void task_archive(const World *world, Task *task, Archive *archive) {
    Action *action = &task->action;
    ARCHIVE(archive, "action.target", action->target);
    ARCHIVE_POINT(archive, "action.point", action->point);
    ARCHIVE_IN(archive, "action.range", action->range, 0, world->extent.x + world->extent.y);
    ARCHIVE_IN(archive, "action.amount_g", action->amount_g, 0, GREATEST_AMOUNT);
    ARCHIVE(archive, "action.token", action->token);
    ARCHIVE_IN(archive, "task.progress", task->progress, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "task.spot_x", task->spot.x, 0, world->extent.x - 1);
    ARCHIVE_IN(archive, "task.spot_y", task->spot.y, 0, world->extent.y - 1);
    ARCHIVE_IN(archive, "task.wait_ticks", task->wait_ticks, -1, INT32_MAX / 2);
    ARCHIVE(archive, "task.stage", task->stage);
    if (archive_loading(archive))
        *action = within_bounds(world, *action);
}

void tasks_archive(World *world, Unit *unit, Archive *archive) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        Task *task = &unit->tasks[slot];
        if (ARCHIVE_IN(archive, "action.kind", task->action.kind, 0, ACTION_KIND_COUNT - 1) == ACTION_NONE)
            continue;
        if (slot_keeping(task->action.kind) != (ActionSlot)slot || object_is_carried(&unit->object))
            archive_fail(archive, "a unit runs an action that it cannot");
        task_archive(world, task, archive);
        if (archive_loading(archive))
            enlist(colony_of(world, unit), unit, task->action.kind);
    }
}
