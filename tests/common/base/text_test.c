#include "common/base/text.h"
#include "tests/support/test.h"

TEST(a_byte_order_mark_and_any_line_ends_give_the_same_text) {
    static const char SAVED[] = BYTE_ORDER_MARK BYTE_ORDER_MARK "один\r\ntwo\rthree\n";
    g_autofree char *text = text_decode("a.mir", SAVED, sizeof SAVED - 1, NULL);
    ck_assert_str_eq(text, "один\ntwo\nthree\n");
}

TEST(another_encoding_is_refused_at_its_first_bad_character) {
    GError *error = NULL;
    ck_assert_ptr_null(text_decode("a.mir", "ok\r\nжa\xE9!", 9, &error));
    ASSERT_ERROR(error, "a.mir:2:3: this is not UTF-8");
    ck_assert_ptr_null(text_decode("a.mir", "a\0b\0", 4, &error));
    ASSERT_ERROR(error, "a.mir:1:2: this is not UTF-8");
}

TEST(a_line_is_limited_in_characters_not_bytes) {
    GError *error = NULL;
    ck_assert(text_check_line("the name", "жжж", 6, 3, NULL));
    ck_assert(!text_check_line("the name", "жжжж", 8, 3, &error));
    ASSERT_ERROR(error, "the name is longer than the limit of 3 characters");
    ck_assert(!text_check_line("the name", "a\nb", 3, 3, &error));
    ASSERT_ERROR(error, "control character");
}

TEST(printable_text_cannot_steer_a_terminal_or_forge_a_line) {
    g_autofree char *line = text_printable("a\033[2J\nb\xC2\x9B\xFF", false);
    ck_assert_str_eq(line, "a\uFFFD[2J\uFFFDb\uFFFD\uFFFD");
    g_autofree char *lines = text_printable("a\n\tb\r", true);
    ck_assert_str_eq(lines, "a\n\tb\uFFFD");
}

TEST(decimals_are_exact_both_ways) {
    int64_t value = 0;
    ck_assert(text_to_decimal("-2.050", 1000000, &value, NULL));
    ck_assert_int_eq(value, -2050000);
    g_autofree char *text = text_from_decimal(value, 1000000);
    ck_assert_str_eq(text, "-2.05");
    ck_assert(text_to_decimal(".5", 10, &value, NULL));
    ck_assert_int_eq(value, 5);
}

static const char *const BAD_DECIMALS[][2] = {
    {"2,5", "has a comma"},
    {"5t", "with no unit"},
    {"", "not a number"},
    {"1e3", "not a number"},
    {"1 # x", "begins with ';'"},
    {"0.001", "too many decimal places"},
    {"99999999999999999999", "too large"},
};

TEST_LOOP(a_doubtful_decimal_is_refused_with_its_cause, G_N_ELEMENTS(BAD_DECIMALS)) {
    GError *error = NULL;
    ck_assert(!text_to_decimal(BAD_DECIMALS[run][0], 100, &(int64_t){0}, &error));
    ASSERT_ERROR(error, BAD_DECIMALS[run][1]);
}

TEST(a_suggestion_is_the_nearest_word_and_only_a_near_one) {
    Suggestion near = {.word = "mvoeTo"};
    Suggestion far = {.word = "xyz"};
    for (const char *const *word = (const char *const[]){"movedTo", "moveTo", "dig", NULL}; *word; word++) {
        suggestion_offer(&near, *word);
        suggestion_offer(&far, *word);
    }
    ck_assert_str_eq(near.best, "moveTo");
    ck_assert_ptr_null(far.best);
}

TEST(a_name_is_the_same_in_any_case_and_composition) {
    ck_assert(text_same_name("Ёж.MAP", "е\u0308ж.map"));
    ck_assert(!text_same_name("Ёж", "еж"));
}

TEST(a_duration_has_hours_only_when_it_needs_them) {
    ck_assert(g_str_equal(text_duration(3599).text, "59:59"));
    ck_assert(g_str_equal(text_duration(3605).text, "1:00:05"));
}
