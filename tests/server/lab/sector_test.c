#include "tests/support/program.h"
#include "tests/support/test.h"

TEST(a_sector_is_drawn_and_listed) {
    g_autofree char *path = test_path("sector.png");
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "sector", "7", "--size", "300x150", "--starts", "3",
                                            "--pixels", "64", "--png", path, "--json", NULL);
    json_auto_t *report = program_run_json(lab);
    ck_assert_int_eq(integer_at(report, "height"), 150);
    ck_assert_uint_eq(json_array_size(json_object_get(report, "starts")), 3);
    g_autofree char *file = NULL;
    ck_assert(g_file_get_contents(path, &file, NULL, NULL));
    ck_assert_mem_eq(file + 12, "IHDR\0\0\0\x40\0\0\0\x20", 12);
}

TEST(a_bad_size_is_refused_by_name) {
    static const char *const SIZES[] = {"63", "512x", "65536x64", "1e3", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "sector", "7", "--size", SIZES[i], NULL);
        ck_assert_int_eq(lab->status, 1);
        ASSERT_CONTAINS(lab->err, "from 64 to 65535 m");
    }
}
