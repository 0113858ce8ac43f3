// mirror44-lab test, and the stock colonies as whole players.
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

TEST(swarm_passes_its_own_tests) {
    g_autoptr(ProgramRun) result = program_run("mirror44-lab", "test", "swarm", NULL);
    ck_assert_msg(result->status == 0, "%s%s", result->out, result->err);
}

TEST(every_chassis_and_block_does_its_work_on_a_hand_made_map) {
    const char *colony = SOURCE_DIR "/tests/scenarios/hardware";
    g_autofree char *map = g_build_filename(colony, "river.map", NULL);
    g_autoptr(ProgramRun) result = program_run("mirror44-lab", "test", "--map", map, colony, NULL);
    ck_assert_msg(result->status == 0, "%s%s", result->out, result->err);
}
