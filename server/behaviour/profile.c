// Where a colony's fuel goes.
#include "common/base/compare.h"
#include "server/behaviour/state.h"

#include <inttypes.h>

enum { ROWS_SHOWN = 30 };

typedef struct {
    const ScriptFunction *function;
    int64_t fuel;
} ProfileRow;

void behaviour_start_profile(Behaviour *behaviour) {
    for (size_t i = 0; i < behaviour->runtime_count; i++)
        script_vm_start_profile(behaviour->runtimes[i].vm);
}

static int compare_dearest_first(const void *first, const void *second) {
    const ProfileRow *a = first;
    const ProfileRow *b = second;
    return COMPARE(b->fuel, a->fuel);
}

char *behaviour_describe_profile(const Behaviour *behaviour, size_t colony) {
    const Runtime *runtime = &behaviour->runtimes[colony];
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(ProfileRow));
    int64_t total = 0;
    for (size_t i = 0; i < script_function_count(runtime->program); i++) {
        ProfileRow row = {.function = script_function_at(runtime->program, i)};
        row.fuel = script_vm_profiled_fuel(runtime->vm, row.function);
        total += row.fuel;
        if (row.fuel > 0)
            g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_dearest_first);

    GString *table = g_string_new(NULL);
    g_string_append_printf(table, "%14s %6s  function\n", "fuel", "share");
    for (guint i = 0; i < MIN(rows->len, ROWS_SHOWN); i++) {
        const ProfileRow *row = &g_array_index(rows, ProfileRow, i);
        const ScriptSpan span = row->function->span;
        g_string_append_printf(table, "%14" PRId64 " %5.1f%%  %s (%s:%" PRIu32 ")\n", row->fuel,
                               100.0 * (double)row->fuel / (double)total, row->function->full_name,
                               span.file->source.name, span.line);
    }
    g_string_append_printf(table, "%14" PRId64 " %6s  in all\n", total, "");
    return g_string_free(table, false);
}
