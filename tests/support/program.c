#include "tests/support/program.h"

#include "tests/support/test.h"

#include <sys/wait.h>

ProgramRun *program_run(const char *program, ...) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *path = g_build_filename(PROGRAM_DIR, program, NULL);
    g_strv_builder_add(builder, path);
    va_list arguments;
    va_start(arguments, program);
    for (const char *argument; (argument = va_arg(arguments, const char *));)
        g_strv_builder_add(builder, argument);
    va_end(arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    ProgramRun *run = g_new0(ProgramRun, 1);
    g_autoptr(GError) error = NULL;
    int wait_status = 0;
    g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run->out, &run->err, &wait_status, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_msg(WIFEXITED(wait_status), "%s crashed: %.1500s", program, run->err);
    // A sanitizer exits with status 1, as a refusal of bad input does.
    ck_assert_msg(!strstr(run->err, "Sanitizer") && !strstr(run->err, "runtime error:"), "%.1500s", run->err);
    run->status = WEXITSTATUS(wait_status);
    return run;
}

void program_run_free(ProgramRun *run) {
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}

json_t *program_run_json(const ProgramRun *run) {
    ck_assert_msg(run->status == 0, "exit status %d: %.1500s", run->status, run->err);
    json_t *json = json_loads(run->out, 0, NULL);
    ck_assert_msg(json_is_object(json), "not a JSON object: %.1500s", run->out);
    return json;
}
