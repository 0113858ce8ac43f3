// Source that a release accepted must work in every later one.
#include "tests/support/program.h"
#include "tests/support/test.h"

#define SOURCE SOURCE_DIR "/tests/fixtures/version-1.mir"

TEST(source_of_release_1_runs_though_enums_and_names_have_been_added) {
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "run", SOURCE, NULL);
    ck_assert_str_eq(lab->err, "");
    ck_assert_str_eq(lab->out, "true false west 2 3\n");
}

TEST(its_matches_fault_on_a_case_that_came_later) {
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents(SOURCE, &text, NULL, NULL));
    g_autoptr(GString) source = g_string_new(text);
    ck_assert_uint_eq(g_string_replace(source, "Block.factory", "Block.harbour", 0), 1);
    g_autofree char *path = test_path("later.mir");
    ck_assert(g_file_set_contents(path, source->str, -1, NULL));
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "run", path, NULL);
    ck_assert_int_eq(lab->status, 1);
    ASSERT_CONTAINS(lab->err, "does not handle the value");
}
