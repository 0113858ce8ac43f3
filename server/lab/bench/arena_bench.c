// Every stock machine fights the next, in rounds as `arena` plays them.
#include "common/base/clock.h"
#include "common/colony/garage.h"
#include "server/lab/bench/benches.h"
#include "server/lab/rounds.h"

enum { ROUNDS_A_PAIR = 200, SEED = 44 };

// As in a tournament, each machine is compiled once, however many pairs it is in.
static GPtrArray *load_machines(GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_auto(GStrv) names = garage_stock_names();
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)colony_unref);
    for (size_t i = 0; stock && names[i]; i++) {
        Colony *machine = garage_load(stock, names[i], error);
        if (!machine)
            return NULL;
        g_ptr_array_add(machines, machine);
    }
    return stock ? g_steal_pointer(&machines) : NULL;
}

// A set-up that is ready already keeps its mission.
static bool seat_pair(MatchSetup *setup, const GPtrArray *machines, guint first, FightStart start, GError **error) {
    for (uint32_t slot = 0; slot < setup->slot_count; slot++) {
        g_clear_pointer(&setup->slots[slot].colony, colony_unref);
        setup->slots[slot] = (MatchSlot){.team = slot % 2, .colour = slot};
        match_slot_seat(&setup->slots[slot], g_ptr_array_index(machines, (first + slot % 2) % machines->len));
    }
    return setup->mission || fight_prepare(setup, start, error);
}

json_t *arena_bench(int units, GError **error) {
    if (units > MAX_FIGHT_MACHINES) {
        error_set(error, "a fight has %d machines at most", MAX_FIGHT_MACHINES);
        return NULL;
    }
    RoundsTally tally = {0};
    double least_rate = INFINITY;
    const double start_s = clock_cpu_seconds();
    g_autoptr(GPtrArray) machines = load_machines(error);
    if (!machines)
        return NULL;
    g_auto(MatchSetup) facing = {.slot_count = (size_t)units};
    g_auto(MatchSetup) scattered = {.slot_count = (size_t)units};
    for (guint first = 0; first < machines->len; first++) {
        const double pair_start_s = clock_cpu_seconds();
        const int64_t earlier_ticks = tally.machine_ticks;
        MatchSetup *setup = first % 2 ? &scattered : &facing;
        if (!seat_pair(setup, machines, first, first % 2 ? FIGHT_START_RANDOM : FIGHT_START_FACING, error) ||
            !rounds_play(setup, SEED, ROUNDS_A_PAIR, &tally, error))
            return NULL;
        const double rate = (double)(tally.machine_ticks - earlier_ticks) / (clock_cpu_seconds() - pair_start_s);
        least_rate = MIN(least_rate, rate);
    }
    const double cpu_s = clock_cpu_seconds() - start_s;
    return json_pack("{si sI sI sf sf sf}", "units", units, "rounds", (json_int_t)tally.rounds, "machine_ticks",
                     (json_int_t)tally.machine_ticks, "cpu_seconds", cpu_s, "machine_ticks_per_cpu_second",
                     (double)tally.machine_ticks / cpu_s, "slowest_pair_per_cpu_second", least_rate);
}
