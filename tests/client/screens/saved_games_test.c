#include "client/screens/saved_games.h"
#include "tests/support/test.h"

static const char *const names[] = {"Before the raid", "../../escape", ".hidden", "50%25 a/b\\c", "Битва 名", "x.save"};

TEST_LOOP(any_name_stays_in_the_folder_and_is_listed_as_typed, G_N_ELEMENTS(names)) {
    g_autofree char *home = test_path("home");
    g_autofree char *path = saved_game_path(home, names[run]);
    ck_assert(g_file_set_contents(path, "12345", -1, NULL));
    g_free(test_write("home/saves/notes.txt", ""));
    g_autoptr(GPtrArray) games = saved_games_list(home);
    ck_assert_uint_eq(games->len, 1);
    const SavedGame *game = games->pdata[0];
    ck_assert_str_eq(game->name, names[run]);
    ck_assert_str_eq(game->path, path);
    ck_assert_int_eq(game->bytes, 5);
}
