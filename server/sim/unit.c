#include "server/sim/unit.h"

#include "common/base/memory.h"
#include "server/sim/combat/weapons.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/tasks/approach.h"

const Unit *world_unit(const World *world, size_t side, ObjectId id) {
    return side_unit(world, side, id);
}

size_t world_unit_index_limit(const World *world, size_t colony) {
    return world->colonies[colony].index_limit;
}

const Unit *world_unit_at(const World *world, size_t colony, size_t index) {
    const Colony *owner = &world->colonies[colony];
    return index < owner->index_limit && owner->units[index].model ? &owner->units[index] : NULL;
}

const Unit *world_nearest_with(const World *world, const Unit *asker, BlockKind kind) {
    const bool shared = kind == BLOCK_REACTOR || kind == BLOCK_REPAIR || kind == BLOCK_TELEPORT;
    return nearest_with(world, asker, place_of(world, asker), kind, shared, NULL);
}

void world_prefetch_unit(const World *world, size_t side, ObjectId id) {
    memory_prefetch(side_unit(world, side, id), sizeof(Unit));
}

void world_prefetch_body(const World *world, size_t side, ObjectId id) {
    const Unit *unit = side_unit(world, side, id);
    if (unit)
        __builtin_prefetch(body_of(world, &unit->object));
}

ObjectId unit_id(const Unit *unit) {
    return unit->id;
}

ObjectId unit_serial(const Unit *unit) {
    return unit->object.serial;
}

size_t unit_colony(const Unit *unit) {
    return unit->object.colony;
}

size_t unit_design(const Unit *unit) {
    return unit->object.design;
}

const Figures *unit_figures(const Unit *unit) {
    return &unit->model->figures;
}

Point unit_position(const World *world, const Unit *unit) {
    return place_of(world, unit);
}

Point unit_velocity(const World *world, const Unit *unit) {
    return body_velocity(body_of(world, &unit->object));
}

UnitStatus unit_status(const World *world, const Unit *unit) {
    const Body *body = body_of(world, &unit->object);
    const Figures *figures = &unit->model->figures;
    const Unit *carrier = unit->object.carrier;
    const UnitPlace layer = body->layer == BODY_LAYER_AIR ? UNIT_IN_AIR : UNIT_ON_GROUND;
    const int32_t sight = unit->radar_works ? figures->sight : figures->hull_sight;
    return (UnitStatus){.position = body->position,
                        .velocity = body_velocity(body),
                        .heading = point_angle(unit->object.facing),
                        .aim = point_angle(unit_aim(world, unit)),
                        .place = carrier ? UNIT_IN_HOLD : layer,
                        .carrier = carrier ? carrier->id : 0,
                        .mass_g = unit_mass_g(unit),
                        .armour_j = unit->armour_j,
                        .shield_j = unit->shield_j,
                        .energy_j = unit->energy_j,
                        .cargo_g = unit->cargo_g,
                        .concentrate_g = unit->concentrate_g,
                        .speed = unit->speed,
                        .sight = carrier ? 0 : sight,
                        .field_up = !carrier && body->field_radius > 0,
                        .holds_fire = unit->holds_fire,
                        .switched_off = unit->switched_off,
                        .activity = unit->activity};
}

int32_t unit_reload_ticks(const Unit *unit) {
    const Figures *figures = &unit->model->figures;
    int64_t least = figures->weapon_count > 0 ? INT32_MAX : 0;
    for (size_t i = 0; i < figures->weapon_count; i++) {
        const WeaponFigures *weapon = &figures->weapons[i];
        least = MIN(least, (weapon->power_j - unit->charges_j[i] + weapon->charge_j - 1) / weapon->charge_j);
    }
    return (int32_t)least;
}

bool unit_can_hit(const World *world, const Unit *unit, ObjectId contact) {
    const Object *target = side_target(world, &world->sides[unit->side], contact);
    const Figures *figures = &unit->model->figures;
    for (size_t i = 0; i < figures->weapon_count && target; i++) {
        if (unit_runs(unit, figures->weapons[i].kind) &&
            weapon_reaches(world, body_of(world, &unit->object), &figures->weapons[i], body_of(world, target), 0))
            return true;
    }
    return false;
}

bool unit_work_point(const Unit *unit, Point *point) {
    if (!(unit->activity & (ACTIVITY_DIGGING | ACTIVITY_TRANSFERRING | ACTIVITY_REPAIRING)) ||
        unit->tasks[SLOT_MOVEMENT].action.kind == ACTION_NONE)
        return false;
    *point = unit->tasks[SLOT_MOVEMENT].spot;
    return true;
}
