// The match screen in the real window, worked with mouse and keyboard.
#include "client/screens/saved_games.h"
#include "tests/client/match/stage.h"
#include "tests/client/support/window.h"
#include "tests/support/program.h"

// X key codes, which name places on the keyboard.
#define KEY_AT_1 "10"
#define KEY_AT_Q "24"
#define KEY_AT_A "38"
#define KEY_AT_S "39"
#define KEY_AT_G "42"

enum { LEFT = 1, RIGHT = 3 };

typedef struct {
    TestWindow *window;
    char base[32], cadets[2][32], tank[32]; // their paths
} Game;

static void game_close(Game *game) {
    window_close(game->window);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_close)

static void name_unit(char path[32], ObjectId unit) {
    g_snprintf(path, 32, "own-%u", unit);
}

// Loads a save with two cadets east of the base and a tank west of it.
static Game game_open(const WindowOptions *options) {
    Game game = {0};
    g_autoptr(Match) match = stage_new();
    name_unit(game.base, fixture_base(match, 0));
    name_unit(game.cadets[0], stage_spawn(match, 0, "Cadet", 14, -6));
    name_unit(game.cadets[1], stage_spawn(match, 0, "Cadet", 14, 2));
    name_unit(game.tank, stage_spawn(match, 0, "Tank", -14, 0));
    match_tick(match);
    g_autoptr(GBytes) save = match_save(match);
    g_autofree char *home = test_path("home");
    g_autofree char *path = saved_game_path(home, "stage");
    ck_assert(g_file_set_contents(path, g_bytes_get_data(save, NULL), (gssize)g_bytes_get_size(save), NULL));

    game.window = window_open(options);
    window_click(game.window, "menu/saves");
    window_click(game.window, "stage/load");
    window_wait_text(game.window, game.base, "selected");
    window_wait(game.window, game.tank);
    ck_assert(!window_shows(game.window, "supply/network") && !window_shows(game.window, "site/link"));
    return game;
}

#define GAME_OPEN(...) game_open(&(WindowOptions){__VA_ARGS__})

static void box_cadets(Game *game) {
    const Widget upper = window_wait(game->window, game->cadets[0]);
    const Widget lower = window_wait(game->window, game->cadets[1]);
    window_drag(game->window, upper.x - 10, upper.y - 10, lower.x + lower.width + 10, lower.y + lower.height + 10);
    window_wait_text(game->window, "selection/tiles", "2");
}

static void select_with_mouse(Game *game) {
    TestWindow *window = game->window;
    window_click(window, game->cadets[0]);
    window_wait_text(window, "selection/name", "Cadet");
    window_click_with(window, "shift", game->tank);
    window_wait_text(window, game->tank, "selected");
    window_wait_text(window, game->cadets[0], "selected");
    window_click_at(window, 640, 130, LEFT);
    window_wait_gone(window, "selection");

    window_hover(window, game->cadets[1]);
    window_do(window, "click --repeat 2 --delay 1 1");
    window_wait_text(window, game->cadets[0], "selected");
    ck_assert_str_eq(window_wait(window, game->tank).text, "Tank");
    window_click(window, game->base);
    window_wait_text(window, "selection/name", "Base");
    box_cadets(game);
}

// The first order waits for an hour, so the queue behind it stays as long as the test needs.
static void queue_orders_behind_a_drop_down_algorithm(Game *game) {
    TestWindow *window = game->window;
    window_click(window, "palette/Move");
    window_wait_state(window, "choices/Move", "active");
    window_assert_fits(window);
    window_click(window, "choices/Move_Later");
    window_wait_text(window, "question", "Move: Later");
    window_click_at(window, 800, 150, LEFT);
    window_wait_text(window, "selection/running", "Move_Later");
    window_wait_text(window, "selection/ordered-by", "you");

    window_do(window, "mousemove 700 130 keydown shift click %d keyup shift", RIGHT);
    window_key(window, KEY_AT_A);
    window_click_with(window, "shift", "minimap");
    window_wait_text(window, "waypoint-3", "Attack_Move");
    const Widget second = window_wait(window, "waypoint-2");
    ck_assert_int_le(abs(second.x + second.width / 2 - 700) + abs(second.y + second.height / 2 - 130), 4);

    window_key(window, KEY_AT_S);
    window_wait_gone(window, "waypoint-1");
}

static void command_a_formation(Game *game) {
    TestWindow *window = game->window;
    window_click(window, "selection/form");
    window_wait_text(window, "selection/formation", "2 members");
    window_click(window, game->tank);
    window_wait_text(window, "selection/name", "Tank");
    window_click(window, game->cadets[1]);
    window_wait_text(window, game->cadets[0], "selected");
    window_choose(window, "selection/module", "GuardPost");
    window_wait_text(window, "selection/module", "GuardPost");
    window_click(window, "palette/Hold");
    window_wait_text(window, "selection/running", "Hold");
    window_assert_fits(window);

    window_click(window, "mode/manual");
    window_wait_text(window, "selection/module", "Drill");
    window_click(window, "selection/disband");
    window_wait_text(window, "selection/formation", "none");
}

static void hear_from_scripts(Game *game) {
    TestWindow *window = game->window;
    window_click(window, "palette/Report");
    window_wait_state(window, "question/argument", "focused");
    window_key(window, "7 Return 0 period 5 Return");
    window_click(window, "palette/false");
    window_click(window, "palette/slow");
    window_wait_state(window, "question/argument", "focused");
    window_key(window, "s i r Return");
    window_wait_text(window, "chat/lines", "7 0.5 false false sir");

    window_click(window, "palette/Crash");
    window_wait_text(window, "alerts/alert-1", "Script fault");
    window_click(window, "alerts/alert-1");
    window_wait_text(window, "detail/text", "drill.mir:14");
}

TEST(units_are_selected_ordered_and_formed_up) {
    g_auto(Game) game = GAME_OPEN(0);
    select_with_mouse(&game);
    window_hover(game.window, game.cadets[0]);
    queue_orders_behind_a_drop_down_algorithm(&game);
    command_a_formation(&game);
    hear_from_scripts(&game);
}

static void fill_the_queue(TestWindow *window) {
    window_wait_text(window, "hint", "Miner");
    window_click(window, "palette/Scout");
    window_click(window, "entry-1/repeat");
    window_wait_state(window, "entry-1/repeat", "active");
    window_click_with(window, "shift", "palette/Hauler");
    window_wait_text(window, "queue", "6");
    window_assert_fits(window);
    window_click(window, "entry-1/cancel");
    window_wait_text(window, "queue", "5");
    window_click_at(window, 500, 200, RIGHT);
    window_wait(window, "rally");
}

TEST(production_is_queued_saved_loaded_and_kept_on_quitting) {
    g_auto(Game) game = GAME_OPEN(0);
    TestWindow *window = game.window;
    window_click(window, "pace/pause");
    window_wait(window, "paused");
    fill_the_queue(window);

    window_click(window, "top/menu");
    window_click(window, "menu/save");
    window_fill(window, "save/name", "before/after");
    window_click(window, "save/save");
    window_wait_text(window, "alerts", "Match saved");

    window_key(window, "equal equal equal equal equal");
    window_wait_text(window, "pace/speed", "16");
    window_click(window, "pace/pause");
    window_wait_text(window, "units/amount", "9");

    window_key(window, "F10");
    window_click(window, "menu/load");
    window_click(window, "before/after");
    window_wait_text(window, "units/amount", "4");
    window_wait_text(window, "queue", "5");
    window_wait(window, "rally");

    window_close(window);
    game.window = WINDOW_OPEN(0);
    window_click(game.window, "menu/saves");
    window_click(game.window, "Autosave/load");
    window_wait(game.window, "rally");
}

// Each text is what the keys at Q and A type in that layout.
TEST_LOOP(hotkeys_and_groups_go_by_position_and_the_chat_gets_what_was_typed, 2) {
    static const char *const LAYOUTS[][2] = {{"ru", "йф"}, {"fr", "aq"}};
    g_auto(Game) game = GAME_OPEN(.layout = LAYOUTS[run][0]);
    TestWindow *window = game.window;
    box_cadets(&game);
    window_do(window, "keydown ctrl key " KEY_AT_1 " keyup ctrl");
    window_wait_text(window, "groups/group-1", "2");
    window_click(window, game.base);
    window_wait_text(window, "selection/name", "Base");
    window_key(window, KEY_AT_1);
    window_wait_text(window, "selection/name", "Cadet");

    window_key(window, KEY_AT_A);
    window_wait_state(window, "palette/Attack", "active");
    window_key(window, KEY_AT_Q);
    window_wait_state(window, "palette/Move", "active");

    window_right_click(window, "palette/Move");
    window_click(window, "Move_Later/hotkey");
    window_wait_state(window, "palette/Move", "covered");
    window_key(window, KEY_AT_G);
    window_wait_text(window, "Move_Later/hotkey", "G");
    window_key(window, "Escape " KEY_AT_G);
    window_wait_text(window, "question", "Move: Later");

    window_key(window, "Escape Return");
    window_wait_state(window, "chat/draft", "focused");
    window_key(window, KEY_AT_Q " " KEY_AT_A " Return");
    window_wait_text(window, "chat/lines", LAYOUTS[run][1]);
    ck_assert(!window_shows(window, "question"));
}

TEST(a_spectator_has_no_palette_and_can_visit_each_colony) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS("--watch", "7", "idle", "idle"));
    window_wait_text(window, "standings/list/colony-1", "1");
    const Widget before = window_wait(window, "camera");
    window_click(window, "colony-1");
    window_wait_text(window, "selection/name", "Base");
    ck_assert_str_ne(window_wait(window, "camera").text, before.text);
    ck_assert(!window_shows(window, "palette"));
    window_assert_fits(window);
}

TEST(a_replay_seeks_both_ways_and_lends_a_sides_eyes) {
    g_autofree char *path = test_path("match.replay");
    g_autoptr(ProgramRun) recording = program_run("mirror44-lab", "match", "--sector", "7", "--size", "256", "--ticks",
                                                  "600", "--replay", path, "idle", "swarm", NULL);
    ck_assert_int_eq(recording->status, 0);
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS("--replay", path));
    window_click(window, "timeline/pause");
    window_wait_state(window, "timeline/pause", "active");
    const Widget slider = window_wait(window, "timeline/time");
    window_click_at(window, slider.x + slider.width - 2, slider.y + slider.height / 2, LEFT);
    window_wait_text(window, "clock", "0:30");
    window_click(window, "timeline/back");
    window_wait_text(window, "clock", "0:20");

    window_click(window, "colony-1");
    window_wait_text(window, "selection/owner", "swarm");
    window_assert_fits(window);
    window_click(window, "colony-0/eyes");
    window_wait_gone(window, "selection");

    window_click_at(window, slider.x + 2, slider.y + slider.height / 2, LEFT);
    window_wait_text(window, "clock", "0:00");
}
