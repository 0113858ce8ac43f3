#include "server/sim/tasks/approach.h"

#include "server/sim/core/slots.h"

Unit *friend_at_large(const World *world, const Unit *unit, ObjectId id) {
    Unit *friend = side_unit(world, unit->side, id);
    return friend && !object_is_carried(&friend->object) ? friend : NULL;
}

Unit *comrade_at_large(const World *world, const Unit *unit, ObjectId id) {
    Unit *friend = friend_at_large(world, unit, id);
    return friend && friend != unit && friend->object.colony == unit->object.colony ? friend : NULL;
}

Unit *cargo_receiver(const World *world, const Unit *unit, ObjectId id) {
    Unit *comrade = comrade_at_large(world, unit, id);
    return comrade && (unit_has(comrade, BLOCK_HOLD) || unit_has(comrade, BLOCK_REFINERY)) ? comrade : NULL;
}

Unit *nearest_with(const World *world, const Unit *asker, Point point, BlockKind kind, bool allies_too,
                   const Unit *except) {
    Unit *nearest = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < world->colony_count; i++) {
        if (allies_too ? world->colonies[i].side != asker->side : i != asker->object.colony)
            continue;
        FOR_UNITS(unit, &world->colonies[i], kind) {
            const int64_t distance = world_distance_squared(world, place_of(world, unit), point);
            if (distance < least && unit != asker && unit != except && unit_runs(unit, kind)) {
                nearest = unit;
                least = distance;
            }
        }
    }
    return nearest;
}

static void set_off(World *world, const Unit *unit, Task *task, uint8_t stage) {
    task->stage = stage;
    motion_set_stance(world->motion, unit->object.body, resting_stance(unit));
}

void approach_body(World *world, const Unit *unit, Task *task, const Object *target, int32_t gap) {
    if (task->stage == APPROACH_BODY && motion_has_order(world->motion, unit->object.body))
        return;
    set_off(world, unit, task, APPROACH_BODY);
    motion_approach(world->motion, unit->object.body, target->body, gap);
}

void approach_point(World *world, const Unit *unit, Task *task, Point point, int32_t range) {
    if (task->stage == APPROACH_POINT && point_equal(task->spot, point) &&
        motion_has_order(world->motion, unit->object.body))
        return;
    set_off(world, unit, task, APPROACH_POINT);
    task->spot = point;
    motion_travel(world->motion, unit->object.body, point, range);
}

void approach_halt(World *world, const Unit *unit, Task *task) {
    if (task->stage == APPROACH_BODY || task->stage == APPROACH_POINT)
        motion_stop(world->motion, unit->object.body);
    task->stage = APPROACH_NONE;
}

// It aims a little closer than it must, so that a nudge does not break the contact.
bool approach_contact(World *world, const Unit *unit, Task *task, const Object *target) {
    const Body *body = body_of(world, &unit->object);
    const Body *other = body_of(world, target);
    if (!in_contact(world, body, other)) {
        approach_body(world, unit, task, target, world->contact - METRE);
        return false;
    }
    task->spot = other->position;
    if (hull_gap(world, body, other) <= world->contact - METRE / 2)
        approach_halt(world, unit, task);
    motion_set_stance(world->motion, unit->object.body, STANCE_FIRM);
    return true;
}

void approach_memory(World *world, const Unit *unit, Task *task, const Sighting *sighting) {
    approach_point(world, unit, task, sighting->last.position,
                   sighting->last.radius + unit->model->figures.radius + world->contact);
}
