#include "tests/support/program.h"
#include "tests/support/test.h"

TEST(each_mission_of_the_campaign_is_won_by_its_solution_and_not_by_doing_nothing) {
    g_autoptr(ProgramRun) played = program_run("mirror44-lab", "missions", "--json", "campaign", NULL);
    json_auto_t *report = program_run_json(played);
    const json_t *missions = json_object_get(report, "missions");
    ck_assert_uint_eq(json_array_size(missions), 10);
    for (size_t i = 0; i < json_array_size(missions); i++) {
        const json_t *mission = json_array_get(missions, i);
        ck_assert_msg(json_is_true(json_object_get(mission, "solution_wins")) &&
                          json_is_false(json_object_get(mission, "idle_wins")),
                      "%s", text_at(mission, "name"));
    }
}

TEST(a_pack_is_made_checked_shared_and_played) {
    g_autofree char *folder = test_path("mine");
    g_autofree char *file = test_path("mine.missions");
    g_autoptr(ProgramRun) made = program_run("mirror44-lab", "new", "--pack", folder, NULL);
    g_autoptr(ProgramRun) packed = program_run("mirror44-lab", "pack", folder, file, NULL);
    g_autoptr(ProgramRun) checked = program_run("mirror44-lab", "check", file, NULL);
    ck_assert_int_eq(made->status + packed->status, 0);
    ASSERT_CONTAINS(checked->out, "is sound, and has 1 mission");

    g_autofree char *source = test_write("mine/01-ambush/ambush.mir", "module Ambush : Scenario {\n  oops\n}\n");
    g_autoptr(ProgramRun) refused = program_run("mirror44-lab", "check", source, NULL);
    ASSERT_CONTAINS(refused->err, "01-ambush/ambush.mir:2:");
    g_autoptr(ProgramRun) both = program_run("mirror44-lab", "missions", folder, file, NULL);
    ck_assert_int_eq(both->status, 1);
    ASSERT_CONTAINS(both->err, "01-ambush/ambush.mir:2:");
    ASSERT_CONTAINS(both->out, "ok      mine/01-ambush");
}

TEST(a_mission_that_wins_itself_fails) {
    g_autofree char *manifest = test_write("gift/mission.ini", "[mission]\nreferee = Gift\n[player]\nbase = yes\n");
    g_free(test_write("gift/gift.mir", "module Gift : Scenario { algorithm Main() { win(\"\") } }"));
    g_autofree char *folder = g_path_get_dirname(manifest);
    g_autoptr(ProgramRun) played = program_run("mirror44-lab", "missions", folder, NULL);
    ck_assert_int_eq(played->status, 1);
    ASSERT_CONTAINS(played->out, "doing nothing wins");
}

TEST(the_autopilot_wins_each_level_of_bastion_and_doing_nothing_does_not) {
    g_autoptr(ProgramRun) played = program_run("mirror44-lab", "missions", "bastion", NULL);
    ASSERT_CONTAINS(played->out, "ok      bastion/10-last-stand");
    ck_assert_msg(played->status == 0, "%s", played->out);
}
