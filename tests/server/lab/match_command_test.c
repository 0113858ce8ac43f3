#include "tests/support/program.h"
#include "tests/support/test.h"

#include <sys/wait.h>

#define LAB "mirror44-lab"

static json_int_t figure_of(const json_t *report, size_t colony, const char *key) {
    return integer_at(json_array_get(json_object_get(report, "colonies"), colony), key);
}

TEST_LOOP(swarm_destroys_idle_by_mining_and_building, 20) {
    g_autofree char *sector = g_strdup_printf("%d", run + 1);
    g_autoptr(ProgramRun) match = program_run(LAB, "match", "--sector", sector, "--json", "swarm", "idle", NULL);
    json_auto_t *report = program_run_json(match);
    ck_assert_str_eq(text_at(report, "end"), "destroyed");
    ck_assert(json_is_integer(json_object_get(report, "winner")) && integer_at(report, "winner") == 0);
    ck_assert(figure_of(report, 0, "mined") > 0 && figure_of(report, 0, "built") > 0);
    ck_assert(figure_of(report, 0, "faults") == 0 && figure_of(report, 1, "alive") == 0);
}

TEST(a_match_that_is_stopped_saved_and_resumed_ends_as_an_unbroken_one) {
    g_autofree char *save = test_path("a.save");
    g_autoptr(ProgramRun) whole = program_run(LAB, "match", "--size", "200x256", "--json", "swarm", "idle", NULL);
    g_autoptr(ProgramRun) first = program_run(LAB, "match", "--size", "200x256", "--json", "--ticks", "777", "--save",
                                              save, "swarm", "idle", NULL);
    g_autoptr(ProgramRun) rest = program_run(LAB, "resume", save, "--json", NULL);
    json_auto_t *whole_report = program_run_json(whole);
    json_auto_t *first_report = program_run_json(first);
    json_auto_t *rest_report = program_run_json(rest);
    ck_assert_str_eq(text_at(first_report, "end"), "stopped");
    ck_assert(json_is_null(json_object_get(first_report, "winner")));
    ck_assert_int_eq(integer_at(first_report, "ticks"), 777);
    ck_assert_str_eq(text_at(rest_report, "hash"), text_at(whole_report, "hash"));
    ck_assert_str_ne(text_at(first_report, "hash"), text_at(whole_report, "hash"));

    g_autoptr(ProgramRun) check = program_run(LAB, "check", save, NULL);
    ASSERT_CONTAINS(check->out, "a save of 2 colonies, at tick 777");
}

TEST(a_map_keyed_by_objects_has_one_order_in_two_processes_and_after_a_reload) {
    g_free(test_write("c/colony.ini", "[colony]\nname = Keys\narmy = Boss\n"));
    g_free(test_write("c/a.mir", "class Key { }\n"
                                 "module Boss : Army { algorithm Main() {\n"
                                 "    let keys = List<int>(9, 0).map(n => Key())\n"
                                 "    let map = Map<Key, int>()\n"
                                 "    for i in 0..<9 { map[keys[i * 4 % 9]] = i * 4 % 9 }\n"
                                 "    await sleep(1)\n"
                                 "    map.remove(keys[4]); map[keys[4]] = 4; map[keys[3]] = -3\n"
                                 "    print(map.values())\n"
                                 "} }\n"));
    g_autofree char *folder = test_path("c");
    g_autofree char *save = test_path("a.save");
    g_autoptr(ProgramRun) whole = program_run(LAB, "match", "--size", "128", "--ticks", "30", folder, "idle", NULL);
    g_autoptr(ProgramRun) first =
        program_run(LAB, "match", "--size", "128", "--ticks", "10", "--save", save, folder, "idle", NULL);
    g_autoptr(ProgramRun) rest = program_run(LAB, "resume", save, "--ticks", "30", NULL);
    ck_assert_str_eq(whole->err, "[0:01 Keys] [0, 8, -3, 7, 2, 6, 1, 5, 4]\n");
    ck_assert_str_eq(first->err, "");
    ck_assert_str_eq(rest->err, whole->err);
}

TEST(prints_and_faults_go_to_standard_error_and_cannot_steer_it) {
    g_free(test_write("c/colony.ini", "[colony]\nname = Loud\narmy = Boss\n"));
    g_free(test_write("c/a.mir",
                      "module Boss : Army {\n algorithm Main() {\n print(\"a\033b\")\n print([1][tick + 1])\n }\n}\n"));
    g_autofree char *folder = test_path("c");
    g_autoptr(ProgramRun) match =
        program_run(LAB, "match", "--ticks", "5", "--json", "--profile", folder, "idle", NULL);
    json_auto_t *report = program_run_json(match);
    ck_assert_int_eq(figure_of(report, 0, "faults"), 1);
    ASSERT_CONTAINS(match->err, "[0:00 Loud] a\uFFFDb\n");
    ASSERT_CONTAINS(match->err, "c/a.mir:4");
    ASSERT_CONTAINS(strstr(match->err, "Fuel of Loud"), "Boss.Main");
}

static const struct {
    const char *arguments[4];
    int status;
    const char *message;
} MISTAKES[] = {
    {{"swarm"}, 2, "expected COLONY COLONY"},
    {{"swarm", "nobody"}, 1, "nobody: there is no such folder or file"},
    {{"swarm", "idle", "--size", "63"}, 2, "64"},
    {{"swarm", "idle", "--sector", "-1"}, 2, "--sector must be a whole number"},
    {{"swarm", "idle", "--option", "unit=5"}, 2, "--option: unknown key 'unit'; did you mean 'units'?"},
    {{"swarm", "idle", "--option", "teams=1,1"}, 2, "two teams or more"},
};

TEST_LOOP(a_mistake_gets_its_message_and_exit_status, G_N_ELEMENTS(MISTAKES)) {
    const char *const *arguments = MISTAKES[run].arguments;
    g_autoptr(ProgramRun) match =
        program_run(LAB, "match", arguments[0], arguments[1], arguments[2], arguments[3], NULL);
    ck_assert_int_eq(match->status, MISTAKES[run].status);
    ASSERT_CONTAINS(match->err, MISTAKES[run].message);
    ck_assert_str_eq(match->out, "");
}

TEST(the_melee_keeps_its_units_moving_and_firing) {
    g_autoptr(ProgramRun) bench = program_run(LAB, "bench", "melee", "--units", "300", "--json", NULL);
    json_auto_t *figures = program_run_json(bench);
    ck_assert_int_eq(integer_at(figures, "alive"), 300);
    ck_assert_double_gt(real_at(figures, "moving"), 0.75);
    ck_assert_double_gt(real_at(figures, "shots_per_unit_second"), 0.8);
}

TEST(a_replay_goes_on_through_a_save_and_a_time_limit) {
    g_autofree char *save = test_path("a.save");
    g_autofree char *replay = test_path("a.replay");
    g_autoptr(ProgramRun) first = program_run(LAB, "match", "--size", "64", "--option", "time_limit=9", "--ticks", "50",
                                              "--save", save, "--replay", replay, "idle", "idle", NULL);
    g_autoptr(ProgramRun) rest = program_run(LAB, "resume", save, "--replay", replay, "--json", NULL);
    json_auto_t *report = program_run_json(rest);
    ck_assert_str_eq(text_at(report, "end"), "time");
    g_autoptr(ProgramRun) check = program_run(LAB, "check", replay, NULL);
    ASSERT_CONTAINS(check->out, "a replay of ticks 0 to 180, with its result");
    g_autoptr(ProgramRun) verify = program_run(LAB, "verify", replay, NULL);
    ASSERT_CONTAINS(verify->out, text_at(report, "hash"));
}

TEST(a_file_that_cannot_be_written_is_refused_before_the_match) {
    g_autofree char *missing = test_path("nowhere/a.save");
    g_autofree char *save = test_path("a.save");
    g_autoptr(ProgramRun) lost = program_run(LAB, "match", "--save", missing, "idle", "idle", NULL);
    ck_assert(lost->status == 1 && *lost->out == '\0');
    ASSERT_CONTAINS(lost->err, "a.save: cannot write it: No such file");
    g_autoptr(ProgramRun) twice = program_run(LAB, "match", "--save", save, "--replay", save, "idle", "idle", NULL);
    ck_assert_int_eq(twice->status, 2);
    ASSERT_CONTAINS(twice->err, "need a file each");
}

TEST(a_report_that_meets_a_full_disk_is_a_failure) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "sh", "-c", "exec \"$0\" design Tank --json >/dev/full", PROGRAM_DIR "/" LAB, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autofree char *complaint = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &complaint, &status, NULL));
    ck_assert_int_eq(WEXITSTATUS(status), 1);
    ASSERT_CONTAINS(complaint, "standard output could not be written");
}

TEST(the_stock_library_steps_across_the_seam_of_a_sector_that_wraps) {
    g_free(test_write("c/colony.ini", "[colony]\nname = Seam\narmy = Boss\n"));
    g_free(test_write("c/a.mir", "module Boss : Army { algorithm Main() {\n"
                                 "    print(pointToward(Vec(5, 50), Vec(250, 50), 8).x)\n"
                                 "} }\n"));
    g_autofree char *folder = test_path("c");
    g_autoptr(ProgramRun) round =
        program_run(LAB, "match", "--size", "256", "--ticks", "2", "--option", "wrap=on", folder, "idle", NULL);
    g_autoptr(ProgramRun) flat = program_run(LAB, "match", "--size", "256", "--ticks", "2", folder, "idle", NULL);
    ck_assert_str_eq(round->err, "[0:00 Seam] 253.0\n");
    ck_assert_str_eq(flat->err, "[0:00 Seam] 13.0\n");
}
