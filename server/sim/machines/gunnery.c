#include "server/sim/machines/gunnery.h"

#include "server/sim/core/slots.h"
#include "server/sim/knowledge.h"
#include "server/sim/machines/fan.h"
#include "server/sim/machines/hits.h"
#include "server/sim/machines/ordnance.h"
#include "server/sim/machines/sensors.h"
#include "server/sim/sensing/effects.h"

enum { AIM_TICKS = TICKS_PER_SECOND, TACKLE_CONTACT = METRE / 3, MUZZLE_LENGTH = 4 * METRE };

// The nearest enemy that its radar finds within its weapons' arc, with no more than `gap` from its centre to the hull.
static const Mech *find_target(const World *world, const Mech *shooter, int32_t gap) {
    const Fan arc = {.apex = place_of(world, shooter->unit), .middle = shooter->ahead, .half = shooter->arc};
    const Mech *nearest = NULL;
    int64_t least = INT64_MAX;
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        const Body *body = mech_body(world, mech);
        const Point offset = point_sub(body->position, arc.apex);
        const int64_t distance = point_dot(offset, offset);
        if (mech->unit->side != shooter->unit->side && distance < least && distance <= square(gap + body->radius) &&
            fan_spans(&arc, offset.x, offset.y) && !sensors_are_jammed(world, arc.apex, mech)) {
            least = distance;
            nearest = mech;
        }
    }
    return nearest;
}

// At where the target is now, so one that keeps moving can be missed.
static Direction aim_at(const World *world, const Mech *shooter, const Mech *target) {
    if (!target)
        return shooter->ahead;
    Unit *unit = shooter->unit;
    unit->aim = point_sub(place_of(world, target->unit), place_of(world, unit));
    unit->aim_until_tick = world->now + AIM_TICKS;
    return direction_along(unit->aim.x, unit->aim.y);
}

static Direction take_aim(const World *world, const Mech *shooter, const WeaponPart *weapon) {
    return aim_at(world, shooter, find_target(world, shooter, length_of(weapon->range_m)));
}

static void fire_gun(World *world, const Mech *mech, int slot) {
    const WeaponPart *weapon = mech->figures->weapons[slot];
    const Direction aim = take_aim(world, mech, weapon);
    for (int pellet = 0; pellet < weapon->pellets; pellet++) {
        const double stray = (2 * random_fraction(&world->armoury->random) - 1) * weapon->spread;
        ordnance_launch(world, mech, slot, direction_turned(aim, direction_along(1, stray)));
    }
    const Point from = place_of(world, mech->unit);
    hits_show(world, EFFECT_GUN_FIRED, mech->unit->object.colony, from,
              point_add(from, direction_times(aim, MUZZLE_LENGTH)), weapon->power);
}

static void fire_laser(World *world, const Mech *mech, const WeaponPart *weapon) {
    const Object *object = &mech->unit->object;
    const Point from = place_of(world, mech->unit);
    const Point end = point_add(from, direction_times(take_aim(world, mech, weapon), weapon->range_m * METRE));
    const Strike strike = hits_trace(world, from, hits_clear_path(world, from, end), object->serial);
    hits_show(world, EFFECT_LASER, object->colony, from, strike.point, weapon->power);
    if (strike.mech)
        hits_strike(world, strike.mech, weapon->power, object->colony);
}

// At an enemy on the ground within `gap` of its hull, and not behind a wall. Returns whether there was one.
static bool land_blow(World *world, const Mech *mech, const WeaponPart *weapon, int32_t gap) {
    const Body *body = mech_body(world, mech);
    const Mech *target = find_target(world, mech, body->radius + gap);
    if (!target || target->commitment == COMMITMENT_JUMP)
        return false;
    const Point place = place_of(world, target->unit);
    if (!point_equal(hits_clear_path(world, body->position, place), place))
        return false;
    aim_at(world, mech, target);
    hits_show(world, EFFECT_BLOW, body->colony, body->position, place, weapon->power);
    hits_strike(world, target, weapon->power, body->colony);
    return true;
}

static void begin_tackle(World *world, Mech *mech, int slot) {
    const WeaponPart *weapon = mech->figures->weapons[slot];
    const double speed = speed_in_world(mech->figures->parts, weapon->speed);
    const int32_t gap = mech_body(world, mech)->radius + length_of(weapon->range_m);
    Task *movement = &mech->unit->tasks[SLOT_MOVEMENT];
    if (movement->action.kind != ACTION_NONE)
        task_end(world, mech->unit, movement, RESULT_REPLACED);
    mech->commitment = COMMITMENT_TACKLE;
    mech->committed_with = slot;
    mech->committed_ticks = (int32_t)ceil(weapon->range_m * METRE / speed);
    mech->committed_velocity = direction_times(aim_at(world, mech, find_target(world, mech, gap)), speed);
}

static void use_weapon(World *world, Mech *mech, int slot) {
    const WeaponPart *weapon = mech->figures->weapons[slot];
    switch (weapon->type) {
    case WEAPON_LASER:
        fire_laser(world, mech, weapon);
        break;
    case WEAPON_CLAW:
        land_blow(world, mech, weapon, length_of(weapon->range_m));
        break;
    case WEAPON_TACKLE:
        begin_tackle(world, mech, slot);
        break;
    case WEAPON_JAMMER:
        mech->jammer_slot = slot;
        mech->jamming_until_tick = world->now + (int64_t)weapon->lasts_ticks;
        break;
    case WEAPON_MISSILE:
        effect_record_at(world, EFFECT_ROCKET_LAUNCH, mech_body(world, mech), joules_of(weapon->power));
        G_GNUC_FALLTHROUGH;
    case WEAPON_MINE:
    case WEAPON_FLARE:
        ordnance_launch(world, mech, slot, direction_of(mech->heading + radians_of(mech->mounts[slot].bearing)));
        break;
    default:
        fire_gun(world, mech, slot);
    }
}

static bool strikes_at_once(WeaponType type) {
    return type == WEAPON_LASER || type == WEAPON_CLAW;
}

// A bit for each weapon that has a shot to fire, and has reloaded.
static unsigned find_ready(const World *world, const Mech *mech) {
    unsigned ready = 0;
    for (int slot = 0; slot < WEAPON_SLOTS; slot++)
        ready |= (unsigned)((mech->mounts[slot].shots_left > 0) & (world->now >= mech->mounts[slot].ready_tick))
                 << slot;
    return ready;
}

// Those of the ready ones that strike at once, or else the others.
static void use_weapons(World *world, Mech *mech, bool at_once) {
    for (unsigned rest = mech->ready; rest; rest &= rest - 1) {
        const int slot = __builtin_ctz(rest);
        Mount *mount = &mech->mounts[slot];
        const WeaponPart *weapon = mech->figures->weapons[slot];
        if (strikes_at_once(weapon->type) != at_once || mech->commitment == COMMITMENT_LANDING ||
            (weapon->type == WEAPON_TACKLE && mech->commitment != COMMITMENT_NONE) ||
            object_is_carried(&mech->unit->object))
            continue;
        mount->shots_left--;
        mount->ammunition--;
        mount->ready_tick = world->now + (int64_t)weapon->reload_ticks;
        colony_of(world, mech->unit)->status.shots++;
        use_weapon(world, mech, slot);
    }
}

void gunnery_resolve(World *world) {
    FOR_ITEMS(Mech, mech, world->armoury->mechs) {
        mech->ready = find_ready(world, mech);
        use_weapons(world, mech, false);
    }
    ordnance_resolve(world, ORDNANCE_BULLET);
    ordnance_resolve(world, ORDNANCE_MISSILE);
    FOR_ITEMS(Mech, mech, world->armoury->mechs) {
        use_weapons(world, mech, true);
        if (mech->commitment == COMMITMENT_TACKLE &&
            land_blow(world, mech, mech->figures->weapons[mech->committed_with], TACKLE_CONTACT))
            mech->committed_ticks = 0;
    }
    ordnance_resolve(world, ORDNANCE_MINE);
    ordnance_resolve(world, ORDNANCE_FLARE);
}

static Mech *find_mech(const World *world, size_t colony, ObjectId unit) {
    return mech_of(world, colony_unit(world, colony, unit));
}

static bool fire_at_nearest(World *world, size_t colony, const Unit *unit) {
    const UnitStatus status = unit_status(world, unit);
    const Action action = {.kind = ACTION_FIRE_AT,
                           .target = world_nearest_enemy(world, unit->side, status.position, status.sight)};
    if (action.target == 0 || unit->model->figures.weapon_count == 0)
        return false;
    world_act(world, colony, unit->id, &action);
    return true;
}

bool world_fire_main(World *world, size_t colony, ObjectId unit, int slot, int64_t shots) {
    const Unit *shooter = colony_unit(world, colony, unit);
    if (!shooter || slot < 0 || slot >= MAIN_WEAPON_SLOTS)
        return false;
    Mech *mech = mech_of(world, shooter);
    if (!mech)
        return fire_at_nearest(world, colony, shooter);
    Mount *mount = &mech->mounts[slot];
    mount->shots_left = (int32_t)CLAMP(shots, 0, mount->ammunition);
    return mount->shots_left > 0;
}

bool world_fire_sub(World *world, size_t colony, ObjectId unit, int slot, int64_t bearing) {
    Mech *mech = find_mech(world, colony, unit);
    if (!mech || slot < SLOT_FIRST_SUB_WEAPON || slot >= WEAPON_SLOTS)
        return false;
    Mount *mount = &mech->mounts[slot];
    if (mount->ammunition == 0 || world->now + 1 < mount->ready_tick)
        return false;
    mount->shots_left = 1;
    mount->bearing = (int32_t)(bearing % 360);
    return true;
}

void world_cease_fire(World *world, size_t colony, ObjectId unit) {
    Mech *mech = find_mech(world, colony, unit);
    for (int slot = 0; mech && slot < MAIN_WEAPON_SLOTS; slot++)
        mech->mounts[slot].shots_left = 0;
    const Action *firing = world_action(world, colony, unit, SLOT_WEAPONS);
    if (firing)
        world_cancel_action(world, colony, unit, firing->token);
}
