// What the player is told when something is missing or broken, and the settings that outlast a run.
#include "tests/gui/company.h"

#include <signal.h>

TEST(with_no_display_the_terminal_says_so) {
    g_autofree char *home = test_path("home");
    g_setenv("SDL_VIDEODRIVER", "offscreen", true);   // what SDL falls back to
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true); // that driver unloads libraries which have allocated
    g_setenv("LANGUAGE", "en", true);
    g_autoptr(ProgramRun) game = program_run("mirror44", "--home", home, NULL);
    ck_assert_int_eq(game->status, 1);
    ASSERT_CONTAINS(game->err, "there is no display");
}

static const struct {
    const char *arguments[4];
    int status;
    const char *message;
} mistakes[] = {
    {{"--skirmish", "44"}, 2, "needs a sector and a colony"},
    {{"--watch", "44", "swarm"}, 2, "two colonies"},
    {{"--skirmish", "swarm", "44"}, 2, "SECTOR"},
    {{"44", "swarm"}, 2, "--skirmish or --watch"},
    {{"--skirmish", "--watch", "44", "swarm"}, 2, "choose one of"},
    {{"--connect", "localhost:99999"}, 2, "port"},
    {{"--window", "wide"}, 2, "1280x720"},
    {{"--name", "a\nb"}, 2, "--name"},
    {{"--skirmish", "44", "swram"}, 1, "swarm"},
};

TEST_LOOP(a_wrong_command_line_is_explained_before_any_window_opens, G_N_ELEMENTS(mistakes)) {
    const char *const *words = mistakes[run].arguments;
    g_autoptr(ProgramRun) game = program_run("mirror44", words[0], words[1], words[2], words[3], NULL);
    ck_assert_int_eq(game->status, mistakes[run].status);
    ASSERT_CONTAINS(game->err, mistakes[run].message);
}

TEST(a_silent_server_is_named_and_its_address_is_kept) {
    uint16_t port = 0;
    const int silent = loopback_socket(&port);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS("--connect", address));
    window_wait_text(window, "message/text", "The server does not answer");
    window_key(window, "Return");
    window_wait_gone(window, "message");
    window_wait_text(window, "servers/address", address);
    close(silent);
}

TEST(a_connection_that_goes_dead_is_reported) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *invite = invite_format(&stage->invite);
    g_autoptr(TestWindow) window = WINDOW_OPEN(.arguments = ARGUMENTS("--connect", invite));
    window_click(window, "servers/create");
    window_wait(window, "lobby/start");
    kill(local_server_pid(stage->server), SIGSTOP);
    window_wait_text(window, "message/text", "The connection to the server was lost");
    kill(local_server_pid(stage->server), SIGCONT);
    window_click(window, "message/yes");
    window_click(window, "servers/connect");
    window_wait(window, "header/ladder");
}

static void change_settings(TestWindow *window) {
    window_click(window, "menu/settings");
    window_wait_text(window, "general/name", "Ada");
    window_fill(window, "general/name", "Grace");
    window_click(window, "general/hints");
    window_click(window, "keys/scroll_up");
    window_wait(window, "key-prompt");
    window_key(window, "Down");
    window_wait_text(window, "settings/robbed", "Scroll down");
    window_choose(window, "general/language", "ru");
    window_wait_text(window, "settings/title", "Настройки");
}

TEST(damaged_settings_are_explained_and_changed_ones_last) {
    TestWindow *first = WINDOW_OPEN(.settings = "what is this\n[player]\nname = Ada\n");
    window_wait_text(first, "message/text", "settings.ini:5:1");
    window_click(first, "message/yes");
    change_settings(first);
    window_close(first);

    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_wait_text(window, "menu/skirmish", "Схватка");
    window_click(window, "menu/settings");
    window_wait_text(window, "general/name", "Grace");
    window_wait_text(window, "general/hints", "off");
    window_wait_text(window, "keys/scroll_up", "Down");
    window_choose(window, "general/language", "en");
    window_wait_text(window, "settings/title", "Settings");
}
