#include "server/match/match_state.h"
#include "server/match/messages.h"

static uint64_t *copy_series(const Match *match, size_t colony, Series series, size_t *count, Arena *arena) {
    const History *history = &match->history;
    *count = history->count + 1;
    uint64_t *values = ARENA_NEW(arena, uint64_t, *count);
    memcpy(values, history->samples[colony][series], history->count * sizeof *values);
    values[history->count] = history_present_value(match->world, colony, series);
    return values;
}

static M44__ColonyResult *describe_colony(const Match *match, size_t colony, Arena *arena) {
    const ColonyStatus *status = world_colony(match->world, colony);
    M44__ColonyResult *result = MESSAGE_NEW(arena, m44__colony_result);
    result->participant = message_participant(arena, &match->setup.slots[colony]);
    result->won = world_outcome(match->world).winner == (int32_t)world_side_of(match->world, colony);
    result->resigned = status->resigned;
    result->mined_t = status->mined_g / TONNE;
    result->built = status->built;
    result->lost = status->lost;
    result->killed = status->killed;
    result->alive = status->unit_count;
    result->faults = behaviour_totals(match->behaviour, colony).faults;
    result->mined_history_t = copy_series(match, colony, SERIES_MINED, &result->n_mined_history_t, arena);
    result->metal_history_t = copy_series(match, colony, SERIES_METAL, &result->n_metal_history_t, arena);
    result->mass_history_t = copy_series(match, colony, SERIES_MASS, &result->n_mass_history_t, arena);
    result->unit_history = copy_series(match, colony, SERIES_UNITS, &result->n_unit_history, arena);
    return result;
}

M44__MatchResult *match_result(const Match *match, Arena *arena) {
    static const M44__MatchResult__End ENDS[] = {
        [END_NONE] = M44__MATCH_RESULT__END__STOPPED,  [END_DESTROYED] = M44__MATCH_RESULT__END__DESTROYED,
        [END_TIME] = M44__MATCH_RESULT__END__TIME,     [END_STALLED] = M44__MATCH_RESULT__END__STALLED,
        [END_JUDGED] = M44__MATCH_RESULT__END__JUDGED,
    };
    M44__MatchResult *result = MESSAGE_NEW(arena, m44__match_result);
    result->end = ENDS[world_outcome(match->world).end];
    result->ticks = (uint32_t)match_now(match);
    result->sample_ticks = (uint32_t)history_period_ticks(&match->history);
    result->has_sector = match->setup.unknown_sector;
    result->sector = match->setup.sector;
    result->n_colonies = match->setup.slot_count;
    result->colonies = ARENA_NEW(arena, M44__ColonyResult *, result->n_colonies);
    for (size_t colony = 0; colony < result->n_colonies; colony++) {
        result->colonies[colony] = describe_colony(match, colony, arena);
        if (result->colonies[colony]->won) {
            result->has_winning_team = true;
            result->winning_team = match->setup.slots[colony].team;
        }
    }
    return result;
}
