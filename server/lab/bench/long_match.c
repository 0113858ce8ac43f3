#include "server/lab/bench/long_match.h"

#include "common/base/cli.h"
#include "common/room/room_state.h"
#include "protocol/codec/envelope.h"
#include "server/match/recorder.h"

enum { SECTOR = 44, SIDE_M = 1024, MINUTE_TICKS = 60 * TICKS_PER_SECOND };

static const char *const ENTRANTS[] = {"mirror", "bulwark", "swarm", "tempest", "prospector"};

Match *long_match_start(LongMatchPlan plan, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    const int32_t side_m = plan.side_m > 0 ? plan.side_m : SIDE_M;
    g_auto(MatchSetup) setup = {.sector = SECTOR + (uint64_t)plan.variation,
                                .width_m = side_m,
                                .height_m = side_m,
                                .unit_limit = DEFAULT_COLONY_UNITS,
                                .renewable_ore = plan.is_peaceful};
    for (uint32_t i = 0; stock && i < (uint32_t)MIN(plan.colonies, MAX_COLONIES); i++) {
        g_autoptr(Colony) colony = colony_load(stock, ENTRANTS[(i + plan.variation) % G_N_ELEMENTS(ENTRANTS)], error);
        if (!colony)
            return NULL;
        setup.slots[i] = (MatchSlot){
            .team = plan.is_peaceful ? 0 : i % 2, .colour = i, .is_person = i == 0, .difficulty = DIFFICULTY_NORMAL};
        match_slot_seat(&setup.slots[setup.slot_count++], colony);
    }
    g_autoptr(Match) match = stock ? match_new(&setup, error) : NULL;
    return match && match_apply_command(match, 0, ARMY_ORDER(SCRIPT_MAIN), error) ? g_steal_pointer(&match) : NULL;
}

bool long_match_play(LongMatch *played, int colonies, GError **error) {
    g_autoptr(Match) match = long_match_start((LongMatchPlan){.colonies = colonies}, error);
    if (!match)
        return false;
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    played->save = match_save(match);
    while (!match_over(match) && match_now(match) < (int64_t)LONG_MATCH_MINUTES * MINUTE_TICKS) {
        match_tick(match);
        recorder_observe(recorder);
        if (match_now(match) % MINUTE_TICKS == 0 && !match_over(match)) {
            cli_progress("playing: minute %d", (int)(match_now(match) / MINUTE_TICKS));
            g_bytes_unref(played->save);
            played->save = match_save(match);
        }
    }
    cli_progress("%s", "");
    played->replay = recorder_finish(recorder);
    return true;
}

void long_match_clear(LongMatch *played) {
    g_clear_pointer(&played->save, g_bytes_unref);
    g_clear_pointer(&played->replay, g_bytes_unref);
}
