#include "server/sim/lifecycle/units.h"

#include "server/sim/core/armoury.h"
#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"
#include "server/sim/core/slots.h"
#include "server/sim/lifecycle/wrecks.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/supply/roads.h"
#include "server/sim/supply/upkeep.h"

void unit_refresh_body(World *world, Unit *unit) {
    unit->speed = figures_speed(&unit->model->figures, unit->cargo_g);
    if (object_is_carried(&unit->object))
        return;
    motion_set_mass(world->motion, unit->object.body, unit_mass_g(unit));
    const int32_t speed = unit->stranded ? 0 : unit->speed;
    motion_set_speed(world->motion, unit->object.body, world->supply ? roads_speed(world, unit) : speed);
}

// What no longer fits is lost. That happens only when a referee lowers a level.
static void trim_store(World *world, int64_t *store_j, int64_t capacity_j) {
    world->ledger.energy_out_j += MAX(0, *store_j - capacity_j);
    *store_j = MIN(*store_j, capacity_j);
}

static void refit(World *world, Unit *unit, int64_t former_armour_j) {
    const Figures *figures = &unit->model->figures;
    if (former_armour_j > 0)
        unit->armour_j = scale(unit->armour_j, figures->armour_j, former_armour_j);
    unit->shield_j = MIN(unit->shield_j, figures->shield_j);
    trim_store(world, &unit->energy_j, figures->energy_j);
    for (size_t i = 0; i < figures->weapon_count; i++)
        trim_store(world, &unit->charges_j[i], figures->weapons[i].power_j);
    index_set_add(&colony_of(world, unit)->sets[UNITS_READY_TO_FIRE], unit->index);
    unit_refresh_body(world, unit);
}

void models_refresh(World *world, Colony *colony) {
    g_autofree int64_t *former_armour_j = g_new(int64_t, colony->model_count);
    for (size_t i = 0; i < colony->model_count; i++) {
        Model *model = &colony->models[i];
        former_armour_j[i] = model->figures.armour_j;
        figures_clear(&model->figures);
        figures_derive(&model->figures, model->design, &world->rules, &colony->status.levels);
        model->low_energy_j = times(model->figures.energy_j, world->rules.energy.low_share);
        if (model->radar_disc.strips)
            sight_disc_set(&model->radar_disc, model->figures.sight);
    }
    FOR_UNITS(unit, colony, UNITS_ALIVE) {
        refit(world, unit, former_armour_j[unit->object.design]);
    }
    if (world->supply)
        supply_note_levels(world);
}

static uint16_t pace_of(double factor) {
    return (uint16_t)MAX(1, times(PACE_FULL, factor));
}

BodySpec unit_body_spec(const World *world, const Colony *colony, size_t design, Point position) {
    const Figures *figures = &colony->models[design].figures;
    const ChassisRules *chassis = &world->rules.chassis[figures->chassis];
    return (BodySpec){.position = position,
                      .radius = figures->radius,
                      .layer = figures->chassis == CHASSIS_ROTOR ? BODY_LAYER_AIR : BODY_LAYER_GROUND,
                      .footing = {figures->chassis == CHASSIS_BOAT ? TERRAIN_MASK_WATER : TERRAIN_MASK_LAND,
                                  pace_of(chassis->sand_factor), pace_of(chassis->swamp_factor)},
                      .speed = figures_speed(figures, 0),
                      .mass_g = figures->mass_g,
                      .colony = colony->number,
                      .side = colony->side};
}

Unit *unit_allocate(Colony *colony, uint32_t index, size_t design) {
    Model *model = &colony->models[design];
    if (!model->radar_disc.strips)
        sight_disc_set(&model->radar_disc, model->figures.sight);
    Unit *unit = &colony->units[index];
    *unit = (Unit){.model = model,
                   .index = index,
                   .side = colony->side,
                   .object = {.body = BODY_NONE, .design = (uint16_t)design, .colony = colony->number}};
    const size_t weapons = model->figures.weapon_count;
    unit->charges_j = weapons <= INLINE_CHARGES ? unit->inline_charges_j : g_new0(int64_t, weapons);
    for (int kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        if (unit_has(unit, (BlockKind)kind))
            index_set_add(&colony->sets[kind], index);
    }
    if (model->figures.chassis == CHASSIS_ROTOR)
        index_set_add(&colony->sets[UNITS_ROTORS], index);
    index_set_add(&colony->sets[UNITS_ALIVE], index);
    colony->index_limit = MAX(colony->index_limit, index + 1);
    colony->status.unit_count++;
    colony->status.mass_g += model->figures.mass_g;
    return unit;
}

Unit *unit_create(World *world, Colony *colony, size_t design, BodySpec spec, const Unit *factory) {
    Unit *unit = unit_allocate(colony, index_set_first_absent(&colony->sets[UNITS_ALIVE]), design);
    const Figures *figures = &unit->model->figures;
    Side *side = &world->sides[colony->side];
    unit->id = side_new_id(side);
    side_set_entry(side, unit->id, ENTRY_UNIT, colony->number, unit->index);
    unit->object.serial = ++world->last_serial;
    unit->object.facing = factory ? point_way(place_of(world, factory), spec.position, world->girth)
                                  : point_sub(point_scale(world->extent, 1, 2), spec.position);
    if (unit->model->design->machine)
        armoury_add(world->armoury, unit);
    spec.owner = owner_tag(colony->number, unit->index);
    unit->object.body = motion_add(world->motion, &spec);
    g_assert(unit->object.body != BODY_NONE);
    motion_set_stance(world->motion, unit->object.body, resting_stance(unit));
    unit->speed = spec.speed;
    unit->armour_j = figures->armour_j;
    unit->energy_j = figures->energy_j;
    unit->radar_works = unit_has(unit, BLOCK_RADAR) && unit->energy_j > 0;
    world->ledger.mass_in_g += figures->mass_g;
    world->ledger.energy_in_j += unit->energy_j;
    if (world->supply)
        supply_add_unit(world, unit, !factory);

    Event event = {.kind = EVENT_SPAWNED};
    if (factory)
        event = (Event){
            .kind = EVENT_SPAWNED, .other = factory->id, .rallied = factory->has_rally, .point = factory->rally};
    report_unit_event(world, unit, event);
    return unit;
}

Unit *unit_place(World *world, Colony *colony, size_t design, Point position) {
    enum { REACH = 40 * METRE };
    BodySpec spec = unit_body_spec(world, colony, design, world_clamp(world, position));
    if (colony->status.unit_count >= colony->status.unit_limit ||
        !motion_find_room(world->motion, &spec, REACH, &spec.position))
        return NULL;
    return unit_create(world, colony, design, spec, NULL);
}

void unit_release(Unit *unit) {
    if (unit->charges_j != unit->inline_charges_j)
        g_free(unit->charges_j);
    if (unit->passengers)
        g_ptr_array_unref(unit->passengers);
}

// Passengers carry none of their own, so this goes one level deep.
static void lose_cargo(World *world, Unit *unit) {
    ground_spill(world, cell_of(place_of(world, unit)), unit->concentrate_g);
    for (guint i = 0; unit->passengers && i < unit->passengers->len; i++) {
        Object *passenger = g_ptr_array_index(unit->passengers, i);
        if (passenger->is_wreck) {
            wreck_remove(world, wreck_of(passenger));
        } else {
            world->ledger.mass_out_g += unit_of(passenger)->model->figures.mass_g;
            unit_remove(world, unit_of(passenger));
        }
    }
}

void unit_remove(World *world, Unit *unit) {
    Colony *colony = colony_of(world, unit);
    const Figures *figures = &unit->model->figures;
    if (unit->model->design->machine)
        armoury_remove(world->armoury, unit);
    contacts_destroy(world, &unit->object);
    tasks_end_all(world, unit, RESULT_FAILED);
    lose_cargo(world, unit);
    report_unit_event(world, unit, (Event){.kind = EVENT_DESTROYED, .point = place_of(world, unit)});
    report_unit_alert(world, unit, ALERT_UNIT_LOST);

    world->ledger.energy_out_j += unit->energy_j;
    for (size_t i = 0; i < figures->weapon_count; i++)
        world->ledger.energy_out_j += unit->charges_j[i];
    if (world->supply)
        supply_remove_unit(world, unit);
    side_set_entry(&world->sides[unit->side], unit->id, ENTRY_GONE, 0, 0);
    for (int set = 0; set < UNIT_SET_COUNT; set++)
        index_set_remove(&colony->sets[set], unit->index);
    colony->status.unit_count--;
    colony->status.mass_g -= figures->mass_g;
    colony->status.lost++;
    unit_release(unit);
    *unit = (Unit){.index = unit->index};
}
