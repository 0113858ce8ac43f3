// mirror44-lab test.
#include "tests/support/program.h"
#include "tests/support/test.h"

static char *write_colony(const char *source) {
    g_free(test_write("colony/colony.ini", "[colony]\nname = Tested\n"));
    g_free(test_write("colony/tests.mir", source));
    return test_path("colony");
}

TEST(each_scenario_has_its_own_world_and_a_failure_shows_its_place) {
    g_autofree char *colony = write_colony("module Tests : Scenario {\n"
                                           "    algorithm Spends() { setMetal(0); await wait() }\n"
                                           "    algorithm Fresh() { expect(metal == 1000, \"full stock\") }\n"
                                           "    algorithm Wrong() {\n"
                                           "        let count = army.units.count\n"
                                           "        expect(count == 2, \"two units\")\n"
                                           "    }\n"
                                           "    private algorithm wait() { await sleep(2) }\n"
                                           "}\n");
    g_autoptr(ProgramRun) all = program_run("mirror44-lab", "test", colony, NULL);
    ck_assert_int_eq(all->status, 1);
    ASSERT_CONTAINS(all->out, "ok      Tests.Fresh");
    ASSERT_CONTAINS(all->out, "FAILED  Tests.Wrong");
    ASSERT_CONTAINS(all->out, "2 passed, 1 failed");
    ASSERT_CONTAINS(all->err, "tests.mir:6:");
    ASSERT_CONTAINS(all->err, "expected: two units");
    ASSERT_CONTAINS(all->err, "count = 1");

    g_autoptr(ProgramRun) one = program_run("mirror44-lab", "test", "--only", "Fresh", "--sector", "7", colony, NULL);
    ck_assert_int_eq(one->status, 0);
    ASSERT_CONTAINS(one->out, "1 passed, 0 failed");
}

TEST(a_colony_with_no_tests_is_told_how_to_write_one) {
    g_autoptr(ProgramRun) result = program_run("mirror44-lab", "test", "idle", NULL);
    ck_assert_int_eq(result->status, 1);
    ASSERT_CONTAINS(result->err, "module Tests : Scenario");
}

TEST(every_chassis_and_block_does_its_work_on_a_hand_made_map) {
    const char *colony = SOURCE_DIR "/tests/scenarios/hardware";
    g_autofree char *map = g_build_filename(colony, "river.map", NULL);
    g_autoptr(ProgramRun) result = program_run("mirror44-lab", "test", "--map", map, colony, NULL);
    ck_assert_msg(result->status == 0, "%s%s", result->out, result->err);
}

TEST(a_scenario_that_drains_a_unit_sets_off_its_low_energy_handler) {
    g_free(test_write("c/colony.ini", "[colony]\nname = C\n"));
    g_free(test_write("c/a.mir", "module Tank : Unit { on LowEnergy() { print(\"low at {energy}\") } }\n"
                                 "module Tests : Scenario { algorithm Drain() {\n"
                                 "    setEnergy(spawn(\"Tank\", home + Vec(0, 30)), 0)\n    await sleep(0.2)\n} }\n"));
    g_autofree char *folder = test_path("c");
    g_autoptr(ProgramRun) tests = program_run("mirror44-lab", "test", folder, NULL);
    ASSERT_CONTAINS(tests->err, "low at 0.0");
}

static const char *const FAULTS[][2] = {
    {"cost(\"Zeppelin\")", "there is no design \"Zeppelin\"; designs() lists them"},
    {"for i in 0..<3000 { spawn(\"Gate\", home) }",
     "there is no room for that unit there, or the colony is at its limit of units"},
};

TEST_LOOP(a_call_that_the_game_cannot_serve_faults_with_the_cause, G_N_ELEMENTS(FAULTS)) {
    g_autofree char *source = g_strdup_printf("module Tests : Scenario { algorithm Try() { %s } }", FAULTS[run][0]);
    g_free(test_write("c/colony.ini", "[colony]\nname = C\n"));
    g_free(test_write("c/a.mir", source));
    g_autofree char *folder = test_path("c");
    g_autoptr(ProgramRun) tests = program_run("mirror44-lab", "test", folder, NULL);
    ck_assert_int_eq(tests->status, 1);
    ASSERT_CONTAINS(tests->err, FAULTS[run][1]);
}
