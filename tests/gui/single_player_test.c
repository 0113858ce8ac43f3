// From the menu to a result and back, on the private server.
#include "client/screens/saved_games.h"
#include "tests/gui/company.h"

TEST(two_clicks_begin_a_match_against_swarm_and_its_result_leads_back) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/skirmish");
    window_click(window, "lobby/start");
    window_wait_text(window, "match/top/players", "swarm");
    window_wait_text(window, "selection/name", "Base");

    resign_in_window(window);
    window_wait_text(window, "result/verdict", "Defeat");
    window_wait_text(window, "table/colony-2", "Won");
    window_click(window, "army/show/units");
    window_wait_state(window, "army/show/units", "active");
    window_click(window, "result/again");
    window_click(window, "lobby/leave");
    window_click(window, "menu/replays");
    window_click(window, "load");
    window_click(window, "timeline/result");
    window_wait_text(window, "result/verdict", "swarm wins");
    window_click(window, "header/settings");
    window_wait(window, "general/language");
}

static void load_by_path(TestWindow *window, const char *path) {
    window_fill(window, "picker/path", path);
    window_key(window, "Return");
}

TEST(a_colony_of_ones_own_joins_as_an_ally_and_a_broken_one_says_why) {
    g_autofree char *broken =
        write_test_colony("broken", "module Boss : Army {\n algorithm Main() { nonsense() }\n}\n");
    g_autofree char *sound = write_test_colony("helper", "module Boss : Army {\n algorithm Main() {}\n}\n");
    g_autofree char *missing = test_path("nowhere");
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/skirmish");
    window_wait(window, "slot-2");
    window_click(window, "slots/add");
    load_by_path(window, missing);
    window_wait_text(window, "picker/problem", "nowhere");
    load_by_path(window, broken);
    window_wait_text(window, "message/text", ".mir:2:");
    window_click(window, "message/yes");

    window_click(window, "slots/add");
    window_click(window, "picker/side/ally");
    window_click(window, "picker/difficulty/hard");
    window_click(window, "files/helper");
    window_wait_text(window, "slot-3/name", "helper");
    window_wait_text(window, "slot-3/team", "Team A");
    window_wait_text(window, "slot-3/difficulty", "Hard");

    window_click(window, "slot-2/remove");
    window_wait_state(window, "lobby/start", "disabled");
    window_choose(window, "slot-2/team", "1");
    window_click(window, "slot-1/bring");
    window_click(window, "stock/swarm");
    window_wait_text(window, "slot-1/detail", "Brings swarm");
    window_click(window, "size/other");
    window_fill(window, "custom-size/width", "63");
    window_wait_state(window, "custom-size/yes", "disabled");
    window_fill(window, "custom-size/width", "300");
    window_click(window, "custom-size/yes");
    window_wait_text(window, "sector/picture", "300x512");
    window_click(window, "lobby/start");
    window_wait_text(window, "match/top/players", "helper");
}

TEST(a_damaged_save_is_refused_and_kept_until_the_player_deletes_it) {
    g_autofree char *home = test_path("home");
    g_autofree char *path = saved_game_path(home, "torn");
    ck_assert(g_file_set_contents(path, "not a save", -1, NULL));
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/saves");
    window_click(window, "torn/load");
    window_wait_text(window, "message/text", "cannot be loaded");
    window_click(window, "message/yes");
    window_click(window, "torn/delete");
    window_click(window, "confirm/no");
    window_wait_gone(window, "confirm");
    ck_assert(g_file_test(path, G_FILE_TEST_EXISTS));
    window_click(window, "torn/delete");
    window_click(window, "confirm/yes");
    window_wait(window, "games/empty");
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}

TEST(the_command_line_goes_straight_into_a_match_whose_autosave_keeps_the_one_before) {
    g_free(test_write("home/saves/Autosave.save", "a long game"));
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS("--name", "Ада", "--skirmish", "44", "idle"));
    window_wait_text(window, "match/top/players", "Ада");
    window_wait_text(window, "match/top/players", "idle");
    window_close(g_steal_pointer(&window));
    g_autofree char *home = test_path("home");
    g_autoptr(GPtrArray) games = saved_games_list(home);
    ck_assert_uint_eq(games->len, 2);
    const SavedGame *earlier = games->pdata[1];
    ck_assert_str_eq(earlier->name, "Earlier autosave");
    ck_assert_int_eq(earlier->bytes, strlen("a long game"));
}
