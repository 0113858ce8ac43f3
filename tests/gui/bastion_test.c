// Bastion in the real window. The stock levels are left to chance, so the player's own pack has two that are not.
#include "client/screens/arcade/sticks.h"
#include "client/screens/match/control/commands.h"
#include "missions/pack.h"
#include "tests/gui/company.h"

// Each player must drive up to the top row, from where a gate is in line across the water. Neither can reach the
// other's.
static const char FIELD[] = "scale 4\n4W.SSSSSSSSSS.W5\nSS.SSSSSSSSSS.SS\nSS1SSSSSSSSSS2SS\nSSSSSSS3SSSSSSSS\n";

static void install_pack(void) {
    g_autoptr(GString) map = g_string_new(FIELD);
    for (int row = 4; row < 16; row++)
        g_string_append(map, "SSSSSSSSSSSSSSSS\n");
    g_autoptr(Pack) pack = pack_read("bastion", NULL);
    ck_assert_ptr_nonnull(pack);
    for (guint i = 0; i < pack->files->files->len; i++) {
        const BundleFile *file = bundle_file(pack->files, i);
        const char *text = g_str_has_suffix(file->path, ".map") ? map->str : file->text;
        text = g_str_has_suffix(file->path, "wave.mir") ? "const WAVE = [L, H]\nconst AT_ONCE = 1\n" : text;
        g_autoptr(GString) harmless = g_string_new(text);
        g_string_replace(harmless, "RAIDER_RELOAD = ", "RAIDER_RELOAD = 1000", 0);
        g_autofree char *path = g_strconcat("home/missions/mine/", file->path, NULL);
        if (!g_ascii_isdigit(file->path[0]) || strncmp(file->path, "03", 2) < 0)
            g_free(test_write(path, harmless->str));
    }
}

static bool are_both_at_the_top(TestWindow *window, G_GNUC_UNUSED void *context) {
    g_autoptr(GArray) widgets = window_list(window, "");
    int count = 0;
    for (guint i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        count += g_str_equal(widget->text, "Defender") && widget->y + widget->height / 2 < 35;
    }
    return count == 2;
}

static void open_level(TestWindow *window) {
    window_click(window, "menu/bastion");
    window_wait_text(window, "briefing/title", "Outskirts");
    window_click(window, "installed-mine/heading");
    window_click(window, "briefing/play");
    window_wait_text(window, "lives1", "3");
}

TEST(two_at_one_keyboard_win_a_level_and_go_on_to_the_next) {
    install_pack();
    g_autoptr(TestWindow) window = WINDOW_OPEN(.width = 1280);
    open_level(window);
    ck_assert(!window_shows(window, "minimap"));
    window_key(window, "2");
    window_do(window, "keydown w keydown Up");
    window_wait_until(window, are_both_at_the_top, NULL, "both tanks to arrive");
    window_do(window, "keyup w keyup Up keydown a keydown Right keydown space keydown Control_R");
    window_wait_text(window, "verdict", "Victory");
    window_do(window, "keyup a keyup Right keyup space keyup Control_R");
    window_wait_text(window, "raiders", "0");
    window_assert_fits(window);
    window_click(window, "go-on");
    window_wait_text(window, "scoreboard/title", "Crossroads");
    window_wait_text(window, "scoreboard/total", "400");
    window_wait(window, "lives2");
}

static void send_to(void *session, const M44__Command *command) {
    session_command(session, command);
}

static void push_stick(const Player *guest, int value) {
    const CommandSink sink = {send_to, guest->session};
    COMMAND_SEND(&sink, SIGNAL, .name = "stick", .argument_count = 1,
                 .arguments = &(Argument){.type = ASK_NUMBER, .number = value});
}

TEST(a_host_chooses_a_level_wins_it_with_a_guest_and_sets_the_room_to_the_next) {
    install_pack();
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", stage->invite.port);
    g_autoptr(TestWindow) window =
        window_open_beside(stage, &(WindowOptions){.arguments = ARGUMENTS("--connect", address)});
    window_click(window, "servers/create");
    window_click(window, "choose-mission");
    g_autoptr(GPtrArray) stock_packs = packs_list(NULL, NULL);
    g_autofree char *level = g_strdup_printf("pack-%u/01-outskirts", stock_packs->len + 1);
    window_click(window, level);
    window_wait_text(window, "mission/title", "Outskirts");
    Player *guest = stage_connect(stage, "Boris", NULL);
    join_listed_room(stage, guest, 1);
    AWAIT(stage, session_own_slot(guest->session) != NULL);
    session_set_ready(guest->session, true);
    window_wait_text(window, "lobby/start", "2 of 2 ready");
    window_click(window, "lobby/start");
    window_wait_text(window, "lives2", "3");
    ck_assert(!window_shows(window, "join"));
    AWAIT(stage, player_tick(guest) > 0);

    push_stick(guest, STICK_UP);
    window_do(window, "keydown Up");
    window_wait_until(window, are_both_at_the_top, NULL, "both tanks to arrive");
    push_stick(guest, STICK_RIGHT + STICK_FIRE);
    window_do(window, "keyup Up keydown Left keydown space");
    window_wait_text(window, "verdict", "Victory");
    window_do(window, "keyup Left keyup space");
    window_click(window, "go-on");
    window_wait_text(window, "mission/title", "Crossroads");
}
