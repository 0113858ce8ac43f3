// The stock colonies as whole players.
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *const PLAYERS[] = {"swarm", "prospector", "bulwark", "tempest", "mirror"};

static json_int_t first_colonys(const json_t *result, const char *figure) {
    return (json_int_t)number_at(json_array_get(json_object_get(result, "colonies"), 0), figure);
}

// Returns the ticks that it took.
static json_int_t destroy_idle(const char *colony, const char *sector, const char *difficulty) {
    g_autoptr(ProgramRun) match = program_run("mirror44-lab", "match", "--sector", sector, "--option", difficulty,
                                              "--json", colony, "idle", NULL);
    json_t *result = program_run_json(match);
    ck_assert_str_eq(match->err, "");
    ck_assert_str_eq(text_at(result, "end"), "destroyed");
    ck_assert_int_gt(first_colonys(result, "mined"), 0);
    ck_assert_int_gt(first_colonys(result, "alive"), 1);
    ck_assert_int_eq(first_colonys(result, "faults"), 0);
    const json_int_t ticks = integer_at(result, "ticks");
    json_decref(result);
    return ticks;
}

TEST_LOOP(each_destroys_idle, G_N_ELEMENTS(PLAYERS)) {
    g_autofree char *sector = g_strdup_printf("%d", 100 + run);
    destroy_idle(PLAYERS[run], sector, "difficulty=hard");
}

TEST(an_easier_setting_leaves_more_time) {
    const json_int_t hard = destroy_idle("swarm", "1", "difficulty=hard");
    const json_int_t normal = destroy_idle("swarm", "1", "difficulty=normal");
    ck_assert_int_gt(normal, hard * 3 / 2);
    ck_assert_int_gt(destroy_idle("swarm", "1", "difficulty=easy"), normal * 5 / 4);
}

TEST_LOOP(with_supply_lines_they_cross_the_water_to_win, 2) {
    g_autoptr(ProgramRun) match =
        program_run("mirror44-lab", "match", "--sector", "44", "--size", "384", "--option", "supply=on", "--option",
                    "islands=on", "--json", run ? "mirror" : "prospector", "idle", NULL);
    json_t *result = program_run_json(match);
    ck_assert_str_eq(match->err, "");
    ck_assert_str_eq(text_at(result, "end"), "destroyed");
    ck_assert_int_eq(first_colonys(result, "faults"), 0);
    json_decref(result);
}

static const char *const TESTED[] = {"swarm", "prospector", "tempest"};

TEST_LOOP(those_with_tests_of_their_own_pass_them, G_N_ELEMENTS(TESTED)) {
    g_autoptr(ProgramRun) result = program_run("mirror44-lab", "test", TESTED[run], NULL);
    ck_assert_msg(result->status == 0, "%s%s", result->out, result->err);
}

static char *hash_of(const ProgramRun *match) {
    json_t *result = program_run_json(match);
    char *hash = g_strdup(text_at(result, "hash"));
    json_decref(result);
    ck_assert_str_eq(match->err, "");
    return hash;
}

TEST(a_war_of_all_five_goes_on_exactly_from_a_save) {
    g_autofree char *save = test_path("war.save");
    g_autoptr(ProgramRun) unbroken = program_run("mirror44-lab", "match", "--ticks", "5000", "--json", PLAYERS[0],
                                                 PLAYERS[1], PLAYERS[2], PLAYERS[3], PLAYERS[4], NULL);
    g_autoptr(ProgramRun) begun = program_run("mirror44-lab", "match", "--ticks", "3603", "--save", save, PLAYERS[0],
                                              PLAYERS[1], PLAYERS[2], PLAYERS[3], PLAYERS[4], NULL);
    ck_assert_int_eq(begun->status, 0);
    g_autoptr(ProgramRun) resumed = program_run("mirror44-lab", "resume", save, "--ticks", "5000", "--json", NULL);
    g_autofree char *expected = hash_of(unbroken);
    g_autofree char *actual = hash_of(resumed);
    ck_assert_str_eq(actual, expected);
}
