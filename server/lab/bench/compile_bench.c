#include "common/base/clock.h"
#include "common/colony/colony.h"
#include "server/lab/bench/benches.h"

enum { ROUNDS = 5, PARTS_PER_FILE = 50 };

// A piece of a colony, with the usual mix of declarations. Each copy has its own number for #.
static const char PART[] = "event Found#(at: Vec, worth: num)\n"
                           "enum Phase# { seeking, working, returning }\n"
                           "class Site# {\n"
                           "    let at: Vec\n"
                           "    var visits = 0\n"
                           "    init(at: Vec) { self.at = at }\n"
                           "    fn worth(from: Vec) -> num { return 100 / (1 + at.distanceTo(from)) - visits * 0.# }\n"
                           "}\n"
                           "// Works the best site that it knows of.\n"
                           "module Worker# : Unit {\n"
                           "    let sites = List<Site#>()\n"
                           "    let threats = Map<int, num>()\n"
                           "    var phase = Phase#.seeking\n"
                           "    algorithm Work(radius: num) {\n"
                           "        while let site = sites.filter(s => s.visits < #).maxBy(s => s.worth(position)) {\n"
                           "            if not await moveTo(site.at) within radius / speed + 5 { continue }\n"
                           "            site.visits += 1\n"
                           "            match phase {\n"
                           "                Phase#.seeking => { send Found#(site.at, oreAt(site.at)) to army }\n"
                           "                else => { print(\"unit {id} is {phase} with {cargo} t\") }\n"
                           "            }\n"
                           "            for i in 0..<sites.count {\n"
                           "                if i % 2 == 0 and energy > maxEnergy * 0.3 { sites[i].visits = 0 }\n"
                           "            }\n"
                           "        }\n"
                           "    }\n"
                           "    on Hit(by: Contact?, damage: num) {\n"
                           "        if let enemy = by { threats[enemy.id] = (threats[enemy.id] ?? 0) + damage }\n"
                           "    }\n"
                           "}\n";

static int count_part_lines(void) {
    int lines_per_part = 0;
    for (const char *at = PART; *at; at++)
        lines_per_part += *at == '\n';
    return lines_per_part;
}

static Bundle *write_colony(int parts, int parts_per_file, GError **error) {
    g_autoptr(Bundle) files = bundle_new("");
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= parts; i++) {
        g_autofree char *number = g_strdup_printf("%d", i);
        g_string_append(text, PART);
        g_string_replace(text, "#", number, 0);
        if (i % parts_per_file != 0 && i != parts)
            continue;
        g_autofree char *name = g_strconcat(number, ".mir", NULL);
        if (!bundle_add(files, name, text->str, text->len, error))
            return NULL;
        g_string_truncate(text, 0);
    }
    return g_steal_pointer(&files);
}

static json_t *measure(int parts, int parts_per_file, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_autoptr(Bundle) files = stock ? write_colony(parts, parts_per_file, error) : NULL;
    if (!files)
        return NULL;
    double first_s = 0;
    const double start_s = clock_cpu_seconds();
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Colony) colony = colony_compile(stock, files, error);
        if (!colony)
            return NULL;
        if (round == 0)
            first_s = clock_cpu_seconds() - start_s;
    }
    return json_pack("{si sI sf sf sf}", "lines", parts * count_part_lines(), "bytes", (json_int_t)files->size,
                     "first_ms", 1000 * first_s, "mean_ms", 1000 * (clock_cpu_seconds() - start_s) / ROUNDS,
                     "peak_rss_mb", clock_peak_rss_mb());
}

json_t *compile_bench(int lines, GError **error) {
    return measure((lines + count_part_lines() - 1) / count_part_lines(), PARTS_PER_FILE, error);
}

json_t *files_bench(int files, GError **error) {
    return measure(files, 1, error);
}
