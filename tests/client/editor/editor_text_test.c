#include "client/editor/text/editing.h"
#include "client/editor/text/motion.h"
#include "client/editor/text/search.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/support/test.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextBuffer, buffer_clear)

static void begin(TextBuffer *buffer, const char *bytes) {
    buffer_init(buffer);
    buffer_load(buffer, bytes, strlen(bytes));
    buffer_forget_history(buffer);
}

static char *digest_of(const TextBuffer *buffer) {
    g_autoptr(GString) bytes = buffer_encode(buffer);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, bytes->str, -1);
}

static void edit_at_random(TextBuffer *buffer, Random *random) {
    static const char *const pieces[] = {"é", "€", "🤖", "}", "a\r\nж\n", "e\u0301"};
    const int line = (int)random_below(random, (uint32_t)buffer_line_count(buffer));
    const size_t anchor = buffer_place_at(buffer, line, (int)random_below(random, 30));
    const size_t far = buffer_place_at(buffer, line + (int)random_below(random, 4), (int)random_below(random, 30));
    buffer_select(buffer, anchor, random_below(random, 2) == 0 ? anchor : far);
    void (*const edits[])(TextBuffer *) = {editing_backspace, editing_break_line, editing_tab, editing_outdent,
                                           editing_duplicate_lines};
    const uint64_t choice = random_below(random, G_N_ELEMENTS(edits) + 4);
    if (choice < G_N_ELEMENTS(edits)) {
        edits[choice](buffer);
    } else if (choice == G_N_ELEMENTS(edits)) {
        editing_move_lines(buffer, random_below(random, 2) == 0);
    } else if (choice == G_N_ELEMENTS(edits) + 1) {
        editing_toggle_comment(buffer, "//");
    } else {
        editing_paste(buffer, pieces[random_below(random, G_N_ELEMENTS(pieces))]);
    }
}

TEST(s11_500_edits_in_5000_lines_are_undone_and_redone_byte_for_byte) {
    enum { LINES = 5000, EDITS = 500, CHECKED_EVERY = 10 };
    static const char *const endings[] = {"\r\n", "\r\n", "\n", "\r"};
    Random random = {11};
    g_autoptr(GString) file = g_string_new(BYTE_ORDER_MARK);
    for (int i = 0; i < LINES; i++) {
        g_string_append_printf(file, "    let ж%d = \"€🤖\" {%s", i, endings[random_below(&random, 4)]);
    }
    g_auto(TextBuffer) buffer;
    begin(&buffer, file->str);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    for (guint edits = 0; edits <= EDITS; edits += CHECKED_EVERY) {
        while (buffer.done.length < edits) {
            edit_at_random(&buffer, &random);
        }
        g_ptr_array_add(digests, digest_of(&buffer));
    }
    ck_assert(g_utf8_validate(buffer.text->str, -1, NULL));
    for (int step = 1 - EDITS; step <= EDITS; step++) {
        (step <= 0 ? buffer_undo : buffer_redo)(&buffer);
        g_autofree char *digest = step % CHECKED_EVERY == 0 ? digest_of(&buffer) : NULL;
        ck_assert(digest == NULL || g_str_equal(digest, digests->pdata[abs(step) / CHECKED_EVERY]));
        g_autoptr(GString) first = step == 0 ? buffer_encode(&buffer) : NULL;
        ck_assert(first == NULL || g_string_equal(first, file));
    }
}

TEST(a_new_line_ends_as_its_neighbours_do) {
    static const char *const cases[][2] = {
        {"a\r\nb", "a\r\nb\r\nc"}, {"a\rb", "a\rb\rc"}, {BYTE_ORDER_MARK "b", BYTE_ORDER_MARK "b\nc"}, {"", "\nc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TextBuffer) buffer;
        begin(&buffer, cases[i][0]);
        buffer_select(&buffer, buffer.text->len, buffer.text->len);
        editing_paste(&buffer, "\r\nc");
        g_autoptr(GString) bytes = buffer_encode(&buffer);
        ck_assert_str_eq(bytes->str, cases[i][1]);
    }
}

TEST(indentation_follows_the_file_and_ignores_braces_in_strings) {
    g_auto(TextBuffer) buffer;
    begin(&buffer, "class A {\n\tfn f() {}");
    buffer_select(&buffer, buffer.text->len - 1, buffer.text->len - 1);
    editing_break_line(&buffer);
    editing_paste(&buffer, "print(\"{{\") // {");
    ck_assert_str_eq(buffer.text->str, "class A {\n\tfn f() {\n\t\tprint(\"{{\") // {\n\t}");
    buffer_select(&buffer, buffer.text->len, buffer.text->len);
    editing_break_line(&buffer);
    editing_type(&buffer, "}");
    ck_assert(g_str_has_suffix(buffer.text->str, "\n\t}\n}"));
}

TEST(selected_lines_are_indented_commented_and_moved) {
    g_auto(TextBuffer) buffer;
    begin(&buffer, "a\n\n    b\nc\n");
    buffer_select(&buffer, 0, strlen("a\n\n    b\n"));
    editing_tab(&buffer);
    editing_toggle_comment(&buffer, "//");
    ck_assert_str_eq(buffer.text->str, "    // a\n\n    //     b\nc\n");
    editing_toggle_comment(&buffer, "//");
    editing_outdent(&buffer);
    editing_move_lines(&buffer, false);
    ck_assert_str_eq(buffer.text->str, "c\na\n\n    b\n");
}

TEST(wide_and_combined_characters_keep_to_the_grid) {
    g_auto(TextBuffer) buffer;
    begin(&buffer, "e\u0301字\tx");
    ck_assert_uint_eq(motion_next(&buffer, 0), strlen("e\u0301"));
    ck_assert_int_eq(motion_cell_of(&buffer, strlen("e\u0301字")), 3);
    ck_assert_uint_eq(motion_place_at_cell(&buffer, 0, 4.2F), strlen("e\u0301字\t"));
}

TEST(a_search_heeds_case_words_and_patterns) {
    g_auto(TextBuffer) buffer;
    begin(&buffer, "Путь путь путьА a.b axb");
    const struct {
        SearchQuery query;
        guint count;
    } cases[] = {{{.text = "путь"}, 3},
                 {{"путь", .matches_case = true}, 2},
                 {{"путь", .whole_words = true}, 2},
                 {{.text = "a.b"}, 1},
                 {{"a.b|z*", .is_pattern = true}, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) matches = search_find(&buffer, &cases[i].query, NULL);
        ck_assert_uint_eq(matches->len, cases[i].count);
    }
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(search_find(&buffer, &(SearchQuery){"(", .is_pattern = true}, &error));
    ck_assert_ptr_nonnull(error);
    const TextRange all = {0, buffer.text->len};
    ck_assert_int_eq(search_replace(&buffer, &(SearchQuery){"a(.)b", .is_pattern = true}, "<\\1>", all, NULL), 2);
    ck_assert_str_eq(buffer.text->str, "Путь путь путьА <.> <x>");
}

TEST(an_edit_past_the_limit_on_a_file_is_refused) {
    g_autofree char *full = g_strnfill(MAX_SOURCE_BYTES, 'a');
    g_auto(TextBuffer) buffer;
    begin(&buffer, full);
    editing_type(&buffer, "b");
    ck_assert(buffer.was_refused);
    ck_assert_uint_eq(buffer.text->len, MAX_SOURCE_BYTES);
}
