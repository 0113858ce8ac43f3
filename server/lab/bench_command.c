#include "common/base/limits.h"
#include "server/lab/bench/benches.h"
#include "server/lab/commands.h"
#include "server/lab/report.h"

typedef struct {
    const char *name;
    int default_units;
    const char *summary;
    json_t *(*run)(int units, GError **error);
} Bench;

static const Bench BENCHES[] = {
#define BENCH(name, default_units, summary) {#name, default_units, summary, name##_bench},
#include "server/lab/bench/benches.def"
#undef BENCH
    {0}};

ExitStatus bench_command(int argc, char **argv) {
    g_autofree char *units_text = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {{"units", 0, 0, G_OPTION_ARG_STRING, &units_text, "How many units", "N"},
                                    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
                                    G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab bench",
                             .operands = "[NAME]",
                             .options = options,
                             .max_operands = 1,
                             .summary = "Runs a benchmark, in CPU time. With no name, lists them."},
              &argc, &argv);
    if (argc == 1) {
        json_t *listing = json_object();
        for (const Bench *bench = BENCHES; bench->name; bench++)
            json_object_set_new(listing, bench->name, json_string(bench->summary));
        report_print(listing, as_json);
        return EXIT_DONE;
    }
    const Bench *bench = BENCHES;
    while (bench->name && !g_str_equal(bench->name, argv[1]))
        bench++;
    if (!bench->name)
        return cli_usage_error("no benchmark is called '%s'; with no name, this command lists them", argv[1]);

    g_autoptr(GError) error = NULL;
    uint64_t units = bench->default_units;
    if (units_text &&
        !cli_number("--units", units_text, 2, MAX((int)MAX_MATCH_UNITS, bench->default_units), &units, &error))
        return cli_usage_error("%s", error->message);
    json_t *figures = bench->run((int)units, &error);
    if (!figures)
        return cli_fail(error);
    report_print(figures, as_json);
    return EXIT_DONE;
}
