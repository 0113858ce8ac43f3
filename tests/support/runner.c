// The main function of every test program: test_NAME [FILE_STEM [TEST]].
#include "tests/support/test.h"

#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEST_TIMEOUT_S = 300 };

#define SCRATCH_VARIABLE "MIRROR44_TEST_SCRATCH"

// The linker marks the ends of the section that TEST fills.
extern const TestEntry *const FIRST_ENTRY[] __asm__("__start_test_entries");
extern const TestEntry *const END_OF_ENTRIES[] __asm__("__stop_test_entries");

char *test_path(const char *name) {
    g_autofree char *folder = g_strdup_printf("%s/%d", g_getenv(SCRATCH_VARIABLE), getpid());
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    return g_build_filename(folder, name, NULL);
}

char *test_write(const char *name, const char *text) {
    char *path = test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
                        struct FTW *walk G_GNUC_UNUSED) {
    return remove(path);
}

static TCase *select_tests(const char *stem, const char *name) {
    g_autofree char *file_ending = stem ? g_strdup_printf("/%s.c", stem) : g_strdup("");
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TEST_TIMEOUT_S);
    for (const TestEntry *const *entry = FIRST_ENTRY; entry != END_OF_ENTRIES; entry++) {
        const TTest *test = &(*entry)->test;
        if (g_str_has_suffix(test->file, file_ending) && (!name || g_str_equal(test->name, name)))
            tcase_add_loop_test(tests, test, 0, (*entry)->runs);
    }
    return tests;
}

int main(int argc, char **argv) {
    g_autofree char *scratch = g_dir_make_tmp("mirror44-test-XXXXXX", NULL);
    g_assert(scratch);
    g_setenv(SCRATCH_VARIABLE, scratch, TRUE);
    // A misuse of GLib ends a test, and any program that it runs.
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_setenv("G_DEBUG", "fatal-criticals", TRUE);

    const char *stem = argc > 1 ? argv[1] : NULL;
    Suite *suite = suite_create(stem ? stem : argv[0]);
    suite_add_tcase(suite, select_tests(stem, argc > 2 ? argv[2] : NULL));
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);

    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
