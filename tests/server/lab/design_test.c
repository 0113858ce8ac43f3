#include "tests/support/program.h"
#include "tests/support/test.h"

#define HULL \
    "[design]\nname = Light tank\n[hull]\nchassis = tracked\nchassis_mass = 2.5\nengine_mass = 4\narmour_mass = 5\n"

TEST(prints_the_figures_as_json) {
    g_autofree char *path =
        test_write("tank.design", HULL "[blocks]\naccumulator = 3\nradar = 1\ncannon = 5 range=40 reload=1\n");
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "design", path, "--json", NULL);
    json_t *figures = program_run_json(lab);
    ck_assert_str_eq(text_at(figures, "name"), "Light tank");
    ck_assert_double_eq(number_at(figures, "mass"), 20.5);
    ck_assert_double_eq(number_at(figures, "cost"), 41);
    ck_assert_double_eq(number_at(figures, "capacity"), 25);
    ck_assert_double_eq(number_at(figures, "load"), 18);
    ck_assert_double_eq_tol(number_at(figures, "speed"), 40 * 4 / 20.5, 1e-4);
    ck_assert_str_eq(lab->err, "");
    json_decref(figures);
}

TEST(refuses_a_broken_design_on_standard_error) {
    g_autofree char *path = test_write("heavy.design", HULL "[blocks]\nreactor = 50\n");
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "design", path, "--json", NULL);
    ck_assert_int_eq(lab->status, 1);
    ck_assert_str_eq(lab->out, "");
    ASSERT_CONTAINS(lab->err, "heavy.design:5:");
    ASSERT_CONTAINS(lab->err, "chassis_mass = 5.9");
}

TEST(warns_of_a_unit_with_no_energy) {
    g_autofree char *path = test_write("flat.design", HULL);
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "design", path, NULL);
    ck_assert_int_eq(lab->status, 0);
    ASSERT_CONTAINS(lab->err, "no accumulator or reactor");
}

TEST(takes_a_stock_name) {
    g_autoptr(ProgramRun) lab = program_run("mirror44-lab", "design", "base", NULL);
    ck_assert_int_eq(lab->status, 0);
    ASSERT_CONTAINS(lab->out, "870 t");
}
