// Changing the world by decree.
#include "server/sim/combat/damage.h"
#include "server/sim/core/energy.h"
#include "server/sim/core/line_of_fire.h"
#include "server/sim/core/objects.h"
#include "server/sim/economy/research.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/machines.h"
#include "server/sim/motion/travel.h"
#include "server/sim/sensing/effects.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/stores.h"

ObjectId world_spawn(World *world, size_t colony, size_t design, Point position) {
    const Unit *unit = unit_place(world, &world->colonies[colony], design, position);
    return unit ? unit->id : 0;
}

void world_set_metal(World *world, size_t colony, int64_t metal_g) {
    int64_t *store_g = &world->colonies[colony].status.metal_g;
    world->ledger.mass_out_g += *store_g;
    *store_g = CLAMP(metal_g, 0, GREATEST_AMOUNT / 2);
    world->ledger.mass_in_g += *store_g;
    if (world->supply)
        stores_gather_metal(world, &world->colonies[colony]);
}

void world_set_level(World *world, size_t colony, Tech tech, int32_t level) {
    const int32_t greatest = tech < FIRST_SUPPLY_TECH ? GREATEST_TECH_LEVEL / 2 : world->supply != NULL;
    world->colonies[colony].status.levels.level[tech] = CLAMP(level, 0, greatest);
    models_refresh(world, &world->colonies[colony]);
}

void world_survey(World *world, size_t colony, Point centre) {
    survey_start(world, &world->sides[world->colonies[colony].side], centre);
}

void world_set_energy(World *world, size_t colony, ObjectId unit, int64_t energy_j) {
    Unit *subject = colony_unit(world, colony, unit);
    if (!subject)
        return;
    world->ledger.energy_out_j += subject->energy_j;
    subject->energy_j = CLAMP(energy_j, 0, subject->model->figures.energy_j);
    world->ledger.energy_in_j += subject->energy_j;
    energy_draw(world, subject, 0); // warns the unit if it is now low
}

void world_set_concentrate(World *world, size_t colony, ObjectId unit, int64_t concentrate_g) {
    Unit *subject = colony_unit(world, colony, unit);
    if (!subject || object_is_carried(&subject->object))
        return;
    const int64_t most_g = subject->concentrate_g + hold_room_g(subject);
    const int64_t gain_g = CLAMP(concentrate_g, 0, most_g) - subject->concentrate_g;
    hold_add_concentrate(world, subject, gain_g);
    world->ledger.mass_in_g += gain_g;
}

void world_damage(World *world, size_t colony, ObjectId unit, int64_t damage_j) {
    Unit *subject = colony_unit(world, colony, unit);
    if (!subject || object_is_carried(&subject->object))
        return;
    damage_add_hit(world, (Hit){.field = damage_shelter(world, &subject->object),
                                .victim = &subject->object,
                                .damage_j = CLAMP(damage_j, 0, GREATEST_AMOUNT),
                                .point = place_of(world, subject),
                                .colony = -1});
    damage_settle(world);
}

void world_drive(World *world, size_t colony, ObjectId unit, Point velocity, double heading) {
    const Unit *subject = colony_unit(world, colony, unit);
    if (!subject || object_is_carried(&subject->object))
        return;
    const int32_t speed = MIN(point_length(velocity), BODY_MAX_SPEED);
    motion_set_speed(world->motion, subject->object.body, MAX(speed, subject->speed));
    motion_drive(world->motion, subject->object.body, velocity);
    world_set_heading(world, colony, unit, heading);
}

void world_show_shot(World *world, size_t colony, ObjectId unit, Point to, int64_t power_j) {
    const Unit *subject = colony_unit(world, colony, unit);
    if (subject)
        effect_record(world, (Effect){.kind = EFFECT_CANNON_SHOT,
                                      .colony = subject->object.colony,
                                      .from = place_of(world, subject),
                                      .to = to,
                                      .power_j = power_j});
}

bool world_demolish(World *world, Cell cell, TerrainKind kind) {
    if (!terrain_mask_has(TERRAIN_MASK_SOLID, kind) || terrain_at(world->terrain, cell.x, cell.y) != kind)
        return false;
    terrain_set(world->terrain, cell.x, cell.y, TERRAIN_PLAIN);
    return true;
}

Point world_line_of_fire(const World *world, Point from, Point to) {
    line_of_fire_stopped(world->terrain, from, &to, TERRAIN_MASK_SOLID);
    return to;
}
