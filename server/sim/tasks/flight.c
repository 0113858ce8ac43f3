#include "server/sim/tasks/flight.h"

#include "server/sim/combat/damage.h"
#include "server/sim/core/objects.h"
#include "server/sim/economy/power.h"

enum {
    REST_TICKS = 3 * TICKS_PER_SECOND,  // a rotor with nothing to do hovers this long
    RETRY_TICKS = TICKS_PER_SECOND / 2, // between searches for a place to land
    TAKE_OFF_RESERVE_TICKS = 2 * TICKS_PER_SECOND,
    LANDING_REACH = 14 * METRE, // within its own sight
    GLIDE_REACH = 6 * METRE,
};

static bool needs_air(const Unit *unit) {
    const Task *task = &unit->tasks[SLOT_MOVEMENT];
    return task->action.kind != ACTION_NONE && task->action.kind != ACTION_CHARGE;
}

static void take_off(World *world, const Unit *unit, const Body *body) {
    const bool charging_elsewhere =
        unit->tasks[SLOT_MOVEMENT].action.kind == ACTION_CHARGE && motion_has_order(world->motion, unit->object.body);
    const int64_t reserve_j = (power_holding_j(unit) + power_moving_j(unit, unit->speed)) * TAKE_OFF_RESERVE_TICKS;
    if ((!needs_air(unit) && !charging_elsewhere) || unit->energy_j < reserve_j)
        return;
    if (!motion_place(world->motion, unit->object.body, body->position, BODY_LAYER_AIR))
        motion_clear_area(world->motion, body->position, body->radius, BODY_LAYER_AIR, unit->side);
}

static bool find_landing(const World *world, const Unit *unit, int32_t reach, Point *place) {
    BodySpec spec = motion_spec(world->motion, unit->object.body);
    spec.layer = BODY_LAYER_GROUND;
    return motion_find_room(world->motion, &spec, reach, place);
}

// Over land that is taken, it waits for room.
static void come_down(World *world, Unit *unit, Point position) {
    const Cell below = cell_of(position);
    if (!terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(world->terrain, below.x, below.y)))
        damage_doom(world, unit);
    else if (find_landing(world, unit, GLIDE_REACH, &position))
        motion_place(world->motion, unit->object.body, position, BODY_LAYER_GROUND);
}

static void land_to_rest(World *world, Unit *unit, Point position) {
    if (++unit->rest_ticks < REST_TICKS)
        return;
    unit->rest_ticks = REST_TICKS - RETRY_TICKS;
    if (find_landing(world, unit, METRE, &position)) {
        motion_place(world->motion, unit->object.body, position, BODY_LAYER_GROUND);
        motion_stop(world->motion, unit->object.body);
    } else if (find_landing(world, unit, LANDING_REACH, &position)) {
        motion_travel(world->motion, unit->object.body, position, METRE / 4);
    }
}

void flight_run(World *world, Colony *colony) {
    FOR_UNITS(unit, colony, UNITS_ROTORS) {
        if (object_is_carried(&unit->object))
            continue;
        const Body *body = body_of(world, &unit->object);
        if (body->layer == BODY_LAYER_GROUND || unit->tasks[SLOT_MOVEMENT].action.kind != ACTION_NONE)
            unit->rest_ticks = 0;
        if (body->layer == BODY_LAYER_GROUND)
            take_off(world, unit, body);
        else if (unit->energy_j + unit->model->figures.output_j < power_holding_j(unit))
            come_down(world, unit, body->position);
        else
            land_to_rest(world, unit, body->position);
    }
}
