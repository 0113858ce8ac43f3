#include "common/base/file.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

enum { GAMES = 12 };

static json_t *play(const char *third_entrant, const char *results, const char *option, const char *value) {
    g_autoptr(ProgramRun) tournament =
        program_run("mirror44-lab", "tournament", "--json", "--sectors", "3-4", "--size", "128", "--option",
                    "time_limit=20", "--results", results, option, value, "swarm", "idle", third_entrant, NULL);
    return program_run_json(tournament);
}

static guint count_files(const char *folder) {
    g_autoptr(GPtrArray) names = file_list_folder(folder, NULL);
    return names->len;
}

TEST(shards_merge_to_the_table_of_one_run) {
    g_autofree char *one_folder = test_path("one");
    g_autofree char *shared_folder = test_path("shared");
    json_auto_t *whole = play("idle", one_folder, "--jobs", "3");
    ck_assert_int_eq(integer_at(whole, "games"), GAMES);
    const json_t *leader = json_array_get(json_object_get(whole, "entrants"), 0);
    ck_assert_str_eq(text_at(leader, "name"), "swarm");
    ck_assert_int_eq(integer_at(leader, "wins"), 8);

    json_auto_t *half = play("idle", shared_folder, "--shard", "1/2");
    ck_assert_int_eq(integer_at(half, "unplayed"), GAMES / 2);
    json_auto_t *merged = play("idle", shared_folder, "--shard", "2/2");
    ck_assert(json_equal(whole, merged));
}

TEST(stored_results_are_reused_unless_damaged_or_of_another_colony) {
    g_autofree char *folder = test_path("results");
    json_auto_t *first = play("idle", folder, "--jobs", "2");
    const guint stored = count_files(folder);
    g_autoptr(GPtrArray) names = file_list_folder(folder, NULL);
    g_autofree char *name = g_build_filename("results", g_ptr_array_index(names, 0), NULL);

    g_free(test_write(name, "{\"winner\": -1, \"destroyed\": false, \"ticks\": 1, \"faults\": [0, 0]}"));
    json_auto_t *reused = play("idle", folder, "--jobs", "2");
    ck_assert(!json_equal(first, reused));
    g_autofree char *released = file_read_text(SOURCE_DIR "/tests/fixtures/tournament-result-1.json", 1000, NULL);
    g_autofree char *path = test_write(name, released);
    json_decref(play("idle", folder, "--jobs", "2"));
    g_autofree char *kept = file_read_text(path, 1000, NULL);
    ck_assert_str_eq(kept, released);
    g_free(test_write(name, "{\"winner\""));
    json_auto_t *replayed = play("idle", folder, "--jobs", "2");
    ck_assert(json_equal(first, replayed));

    g_free(test_write("c/colony.ini", "[colony]\nname = idle\n"));
    g_autofree char *namesake = test_path("c");
    json_decref(play(namesake, folder, "--jobs", "2"));
    ck_assert_uint_gt(count_files(folder), stored);
}
