#include "common/base/file.h"
#include "missions/progress.h"
#include "tests/missions/samples.h"

static void write_file(const char *pack, const char *path, const char *text) {
    g_autofree char *name = g_build_filename("packs", pack, path, NULL);
    g_free(test_write(name, text));
}

static void write_pack(const char *name, const char *referee) {
    write_file(name, "pack.ini", "[pack]\nversion = 1\n");
    write_file(name, "common/judge.mir", referee);
    write_file(name, "common/text/en.md", "# title\nShared\n# won\nWell done");
    write_file(name, "1/mission.ini", SAMPLE_MANIFEST);
    write_file(name, "1/text/en.md", "# title\nFirst");
    write_file(name, "1/README.md", "Not a text of the mission's.");
    write_file(name, "2/Mission.INI", "[mission]\nreferee = Own\n[player]\nbase = no\n");
    write_file(name, "2/judge.mir", "module Own : Scenario { algorithm Main() { } }");
}

static const Pack *find_pack(const GPtrArray *packs, const char *name) {
    for (guint i = 0; i < packs->len; i++) {
        const Pack *pack = g_ptr_array_index(packs, i);
        if (g_str_equal(pack->name, name))
            return pack;
    }
    ck_abort_msg("there is no pack %s", name);
}

TEST(a_broken_pack_is_refused_with_file_and_line_and_the_others_load) {
    write_pack("broken", "module Judge : Scenario {\n  algorithm Main() { nonsense() }\n}");
    write_pack("sound", SAMPLE_REFEREE);
    g_free(test_write("packs/torn.missions", "not a zip"));
    g_autofree char *folder = test_path("packs");
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(GPtrArray) packs = packs_list(folder, stock);
    ASSERT_CONTAINS(find_pack(packs, "broken")->problem, "packs/broken/common/judge.mir:2:22:");
    ASSERT_CONTAINS(find_pack(packs, "torn")->problem, "torn.missions: this is not a .missions file");
    ck_assert_uint_eq(find_pack(packs, "campaign")->missions->len, 10);

    const Pack *sound = find_pack(packs, "sound");
    ck_assert_ptr_null(sound->problem);
    ck_assert_uint_eq(sound->missions->len, 2);
    ck_assert_str_eq(phrases_find(pack_mission(sound, 0)->phrases, "en", "title"), "First");
    ck_assert_str_eq(phrases_find(pack_mission(sound, 0)->phrases, "en", "won"), "Well done");
}

TEST(only_a_sound_pack_is_installed) {
    write_pack("broken", "module");
    write_pack("sound", SAMPLE_REFEREE);
    g_autofree char *broken = test_path("packs/broken");
    g_autofree char *sound = test_path("packs/sound");
    g_autofree char *folder = test_path("installed");
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(pack_install(broken, folder, stock, &error));
    ASSERT_ERROR(error, "common/judge.mir:1:");
    ck_assert(!g_file_test(folder, G_FILE_TEST_EXISTS));

    g_autofree char *installed = pack_install(sound, folder, stock, &error);
    g_autoptr(Pack) pack = pack_read(installed, &error);
    ASSERT_NO_ERROR(error);
    g_autofree char *id = pack_mission_id(pack, 1);
    ck_assert_str_eq(id, "installed/sound/2");
}

TEST(letter_case_does_not_count_in_the_names_that_have_a_meaning) {
    write_file("p", "Pack.ini", "");
    write_file("p", "Common/judge.mir", SAMPLE_REFEREE);
    write_file("p", "Common/Rules.INI", "[match]\nstarting_metal = 7");
    write_file("p", "1/Mission.ini",
               SAMPLE_MANIFEST "[mission]\nmap = ground.map\n[party a]\ncolony = crew\n[party b]\ncolony = Idle");
    write_file("p", "1/Ground.MAP", "mirror44 map 2\nscale 16\n1...\n....\n....\n...2\n");
    write_file("p", "1/Text/EN.md", "#\u00A0Title\nFirst");
    write_file("p", "1/Colonies/Crew/Colony.ini", "[colony]\nname = Ours");
    write_file("p", "1/Solution/Colony.ini", "[colony]\nname = Best");
    g_autofree char *folder = test_path("packs/p/1/");
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Mission) mission = mission_load(stock, folder, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_double_eq(mission->stock->rules.match.starting_metal_t, 7);
    ck_assert_int_eq(mission->width_m, 64);
    ck_assert_str_eq(mission_title(mission, "en"), "First");
    ck_assert_str_eq(mission->parties[0].colony->name, "Ours");
    g_autoptr(Bundle) solution = mission_solution(mission->files);
    ck_assert_ptr_nonnull(bundle_find(solution, COLONY_MANIFEST));
}

TEST(a_zip_is_a_pack_if_it_holds_one) {
    g_autoptr(Bundle) files = SAMPLE_FILES("mine/pack.ini", "");
    g_autoptr(GBytes) zip = packing_write_zip(files);
    g_autofree char *path = test_path("mine.ZIP");
    ck_assert(file_write(path, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip), NULL));
    ck_assert(pack_is_named_by(path));
    ck_assert(!packing_zip_holds(&COLONY_PACKING, path));
}

TEST(common_files_count_in_each_mission_against_the_limit) {
    write_file("p", "pack.ini", "");
    g_autofree char *blanks = g_strnfill(MAX_SOURCE_BYTES, ' ');
    write_file("p", "common/large.mir", blanks);
    for (int i = 0; i <= MAX_PACK_BYTES / MAX_SOURCE_BYTES; i++) {
        g_autofree char *path = g_strdup_printf("%d/mission.ini", i);
        write_file("p", path, "");
    }
    g_autofree char *folder = test_path("packs/p");
    GError *error = NULL;
    ck_assert_ptr_null(pack_read(folder, &error));
    ASSERT_ERROR(error, "larger than the limit of 64 MiB");
}

TEST(a_pack_of_the_first_version_opens) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Pack) pack = pack_read(SOURCE_DIR "/tests/fixtures/version-1.missions", &error);
    ASSERT_NO_ERROR(error);
    ck_assert(pack_check(pack, stock, NULL, NULL));
    ck_assert_str_eq(pack_title(pack, "en"), "My missions");
}

TEST(progress_keeps_the_best_score_and_the_best_time) {
    g_autofree char *first = file_read_text(SOURCE_DIR "/tests/fixtures/progress-1.json", MAX_SOURCE_BYTES, NULL);
    g_autofree char *path = test_write(PROGRESS_FILE, first);
    ck_assert(progress_note_win(path, "a/ö", 50, 900, NULL));
    ck_assert(progress_note_win(path, "a/ö", 20, 300, NULL));
    g_autoptr(Progress) progress = progress_read(path, NULL);
    ck_assert_int_eq(progress_record(progress, "a/ö").score, 50);
    ck_assert_int_eq(progress_record(progress, "a/ö").ticks, 300);
    ck_assert_int_eq(progress_record(progress, "stock/campaign/01-landfall").ticks, 2720);
    ck_assert(!progress_record(progress, "b").is_won);
}

TEST_LOOP(newer_or_damaged_progress_is_left_untouched, 3) {
    const char *const texts[] = {"{\"version\": 2, \"won\": {}}", "{\"version\": 1,\n \"won", "[]"};
    const char *const messages[] = {"is of version 2", PROGRESS_FILE ":2:", "not a file of progress"};
    g_autofree char *path = test_write(PROGRESS_FILE, texts[run]);
    g_autoptr(GError) error = NULL;
    ck_assert(!progress_note_win(path, "a", 0, 1, &error));
    ASSERT_ERROR(error, messages[run]);
    g_autofree char *kept = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    ck_assert_str_eq(kept, texts[run]);
}

static void assert_key_has_phrases(const PackMission *mission, const char *key) {
    const char *english = phrases_find(mission->phrases, "en", key);
    ck_assert_msg(english && english != phrases_find(mission->phrases, "ru", key), "%s lacks '%s' in a language",
                  mission->name, key);
}

TEST(every_key_of_the_campaign_has_its_phrase_in_both_languages) {
    g_autoptr(Pack) pack = pack_read("campaign", NULL);
    g_autoptr(GRegex) use =
        g_regex_new("(?:\\b(?:objective|mark|readout|reach|rescue|win|lose)\\(\"|\"(?=hint-))([a-z-]+)\"", 0, 0, NULL);
    for (guint i = 0; i < pack->missions->len; i++) {
        const PackMission *mission = pack_mission(pack, i);
        for (guint k = 0; k < mission->phrases->len; k++)
            assert_key_has_phrases(mission, g_array_index(mission->phrases, Phrase, k).key);
        for (guint k = 0; k < mission->files->files->len; k++) {
            g_autoptr(GMatchInfo) found = NULL;
            for (g_regex_match(use, bundle_file(mission->files, k)->text, 0, &found); g_match_info_matches(found);
                 g_match_info_next(found, NULL)) {
                g_autofree char *key = g_match_info_fetch(found, 1);
                assert_key_has_phrases(mission, key);
            }
        }
    }
}
