#include "common/script/vm/machine.h"
#include "tests/common/script/samples.h"
#include "tests/common/script/stage.h"
#include "tests/support/test.h"

// A long script is reloaded at each of its first stopping points, and then ever more rarely.
enum { RELOADED_STOPS = 300 };

static void assert_same_lines(const Sample *sample, const char *actual, const char *expected) {
    size_t same = 0;
    while (actual[same] && actual[same] == expected[same])
        same++;
    const bool is_equal = actual[same] == expected[same];
    while (same > 0 && actual[same - 1] != '\n')
        same--;
    ck_assert_msg(is_equal, "%s gave\n%.400s\nin place of\n%.400s", sample->name, actual + same, expected + same);
}

static char *expected_output(const Sample *sample) {
    GString *output = g_string_new(NULL);
    for (const char *mark = strstr(sample->text, "//>"); mark; mark = strstr(mark + 1, "//>")) {
        const char *line = mark + 3 + (mark[3] == ' ');
        g_string_append_printf(output, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    ck_assert_msg(output->len > 0, "%s expects nothing", sample->name);
    return g_string_free(output, false);
}

// Returns the fuel used.
static int64_t run_straight(const Sample *sample, const ScriptProgram *program, const char *expected) {
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(Stage) stage = stage_new(program, output);
    stage_run(stage);
    assert_same_lines(sample, output->str, expected);
    return stage_fuel_used(stage);
}

static Stage *reload(const Sample *sample, Stage *stage, const ScriptProgram *program, GString *output) {
    // Under the sanitizers, this shows that the collector knows of every value that the frames still need.
    stage_vm(stage)->heap.wants_collection = true;
    script_vm_collect(stage_vm(stage));
    g_autoptr(GBytes) save = stage_save(stage);
    g_autoptr(GError) error = NULL;
    Stage *loaded = stage_load(program, save, output, &error);
    ck_assert_msg(loaded, "%s: %s", sample->name, error ? error->message : "");
    ck_assert_msg(stage_hash(loaded) == stage_hash(stage), "%s: the hash changed on loading", sample->name);
    stage_vm(loaded)->heap.wants_collection = true;
    script_vm_collect(stage_vm(loaded));
    ck_assert_int_eq(script_vm_heap_bytes(stage_vm(loaded)), script_vm_heap_bytes(stage_vm(stage)));
    stage_free(stage);
    return loaded;
}

TEST(each_script_prints_what_it_says_even_when_reloaded_at_its_stopping_points) {
    g_autoptr(GPtrArray) samples = samples_load("scripts");
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        g_autofree char *expected = expected_output(sample);
        g_autoptr(ScriptProgram) first = stage_compile(sample->text);
        g_autoptr(ScriptProgram) second = stage_compile(sample->text);
        const int64_t fuel = run_straight(sample, first, expected);

        g_autoptr(GString) output = g_string_new(NULL);
        g_autoptr(Stage) stage = stage_new(first, output);
        for (uint64_t stop = 0, next_reload = 0; stage_step(stage, 0); stop++) {
            if (stop < next_reload)
                continue;
            next_reload = stop + 1 + (stop < RELOADED_STOPS ? 0 : stop / 10);
            stage = reload(sample, stage, script_vm_program(stage_vm(stage)) == first ? second : first, output);
        }
        assert_same_lines(sample, output->str, expected);
        ck_assert_msg(stage_fuel_used(stage) == fuel, "%s: stopping changed the fuel", sample->name);
    }
}

static char *expected_errors(const Sample *sample) {
    GString *errors = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(sample->text, "\n", -1);
    int code_line = 0;
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strchug(lines[i]);
        if (g_str_has_prefix(line, "//! "))
            g_string_append_printf(errors, "%d:%s\n", code_line, line + 4);
        else if (g_str_has_prefix(line, "//? "))
            g_string_append_printf(errors, "%s\n", line + 4);
        else
            code_line = i + 1;
    }
    return g_string_free(errors, false);
}

TEST(each_faulty_script_gets_the_errors_that_it_says) {
    g_autoptr(GPtrArray) samples = samples_load("errors");
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
        ck_assert_msg(!stage_try_compile(sample->text, diagnostics), "%s compiles", sample->name);
        g_autoptr(GString) errors = g_string_new(NULL);
        for (guint k = 0; k < diagnostics->len; k++) {
            const ScriptDiagnostic *error = diagnostics->pdata[k];
            g_string_append_printf(errors, "%u:%u: %s\n", error->line, error->column, error->message);
            if (error->help)
                g_string_append_printf(errors, "%s\n", error->help);
        }
        g_autofree char *expected = expected_errors(sample);
        assert_same_lines(sample, errors->str, expected);
    }
}
