#include "server/sim/victory.h"

#include "server/sim/combat/damage.h"
#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"

Outcome world_outcome(const World *world) {
    return world->outcome;
}

void world_set_time_limit(World *world, int64_t ticks) {
    world->time_limit_ticks = ticks;
}

void world_declare(World *world, Outcome outcome) {
    if (world->outcome.end == END_NONE)
        world->outcome = outcome;
}

int64_t world_time_limit(const World *world) {
    return world->time_limit_ticks;
}

void world_resign(World *world, size_t colony) {
    world->colonies[colony].status.resigned = true;
}

void victory_take_resignations(World *world) {
    for (size_t i = 0; i < world->colony_count; i++) {
        if (!world->colonies[i].status.resigned)
            continue;
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            if (!object_is_carried(&unit->object))
                damage_doom(world, unit);
        }
    }
}

static void watch_factories(World *world) {
    for (size_t i = 0; i < world->colony_count; i++) {
        if (colony_next_unit(&world->colonies[i], BLOCK_FACTORY, 0))
            world->sides[world->colonies[i].side].factory_tick = world->now;
    }
    for (size_t i = 0; i < world->side_count; i++) {
        Side *side = &world->sides[i];
        const bool revealed = world->now - side->factory_tick >= ticks_of(world->rules.match.reveal_s);
        FOR_COLONIES(colony, world, side) {
            if (revealed && !side->revealed && colony->status.unit_count > 0)
                report_alert(colony, (Alert){.kind = ALERT_REVEALED});
        }
        side->revealed = revealed;
    }
}

static MatchEnd end_of(const World *world, size_t sides_left) {
    if (sides_left == 0 || (sides_left == 1 && world->side_count > 1))
        return END_DESTROYED;
    if (world->time_limit_ticks > 0 && world->now >= world->time_limit_ticks)
        return END_TIME;
    return world->now - world->eventful_tick >= ticks_of(world->rules.match.stall_s) ? END_STALLED : END_NONE;
}

// However it ends, the heaviest side wins: after destruction, that is the one that is left.
void victory_judge(World *world) {
    if (world->endless || world->outcome.end != END_NONE)
        return;
    watch_factories(world);
    int64_t mass_g[MAX_COLONIES] = {0};
    for (size_t i = 0; i < world->colony_count; i++)
        mass_g[world->colonies[i].side] += world->colonies[i].status.mass_g;
    size_t sides_left = 0;
    int32_t heaviest = -1;
    int64_t greatest_g = 0;
    for (int32_t side = 0; side < (int32_t)world->side_count; side++) {
        sides_left += mass_g[side] > 0;
        if (mass_g[side] >= greatest_g)
            heaviest = mass_g[side] > greatest_g ? side : -1;
        greatest_g = MAX(greatest_g, mass_g[side]);
    }
    const MatchEnd end = end_of(world, sides_left);
    if (end != END_NONE)
        world->outcome = (Outcome){end, heaviest};
}
