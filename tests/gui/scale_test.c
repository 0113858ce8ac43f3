// At every scale and in every language, clicks land and nothing is cut off. A scale is allowed only where 1280 by 720
// points fit, so each is tried in the smallest window that allows it, with the longest names that there can be.
#include "client/ui/translate.h"
#include "tests/gui/company.h"

#define LONGEST_NAME "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"

static const struct {
    int percent; // 0 follows the window
    int width, height;
    size_t language;
} cases[] = {{0, 1280, 720, 1},   {100, 1280, 720, 0},  {100, 1280, 720, 1},
             {125, 1600, 900, 1}, {150, 1920, 1080, 0}, {200, 2560, 1440, 1}};

// Clicks one widget, and checks the screen that has the other.
static void visit(TestWindow *window, const char *clicked, const char *expected) {
    window_click(window, clicked);
    window_wait(window, expected);
    window_assert_fits(window);
}

static void name_it(TestWindow *window, const char *button, const char *expected) {
    visit(window, button, "prompt/name");
    window_fill(window, "prompt/name", "Forge");
    window_wait_text(window, "prompt/name", "Forge");
    visit(window, "prompt/yes", expected);
}

// Their own tests see to the usual scale.
static void tour_the_workshops(TestWindow *window) {
    visit(window, "menu/workshop", "welcome/new");
    name_it(window, "welcome/new", "designs/new");
    name_it(window, "designs/new", "tiles/reactor");
    window_click(window, "bar/back");
    visit(window, "menu/arena", "machines/new");
    visit(window, "stock/Champion", "show/hardware");
    visit(window, "show/hardware", "figures");
    visit(window, "arena/back", "machines/new");
    window_click(window, "arena/back");
}

static void tour_the_lobby(TestWindow *window, Stage *stage, Player *guest) {
    visit(window, "servers/create", "lobby/start");
    join_listed_room(stage, guest, 1);
    session_say(guest->session, LONGEST_NAME LONGEST_NAME " and more", false);
    window_wait_text(window, "chat/lines", "and more");
    visit(window, "slots/add", "picker/stock");
    visit(window, "stock/idle", "slot-3/difficulty");
    visit(window, "slot-3/difficulty", "popup/hard");
    visit(window, "popup/hard", "lobby/start");
    visit(window, "size/other", "custom-size");
    window_click(window, "custom-size/no");
    visit(window, "lobby/leave", "join");
    visit(window, "join", "lobby/ready");
}

static void tour_the_result(TestWindow *window, Stage *stage, Player *host) {
    window_click(window, "lobby/ready");
    AWAIT(stage, session_room(host->session)->slot_count == 3 && session_room(host->session)->slots[2].ready);
    session_start(host->session);
    AWAIT(stage, session_view(host->session) != NULL);
    player_resign(host);
    window_wait(window, "selection/name");
    session_say(host->session, LONGEST_NAME LONGEST_NAME " and more", false);
    window_click(window, "shortcuts/chat");
    window_wait_text(window, "match/chat/lines", "and more");
    window_assert_fits(window);
    visit(window, "top/menu", "menu/resign");
    visit(window, "menu/resign", "resign/yes");
    visit(window, "resign/yes", "result/verdict");
}

TEST_LOOP(every_screen_fits, G_N_ELEMENTS(cases)) {
    g_autoptr(Stage) stage = stage_new();
    Player *other = stage_connect(stage, LONGEST_NAME, NULL);
    g_autofree char *settings = g_strdup_printf(
        "[display]\nscale = %d\n[player]\nname = " LONGEST_NAME "\nlanguage = %s\nlast_server = 127.0.0.1:%u\n",
        cases[run].percent, language_at(cases[run].language)->code, stage->invite.port);
    g_autoptr(TestWindow) window = window_open_beside(
        stage, &(WindowOptions){.width = cases[run].width, .height = cases[run].height, .settings = settings});
    const int scale_percent = cases[run].percent > 0 ? cases[run].percent : 80;
    ck_assert_int_eq(window_wait(window, "menu/skirmish").width, 360 * scale_percent / 100);
    window_assert_fits(window);
    window_wait(window, "menu/backdrop");

    if (scale_percent > 100)
        tour_the_workshops(window);
    visit(window, "menu/skirmish", "slot-2");
    visit(window, "header/settings", "general/scale");
    visit(window, "header/replays", "games/empty");
    visit(window, "header/play", "lobby/leave");
    window_click(window, "lobby/leave");
    visit(window, "menu/saves", "games/empty");
    window_click(window, "saves/back");
    visit(window, "menu/multiplayer", "servers/connect");
    visit(window, "servers/connect", "servers/create");
    visit(window, "header/ladder", "colonies/store");
    window_click(window, "header/play");
    tour_the_lobby(window, stage, other);
    tour_the_result(window, stage, other);
}
