#include "common/base/clock.h"
#include "common/colony/packing.h"
#include "server/lab/bench/benches.h"
#include "server/match/match.h"

enum { MEASURED_TICKS = 15 * TICKS_PER_SECOND, SIDE_M = 512 };

// The army prepares; then it and enough formations to burn the colony's fuel repeat the work for ever.
#define SOURCE                                                                                             \
    "class Link { var next: Link?; init(next: Link?) { self.next = next } }\n"                             \
    "module Hog : Formation { algorithm Spin(boss: Boss) { while true { boss.work() } } }\n"               \
    "module Boss : Army {\n"                                                                               \
    "    var chain: Link?; var links = List<Link?>(); let map = Map<int, int>(); var n = 0; var x = 1.1\n" \
    "    fn work() { %s }\n"                                                                               \
    "    algorithm Main() { %s\n"                                                                          \
    "        for i in 0..<6 { let hog = Hog(); start hog.Spin(self) }\n"                                   \
    "        while true { work() }\n"                                                                      \
    "    }\n"                                                                                              \
    "}\n"

typedef struct {
    const char *name;
    const char *work;
    const char *preparation;
} Abuse;

static const Abuse ABUSES[] = {
    {"loop", "n += 1", ""},
    {"maths", "x = pow(1.0001, sin(x * 1e9) + atan2(x, 2))", ""},
    {"text", "x += 0.37; \"{x}\"", ""},
    {"huge_lists", "List<int>(1900000, 0)", ""},
    {"chain", "Link(nil)", "for i in 0..<660000 { chain = Link(chain) }"},
    {"overflow", "chain = Link(chain)", ""},
    {"scattered", "n += 104729; links[n % 480000] = Link(nil)", "links = List<Link?>(480000, nil)"},
    {"map", "n = randomInt(450000) * 7919; map.remove(n); map[n] = 1", "for i in 0..<450000 { map[i * 7919] = i }"},
    {"routes", "units[0].moveTo(Vec(random(), random()) * sectorSize.x)", ""},
    {"timers", "sleep(1000)", ""},
    {"ground", "oreAt(Vec(random(), random()) * sectorSize.x)", ""},
    {"deposits", "let known = deposits()[0]; for i in 0..<50 { x = known.ore + known.ore }", ""},
    {"orders", "produce(\"Gate\")", ""},
};

static Match *start_match(Stock *stock, const Abuse *abuse, size_t colony_count, GError **error) {
    static const char MANIFEST[] = "[colony]\nname = Hog\narmy = Boss\n";
    g_autofree char *source = g_strdup_printf(SOURCE, abuse->work, abuse->preparation);
    g_autoptr(Bundle) files = bundle_new(abuse->name);
    if (!bundle_add(files, COLONY_MANIFEST, MANIFEST, strlen(MANIFEST), error) ||
        !bundle_add(files, "hog.mir", source, strlen(source), error))
        return NULL;
    g_autoptr(Colony) colony = colony_compile(stock, files, error);
    if (!colony)
        return NULL;
    g_auto(MatchSetup) setup = {.sector = 1,
                                .width_m = SIDE_M,
                                .height_m = SIDE_M,
                                .unit_limit = DEFAULT_COLONY_UNITS,
                                .slot_count = colony_count};
    for (uint32_t slot = 0; slot < colony_count; slot++) {
        setup.slots[slot] = (MatchSlot){.team = slot, .colour = slot};
        match_slot_seat(&setup.slots[slot], colony);
    }
    return match_new(&setup, error);
}

static void measure(Match *match, const Abuse *abuse, json_t *figures) {
    double total_s = 0;
    double worst_s = 0;
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
        const double start_s = clock_cpu_seconds();
        match_tick(match);
        const double tick_s = clock_cpu_seconds() - start_s;
        total_s += tick_s;
        worst_s = MAX(worst_s, tick_s);
    }
    figure_set(figures, abuse->name, "tick_ms_mean", 1000 * total_s / MEASURED_TICKS);
    figure_set(figures, abuse->name, "tick_ms_worst", 1000 * worst_s);
}

json_t *hostile_bench(int units, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    if (!stock)
        return NULL;
    const int colony_count = MIN(units, MAX_COLONIES);
    json_auto_t *figures = json_pack("{si}", "colonies", colony_count);
    for (size_t i = 0; i < G_N_ELEMENTS(ABUSES); i++) {
        cli_progress("%s", ABUSES[i].name);
        g_autoptr(Match) match = start_match(stock, &ABUSES[i], (size_t)colony_count, error);
        if (!match)
            return NULL;
        measure(match, &ABUSES[i], figures);
    }
    cli_progress("%s", "");
    json_object_set_new(figures, "peak_rss_mb", json_real(clock_peak_rss_mb()));
    return json_incref(figures);
}
