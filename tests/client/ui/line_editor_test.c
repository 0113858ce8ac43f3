#include "client/ui/line_editor.h"
#include "tests/support/test.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineEditor, line_editor_free)

static void press(LineEditor *editor, SDL_Scancode key, uint16_t modifiers) {
    line_editor_press(editor, &(SDL_Keysym){.scancode = key, .mod = modifiers});
}

TEST(characters_of_every_length_are_edited_whole) {
    g_autoptr(LineEditor) editor = line_editor_new();
    line_editor_begin(editor, "aж名😀", 10, false);
    press(editor, SDL_SCANCODE_LEFT, 0);
    press(editor, SDL_SCANCODE_BACKSPACE, 0);
    ck_assert_str_eq(line_editor_text(editor), "aж😀");
    press(editor, SDL_SCANCODE_LEFT, KMOD_LSHIFT);
    ck_assert_uint_eq(line_editor_places(editor).selection_end, strlen("aж"));
    line_editor_insert(editor, "{é}");
    ck_assert_str_eq(line_editor_text(editor), "a{é}😀");
}

TEST(words_are_deleted_and_brought_back) {
    g_autoptr(LineEditor) editor = line_editor_new();
    line_editor_begin(editor, "good luck all", 20, false);
    press(editor, SDL_SCANCODE_BACKSPACE, KMOD_LCTRL);
    ck_assert_str_eq(line_editor_text(editor), "good luck ");
    press(editor, SDL_SCANCODE_Z, KMOD_LCTRL);
    ck_assert_str_eq(line_editor_text(editor), "good luck all");
    press(editor, SDL_SCANCODE_Y, KMOD_LCTRL);
    ck_assert_str_eq(line_editor_text(editor), "good luck ");
}

TEST(only_what_is_allowed_and_fits_goes_in) {
    g_autoptr(LineEditor) editor = line_editor_new();
    line_editor_begin(editor, "1", 5, true);
    line_editor_insert(editor, "2 3-x456");
    ck_assert_str_eq(line_editor_text(editor), "12345");
    line_editor_begin(editor, "", 9, false);
    line_editor_insert(editor, "a\r\nb\x1B\xFF");
    ck_assert_str_eq(line_editor_text(editor), "a b\uFFFD");
}

TEST(any_keys_leave_valid_text_and_a_caret_within_it) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT,  SDL_SCANCODE_HOME,
                                        SDL_SCANCODE_END,  SDL_SCANCODE_DELETE, SDL_SCANCODE_BACKSPACE,
                                        SDL_SCANCODE_A,    SDL_SCANCODE_Z,      SDL_SCANCODE_Y};
    static const uint16_t modifiers[] = {0, KMOD_LSHIFT, KMOD_LCTRL, KMOD_LCTRL | KMOD_LSHIFT};
    static const char *const pieces[] = {"a", " ", "жж ", "😀"};
    g_autoptr(GRand) random = g_rand_new_with_seed(44);
    g_autoptr(LineEditor) editor = line_editor_new();
    line_editor_begin(editor, "", 12, false);
    for (int step = 0; step < 20000; step++) {
        if (g_rand_int_range(random, 0, 3) == 0) {
            line_editor_insert(editor, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        } else {
            press(editor, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))],
                  modifiers[g_rand_int_range(random, 0, G_N_ELEMENTS(modifiers))]);
        }
        const char *text = line_editor_text(editor);
        const LinePlaces places = line_editor_places(editor);
        if (!g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) > 12 ||
            MAX(places.caret, places.selection_end) > strlen(text)) {
            ck_abort_msg("step %d left '%s' with its caret at %zu", step, text, places.caret);
        }
    }
}
