#include "common/base/file.h"
#include "common/colony/garage.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

// The stock machines were not tuned on it.
#define SEED "20270102"

static json_t *duel(const char *first, const char *second, const char *rounds) {
    g_autoptr(ProgramRun) fight =
        program_run("mirror44-lab", "arena", "--json", "--seed", SEED, "--rounds", rounds, first, second, NULL);
    return program_run_json(fight);
}

static json_int_t wins_of(const json_t *report, size_t slot) {
    return json_integer_value(json_array_get(json_object_get(report, "wins"), slot));
}

TEST_LOOP(each_lesson_beats_the_one_before, 5) {
    static const char *const NAMES[] = {"trainer", "lesson-1", "lesson-2", "lesson-3", "lesson-4", "lesson-5"};
    json_auto_t *report = duel(NAMES[run + 1], NAMES[run], "60");
    ck_assert_int_ge(wins_of(report, 0), 39);
    ck_assert_int_eq(wins_of(report, 0) + wins_of(report, 1) + integer_at(report, "draws"),
                     integer_at(report, "rounds"));
}

TEST(the_champion_beats_the_trainer_from_either_slot) {
    json_auto_t *first = duel("champion", "trainer", "30");
    json_auto_t *second = duel("trainer", "champion", "30");
    ck_assert_int_ge(wins_of(first, 0) + wins_of(second, 1), 54);
    ck_assert(integer_at(first, "machine_ticks") > 0 && real_at(first, "cpu_seconds") > 0);
}

TEST(in_a_tournament_every_stock_machine_wins_and_the_champion_most) {
    g_autofree char *results = test_path("results");
    g_autoptr(ProgramRun) tournament = program_run(
        "mirror44-lab", "tournament", "--json", "--sectors", "901-902", "--results", results, "--jobs", "1", "trainer",
        "brawler", "rhino", "sapper", "duellist", "archer", "fortress", "scorpion", "phantom", "champion", NULL);
    json_auto_t *standings = program_run_json(tournament);
    const json_t *entrants = json_object_get(standings, "entrants");
    ck_assert_str_eq(text_at(json_array_get(entrants, 0), "name"), "Champion");
    for (size_t rank = 0; rank < json_array_size(entrants); rank++) {
        const json_t *entrant = json_array_get(entrants, rank);
        ck_assert(integer_at(entrant, "wins") > 0 && integer_at(entrant, "faults") == 0);
    }
    g_autoptr(ProgramRun) mixed =
        program_run("mirror44-lab", "tournament", "--results", results, "trainer", "idle", NULL);
    ck_assert_int_eq(mixed->status, 1);
    ASSERT_CONTAINS(mixed->err, "one is a machine and one a colony");
}

TEST(a_machine_carried_on_as_code_fights_as_its_grid_did) {
    g_autoptr(ProgramRun) code = program_run("mirror44-lab", "arena", "--code", "duellist", NULL);
    g_autofree char *machine =
        file_read_text(SOURCE_DIR "/data/arena/machines/05-duellist.mech", MAX_SOURCE_BYTES, NULL);
    g_free(test_write("mine/logic.mir", code->out));
    g_free(test_write("mine/Mine.MECH", machine));
    g_free(test_write("mine/colony.ini", "[colony]\nmachine = Mine.MECH\nmodule = DuellistLogic\n"));
    g_autofree char *folder = test_path("mine");
    json_auto_t *written = duel(folder, "rhino", "5");
    json_auto_t *laid_out = duel("duellist", "rhino", "5");
    ck_assert_int_eq(integer_at(written, "machine_ticks"), integer_at(laid_out, "machine_ticks"));
}

TEST(allies_share_their_wins_and_the_first_round_can_be_recorded) {
    g_autofree char *replay = test_path("a.replay");
    g_autoptr(ProgramRun) fight =
        program_run("mirror44-lab", "arena", "--json", "--rounds", "3", "--random-start", "--teams", "1,2,1",
                    "--replay", replay, "champion", "trainer", "archer", NULL);
    json_auto_t *report = program_run_json(fight);
    ck_assert(wins_of(report, 0) == 3 && wins_of(report, 1) == 0 && wins_of(report, 2) == 3);
    g_autoptr(ProgramRun) verify = program_run("mirror44-lab", "verify", replay, NULL);
    ck_assert_int_eq(verify->status, 0);
}

TEST(bad_input_and_wrong_usage_are_told_apart) {
    g_autofree char *damaged = test_write("cut.mech", "Cut\n00\n00\n");
    g_autoptr(ProgramRun) checked = program_run("mirror44-lab", "check", damaged, NULL);
    g_autoptr(ProgramRun) unknown = program_run("mirror44-lab", "arena", "trainer", "champ", NULL);
    g_autoptr(ProgramRun) alone = program_run("mirror44-lab", "arena", "trainer", NULL);
    ck_assert(checked->status == 1 && unknown->status == 1 && alone->status == 2);
    ASSERT_CONTAINS(checked->err, "cut.mech:4:1: this line must hold the number of the generator");
    ASSERT_CONTAINS(unknown->err, "the stock machines are trainer, ");
}
