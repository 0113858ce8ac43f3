#include "tests/missions/samples.h"

#define HEAD "[mission]\nreferee = Judge\n"

static const struct {
    const char *path, *text, *message;
} MISTAKES[] = {
    {"mission.ini", "[mission]\nreferee = judge\n[player]\n",
     "mission.ini:2:11: there is no module 'judge'; did you mean"},
    {"mission.ini", "[mission]\nreferee = Commander\n[player]\n", "mission.ini:2:11: the module 'Commander' does not"},
    {"judge.mir", "module Judge : Scenario { }", "mission.ini:2:11: a referee needs `algorithm Main()`"},
    {"mission.ini", HEAD "version = 2\nnovelty = 1\n", "mission.ini:3:11: this mission is of version 2"},
    {"mission.ini", HEAD, "nobody takes part"},
    {"mission.ini", HEAD "map = nowhere.map\n[player]\nbase = no\n",
     "mission.ini:3:7: the mission's folder has no map"},
    {"mission.ini", HEAD "[player]\nbsae = yes\n", "mission.ini:4:"},
    {"mission.ini", HEAD "[player]\nleast = 3\nmost = 2\n", "mission.ini:5:8: most is 2, but must be at least 3"},
    {"mission.ini", HEAD "[units player]\nTnak = 1 1\n", "mission.ini:4:8: there is no design 'tnak'"},
    {"mission.ini", HEAD "size = 64\n[units player]\nTank = 64 1\n", "mission.ini:5:8: write x and y"},
    {"mission.ini", HEAD "[player]\nbase = no\n[units raiders]\nTank = 1 1\n", "mission.ini:6:"},
    {"mission.ini", HEAD "[party a]\ncolony = nothing\n", "mission.ini:4:10: write 'own'"},
    {"mission.ini", HEAD "[player]\nmost = 16\n[party a]\nteam = 2\n", "mission.ini:5:1: a match has at most 16"},
    {"mission.ini", HEAD "unit_limit = 30000\n[player]\nmost = 2\n", "mission.ini:3:14: 2 colonies of so many"},
    {"judge.mir", "module Judge : Scenario {\n algorithm Main() { wim(\"\") }\n}\n", "judge.mir:2:21:"},
    {"rules.ini", "\n[cannon]\npower = lots\n", "rules.ini:3:9:"},
    {"rules.ini", "[cannon]\npowre = 1\n", "rules.ini:2:"},
    {"stock/odd.design", "[design]\nname = Odd\n[hull]\nchassis = skis\n", "stock/odd.design:4:11:"},
    {"text/en.md", "stray\n# title\nA\n", "text/en.md:1:1: this text has no key"},
    {"text/en.md", "# a\nx\n# a\ny\n", "text/en.md:3:3: the key 'a' comes twice"},
    {"text/en.md", "\n# title\ntwo\nlines\n", "text/en.md:2:1:"},
};

TEST_LOOP(a_mistake_is_refused_with_its_file_and_line, G_N_ELEMENTS(MISTAKES)) {
    g_autoptr(Bundle) files = SAMPLE_FILES(MISTAKES[run].path, MISTAKES[run].text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sample_compile(files, &error));
    ASSERT_ERROR(error, MISTAKES[run].message);
}

TEST(a_section_with_no_keys_still_takes_part) {
    g_autoptr(Bundle) files = SAMPLE_FILES("mission.ini", HEAD "[Player]\n [party Idle ] ; none\n");
    g_autoptr(Mission) mission = sample_compile(files, NULL);
    ck_assert_uint_eq(mission->most_entrants, 1);
    ck_assert_int_eq(mission_find_party(mission, "idle"), 0);
}

TEST(its_rules_change_only_the_figures_that_they_name) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Bundle) files = SAMPLE_FILES("rules.ini", "\xEF\xBB\xBF[Match]\r\nStarting_Metal = 7");
    g_autoptr(Mission) mission = mission_compile(stock, files, NULL);
    ck_assert_double_eq(mission->stock->rules.match.starting_metal_t, 7);
    ck_assert_double_eq(mission->stock->rules.match.stall_s, stock->rules.match.stall_s);
    ck_assert_uint_eq(mission->stock->designs->len, stock->designs->len);
}

TEST(phrases_that_others_hide_count_against_the_limit_too) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < MAX_PHRASES - 1; i++)
        g_string_append_printf(text, "# %d\n", i);
    g_autoptr(Bundle) files =
        SAMPLE_FILES("text/en.md", text->str, "text/a/en.md", text->str, "text/b/en.md", text->str);
    GError *error = NULL;
    ck_assert_ptr_null(texts_read(files, &error));
    ASSERT_ERROR(error, "text/en.md:3:1: there are more than the limit of 2000 phrases");
}

TEST(a_phrase_falls_back_to_english_and_then_to_any_language) {
    g_autoptr(Bundle) files = SAMPLE_FILES("text/en.md", "# title\nRaid\n\n# a\n\n    code\n\nwords \n\n", "text/ru.md",
                                           "# title\nНалёт\n# b\nБ");
    g_autoptr(Mission) mission = sample_compile(files, NULL);
    ck_assert_str_eq(mission_title(mission, "ru"), "Налёт");
    ck_assert_str_eq(mission_title(mission, "fr"), "Raid");
    ck_assert_str_eq(phrases_find(mission->phrases, "ru", "a"), "    code\n\nwords");
    ck_assert_str_eq(phrases_find(mission->phrases, "en", "b"), "Б");
    ck_assert_ptr_null(phrases_find(mission->phrases, "en", "c"));
}
