#include "common/base/ini.h"
#include "common/base/ini_text.h"
#include "tests/support/test.h"

// Reads a file that must have [hull] mass, in tenths.
static int64_t read_mass(const char *text, GError **error) {
    g_autoptr(IniFile) file = ini_file_parse("f.ini", text);
    const int64_t mass = ini_file_decimal(file, ini_file_require(file, "hull", "mass"), 10, 0, 1000, -1);
    return ini_file_finish(file, error) ? mass : -1;
}

static const char *const SAME_MEANING[] = {
    "[hull]\nmass = 2.5",
    "; note\n[HULL]\n  Mass=2.5  ; tonnes\n",
    "[ hull ]\nmass = \"2.5\"\n",
    "[hull] # body\nmass = \"2.5\" # tonnes\n",
    "# note\n[hull]\nmass: 2.50\n",
    "[hull]\nmass\u00A0=\u00A02.5\n",
    "[hull]\nmass\u202F: '2.5' ; it's light",
};

TEST_LOOP(a_file_as_people_type_it_reads_like_a_clean_one, G_N_ELEMENTS(SAME_MEANING)) {
    ck_assert_int_eq(read_mass(SAME_MEANING[run], NULL), 25);
}

static const char *const MISTAKES[][2] = {
    {"[hull]\nmas = 1", "f.ini:2:1: unknown key 'mas'; did you mean 'mass'?"},
    {"[hul]\nmass = 1", "f.ini:2:1: 'mass' is in the unknown section [hul]; did you mean [hull]?"},
    {"mass = 1", "f.ini:1:1: 'mass' belongs under [hull]"},
    {"[hull]\nmass = 1\ncolour = red", "f.ini:3:1: unknown key 'colour' in [hull]"},
    {"[hull]\nmass = 1\nmass = 2", "f.ini:3:8: 'mass' is already set on line 2"},
    {"[hull]\n\nmass 1", "f.ini:3:1: expected '[section]'"},
    {"[hull]\nmass = 101", "f.ini:2:8: mass is 101, but must be at most 100"},
    {"[hull]\nmass = 2,5", "f.ini:2:8: mass: '2,5' has a comma"},
    {"[hull] mass = 1", "f.ini:1:8: a [section] stands alone"},
    {"", "f.ini:1:1: 'mass' is missing; add it under [hull]"},
};

TEST_LOOP(a_mistake_is_named_with_its_place, G_N_ELEMENTS(MISTAKES)) {
    GError *error = NULL;
    ck_assert_int_eq(read_mass(MISTAKES[run][0], &error), -1);
    ASSERT_ERROR(error, MISTAKES[run][1]);
}

TEST(a_long_line_is_read_whole_or_refused) {
    GError *error = NULL;
    g_autofree char *longest = g_strdup_printf("[hull]\nmass = %0993d\n", 7);
    ck_assert_int_eq(read_mass(longest, NULL), 70);
    g_autofree char *too_long = g_strdup_printf("[hull]\nmass = %0994d\n", 7);
    read_mass(too_long, &error);
    ASSERT_ERROR(error, "f.ini:2:1: the line is longer than the limit of 1000 bytes");
}

TEST(a_hash_sign_begins_a_comment_only_between_blanks_and_outside_quotes) {
    g_autoptr(IniFile) file = ini_file_parse("f.ini", "a = Tank #2  # the second\nb = \"x # y\"\nc = #ff0000\n");
    ck_assert_str_eq(ini_file_find(file, "", "a")->value, "Tank #2");
    ck_assert_str_eq(ini_file_find(file, "", "b")->value, "x # y");
    ck_assert_str_eq(ini_file_find(file, "", "c")->value, "#ff0000");
}

TEST(a_walked_section_keeps_its_repeats_in_order) {
    g_autoptr(IniFile) file = ini_file_parse("f.ini", "[blocks]\na = 1\n[other]\n[blocks]\na = 2\n");
    const IniEntry *first = ini_file_next(file, "blocks", NULL);
    const IniEntry *second = ini_file_next(file, "blocks", first);
    ck_assert_str_eq(first->value, "1");
    ck_assert_int_eq(second->line, 5);
    ck_assert_ptr_null(ini_file_next(file, "blocks", second));
    ck_assert(ini_file_finish(file, NULL));
}

static const char *const VALUES[][2] = {
    {"\"a ; b\"", "a ; b"}, {"'a ; b' ; c", "a ; b"}, {"'Til dawn ; the twins' car", "'Til dawn"},
    {"; none", ""},         {"a;b", "a;b"},           {"\"5\" gun\"", "5\" gun"},
};

TEST_LOOP(quotes_keep_a_semicolon_in_the_value, G_N_ELEMENTS(VALUES)) {
    g_autofree char *text = g_strconcat("key = ", VALUES[run][0], NULL);
    g_autoptr(IniFile) file = ini_file_parse("f.ini", text);
    ck_assert_str_eq(ini_file_find(file, "", "key")->value, VALUES[run][1]);
}

TEST(a_long_section_keeps_its_whole_name) {
    g_autoptr(IniFile) file = ini_file_parse("f.ini", "[party вольные старатели дальнего севера]\na = 1");
    ck_assert_ptr_nonnull(ini_file_find(file, "party вольные старатели дальнего севера", "a"));
}

TEST(a_changed_value_stays_apart_from_its_comment) {
    g_autoptr(GString) text = g_string_new("[ Hull ]\n[a]\nb = 1\u00A0; old\n");
    ini_text_set(text, "a", "b", "x ; y");
    ini_text_set(text, "hull", "mass", "2");
    ck_assert_str_eq(text->str, "[ Hull ]\nmass = 2\n[a]\nb = \"x ; y\" ; old\n");
}
