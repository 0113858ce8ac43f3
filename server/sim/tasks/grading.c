// Laying roads and railways. A grader drives to its goal, and stops to pave each tile that it comes to.
#include "server/sim/supply/roads.h"
#include "server/sim/supply/stores.h"
#include "server/sim/supply/tiling.h"
#include "server/sim/supply/works.h"
#include "server/sim/tasks/procedure.h"

// Task.spot is in the last tile that it has dealt with, and Task.progress counts the ticks of work on the next.
enum { GRADER_NEW, GRADER_DRIVING, GRADER_WORKING };

static RoadGrade grade_of(const Action *action) {
    return action->kind == ACTION_LAY_RAILWAY ? ROAD_RAILWAY : ROAD_PAVED;
}

static bool can_lay(const World *world, const Unit *unit, Action *action) {
    const SupplyRules *rules = &world->rules.supply;
    return world->supply && (unit->model->figures.blocks & ~unit->switched_off & rules->duties[DUTY_GRADER]) &&
           works_know(&world->colonies[unit->object.colony], rules->roads[grade_of(action)].needs);
}

// Roads do not join at corners, so a diagonal step takes in a tile beside it: one that has a road, or else land.
static TileIndex next_tile(World *world, TileIndex last, TileIndex here, RoadGrade grade) {
    if (last.x == here.x || ABS(last.y - here.y) != 1)
        return here;
    const TileIndex first = {here.x, last.y};
    const TileIndex second = {last.x, here.y};
    const Cell middle = cell_of(tiling_tile_centre(world->supply, first));
    const bool is_land = terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(world->terrain, middle.x, middle.y));
    return is_land && roads_at(world->supply, second) < grade ? first : second;
}

// It waits for metal, and for a resource.
static void pave(World *world, const Unit *unit, Task *task, TileIndex tile, RoadGrade grade) {
    const RoadRules *rules = &world->rules.supply.roads[grade];
    if (task->stage == GRADER_DRIVING)
        motion_stop(world->motion, unit->object.body);
    task->stage = GRADER_WORKING;
    task->progress = MIN(task->progress + 1, ticks_of(rules->work_s));
    const Station *site =
        task->progress == ticks_of(rules->work_s) ? works_site_to_pave_from(world, unit, rules) : NULL;
    const int64_t cost_g = grams_of(rules->metal_t);
    if (!site)
        return;
    stores_change(world, colony_of(world, unit), site->unit, STORE_METAL, -cost_g);
    world->ledger.mass_out_g += cost_g;
    world->eventful_tick = world->now;
    roads_lay(world, tile, grade);
    task->progress = 0;
}

static TaskState lay(World *world, Unit *unit, Task *task) {
    if (!can_lay(world, unit, &task->action))
        return TASK_FAILED;
    const RoadGrade grade = grade_of(&task->action);
    if (task->stage == GRADER_NEW)
        task->spot = place_of(world, unit);
    const TileIndex here = tile_of_cell(cell_of(place_of(world, unit)));
    const TileIndex next = next_tile(world, tile_of_cell(cell_of(task->spot)), here, grade);
    if (roads_at(world->supply, next) < grade && roads_can_lie(world, next)) {
        pave(world, unit, task, next, grade);
        return TASK_GOING;
    }
    task->spot = tiling_tile_centre(world->supply, next);
    if (!tile_equal(next, here))
        return TASK_GOING;
    if (task->stage == GRADER_DRIVING)
        return motion_has_order(world->motion, unit->object.body) ? TASK_GOING : TASK_DONE;
    task->stage = GRADER_DRIVING;
    motion_travel(world->motion, unit->object.body, task->action.point, MAX(task->action.range, METRE / 2));
    return TASK_GOING;
}

const Procedure LAY_ROAD_PROCEDURE = {.accepts = can_lay, .advance = lay};
