#include "tests/support/program.h"
#include "tests/support/test.h"

static const char MAP[] = "type octile\r\nheight 4\r\nwidth 7\r\nmap\r\n...@.@.\r\n...@.@.\r\n...T.@.\r\n.....@.\r\n";

static ProgramRun *run_paths(const char *scenario) {
    g_autofree char *map_path = test_write("walls.map", MAP);
    g_autofree char *scenario_path = test_write("walls.map.scen", scenario);
    return program_run("mirror44-lab", "paths", map_path, scenario_path, "--json", NULL);
}

TEST(reports_lengths_against_the_listed_optimum) {
    g_autoptr(ProgramRun) run_of_two =
        run_paths("\xef\xbb\xbfversion 1\r\n0\tmy maps/walls.map\t7\t4\t2\t0\t4\t0\t8\r\n"
                  "\r\n0 walls.map 7 4 0 3 4 3 2.0\r\n");
    json_t *figures = program_run_json(run_of_two);
    ck_assert_int_eq(integer_at(figures, "queries"), 2);
    ck_assert_int_eq(integer_at(figures, "failed"), 0);
    ck_assert_double_eq_tol(real_at(figures, "mean_excess"), 0.5, 1e-9);
    ck_assert_double_eq_tol(real_at(figures, "worst_excess"), 1, 1e-9);
    ck_assert(json_is_real(json_object_get(figures, "mean_cpu_us")) &&
              json_is_real(json_object_get(figures, "prepare_ms")));
    json_decref(figures);
}

TEST(a_query_with_no_way_is_a_failed_check) {
    g_autoptr(ProgramRun) cut_off = run_paths("version 1\n0 walls.map 7 4 0 0 6 0 6\n0 walls.map 7 4 3 0 0 0 3\n");
    ck_assert_int_eq(cut_off->status, 1);
    ASSERT_CONTAINS(cut_off->out, "\"failed\": 2");
}

TEST(a_bad_scenario_is_refused_with_its_line) {
    static const char *const CASES[][2] = {
        {"0 walls.map 7 4 0 0 1 1 1\n", "scen:1:1: a Moving AI scenario begins"},
        {"version 1\n\n", "there are no queries"},
        {"version 1\n\n0 walls.map 7 4 0 0 1 1\n", "scen:3:1: expected a bucket"},
        {"version 1\n0 walls.map 7 4 0 0 1 1 1,5\n", "scen:2:1: expected a bucket"},
        {"version 1\n0 walls.map 8 4 0 0 1 1 1\n", "scen:2:1: this query is for a map of 8 x 4"},
        {"version 1\n0 walls.map 7 4 0 0 1 4 1\n", "scen:2:1: this query starts or ends outside"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(ProgramRun) refused = run_paths(CASES[i][0]);
        ck_assert_int_eq(refused->status, 1);
        ASSERT_CONTAINS(refused->err, CASES[i][1]);
    }
}
