// Follows docs/tutorial.md: writes each listing to the file that its first line names, and runs each command. What the
// page shows below a command must be in its output, with "…" standing for anything.
#include "common/base/file.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static void write_listing(const char *listing) {
    const char *name = strchr(listing, ' ') + 1;
    g_autofree char *path = g_strndup(name, strcspn(name, "\n"));
    g_free(test_write(path, listing));
}

static void run_example(const char *example) {
    g_auto(GStrv) parts = g_strsplit(example, "\n", 2);
    ck_assert(g_str_has_prefix(parts[0], "$ "));
    g_auto(GStrv) words = g_strsplit(parts[0] + strlen("$ "), " ", -1);
    const char *argv[8] = {0};
    ck_assert_uint_le(g_strv_length(words), G_N_ELEMENTS(argv));
    memcpy(argv, words, g_strv_length(words) * sizeof *argv);
    g_autoptr(ProgramRun) command =
        program_run(argv[0], argv[1], argv[2], argv[3], argv[4], argv[5], argv[6], argv[7], NULL);
    ck_assert_msg(command->status == 0, "%s: %.1500s", parts[0], command->err);

    g_autofree char *output = g_strconcat(command->err, command->out, NULL);
    g_auto(GStrv) pieces = g_strsplit(g_strstrip(parts[1]), "…", -1);
    g_autofree char *joined = g_strjoinv("*", pieces);
    g_autofree char *pattern = g_strconcat("*", joined, "*", NULL);
    ck_assert_msg(g_pattern_match_simple(pattern, output), "%s printed: %.1500s", parts[0], output);
}

TEST(the_tutorial_does_what_it_says) {
    g_autofree char *page = file_read_text(SOURCE_DIR "/docs/tutorial.md", SIZE_MAX, NULL);
    g_autofree char *folder = test_path("");
    ck_assert_int_eq(chdir(folder), 0);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    g_auto(GStrv) stretches = g_strsplit(page, "```", -1);
    int examples = 0;
    for (guint i = 1; i < g_strv_length(stretches); i += 2) {
        const char *block = strchr(stretches[i], '\n') + 1;
        if (g_str_has_prefix(stretches[i], "console")) {
            run_example(block);
            examples++;
        } else {
            write_listing(block);
        }
    }
    ck_assert_int_ge(examples, 5);
}
