// The code editor under a real keyboard.
#include "tests/client/support/window.h"
#include "tests/support/test.h"

// X's codes for keys, by their places on an American keyboard.
#define KEY_AT_4 "13"
#define KEY_AT_Q "24"
#define KEY_AT_W "25"
#define KEY_AT_S "39"
#define KEY_AT_Z "52"
#define KEY_ALTGR "108"

static const struct {
    const char *layout;
    const char *keys, *typed;
    const char *undo_key;
} layouts[] = {
    {"ru", "key " KEY_AT_Q " " KEY_AT_W, "йц", KEY_AT_Z},
    {"fr", "key " KEY_AT_Q " " KEY_AT_W " keydown " KEY_ALTGR " key " KEY_AT_4 " keyup " KEY_ALTGR, "az{", KEY_AT_W},
};

TEST_LOOP(u2_the_editor_gets_what_was_typed_and_its_shortcuts_work, G_N_ELEMENTS(layouts)) {
    g_free(test_write("home/colonies/mine/colony.ini", "[colony]\nname = Mine\n"));
    g_autofree char *path = test_write("home/colonies/mine/main.mir", "// ");
    g_autoptr(TestWindow) window =
        WINDOW_OPEN(.layout = layouts[run].layout, .settings = run == 0 ? "[player]\nlanguage = ru\n" : NULL);
    window_click(window, "menu/workshop");
    window_click(window, "main.mir/open");
    window_click(window, "code/line/1");
    window_wait_state(window, "editor/code", "focused");
    window_do(window, "%s", layouts[run].keys);
    g_autofree char *line = g_strconcat("// ", layouts[run].typed, NULL);
    window_wait_text(window, "code/line/1", line);
    window_wait_text(window, "tabs/main.mir", "*");
    window_do(window, "keydown ctrl key " KEY_AT_S " keyup ctrl");
    window_wait_state(window, "editor/save", "disabled");
    g_autofree char *stored = NULL;
    ck_assert(g_file_get_contents(path, &stored, NULL, NULL));
    ck_assert_str_eq(stored, line);

    window_do(window, "keydown ctrl key %s keyup ctrl", layouts[run].undo_key);
    window_wait_text(window, "tabs/main.mir", "*");
    ck_assert_str_eq(window_wait(window, "code/line/1").text, "// ");
    window_click(window, "editor/search");
    window_click(window, "find/replacing");
    window_wait(window, "find/replace-all");
    window_assert_fits(window);
}
