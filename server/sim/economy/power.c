#include "server/sim/economy/power.h"

#include "server/sim/core/energy.h"
#include "server/sim/lifecycle/units.h"

int64_t power_moving_j(const Unit *unit, int32_t distance) {
    return times(unit_mass_g(unit), unit->model->figures.moving_j_per_g * in_metres(distance));
}

int64_t power_holding_j(const Unit *unit) {
    return times(unit_mass_g(unit), unit->model->figures.holding_j_per_g);
}

int64_t power_greatest_intake_j(const World *world, const Unit *unit) {
    return times(unit->model->figures.energy_j, world->rules.energy.charging_share_per_s / TICKS_PER_SECOND);
}

static void report_stranding(World *world, const Unit *unit) {
    report_unit_event(world, unit, (Event){.kind = EVENT_BLOCKED});
    report_unit_alert(world, unit, ALERT_STRANDED);
}

// A move is paid for in the tick after it, when its length is known; no move is allowed that could not be paid for now.
static void supply_hull(World *world, Unit *unit, const Body *body) {
    const Figures *figures = &unit->model->figures;
    if (figures->holding_j_per_g > 0 && (figures->chassis != CHASSIS_ROTOR || body->layer == BODY_LAYER_AIR))
        energy_spend(world, unit, MIN(unit->energy_j, power_holding_j(unit)));
    const Point moved = body_velocity(body);
    if (!point_is_zero(moved)) {
        const int64_t cost_j = power_moving_j(unit, point_length(moved));
        energy_spend(world, unit, MIN(unit->energy_j, cost_j));
        if (figures->jump_range == 0 || world->now >= unit->aim_until_tick)
            unit->object.facing = moved;
    }
    const bool stranded = unit->energy_j < power_moving_j(unit, unit->speed);
    if (stranded == unit->stranded)
        return;
    unit->stranded = stranded;
    unit_refresh_body(world, unit);
    if (stranded && figures->output_j == 0)
        report_stranding(world, unit);
}

static void supply_shield(World *world, Unit *unit, const Body *body, bool on) {
    const Figures *figures = &unit->model->figures;
    if (on && unit->shield_j < figures->shield_j)
        unit->shield_j += energy_buy(world, unit, MIN(figures->shield_recharge_j, figures->shield_j - unit->shield_j),
                                     world->rules.shield.energy_per_mj);
    if (!on && body->field_radius > 0)
        motion_set_field(world->motion, unit->object.body, 0);
    else if (on && body->field_radius == 0 &&
             unit->shield_j >= MAX(1, times(figures->shield_j, world->rules.shield.raise_share)))
        motion_set_field(world->motion, unit->object.body, figures->field_radius);
}

static void supply_weapons(World *world, Unit *unit, BlockSet running) {
    const Figures *figures = &unit->model->figures;
    for (size_t i = 0; i < figures->weapon_count; i++) {
        const WeaponFigures *weapon = &figures->weapons[i];
        const int64_t lack_j = weapon->power_j - unit->charges_j[i];
        if (lack_j == 0 || !block_set_has(running, weapon->kind))
            continue;
        const int64_t gain_j = MIN(MIN(lack_j, weapon->charge_j), unit->energy_j);
        energy_draw(world, unit, gain_j);
        unit->charges_j[i] += gain_j;
        if (gain_j == lack_j)
            index_set_add(&colony_of(world, unit)->sets[UNITS_READY_TO_FIRE], unit->index);
    }
}

static void supply_unit(World *world, Unit *unit, const Body *body) {
    const Figures *figures = &unit->model->figures;
    const BlockSet running = figures->blocks & ~unit->switched_off;
    unit->activity = 0;
    // The warning is armed again only well above the mark, so a unit that hovers about it is warned once.
    if (unit->warned && unit->energy_j >= unit->model->low_energy_j + figures->energy_j / 10)
        unit->warned = false;
    if (block_set_has(running, BLOCK_REACTOR)) {
        unit->energy_j += figures->output_j;
        world->ledger.energy_in_j += figures->output_j;
    }
    supply_hull(world, unit, body);
    unit->radar_works = block_set_has(running, BLOCK_RADAR) && energy_pay(world, unit, figures->radar_j);
    unit->analyser_works =
        block_set_has(running, BLOCK_ANALYSER) && unit->radar_works && energy_pay(world, unit, figures->analyser_j);
    if (figures->field_radius > 0)
        supply_shield(world, unit, body, block_set_has(running, BLOCK_SHIELD));
    supply_weapons(world, unit, running);
}

static int64_t surplus_j(const Unit *unit) {
    return unit->energy_j - unit->model->figures.energy_j;
}

void power_supply(World *world, const Side *side) {
    const Body *bodies = motion_bodies(world->motion);
    FOR_COLONIES(colony, world, side) {
        FOR_UNITS(unit, colony, UNITS_ALIVE) {
            unit_prefetch_follower(colony, unit);
            if (object_is_carried(&unit->object))
                continue;
            supply_unit(world, unit, &bodies[unit->object.body]);
            if (surplus_j(unit) > 0)
                unit_list_add(&world->scratch.givers, unit);
            world->scratch.taker_count += surplus_j(unit) < 0;
        }
    }
}

// Links the unit to each friend in contact whose surplus is of the other sign. Rotors must have landed.
static void link_neighbours(World *world, Unit *unit, bool gives) {
    if (surplus_j(unit) == 0 || (surplus_j(unit) > 0) != gives || object_is_carried(&unit->object))
        return;
    const Body *body = body_of(world, &unit->object);
    if (body->layer != BODY_LAYER_GROUND)
        return;
    const BodyList *found = find_bodies(world, body->position, body->radius + world->contact + 1,
                                        friends_of(unit->side, 1U << BODY_LAYER_GROUND));
    for (size_t i = 0; i < found->count; i++) {
        const Body *other_body = motion_body(world->motion, found->ids[i]);
        Unit *other = unit_of(object_of_owner(world, other_body->owner));
        if ((gives ? surplus_j(other) >= 0 : surplus_j(other) <= 0) || !in_contact(world, body, other_body))
            continue;
        const Link link = {gives ? unit : other, gives ? other : unit};
        link.taker->intake_j = MIN(power_greatest_intake_j(world, link.taker), -surplus_j(link.taker));
        g_array_append_val(world->scratch.links, link);
    }
}

// By giver, and then the taker that can take least first, so that what it leaves of its share goes to the rest.
static int compare_links(const void *a, const void *b) {
    const Link *first = a;
    const Link *second = b;
    if (first->giver != second->giver)
        return first->giver->id < second->giver->id ? -1 : 1;
    if (first->taker->intake_j != second->taker->intake_j)
        return first->taker->intake_j < second->taker->intake_j ? -1 : 1;
    return first->taker->id < second->taker->id ? -1 : 1;
}

static void pass_along_links(GArray *links) {
    g_array_sort(links, compare_links);
    guint end = 0; // of this giver's links
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        while (end < links->len && g_array_index(links, Link, end).giver == link->giver)
            end++;
        const int64_t passed_j = MIN(link->taker->intake_j, surplus_j(link->giver) / (end - i));
        link->giver->energy_j -= passed_j;
        link->taker->energy_j += passed_j;
        link->taker->intake_j -= passed_j;
        if (passed_j > 0)
            link->taker->activity |= ACTIVITY_CHARGING;
    }
    g_array_set_size(links, 0);
}

// Any unit may have become a taker since it was supplied.
static void link_takers(World *world, const Side *side) {
    FOR_COLONIES(colony, world, side) {
        FOR_UNITS(unit, colony, UNITS_ALIVE) {
            link_neighbours(world, unit, false);
        }
    }
}

// Pairs are sought from whichever kind is fewer: an army has few reactors, or else few units that lack one. Both ways
// must find the same pairs, or units far away would decide who is charged.
void power_share(World *world, const Side *side) {
    UnitList *givers = &world->scratch.givers;
    if (givers->count > world->scratch.taker_count) {
        link_takers(world, side);
    } else {
        for (size_t i = 0; i < givers->count; i++)
            link_neighbours(world, givers->units[i], true);
    }
    pass_along_links(world->scratch.links);
    for (size_t i = 0; i < givers->count; i++) {
        const int64_t wasted_j = MAX(0, surplus_j(givers->units[i]));
        givers->units[i]->energy_j -= wasted_j;
        world->ledger.energy_out_j += wasted_j;
    }
    givers->count = 0;
    world->scratch.taker_count = 0;
}
