#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/colony.h"
#include "common/script/vm/fault.h"
#include "common/script/vm/task.h"
#include "server/lab/commands.h"

#include <inttypes.h>

static void print_line(ScriptCall *call G_GNUC_UNUSED, const char *text) {
    g_autofree char *printable = text_printable(text, true);
    puts(printable);
}

static Colony *compile_file(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    g_autoptr(Stock) stock = text ? stock_load(error) : NULL;
    return stock ? colony_compile_source(stock, path, text, error) : NULL;
}

static const ScriptFunction *find_main(const ScriptProgram *program, const char *path, GError **error) {
    const ScriptFunction *function = script_find_function(program, "main");
    if (!function)
        error_at(error, path, 1, 1, "there is nothing to run; add: fn main() { }");
    else if (function->parameters.count > 0)
        error_at(error, path, (int)function->span.line, (int)function->span.column, "main can have no parameters");
    else
        return function;
    return NULL;
}

// Tick by tick as an army is run, but with no waiting between ticks.
static bool run_main(ScriptVm *vm, const ScriptFunction *function, uint64_t tick_limit, GError **error) {
    ScriptTask *task = script_task_new(vm, function, NULL, NULL);
    int64_t fuel = 0;
    for (uint64_t tick = 0; tick < tick_limit; tick++) {
        script_vm_set_tick(vm, (int64_t)tick);
        fuel = MIN(fuel, 0) + SCRIPT_ARMY_FUEL;
        const ScriptTaskState state = fuel > 0 ? script_task_run(vm, task, &fuel) : SCRIPT_TASK_PAUSED;
        if (state == SCRIPT_TASK_FINISHED)
            return true;
        if (state == SCRIPT_TASK_FAULTED) {
            g_autofree char *text = script_fault_text(script_vm_fault(vm));
            return error_set(error, "%s", text);
        }
        fuel -= script_vm_collect(vm);
    }
    const ScriptSpan place = script_task_place(vm, task);
    return error_at(error, place.file->source.name, (int)place.line, (int)place.column,
                    "still running here after %" PRIu64 " ticks", tick_limit);
}

ExitStatus run_command(int argc, char **argv) {
    g_autofree char *ticks_text = NULL;
    g_autofree char *seed_text = NULL;
    const GOptionEntry options[] = {
        {"ticks", 0, 0, G_OPTION_ARG_STRING, &ticks_text, "Fail if it has not ended after T ticks", "T"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Start random() from N (default 0)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    cli_parse(&(CommandLine){.name = "mirror44-lab run",
                             .operands = "FILE.mir",
                             .options = options,
                             .min_operands = 1,
                             .max_operands = 1,
                             .summary = "Runs a file's fn main() with no world, on an army's fuel."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    uint64_t tick_limit = INT64_MAX;
    uint64_t seed = 0;
    if ((ticks_text && !cli_number("--ticks", ticks_text, 1, INT32_MAX, &tick_limit, &error)) ||
        (seed_text && !cli_number("--seed", seed_text, 0, UINT64_MAX, &seed, &error)))
        return cli_usage_error("%s", error->message);

    g_autoptr(Colony) colony = compile_file(argv[1], &error);
    const ScriptFunction *function = colony ? find_main(colony->program, argv[1], &error) : NULL;
    if (!function)
        return cli_fail(error);
    const ScriptHost host = {.print = print_line};
    ScriptVm *vm = script_vm_new(colony->program, &host, NULL, seed);
    const bool has_ended = run_main(vm, function, tick_limit, &error);
    script_vm_free(vm);
    fflush(stdout);
    return has_ended ? EXIT_DONE : cli_fail(error);
}
