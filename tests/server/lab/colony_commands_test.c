#include "tests/support/program.h"
#include "tests/support/test.h"

#define LAB "mirror44-lab"

TEST(a_new_colony_packs_unpacks_and_beats_idle) {
    g_autofree char *folder = test_path("моя колония");
    g_autofree char *zip = test_path("mine.colony");
    g_autofree char *copy = test_path("copy");
    g_autoptr(ProgramRun) made = program_run(LAB, "new", folder, NULL);
    g_autoptr(ProgramRun) packed = program_run(LAB, "pack", folder, zip, NULL);
    g_autoptr(ProgramRun) unpacked = program_run(LAB, "unpack", zip, copy, NULL);
    g_autoptr(ProgramRun) checked = program_run(LAB, "check", zip, copy, NULL);
    ck_assert(made->status == 0 && packed->status == 0 && unpacked->status == 0 && checked->status == 0);
    ASSERT_CONTAINS(checked->out, "copy: the colony 'First try' is sound, and can play alone");

    g_autoptr(ProgramRun) tested = program_run(LAB, "test", folder, NULL);
    ASSERT_CONTAINS(tested->out, "1 passed, 0 failed");

    g_autoptr(ProgramRun) match = program_run(LAB, "match", "--size", "256", zip, "idle", NULL);
    ASSERT_CONTAINS(match->out, "Ended in destruction");
    ASSERT_CONTAINS(match->err, "tanks set out");

    g_autoptr(ProgramRun) again = program_run(LAB, "new", folder, NULL);
    ck_assert_int_eq(again->status, 1);
    ASSERT_CONTAINS(again->err, "not empty");
}

TEST(packing_never_replaces_a_source) {
    g_autofree char *source = test_write("a.mir", "");
    g_autoptr(ProgramRun) packed = program_run(LAB, "pack", "swarm", source, NULL);
    ck_assert_int_eq(packed->status, 2);
}

TEST(a_file_that_cannot_be_written_is_named_as_it_was_given) {
    g_autofree char *zip = test_path("nowhere/a.colony");
    g_autoptr(ProgramRun) packed = program_run(LAB, "pack", "idle", zip, NULL);
    ck_assert_int_eq(packed->status, 1);
    ASSERT_CONTAINS(packed->err, "nowhere/a.colony: cannot write it: ");
}

static const char *const ARMIES[][2] = {
    {"army = Boss", "is sound, but cannot play alone: Boss has no algorithm Main"},
    {"", "is sound, but cannot play alone: colony.ini names no army"},
};

TEST_LOOP(a_check_says_why_a_colonys_own_army_will_not_play, G_N_ELEMENTS(ARMIES)) {
    g_autofree char *manifest = g_strconcat("[colony]\nname = C\n", ARMIES[run][0], NULL);
    g_free(test_write("c/colony.ini", manifest));
    g_autofree char *source = test_write("c/a.mir", "module Boss : Army { algorithm main() { } }\n");
    g_autoptr(ProgramRun) checked = program_run(LAB, "check", source, NULL);
    ck_assert_int_eq(checked->status, 0);
    ASSERT_CONTAINS(checked->out, ARMIES[run][1]);
}

TEST(a_folder_or_file_of_the_wrong_kind_is_told_what_it_lacks) {
    g_autofree char *notes = test_write("c/notes.txt", "fn main() { }");
    g_autofree char *folder = test_path("c");
    g_autoptr(ProgramRun) checked = program_run(LAB, "check", folder, NULL);
    ASSERT_CONTAINS(checked->err, "this folder has no readable colony.ini");
    g_autoptr(ProgramRun) ran = program_run(LAB, "run", notes, NULL);
    ASSERT_CONTAINS(ran->err, "the name of a source file ends in .mir");
}

TEST(a_source_is_checked_with_its_colony_or_alone) {
    g_autofree char *source = test_write("c/deep/a.mir", "fn f() -> int { return g() }\n");
    g_autoptr(ProgramRun) alone = program_run(LAB, "check", source, NULL);
    ck_assert_int_eq(alone->status, 1);
    ASSERT_CONTAINS(alone->err, "c/deep/a.mir:1:24: ");

    g_free(test_write("c/colony.ini", "[colony]\nname = C\n"));
    g_free(test_write("c/b.mir", "fn g() -> int { return 1 }\n"));
    g_autoptr(ProgramRun) together = program_run(LAB, "check", source, NULL);
    ck_assert_int_eq(together->status, 0);
}

TEST(check_warns_of_a_pack_too_and_says_each_thing_once) {
    const char *mission = "[mission]\nreferee = Judge\n[units player]\nTank = 40,5 52\n[pary raiders]\n";
    g_free(test_write("p/pack.ini", ""));
    g_free(test_write("p/1/mission.ini", mission));
    g_free(test_write("p/2/mission.ini", mission));
    g_free(test_write("p/common/judge.mir", "module Judge : Scenario { algorithm Main() {\nsleep(1)\n} }"));
    g_autofree char *path = test_path("p/./common/judge.mir");
    g_autoptr(ProgramRun) checked = program_run(LAB, "check", path, NULL);
    ASSERT_CONTAINS(checked->out, "is sound, and has 2 missions");
    ASSERT_CONTAINS(checked->err, "1/mission.ini:4:8: warning: this is read as x 40, y 5 and 52 of them");
    ASSERT_CONTAINS(checked->err, "2/mission.ini:5:1: warning: [pary raiders] means nothing");
    ASSERT_CONTAINS(checked->err, "judge.mir:2:1: warning: ");
    ck_assert_ptr_eq(strstr(checked->err, "judge.mir"), g_strrstr(checked->err, "judge.mir"));
}

TEST(check_warns_of_a_sleep_that_nothing_awaits_and_still_passes) {
    const char *text = "module Idler : Unit {\n    algorithm Rest() {\n        sleep(1)\n    }\n}\n";
    g_autofree char *alone = test_write("alone.mir", text);
    g_autofree char *manifest = test_write("mine/colony.ini", "[colony]\nname = Mine\n");
    g_free(test_write("mine/idler.mir", text));
    g_free(test_write("mine/tank.design.txt", ""));
    g_autoptr(ProgramRun) checked = program_run(LAB, "check", alone, manifest, NULL);
    ck_assert_int_eq(checked->status, 0);
    ASSERT_CONTAINS(checked->err, "alone.mir:3:9: warning: ");
    ASSERT_CONTAINS(checked->err, "idler.mir:3:9: warning: ");
    ASSERT_CONTAINS(checked->err, "tank.design.txt: warning: this file is ignored");
}
