// Every stock machine fights the next, in rounds as `arena` plays them.
#include "common/base/clock.h"
#include "common/colony/garage.h"
#include "server/lab/bench/benches.h"
#include "server/lab/rounds.h"

enum { ROUNDS_A_PAIR = 200, SEED = 44 };

json_t *arena_bench(int units, GError **error) {
    if (units > MAX_FIGHT_MACHINES) {
        error_set(error, "a fight has %d machines at most", MAX_FIGHT_MACHINES);
        return NULL;
    }
    g_auto(GStrv) stock_names = garage_stock_names();
    const size_t stock_count = g_strv_length(stock_names);
    RoundsTally tally = {0};
    double least_rate = INFINITY;
    const double start_s = clock_cpu_seconds();
    for (size_t first = 0; first < stock_count; first++) {
        const double pair_start_s = clock_cpu_seconds();
        const int64_t earlier_ticks = tally.machine_ticks;
        const char *names[MAX_FIGHT_MACHINES];
        for (int slot = 0; slot < units; slot++)
            names[slot] = stock_names[(first + (size_t)slot % 2) % stock_count];
        g_auto(MatchSetup) setup = {0};
        if (!rounds_seat(&setup, names, (size_t)units, error))
            return NULL;
        for (int slot = 0; slot < units; slot++)
            setup.slots[slot].team = (uint32_t)slot % 2;
        if (!fight_prepare(&setup, first % 2 ? FIGHT_START_RANDOM : FIGHT_START_FACING, error) ||
            !rounds_play(&setup, SEED, ROUNDS_A_PAIR, &tally, error))
            return NULL;
        const double rate = (double)(tally.machine_ticks - earlier_ticks) / (clock_cpu_seconds() - pair_start_s);
        least_rate = MIN(least_rate, rate);
    }
    const double cpu_s = clock_cpu_seconds() - start_s;
    return json_pack("{si sI sI sf sf sf}", "units", units, "rounds", (json_int_t)tally.rounds, "machine_ticks",
                     (json_int_t)tally.machine_ticks, "cpu_seconds", cpu_s, "machine_ticks_per_cpu_second",
                     (double)tally.machine_ticks / cpu_s, "slowest_pair_per_cpu_second", least_rate);
}
