// Digging ore, and taking concentrate off the ground. Both work one cell at a time, whose centre is Task.spot.
#include "server/sim/core/energy.h"
#include "server/sim/core/ground.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/stores.h"
#include "server/sim/tasks/approach.h"
#include "server/sim/tasks/procedure.h"

enum { STAGE_AT_WORK = APPROACH_STAGES };
enum { CHOICE_PERIOD_TICKS = TICKS_PER_SECOND }; // of a drill whose cell is less than rich

static int32_t reach_of(const World *world, const Unit *unit) {
    return unit->model->figures.radius + world->contact;
}

static bool within_reach(const World *world, const Unit *unit, Point spot) {
    return world_distance_squared(world, place_of(world, unit), spot) <= square(reach_of(world, unit));
}

static void settle_at(World *world, const Unit *unit, Task *task, Point spot) {
    approach_halt(world, unit, task);
    motion_set_stance(world->motion, unit->object.body, STANCE_FIRM);
    task->stage = STAGE_AT_WORK;
    task->spot = spot;
}

static bool is_on_its_way(const World *world, const Unit *unit, const Task *task) {
    return task->stage == APPROACH_POINT && motion_has_order(world->motion, unit->object.body);
}

static TaskState out_of_material(const Task *task) {
    return task->progress > 0 ? TASK_DONE : TASK_FAILED;
}

// Whether a cell has what is sought, as far as the unit's side can tell.
typedef bool (*CellTest)(const World *world, const Unit *unit, Cell cell, int64_t least_g);

static bool find_nearest_cell(const World *world, const Unit *unit, int32_t radius, CellTest test, int64_t least_g,
                              Point *spot) {
    const Point centre = place_of(world, unit);
    const CellRange cells = ground_cells_around(world, centre, radius);
    int64_t least = square(radius) + 1;
    for (Cell cell = cells.first; cell.y <= cells.last.y; cell.y++) {
        for (cell.x = cells.first.x; cell.x <= cells.last.x; cell.x++) {
            const int64_t distance = point_distance_squared(cell_centre(cell), centre);
            if (distance < least && test(world, unit, cell, least_g)) {
                least = distance;
                *spot = cell_centre(cell);
            }
        }
    }
    return least <= square(radius);
}

static bool has_ore(const World *world, const Unit *unit, Cell cell, int64_t least_g) {
    return survey_watches(&world->sides[unit->side], tile_of_cell(cell)) && ground_ore_g(world, cell) >= least_g;
}

static bool has_concentrate(const World *world, const Unit *unit, Cell cell, int64_t least_g) {
    return ground_concentrate_g(world, cell) >= least_g &&
           (chart_sees(&world->sides[unit->side], cell_centre(cell)) || within_reach(world, unit, cell_centre(cell)));
}

// Returns its ore.
static int64_t find_richest_in_reach(const World *world, const Unit *unit, Point *spot) {
    const CellRange cells = ground_cells_around(world, place_of(world, unit), reach_of(world, unit));
    int64_t richest_g = 0;
    for (Cell cell = cells.first; cell.y <= cells.last.y; cell.y++) {
        for (cell.x = cells.first.x; cell.x <= cells.last.x; cell.x++) {
            const int64_t ore_g = within_reach(world, unit, cell_centre(cell)) ? ground_ore_g(world, cell) : 0;
            if (ore_g > richest_g) {
                richest_g = ore_g;
                *spot = cell_centre(cell);
            }
        }
    }
    return richest_g;
}

// Settles on the best cell in reach, or sets off for a better one. Returns false if all nearby is poor.
static bool choose_cell(World *world, const Unit *unit, Task *task, bool may_roam) {
    const int64_t rich_g = grams_of(world->rules.drill.rich_cell_t);
    const int64_t poor_g = times(rich_g, world->rules.drill.poor_share);
    const int32_t roam = length_of(world->rules.drill.roam_m);
    survey_disc(world, &world->sides[unit->side], place_of(world, unit), reach_of(world, unit));
    Point spot = {0};
    const int64_t best_g = find_richest_in_reach(world, unit, &spot);
    // One that the crowd has just kept from a better cell makes do for a while.
    const bool content = best_g >= rich_g || (task->stage == APPROACH_POINT && best_g >= poor_g);
    task->wait_ticks = CHOICE_PERIOD_TICKS;
    if (!content && may_roam && unit->speed > 0 &&
        (find_nearest_cell(world, unit, roam, has_ore, rich_g, &spot) ||
         (best_g < poor_g && find_nearest_cell(world, unit, roam, has_ore, poor_g, &spot)))) {
        approach_point(world, unit, task, spot, unit->model->figures.radius + METRE);
        return true;
    }
    settle_at(world, unit, task, spot);
    return best_g >= poor_g;
}

static bool needs_another_cell(const World *world, const Unit *unit, Task *task) {
    if (task->stage != STAGE_AT_WORK)
        return !is_on_its_way(world, unit, task);
    return !within_reach(world, unit, task->spot) ||
           (ground_ore_g(world, cell_of(task->spot)) < grams_of(world->rules.drill.rich_cell_t) &&
            task->wait_ticks-- <= 0);
}

// With no receiver, the concentrate falls on the cell.
static TaskState dig_for(World *world, Unit *unit, Task *task, Unit *receiver, bool may_roam) {
    const bool refines = receiver && receiver != unit && unit_has(receiver, BLOCK_REFINERY);
    const int64_t room_g = receiver && !refines ? hold_room_g(receiver) : INT64_MAX;
    if (!unit_runs(unit, BLOCK_DRILL))
        return TASK_FAILED;
    if (room_g == 0)
        return TASK_DONE;
    if (needs_another_cell(world, unit, task) && !choose_cell(world, unit, task, may_roam))
        return out_of_material(task);
    if (task->stage != STAGE_AT_WORK)
        return TASK_GOING;

    const Cell cell = cell_of(task->spot);
    const int64_t ore_g = ground_ore_g(world, cell);
    const int64_t rich_g = grams_of(world->rules.drill.rich_cell_t);
    const int64_t yield_g = scale(unit->model->figures.drill_g, MIN(ore_g, rich_g), rich_g);
    const int64_t dug_g = energy_buy(world, unit, MIN(MIN(yield_g, ore_g), room_g), world->rules.drill.mj_per_t);
    if (dug_g == 0)
        return unit->energy_j == 0 && unit->model->figures.output_j == 0 ? out_of_material(task) : TASK_GOING;
    ground_dig(world, cell, dug_g);
    if (refines)
        stores_change(world, colony_of(world, receiver), receiver, STORE_CONCENTRATE, dug_g);
    else if (receiver)
        hold_add_concentrate(world, receiver, dug_g);
    else
        ground_spill(world, cell, dug_g);
    colony_of(world, unit)->status.mined_g += dug_g;
    task->progress += dug_g;
    unit->activity |= ACTIVITY_DIGGING;
    return dug_g == room_g ? TASK_DONE : TASK_GOING;
}

static bool can_dig(const World *world G_GNUC_UNUSED, const Unit *unit, Action *action G_GNUC_UNUSED) {
    return unit_runs(unit, BLOCK_DRILL);
}

static TaskState dig(World *world, Unit *unit, Task *task) {
    return dig_for(world, unit, task, unit_has(unit, BLOCK_HOLD) ? unit : NULL, true);
}

const Procedure DIG_PROCEDURE = {.accepts = can_dig, .advance = dig};

static bool can_dig_into(const World *world, const Unit *unit, Action *action) {
    return can_dig(world, unit, action) && cargo_receiver(world, unit, action->target);
}

static TaskState dig_into(World *world, Unit *unit, Task *task) {
    Unit *receiver = comrade_at_large(world, unit, task->action.target);
    if (!receiver)
        return TASK_FAILED;
    const bool at_work = task->stage == STAGE_AT_WORK &&
                         in_contact(world, body_of(world, &unit->object), body_of(world, &receiver->object));
    if (!at_work && !approach_contact(world, unit, task, &receiver->object))
        return TASK_GOING;
    return dig_for(world, unit, task, receiver, false);
}

const Procedure DIG_INTO_PROCEDURE = {.accepts = can_dig_into, .advance = dig_into};

// Returns false if it sees no concentrate nearby.
static bool choose_pile(World *world, const Unit *unit, Task *task) {
    Point spot = {0};
    if (find_nearest_cell(world, unit, reach_of(world, unit), has_concentrate, 1, &spot)) {
        settle_at(world, unit, task, spot);
        return true;
    }
    if (unit->speed == 0 || !find_nearest_cell(world, unit, unit->model->figures.hull_sight, has_concentrate, 1, &spot))
        return false;
    approach_point(world, unit, task, spot, reach_of(world, unit) - METRE);
    return true;
}

static TaskState pick_up(World *world, Unit *unit, Task *task) {
    const int64_t wanted_g = MIN(task->action.amount_g - task->progress, hold_room_g(unit));
    if (wanted_g <= 0)
        return TASK_DONE;
    const bool at_pile = task->stage == STAGE_AT_WORK && within_reach(world, unit, task->spot) &&
                         ground_concentrate_g(world, cell_of(task->spot)) > 0;
    if (!at_pile && !is_on_its_way(world, unit, task) && !choose_pile(world, unit, task))
        return out_of_material(task);
    if (task->stage != STAGE_AT_WORK)
        return TASK_GOING;
    const Cell cell = cell_of(task->spot);
    const int64_t pile_g = ground_concentrate_g(world, cell);
    const int64_t taken_g = MIN(MIN(wanted_g, pile_g), unit->model->figures.transfer_g);
    ground_spill(world, cell, -taken_g);
    hold_add_concentrate(world, unit, taken_g);
    task->progress += taken_g;
    unit->activity |= ACTIVITY_TRANSFERRING;
    return taken_g == wanted_g ? TASK_DONE : TASK_GOING;
}

const Procedure PICK_UP_PROCEDURE = {.accepts = has_hold, .advance = pick_up};
