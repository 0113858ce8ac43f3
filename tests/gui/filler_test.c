#include "common/room/filler_state.h"
#include "tests/gui/company.h"

static unsigned picks_shown(TestWindow *window) {
    return (unsigned)g_ascii_strtoull(window_wait(window, "filler/board").text, NULL, 10);
}

static bool has_moved_on(TestWindow *window, void *picks) {
    return picks_shown(window) > *(const unsigned *)picks;
}

// By what the buttons promise. Numbered from 1.
static unsigned best_colour(TestWindow *window) {
    g_autoptr(GArray) gains = window_list(window, "gain");
    ck_assert_uint_eq(gains->len, FILLER_COLOURS);
    unsigned best = 0;
    int64_t most = -1;
    for (unsigned i = 0; i < gains->len; i++) {
        const char *text = g_array_index(gains, Widget, i).text;
        if (text[0] == '+' && g_ascii_strtoll(text, NULL, 10) > most) {
            most = g_ascii_strtoll(text, NULL, 10);
            best = i + 1;
        }
    }
    return best;
}

static void pick_best(TestWindow *window, bool by_mouse) {
    unsigned picks = picks_shown(window);
    g_autofree char *choice = g_strdup_printf(by_mouse ? "colour-%u" : "%u", best_colour(window));
    (by_mouse ? window_click : window_key)(window, choice);
    window_wait_until(window, has_moved_on, &picks, "the pick");
}

TEST(a_game_from_the_menu_is_played_to_its_end_by_mouse_and_keys) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(.width = 1280);
    window_click(window, "menu/filler");
    window_click(window, "easy");
    window_wait_text(window, "state", "Your turn");
    window_assert_fits(window);
    for (int turn = 0; !window_shows(window, "again"); turn++)
        pick_best(window, turn < 2);
    window_wait_text(window, "state", "has won");
    window_click(window, "again");
    window_wait_text(window, "seat-1", "1 / 282");
    window_key(window, "Escape");
    window_wait(window, "menu/skirmish");
}
