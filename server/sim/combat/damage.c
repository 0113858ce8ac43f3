#include "server/sim/combat/damage.h"

#include "server/sim/core/energy.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/lifecycle/wrecks.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/effects.h"
#include "server/sim/supply/upkeep.h"

enum { CRASH_REACH = 8 * METRE }; // how far from a falling rotor its wreck may lie

// The armour of a unit that is on the list of deaths is this less the damage left over.
enum { DOOMED = -1 };

Unit *damage_shelter(const World *world, Object *object) {
    if (object->is_wreck)
        return NULL;
    const Body *body = body_of(world, object);
    if (body->field_radius > 0)
        return unit_of(object);
    const BodyList *found = find_bodies(world, body->position, 0, friends_of(body->side, 1U << body->layer));
    for (size_t i = 0; i < found->count; i++) {
        if (motion_body(world->motion, found->ids[i])->field_radius > 0)
            return unit_of(object_of_body(world, found->ids[i]));
    }
    return NULL;
}

void damage_add_hit(World *world, Hit hit) {
    g_array_append_val(world->scratch.hits, hit);
}

static void list_death(World *world, Object *object) {
    const Death death = {object, body_of(world, object)->position};
    g_array_append_val(world->scratch.deaths, death);
}

void damage_doom(World *world, Unit *unit) {
    if (unit->armour_j <= DOOMED)
        return;
    unit->armour_j = DOOMED;
    list_death(world, &unit->object);
}

static void report_hit(World *world, const Unit *unit, const Hit *hit, int64_t damage_j) {
    Event event = {.kind = EVENT_HIT, .amount = damage_j};
    if (hit->attacker && hit->attacker->object.seen_by & side_set_of(unit->side))
        event.other = hit->attacker->object.known_as[unit->side];
    report_unit_event(world, unit, event);
    Colony *colony = colony_of(world, unit);
    if (colony->attacked_tick != world->now)
        report_unit_alert(world, unit, ALERT_UNDER_ATTACK);
    colony->attacked_tick = world->now;
    world->eventful_tick = world->now;
}

// Returns what gets through.
static int64_t strike_field(World *world, const Hit *hit) {
    Unit *unit = hit->field;
    const int64_t absorbed_j = MIN(unit->shield_j, hit->damage_j);
    const Body *body = body_of(world, &unit->object);
    unit->shield_j -= absorbed_j;
    if (absorbed_j > 0)
        effect_record(world, (Effect){.kind = EFFECT_FIELD_HIT,
                                      .colony = body->colony,
                                      .in_air = body->layer == BODY_LAYER_AIR,
                                      .from = body->position,
                                      .to = hit->point,
                                      .radius = body->field_radius,
                                      .power_j = absorbed_j});
    if (absorbed_j > 0 && hit->victim != &unit->object)
        report_hit(world, unit, hit, absorbed_j);
    if (unit->shield_j == 0)
        motion_set_field(world->motion, unit->object.body, 0);
    return hit->damage_j - absorbed_j;
}

static void strike_armour(World *world, Unit *unit, const Hit *hit, int64_t damage_j) {
    if (unit->armour_j <= DOOMED) {
        unit->armour_j -= damage_j;
        return;
    }
    const int64_t powered_j = energy_buy(world, unit, MIN(damage_j, unit->armour_j), world->rules.armour.energy_per_mj);
    const double factor = world->rules.armour.unpowered_damage_factor;
    const int64_t rest_j = damage_j - powered_j;
    unit->armour_j -= powered_j;
    if (times(rest_j, factor) < unit->armour_j) {
        unit->armour_j -= times(rest_j, factor);
        return;
    }
    const int64_t excess_j = rest_j - times(unit->armour_j, 1 / factor);
    damage_doom(world, unit);
    unit->armour_j -= MAX(0, excess_j);
    if (hit->colony >= 0 && world->colonies[hit->colony].side != unit->side &&
        unit->object.seen_by & side_set_of(world->colonies[hit->colony].side))
        world->colonies[hit->colony].status.killed++;
}

void damage_wear_armour(World *world, Unit *unit, int64_t damage_j, size_t attacking_colony) {
    if (unit->armour_j <= DOOMED)
        return;
    report_hit(world, unit, &(Hit){0}, damage_j);
    unit->armour_j -= MIN(damage_j, unit->armour_j);
    if (unit->armour_j > 0)
        return;
    damage_doom(world, unit);
    Colony *attacker = &world->colonies[attacking_colony];
    attacker->status.killed += attacker->side != unit->side;
}

static void strike_wreck(World *world, Wreck *wreck, int64_t damage_j) {
    const int64_t lost_g = MIN(wreck->mass_g, times(damage_j, world->rules.wreck.t_per_mj));
    wreck->mass_g -= lost_g;
    world->ledger.mass_out_g += lost_g;
    if (lost_g > 0 && wreck->mass_g == 0)
        list_death(world, &wreck->object);
}

static void land(World *world, const Hit *hit) {
    const int64_t through_j = hit->field ? strike_field(world, hit) : hit->damage_j;
    if (!hit->victim)
        return;
    if (hit->victim->is_wreck) {
        strike_wreck(world, wreck_of(hit->victim), through_j);
        return;
    }
    Unit *unit = unit_of(hit->victim);
    if (through_j > 0 || unit == hit->field)
        report_hit(world, unit, hit, unit == hit->field ? hit->damage_j : through_j);
    if (through_j > 0)
        strike_armour(world, unit, hit, through_j);
}

// The body in which a unit's wreck will lie: its own, or for a rotor aloft a new one below, if there is room.
static BodyId body_for_wreck(World *world, const Unit *unit) {
    const Body *body = body_of(world, &unit->object);
    if (body->layer == BODY_LAYER_GROUND)
        return unit->object.body;
    BodySpec spec = wreck_body_spec(world, &unit->object, body->position);
    return motion_find_room(world->motion, &spec, CRASH_REACH, &spec.position) ? motion_add(world->motion, &spec)
                                                                               : BODY_NONE;
}

static void destroy_unit(World *world, Unit *unit) {
    const int64_t hull_g = unit->model->figures.mass_g;
    const double blown_off_g = (double)(DOOMED - unit->armour_j) * world->rules.wreck.t_per_mj;
    const int64_t wreck_g = hull_g - nearest_whole(MIN(blown_off_g, (double)hull_g));
    const BodyId body = unit->object.body;
    const BodyId remains = wreck_g > 0 ? body_for_wreck(world, unit) : BODY_NONE;
    const Object former = unit->object;
    effect_record_at(world, EFFECT_DESTROYED, body_of(world, &unit->object), hull_g);
    unit->armour_j = 0;
    unit_remove(world, unit);
    if (remains != body)
        motion_remove(world->motion, body);
    if (remains != BODY_NONE)
        wreck_create(world, &former, remains, wreck_g);
    world->ledger.mass_out_g += remains != BODY_NONE ? hull_g - wreck_g : hull_g;
}

static int compare_deaths(const void *a, const void *b) {
    return compare_places(((const Death *)a)->position, ((const Death *)b)->position);
}

void damage_settle(World *world) {
    GArray *hits = world->scratch.hits;
    if (hits->len == 0 && world->scratch.deaths->len == 0)
        return;
    for (guint i = 0; i < hits->len; i++)
        land(world, &g_array_index(hits, Hit, i));
    g_array_set_size(hits, 0);

    GArray *deaths = world->scratch.deaths;
    g_array_sort(deaths, compare_deaths);
    for (guint i = 0; i < deaths->len; i++) {
        Object *object = g_array_index(deaths, Death, i).object;
        if (object->is_wreck) {
            contacts_destroy(world, object);
            wreck_remove(world, wreck_of(object));
        } else {
            destroy_unit(world, unit_of(object));
        }
    }
    if (world->supply && deaths->len > 0)
        supply_refresh(world);
    g_array_set_size(deaths, 0);
}
