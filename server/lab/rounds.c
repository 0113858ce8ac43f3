#include "server/lab/rounds.h"

#include "common/colony/garage.h"

bool rounds_seat(MatchSetup *setup, const char *const *names, size_t count, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    for (size_t i = 0; stock && i < count; i++) {
        g_autoptr(Colony) colony = garage_load(stock, names[i], error);
        if (!colony)
            return false;
        MatchSlot *slot = &setup->slots[setup->slot_count++];
        *slot = (MatchSlot){.team = (uint32_t)i, .colour = (uint32_t)i};
        match_slot_seat(slot, colony);
    }
    return stock != NULL;
}

static Match *begin_after(Match *last, const MatchSetup *setup, uint64_t seed, uint64_t round, GError **error) {
    MatchSetup seeded = *setup;
    seeded.sector = random_derive(seed, round);
    return fight_next_round(last, &seeded, error);
}

Match *rounds_begin(const MatchSetup *setup, uint64_t seed, uint64_t round, GError **error) {
    return begin_after(NULL, setup, seed, round, error);
}

void rounds_tick(Match *match, RoundsTally *tally) {
    match_tick(match);
    const World *world = match_world(match);
    const size_t count = world_colony_count(world);
    for (size_t slot = 0; slot < count; slot++)
        tally->machine_ticks += world_colony(world, slot)->unit_count;
    const Outcome outcome = world_outcome(world);
    if (outcome.end == END_NONE)
        return;
    tally->rounds++;
    tally->draws += outcome.winner < 0;
    for (size_t slot = 0; slot < count; slot++) {
        tally->wins[slot] += outcome.winner == (int32_t)world_side_of(world, slot);
        tally->faults[slot] += (int64_t)behaviour_totals(match_behaviour(match), slot).faults;
    }
}

bool rounds_play(const MatchSetup *setup, uint64_t seed, uint64_t rounds, RoundsTally *tally, GError **error) {
    g_autoptr(Match) match = NULL;
    for (uint64_t played = 0; played < rounds; played++) {
        match = begin_after(match, setup, seed, (uint64_t)tally->rounds, error);
        if (!match)
            return false;
        while (!match_over(match))
            rounds_tick(match, tally);
    }
    return true;
}
