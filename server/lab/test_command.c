// Runs a colony's own tests: each algorithm of each of its Scenario modules, in a world of its own.
#include "common/base/text.h"
#include "common/rules/amounts.h"
#include "maps/map_file.h"
#include "server/behaviour/scenario.h"
#include "server/lab/commands.h"
#include "server/match/match.h"

#include <stdio.h>
#include <string.h>

enum { GROUND_SIDE_M = 512, START_INSET_M = 64, TIME_LIMIT_S = 30 * 60 };

typedef struct {
    MatchSetup setup;
    bool on_sector;
    const char *map;  // a file to play on, or NULL
    const char *only; // a part of the names to run, or NULL
    size_t passed;
    size_t failed;
} TestRun;

// Plain, with the two starts in opposite corners and a deposit 40 m east of the first.
static Terrain *proving_ground(void) {
    Terrain *terrain = terrain_new_flat(GROUND_SIDE_M, GROUND_SIDE_M);
    const int32_t near = START_INSET_M * METRE;
    const int32_t far = (GROUND_SIDE_M - START_INSET_M) * METRE;
    terrain_add_start(terrain, (Point){near, near});
    terrain_add_start(terrain, (Point){far, far});
    terrain_add_deposit(terrain, (Cell){START_INSET_M + 40, START_INSET_M}, 8, 100 * TONNE);
    return terrain;
}

static void show_notices(const Behaviour *behaviour) {
    size_t count = 0;
    const ScriptNotice *notices = behaviour_notices(behaviour, 0, &count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = text_printable(notices[i].text, true);
        fprintf(stderr, "%s\n", text);
    }
}

// The verdict, or NULL if it passed.
static const char *play(Match *match) {
    const Behaviour *behaviour = match_behaviour(match);
    while (behaviour_scenario_is_running(behaviour, 0)) {
        if (match_now(match) >= TIME_LIMIT_S * TICKS_PER_SECOND)
            return "still running after 30 minutes of the match";
        match_tick(match);
        show_notices(behaviour);
        if (behaviour_totals(behaviour, 0).faults > 0)
            return "a fault";
    }
    return NULL;
}

static Match *new_match(const TestRun *run, GError **error) {
    if (run->on_sector)
        return match_new(&run->setup, error);
    Terrain *terrain = run->map ? map_file_load(run->map, error) : proving_ground();
    return terrain ? match_new_on(&run->setup, terrain, error) : NULL;
}

static bool run_test(TestRun *run, const ScriptClass *module, const ScriptFunction *algorithm, GError **error) {
    g_autofree char *name = g_strdup_printf("%s.%s", module->name, algorithm->name);
    if (run->only && !strstr(name, run->only))
        return true;
    g_autoptr(Match) match = new_match(run, error);
    if (!match)
        return false;
    behaviour_start_scenario(match_behaviour(match), 0, module, algorithm);
    const char *failure = play(match);
    if (failure)
        printf("FAILED  %s: %s\n", name, failure);
    else
        printf("ok      %s (%.1f s)\n", name, in_seconds(match_now(match)));
    fflush(stdout);
    run->failed += failure != NULL;
    run->passed += failure == NULL;
    return true;
}

static bool run_tests(TestRun *run, GError **error) {
    const ScriptProgram *program = run->setup.slots[0].colony->program;
    for (size_t i = 0; i < script_class_count(program); i++) {
        const ScriptClass *module = script_class_at(program, i);
        if (module->root != SCRIPT_ROOT_SCENARIO || module->layer != SCRIPT_LAYER_OWN)
            continue;
        for (uint32_t k = 0; k < module->algorithms.count; k++) {
            const ScriptFunction *algorithm = module->algorithms.items[k];
            if (!algorithm->is_private && algorithm->parameters.count == 0 && !run_test(run, module, algorithm, error))
                return false;
        }
    }
    if (run->passed + run->failed > 0)
        return true;
    return error_set(error, run->only ? "no test has that in its name"
                                      : "the colony has no tests: write one as "
                                        "`module Tests : Scenario { algorithm Name() { expect(...) } }`");
}

ExitStatus test_command(int argc, char **argv) {
    g_autofree char *sector = NULL;
    g_autofree char *map = NULL;
    g_autofree char *only = NULL;
    const GOptionEntry options[] = {
        {"sector", 0, 0, G_OPTION_ARG_STRING, &sector, "Play on this sector, not on a plain", "N"},
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &map, "Play on this .map file, not on a plain", "FILE"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Run only the tests whose names contain this", "TEXT"},
        G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab test",
                             .operands = "COLONY",
                             .options = options,
                             .min_operands = 1,
                             .max_operands = 1,
                             .summary = "Runs each algorithm of the colony's Scenario modules in a match of its own.\n"
                                        "A test passes if it ends and no script has faulted."},
              &argc, &argv);

    g_autoptr(GError) error = NULL;
    TestRun run = {.setup = {.width_m = DEFAULT_SECTOR_SIDE_M,
                             .height_m = DEFAULT_SECTOR_SIDE_M,
                             .unit_limit = DEFAULT_COLONY_UNITS,
                             .slot_count = 2},
                   .on_sector = sector != NULL,
                   .map = map,
                   .only = only};
    if (sector && map)
        return cli_usage_error("give --sector or --map, not both");
    if (sector && !cli_number("--sector", sector, 0, UINT64_MAX, &run.setup.sector, &error))
        return cli_usage_error("%s", error->message);
    g_autoptr(Stock) stock = stock_load(&error);
    g_autoptr(Colony) colony = stock ? colony_load(stock, argv[1], &error) : NULL;
    g_autoptr(Colony) opponent = colony ? colony_compile(stock, NULL, &error) : NULL;
    // Both are seated as people, so that no Main starts unless a test starts it.
    run.setup.slots[0] = (MatchSlot){"tested", colony, 0, 0, true, DIFFICULTY_HARD};
    run.setup.slots[1] = (MatchSlot){"opponent", opponent, 1, 1, true, DIFFICULTY_HARD};
    if (!opponent || !run_tests(&run, &error))
        return cli_fail(error);
    printf("%zu passed, %zu failed\n", run.passed, run.failed);
    return run.failed > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}
