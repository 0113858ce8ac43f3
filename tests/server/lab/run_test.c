#include "tests/support/program.h"
#include "tests/support/test.h"

static ProgramRun *run_text(const char *text, const char *option) {
    g_autofree char *path = test_write("try.mir", text);
    return program_run("mirror44-lab", "run", path, option, NULL);
}

TEST(run_prints_to_standard_output_and_takes_windows_files) {
    g_autoptr(ProgramRun) result = run_text("\xEF\xBB\xBF"
                                            "fn main() {\r\n    print(\"a\\u{1B}b {6 * 7}\")\r\n}\r\n",
                                            NULL);
    ck_assert_int_eq(result->status, 0);
    ck_assert_str_eq(result->out, "a\uFFFDb 42\n");
    ck_assert_str_eq(result->err, "");
}

TEST(run_is_metered_as_an_army_is) {
    g_autoptr(ProgramRun) result = run_text("fn main() { for i in 0..<520000 { }; print(tick) }", NULL);
    ck_assert_str_eq(result->out, "10\n");
}

TEST(run_takes_its_random_numbers_from_the_seed) {
    const char *text = "fn main() { print(random()) }";
    g_autoptr(ProgramRun) first = run_text(text, NULL);
    g_autoptr(ProgramRun) same = run_text(text, "--seed=0");
    g_autoptr(ProgramRun) other = run_text(text, "--seed=1");
    ck_assert_str_eq(first->out, same->out);
    ck_assert_str_ne(first->out, other->out);
}

static const struct {
    const char *text;
    const char *error;
} failures[] = {
    {"fn main() { prnt(1) }", "try.mir:1:13: unknown name 'prnt'"},
    {"fn other() { }", "try.mir:1:1: there is nothing to run"},
    {"fn main(n: int) { }", "try.mir:1:4: main can have no parameters"},
    {"fn main() {\n    print(1 div 0)\n}", "try.mir:2:11: division by zero\n    in main at "},
    {"fn main() { print(metal) }", "try.mir:1:19: 'metal' needs a world"},
    {"fn main() { while true { } }", "try.mir:1:13: still running here after 3 ticks"},
};

TEST_LOOP(run_fails_with_the_place_and_the_cause, G_N_ELEMENTS(failures)) {
    g_autoptr(ProgramRun) result = run_text(failures[run].text, "--ticks=3");
    ck_assert_int_eq(result->status, 1);
    ASSERT_CONTAINS(result->err, failures[run].error);
}

// Each block of the manual compiles against the real game, and the first prints what the manual says.
TEST(the_manuals_examples_work) {
    g_autofree char *manual = NULL;
    ck_assert(g_file_get_contents(SOURCE_DIR "/docs/language.md", &manual, NULL, NULL));
    g_auto(GStrv) pieces = g_strsplit(manual, "```\n", -1);
    ck_assert_uint_gt(g_strv_length(pieces), 3);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        g_string_append(text, pieces[i]);
    g_autoptr(ProgramRun) result = run_text(text->str, NULL);
    ck_assert_str_eq(result->err, "");
    g_autofree char *claim = g_strdup_printf("This prints `%s`", g_strchomp(result->out));
    ASSERT_CONTAINS(manual, claim);
}
