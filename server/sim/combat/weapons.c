#include "server/sim/combat/weapons.h"

#include "server/sim/combat/damage.h"
#include "server/sim/combat/rockets.h"
#include "server/sim/core/line_of_fire.h"
#include "server/sim/core/objects.h"
#include "server/sim/core/slots.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/effects.h"

enum {
    SEARCH_PERIOD_TICKS = 4,                     // of a ready weapon that finds no target
    AIM_AFTER_SHOT_TICKS = 4 * TICKS_PER_SECOND, // longer than any reload
};

// From the shooter's centre to the outline of what it can hit.
static int32_t reach_of(const Body *shooter, const WeaponFigures *weapon) {
    return weapon->range + (weapon->kind == BLOCK_DISCHARGER ? shooter->radius : 0);
}

static TerrainMask stoppers_of(BlockKind kind, bool along_ground) {
    if (kind == BLOCK_ROCKETS)
        return 1U << TERRAIN_ROCK;
    return along_ground ? TERRAIN_MASK_SOLID : 0;
}

static bool has_clear_line(const World *world, const Body *shooter, BlockKind kind, const Body *target) {
    const TerrainMask stoppers =
        stoppers_of(kind, shooter->layer == BODY_LAYER_GROUND && target->layer == BODY_LAYER_GROUND);
    return stoppers == 0 ||
           line_of_fire_clear(world->terrain, shooter->position,
                              point_image_near(target->position, shooter->position, world->girth), stoppers);
}

bool weapon_reaches(const World *world, const Body *shooter, const WeaponFigures *weapon, const Body *target,
                    int32_t margin) {
    if (weapon->kind == BLOCK_DISCHARGER && shooter->layer != target->layer)
        return false;
    return world_distance_squared(world, shooter->position, target->position) <=
               square(reach_of(shooter, weapon) + body_outline(target) - margin) &&
           has_clear_line(world, shooter, weapon->kind, target);
}

bool weapon_reaches_point(const World *world, const Body *shooter, const WeaponFigures *weapon, Point point,
                          int32_t margin) {
    if (weapon->kind == BLOCK_DISCHARGER && shooter->layer != BODY_LAYER_GROUND)
        return false;
    point = point_image_near(point, shooter->position, world->girth);
    if (point_distance_squared(shooter->position, point) > square(reach_of(shooter, weapon) - margin))
        return false;
    Point end = point;
    line_of_fire_stopped(world->terrain, shooter->position, &end,
                         stoppers_of(weapon->kind, shooter->layer == BODY_LAYER_GROUND));
    return point_distance_squared(end, point) <= 2 * square(METRE);
}

void weapons_turn(const World *world, Unit *unit, Point towards, int64_t until_tick) {
    unit->aim = point_way(place_of(world, unit), towards, world->girth);
    unit->aim_until_tick = until_tick;
    if (unit->model->figures.jump_range > 0)
        unit->object.facing = unit->aim;
}

typedef struct {
    const Body *shooter;
    BlockKind kind;
} Search;

static bool is_exposed(const World *world, const Body *enemy, const void *context) {
    const Search *search = context;
    return has_clear_line(world, search->shooter, search->kind, enemy);
}

// Each of these fills in the shot's target, and returns whether it has one.

static bool aim_at_nearest(const World *world, const Body *body, const WeaponFigures *weapon, Shot *shot) {
    const uint32_t layers = weapon->kind == BLOCK_DISCHARGER ? 1U << body->layer : BODY_LAYERS_ALL;
    shot->target = contacts_nearest_enemy(world, body->side, body->position, reach_of(body, weapon), layers, is_exposed,
                                          &(Search){body, weapon->kind});
    return shot->target != NULL;
}

static bool aim_as_ordered(const World *world, const Body *body, const WeaponFigures *weapon, const Action *order,
                           Shot *shot) {
    shot->to = order->point;
    shot->target = NULL;
    if (order->kind == ACTION_ATTACK_AT)
        return weapon_reaches_point(world, body, weapon, order->point, 0);
    shot->target = side_target(world, &world->sides[body->side], order->target);
    return shot->target && weapon_reaches(world, body, weapon, body_of(world, shot->target), 0);
}

static void record(World *world, Unit *unit, size_t weapon, Shot shot) {
    shot.power_j = unit->charges_j[weapon];
    if (shot.target)
        shot.to = body_of(world, shot.target)->position;
    shot.to = point_image_near(shot.to, shot.from, world->girth);
    unit->charges_j[weapon] = 0;
    world->ledger.energy_out_j += shot.power_j;
    colony_of(world, unit)->status.shots++;
    weapons_turn(world, unit, shot.to, world->now + AIM_AFTER_SHOT_TICKS);
    g_array_append_val(world->scratch.shots, shot);
}

// A weapon that cannot reach what it was ordered to hit takes the nearest enemy meanwhile.
static void record_shots_of(World *world, Unit *unit, bool targeting, bool enemies_in_sight) {
    const Task *order = targeting ? slot_const_holder(unit, SLOT_WEAPONS) : NULL;
    const bool searches = enemies_in_sight && !unit->holds_fire && world->now >= unit->next_search_tick;
    if ((!order && !searches) || object_is_carried(&unit->object))
        return;
    const Figures *figures = &unit->model->figures;
    const Body *body = body_of(world, &unit->object);
    bool waiting = false;
    for (size_t i = 0; i < figures->weapon_count; i++) {
        const WeaponFigures *weapon = &figures->weapons[i];
        if (unit->charges_j[i] < weapon->power_j)
            continue;
        Shot shot = {.from = body->position, .shooter = unit, .kind = weapon->kind};
        if (!block_set_has(unit->switched_off, weapon->kind) &&
            ((order && aim_as_ordered(world, body, weapon, &order->action, &shot)) ||
             (searches && aim_at_nearest(world, body, weapon, &shot))))
            record(world, unit, i, shot);
        else
            waiting = true;
    }
    if (!waiting)
        index_set_remove(&colony_of(world, unit)->sets[UNITS_READY_TO_FIRE], unit->index);
    else if (searches)
        unit->next_search_tick = world->now + SEARCH_PERIOD_TICKS;
}

void weapons_record_shots(World *world) {
    for (size_t i = 0; i < world->colony_count; i++) {
        const Colony *colony = &world->colonies[i];
        const bool enemies_in_sight = world->sides[colony->side].enemies_in_sight > 0;
        const int set = enemies_in_sight ? UNITS_READY_TO_FIRE : UNITS_TARGETING;
        FOR_UNITS(unit, colony, set) {
            memory_prefetch(colony_next_unit(colony, set, unit->index + 1), offsetof(Unit, object.carrier));
            record_shots_of(world, unit, index_set_has(&colony->sets[UNITS_TARGETING], unit->index), enemies_in_sight);
        }
    }
}

// What passes through a field strikes the target, if that is under it, and otherwise the field's own unit.
static void hit_body(World *world, const Shot *shot, BodyId id, Point point) {
    const Body *body = motion_body(world->motion, id);
    Hit hit = {.victim = object_of_owner(world, body->owner),
               .damage_j = shot->power_j,
               .point = point,
               .attacker = shot->shooter,
               .colony = shot->shooter->object.colony};
    if (body->field_radius > 0) {
        hit.field = unit_of(hit.victim);
        if (shot->target && !shot->target->is_wreck &&
            world_distance_squared(world, shot->to, body->position) <= square(body->field_radius))
            hit.victim = shot->target;
    }
    damage_add_hit(world, hit);
}

// A shot between the layers comes down, or goes up, at its target, and so passes over all that lies between.
static void fire_ray(World *world, const Shot *shot) {
    const Body *shooter = body_of(world, &shot->shooter->object);
    const uint8_t layer = shot->target ? body_of(world, shot->target)->layer : BODY_LAYER_GROUND;
    Point end = shot->to;
    if (!shot->target)
        line_of_fire_stopped(world->terrain, shot->from, &end,
                             stoppers_of(shot->kind, shooter->layer == BODY_LAYER_GROUND));
    const Point start = layer == shooter->layer ? shot->from : end;
    const BodyFilter obstacles = {1U << layer, hostile_sides(world, shooter->side) | 1U << BODY_SIDE_NONE};
    const RayHit met = motion_cast_ray(world->motion, start, end, obstacles);
    if (met.body != BODY_NONE) {
        const Unit *shelter = met.distance == 0 ? damage_shelter(world, object_of_body(world, met.body)) : NULL;
        end = met.point;
        hit_body(world, shot, shelter ? shelter->object.body : met.body, end);
    }
    effect_record(world, (Effect){.kind = shot->kind == BLOCK_CANNON ? EFFECT_CANNON_SHOT : EFFECT_DISCHARGE,
                                  .colony = shooter->colony,
                                  .in_air = layer == BODY_LAYER_AIR,
                                  .from = shot->from,
                                  .to = end,
                                  .power_j = shot->power_j});
}

static void launch(World *world, const Shot *shot) {
    const bool at_enemy = shot->target && !shot->target->is_wreck;
    const Point towards = at_enemy ? rocket_lead(world, shot->from, body_of(world, shot->target)) : shot->to;
    rocket_launch(world, shot->shooter, towards, !at_enemy, shot->power_j);
}

static int compare_shots(const void *a, const void *b) {
    return compare_places(((const Shot *)a)->from, ((const Shot *)b)->from);
}

void weapons_fire(World *world) {
    GArray *shots = world->scratch.shots;
    if (shots->len == 0)
        return;
    g_array_sort(shots, compare_shots);
    for (guint i = 0; i < shots->len; i++) {
        const Shot *shot = &g_array_index(shots, Shot, i);
        const Shot *soon = &g_array_index(shots, Shot, MIN(i + PREFETCH_DISTANCE / 4, shots->len - 1));
        __builtin_prefetch(&soon->shooter->object);
        __builtin_prefetch(soon->target);
        if (shot->kind == BLOCK_ROCKETS)
            launch(world, shot);
        else
            fire_ray(world, shot);
    }
    g_array_set_size(shots, 0);
}
