// The actions that name a target for the weapons. combat/weapons.c does the firing.
#include "server/sim/combat/weapons.h"
#include "server/sim/tasks/approach.h"
#include "server/sim/tasks/procedure.h"

enum { RANGING_PERIOD_TICKS = 3 };

static bool is_armed(const World *world G_GNUC_UNUSED, const Unit *unit, Action *action G_GNUC_UNUSED) {
    return unit->model->figures.weapon_count > 0;
}

// An attacker closes to the range of its shortest weapon that is on and can reach that layer, so that all of them fire.
static const WeaponFigures *shortest_weapon(const Unit *unit, bool target_flies) {
    const Figures *figures = &unit->model->figures;
    const WeaponFigures *shortest = NULL;
    for (size_t i = 0; i < figures->weapon_count; i++) {
        const WeaponFigures *weapon = &figures->weapons[i];
        if (!unit_runs(unit, weapon->kind) ||
            (weapon->kind == BLOCK_DISCHARGER && target_flies != (figures->chassis == CHASSIS_ROTOR)))
            continue;
        if (!shortest || weapon->range < shortest->range)
            shortest = weapon;
    }
    return shortest;
}

static bool flies(const World *world, const Sighting *sighting) {
    return sighting->object ? body_of(world, sighting->object)->layer == BODY_LAYER_AIR : sighting->last.flying;
}

static bool can_attack(const World *world, const Unit *unit, Action *action) {
    const Sighting *sighting = side_sighting(&world->sides[unit->side], action->target);
    return sighting && !side_spares(world, &world->sides[unit->side], sighting) &&
           shortest_weapon(unit, flies(world, sighting));
}

static TaskState without_target(const Side *side, ObjectId target) {
    return side_entry(side, target).kind == ENTRY_DESTROYED ? TASK_DONE : TASK_FAILED;
}

// Once under way it goes a little inside its range, so that a target which backs off does not make it stutter.
static int32_t margin_of(const Task *task, const WeaponFigures *weapon) {
    return task->stage == APPROACH_NONE ? 0 : MAX(weapon->range / 10, METRE);
}

static bool ranges_now(Task *task) {
    if (task->wait_ticks-- > 0)
        return false;
    task->wait_ticks = RANGING_PERIOD_TICKS - 1;
    return true;
}

static TaskState attack(World *world, Unit *unit, Task *task) {
    const Side *side = &world->sides[unit->side];
    const Sighting *sighting = side_sighting(side, task->action.target);
    if (!sighting)
        return without_target(side, task->action.target);
    const WeaponFigures *weapon = shortest_weapon(unit, flies(world, sighting));
    if (!weapon || side_spares(world, side, sighting))
        return TASK_FAILED;
    if (!sighting->object) {
        approach_memory(world, unit, task, sighting);
    } else if (ranges_now(task)) {
        if (weapon_reaches(world, body_of(world, &unit->object), weapon, body_of(world, sighting->object),
                           margin_of(task, weapon)))
            approach_halt(world, unit, task);
        else
            approach_body(world, unit, task, sighting->object, METRE);
    }
    return TASK_GOING;
}

const Procedure ATTACK_PROCEDURE = {.accepts = can_attack, .advance = attack};

static TaskState attack_at(World *world, Unit *unit, Task *task) {
    const WeaponFigures *weapon = shortest_weapon(unit, false);
    if (!weapon)
        return TASK_FAILED;
    if (!ranges_now(task))
        return TASK_GOING;
    const Body *body = body_of(world, &unit->object);
    if (weapon_reaches_point(world, body, weapon, task->action.point, margin_of(task, weapon)))
        approach_halt(world, unit, task);
    else
        approach_point(world, unit, task, task->action.point, body->radius + METRE);
    return TASK_GOING;
}

const Procedure ATTACK_AT_PROCEDURE = {.accepts = is_armed, .advance = attack_at};

static bool can_fire_at(const World *world, const Unit *unit, Action *action) {
    return is_armed(world, unit, action) && side_target(world, &world->sides[unit->side], action->target);
}

static TaskState fire_at(World *world, Unit *unit, Task *task) {
    const Side *side = &world->sides[unit->side];
    return side_target(world, side, task->action.target) ? TASK_GOING : without_target(side, task->action.target);
}

const Procedure FIRE_AT_PROCEDURE = {.accepts = can_fire_at, .review = fire_at};

static TaskState aim(World *world, Unit *unit, Task *task) {
    weapons_turn(world, unit, task->action.point, GREATEST_AMOUNT);
    return TASK_DONE;
}

const Procedure AIM_PROCEDURE = {.accepts = is_armed, .begin = aim};
