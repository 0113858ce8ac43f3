// The order of the tick.
#include "server/sim/combat/damage.h"
#include "server/sim/combat/rockets.h"
#include "server/sim/combat/weapons.h"
#include "server/sim/economy/power.h"
#include "server/sim/economy/production.h"
#include "server/sim/economy/refining.h"
#include "server/sim/economy/research.h"
#include "server/sim/lifecycle/wrecks.h"
#include "server/sim/machines/gunnery.h"
#include "server/sim/machines/legs.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/upkeep.h"
#include "server/sim/tasks/flight.h"
#include "server/sim/tasks/tasks.h"
#include "server/sim/victory.h"

// In a small match, the call to empty what is empty already would be much of the tick.
static void forget(GArray *reports) {
    if (reports->len > 0)
        g_array_set_size(reports, 0);
}

static void forget_last_reports(World *world) {
    forget(world->effects);
    forget(world->changed_tiles);
    for (size_t i = 0; i < world->colony_count; i++)
        forget(world->colonies[i].alerts);
    for (size_t i = 0; i < world->side_count; i++)
        forget(world->sides[i].changed_tiles);
}

static void detonate_and_fire(World *world) {
    rockets_detonate(world);
    weapons_fire(world);
    if (world->armoury)
        gunnery_resolve(world);
    victory_take_resignations(world);
    damage_settle(world);
    wrecks_expire(world);
}

static void for_colonies_of(World *world, const Side *side, void (*run)(World *, Colony *)) {
    FOR_COLONIES(colony, world, side) {
        run(world, colony);
    }
}

// Machines have no blocks to supply and no sight, so with nothing else alive those stages have no work.
static bool holds_only_machines(const World *world) {
    if (!world->armoury)
        return false;
    guint units = 0;
    for (size_t i = 0; i < world->colony_count; i++)
        units += (guint)world->colonies[i].status.unit_count;
    return units == world->armoury->mechs->len;
}

static void work_without_blocks(World *world) {
    for (size_t i = 0; i < world->colony_count; i++)
        tasks_run(world, &world->colonies[i]);
    legs_keep_commitments(world);
}

// Sides take turns to go first, since two may want the same ore, wreck or room.
static void charge_and_work(World *world) {
    for (size_t turn = 0; turn < world->side_count; turn++) {
        const Side *side = &world->sides[((size_t)world->now + turn) % world->side_count];
        power_supply(world, side);
        if (world->supply)
            supply_pay_upkeep(world, side);
        for_colonies_of(world, side, tasks_run);
        for_colonies_of(world, side, refining_run);
        for_colonies_of(world, side, production_run);
        for_colonies_of(world, side, research_run);
        power_share(world, side);
        for_colonies_of(world, side, research_conclude);
        for_colonies_of(world, side, flight_run);
    }
    if (world->armoury)
        legs_keep_commitments(world);
    damage_settle(world); // rotors that ran dry
}

static void move_and_collide(World *world) {
    const MotionReport report = motion_tick(world->motion);
    tasks_hear_motion(world, &report);
    rockets_fly(world);
}

// All sides look on the same tick, so none sees first.
static void look(World *world) {
    for (size_t i = 0; i < world->side_count; i++) {
        chart_refresh(world, &world->sides[i]);
        contacts_refresh(world, &world->sides[i]);
    }
    survey_by_analysers(world);
}

void world_tick(World *world) {
    forget_last_reports(world);
    weapons_record_shots(world);
    world->now++;
    detonate_and_fire(world);
    const bool only_machines = holds_only_machines(world);
    (only_machines ? work_without_blocks : charge_and_work)(world);
    move_and_collide(world);
    if (world->now % SIGHT_PERIOD_TICKS == 0 && !only_machines)
        look(world);
    if (world->supply)
        supply_end_tick(world, world->now % SIGHT_PERIOD_TICKS == 0);
    victory_judge(world);
}
