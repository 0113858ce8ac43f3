// Saving, loading and hashing a world. Each mechanism describes its own state; units and the order of it all are here.
#include "server/sim/combat/rockets.h"
#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"
#include "server/sim/economy/production.h"
#include "server/sim/economy/research.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/lifecycle/wrecks.h"
#include "server/sim/machines/ordnance.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/upkeep.h"
#include "server/sim/tasks/tasks.h"

#define GREATEST_TICK (INT64_C(1) << 36)

static void unit_archive(World *world, Unit *unit, Archive *archive) {
    const Figures *figures = &unit->model->figures;
    Side *side = &world->sides[unit->side];
    ARCHIVE_IN(archive, "unit.id", unit->id, 0, side->directory->len - 1);
    if (archive_loading(archive) && (unit->id == 0 || side_entry(side, unit->id).kind != ENTRY_GONE))
        archive_fail(archive, "a unit's id, %u, is not its own", unit->id);
    else if (archive_loading(archive))
        side_set_entry(side, unit->id, ENTRY_UNIT, unit->object.colony, unit->index);
    object_archive(world, &unit->object, owner_tag(unit->object.colony, unit->index), archive);

    ARCHIVE_IN(archive, "unit.energy_j", unit->energy_j, 0, figures->energy_j);
    ARCHIVE_IN(archive, "unit.armour_j", unit->armour_j, 0, figures->armour_j);
    ARCHIVE_IN(archive, "unit.shield_j", unit->shield_j, 0, figures->shield_j);
    ARCHIVE_IN(archive, "unit.concentrate_g", unit->concentrate_g, 0, 2 * figures->hold_g); // as a level may be lowered
    for (size_t i = 0; i < figures->weapon_count; i++)
        ARCHIVE_IN(archive, "unit.charge_j", unit->charges_j[i], 0, figures->weapons[i].power_j);
    ARCHIVE(archive, "unit.next_search_tick", unit->next_search_tick);
    ARCHIVE(archive, "unit.switched_off", unit->switched_off);
    ARCHIVE(archive, "unit.activity", unit->activity);
    ARCHIVE(archive, "unit.radar_works", unit->radar_works);
    ARCHIVE(archive, "unit.analyser_works", unit->analyser_works);
    ARCHIVE(archive, "unit.stranded", unit->stranded);
    ARCHIVE(archive, "unit.warned", unit->warned);
    ARCHIVE(archive, "unit.holds_fire", unit->holds_fire);
    ARCHIVE_POINT(archive, "unit.aim", unit->aim);
    ARCHIVE(archive, "unit.aim_until_tick", unit->aim_until_tick);
    if (ARCHIVE(archive, "unit.has_rally", unit->has_rally)) {
        ARCHIVE_IN(archive, "unit.rally_x", unit->rally.x, 0, world->extent.x - 1);
        ARCHIVE_IN(archive, "unit.rally_y", unit->rally.y, 0, world->extent.y - 1);
    }
    if (figures->chassis == CHASSIS_ROTOR)
        ARCHIVE_IN(archive, "unit.rest_ticks", unit->rest_ticks, 0, INT32_MAX / 2);
    tasks_archive(world, unit, archive);
    if (unit->model->design->machine)
        mech_archive(world, unit, archive);
    if (archive_loading(archive)) {
        unit->cargo_g = unit->concentrate_g;
        unit->speed = figures_speed(figures, unit->cargo_g);
        index_set_add(&colony_of(world, unit)->sets[UNITS_READY_TO_FIRE], unit->index);
    }
}

static void units_archive(World *world, Colony *colony, Archive *archive) {
    colony->index_limit =
        (uint32_t)archive_count(archive, "colony.indices", colony->index_limit, (size_t)colony->status.unit_limit);
    for (uint32_t index = 0; index < colony->index_limit && archive_ok(archive); index++) {
        Unit *unit = &colony->units[index];
        memory_prefetch(&colony->units[MIN(index + PREFETCH_DISTANCE / 4, colony->index_limit - 1)], sizeof *unit);
        int64_t design = unit->model ? unit->object.design : -1;
        if (ARCHIVE_IN(archive, "unit.design", design, -1, (int64_t)colony->model_count - 1) < 0)
            continue;
        if (archive_loading(archive))
            unit_allocate(colony, index, (size_t)design);
        unit_archive(world, unit, archive);
    }
}

static void colony_archive(World *world, Colony *colony, Archive *archive) {
    ColonyStatus *status = &colony->status;
    ARCHIVE_IN(archive, "colony.metal_g", status->metal_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.concentrate_g", status->concentrate_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.scrap_g", status->scrap_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.mined_g", status->mined_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.refined_g", status->refined_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.built", status->built, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.lost", status->lost, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.killed", status->killed, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "colony.shots", status->shots, 0, GREATEST_AMOUNT);
    ARCHIVE(archive, "colony.resigned", status->resigned);
    ARCHIVE(archive, "colony.random", colony->random.state);
    ARCHIVE(archive, "colony.last_order", colony->last_order);
    research_archive(colony, archive);
    if (archive_loading(archive)) {
        models_refresh(world, colony);
        colony->has_lost_contact = true;
    }
    units_archive(world, colony, archive);
    production_archive(world, colony, archive);
    events_archive(colony, archive);
}

static void side_archive(World *world, Side *side, Archive *archive) {
    ARCHIVE(archive, "side.last_rocket", side->last_rocket);
    ARCHIVE_IN(archive, "side.factory_tick", side->factory_tick, 0, world->now);
    ARCHIVE(archive, "side.revealed", side->revealed);
    chart_archive(world, side, archive);
    survey_archive(world, side, archive);
    contacts_archive(world, side, archive);
}

// Takes out what world_new put in: the bases, and what they saw.
static void empty_world(World *world) {
    g_clear_pointer(&world->supply, supply_free);
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            unit_remove(world, unit);
        }
        g_array_set_size(world->colonies[i].alerts, 0);
    }
    for (size_t i = 0; i < world->side_count; i++) {
        Side *side = &world->sides[i];
        sheets_clear(&side->chart);
        chart_init(side);
        g_array_set_size(side->directory, 1);
        g_array_set_size(side->changed_tiles, 0);
    }
    motion_free(world->motion);
    world->motion = motion_new(world->terrain, chart_motion_sight, world);
}

// Returns whether it has a body.
static bool check_object(const World *world, const Object *object, Archive *archive) {
    if (object_is_carried(object)) {
        if (!object->carrier)
            archive_fail(archive, "a unit or a wreck is neither on the map nor in a hold");
        return false;
    }
    const Body *body = body_of(world, object);
    const bool belongs = object->is_wreck ? body->side == BODY_SIDE_NONE && body->field_radius == 0
                                          : body->side == const_unit_of(object)->side && body->colony == object->colony;
    if (!belongs || !world_contains(world, body->position) || body->radius != model_of(world, object)->figures.radius)
        archive_fail(archive, "a unit or a wreck does not fit its body");
    return true;
}

static void check_links(const World *world, Archive *archive) {
    size_t bodies = 0;
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            bodies += check_object(world, &unit->object, archive);
        }
    }
    for (guint i = 0; i < world->wrecks->len; i++)
        bodies += check_object(world, g_ptr_array_index(world->wrecks, i), archive);
    const BodyFilter all = {BODY_LAYERS_ALL, BODY_SIDES_ALL};
    if (find_bodies(world, (Point){0}, world->extent.x + world->extent.y, all)->count != bodies)
        archive_fail(archive, "a body belongs to no unit or wreck");
    for (size_t i = 0; i < world->side_count; i++)
        contacts_check_links(world, &world->sides[i], archive);
}

void world_archive(World *world, Archive *archive) {
    const bool has_supply_lines = world->supply != NULL;
    if (archive_loading(archive))
        empty_world(world);
    ARCHIVE_IN(archive, "world.now", world->now, 0, GREATEST_TICK);
    ARCHIVE_IN(archive, "world.last_serial", world->last_serial, 0, INT32_MAX);
    ARCHIVE_IN(archive, "world.eventful_tick", world->eventful_tick, 0, world->now);
    ARCHIVE_IN(archive, "world.end", world->outcome.end, END_NONE, END_JUDGED);
    ARCHIVE_IN(archive, "world.winner", world->outcome.winner, -1, (int64_t)world->side_count - 1);
    motion_archive(world->motion, archive);
    ground_archive(world, archive);
    rockets_archive(world, archive);
    for (size_t i = 0; i < world->side_count && archive_ok(archive); i++)
        side_archive(world, &world->sides[i], archive);
    for (size_t i = 0; i < world->colony_count && archive_ok(archive); i++)
        colony_archive(world, &world->colonies[i], archive);
    wrecks_archive(world, archive);
    holds_archive(world, archive);
    if (world->armoury)
        ordnance_archive(world, archive);
    if (archive_loading(archive) && archive_ok(archive))
        check_links(world, archive);
    if (has_supply_lines && archive_ok(archive))
        supply_archive(world, archive);
}
