// The arena in the real window: building a machine by mouse, keeping it, and fighting with it.
#include "common/colony/garage.h"
#include "tests/gui/company.h"

static void drag(TestWindow *window, const char *from, const char *to) {
    const Widget start = window_wait(window, from);
    const Widget end = window_wait(window, to);
    window_drag(window, start.x + start.width / 2, start.y + start.height / 2, end.x + end.width / 2,
                end.y + end.height / 2);
}

static Machine read_machine(const char *name_or_path) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(GError) error = NULL;
    Machine machine;
    garage_read(&machine, stock->parts, name_or_path, &error);
    ASSERT_NO_ERROR(error);
    return machine;
}

static void build_hardware(TestWindow *window) {
    window_click(window, "platform/Knight");
    window_wait_text(window, "figures/fault", "Too heavy");
    window_wait_state(window, "proving/test", "disabled");
    window_assert_fits(window);
    window_click(window, "sockets/right");
    window_click(window, "main_weapon/Gatling");
    window_click(window, "fault/mend");
    window_wait_gone(window, "figures/fault");
}

// If there is an enemy ahead, fire; if not, walk.
static void lay_out_logic(TestWindow *window) {
    window_click(window, "show/logic");
    drag(window, "palette/enemy", "cell-A1");
    window_wait_text(window, "cell-A1", "enemy");
    const Widget fan = window_wait(window, "inspector/fan");
    window_click_at(window, fan.x + fan.width / 2, fan.y + fan.height / 2 - fan.width / 4, 1);
    window_assert_fits(window);
    drag(window, "palette/fire", "cell-C3");
    window_wait_text(window, "inspector/warning", "never runs");
    drag(window, "cell-C3", "cell-A2");
    window_wait_text(window, "cell-A2", "main");
    window_click(window, "palette/forward");
    window_wait_text(window, "cell-B1", "move");
    window_click(window, "exit-B1");
    window_wait_text(window, "exit-B1", "down");
    window_click(window, "tools/copy");
    window_click(window, "cell-D4");
    window_click(window, "tools/paste");
    window_wait_text(window, "cell-D4", "move");
    window_click(window, "arena/undo");
    window_wait_text(window, "cell-D4", "empty");
}

static void hurry(TestWindow *window) {
    for (int step = 0; step < 5; step++)
        window_key(window, "equal");
}

TEST(a_machine_is_built_by_mouse_and_fights_with_its_running_chip_lit) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/arena");
    window_click(window, "machines/new");
    build_hardware(window);
    lay_out_logic(window);
    window_click(window, "show/code");
    window_wait(window, "code/source");
    window_assert_fits(window);

    window_click(window, "proving/test");
    window_wait_text(window, "side/running", "B1");
    window_assert_fits(window);
    hurry(window);
    window_wait_text(window, "verdict", "Another round");
    window_click(window, "verdict/leave");

    g_autofree char *path = test_path("home/machines/machine.mech");
    const Machine built = read_machine(path);
    ck_assert(built.hardware.platform != 0 && built.hardware.generator != 0);
    ck_assert_int_lt(built.grid.chips[0].options[FAN_REACH], chip_new(CHIP_ENEMY).options[FAN_REACH]);
    ck_assert_int_eq(built.grid.chips[1].exit, CHIP_EXIT_DOWN);
    window_click(window, "carry-on");
    window_click(window, "popup/new");
    window_wait(window, "workshop");
}

TEST(a_machine_is_renamed_exported_deleted_and_brought_back_and_a_damaged_file_says_why) {
    g_autofree char *torn = test_write("torn.mech", "Torn\nnonsense\n");
    g_autofree char *exported = test_path("shared.mech");
    g_autoptr(TestWindow) window = WINDOW_OPEN(.settings = "[display]\nscale = 100\n[player]\nlanguage = ru\n");
    window_click(window, "menu/arena");
    window_click(window, "stock/Champion");
    window_fill(window, "arena/name", "Hedgehog");
    window_key(window, "Return");
    window_click(window, "cell-A1");
    window_wait(window, "inspector/title");
    window_assert_fits(window);
    window_click(window, "show/hardware");
    window_wait(window, "figures");
    window_assert_fits(window);
    window_click(window, "arena/back");

    window_click(window, "Hedgehog/more");
    window_click(window, "popup/export");
    window_fill(window, "browser/file-name", exported);
    window_click(window, "browser/save");
    window_click(window, "Hedgehog/more");
    window_click(window, "popup/delete");
    window_wait(window, "own/empty");
    window_assert_fits(window);
    window_click(window, "deleted/undo");
    window_click(window, "machines/import");
    window_fill(window, "browser/path", exported);
    window_key(window, "Return");
    window_wait(window, "own/Hedgehog 2");
    window_click(window, "machines/import");
    window_fill(window, "browser/path", torn);
    window_key(window, "Return");
    window_wait_text(window, "message/text", "torn.mech:2");
    window_click(window, "message/yes");

    window_click(window, "lessons/lesson-1");
    window_wait(window, "lesson/task");
    window_assert_fits(window);
    const Machine copy = read_machine(exported);
    const Machine original = read_machine("champion");
    ck_assert_mem_eq(&copy.grid, &original.grid, sizeof copy.grid);
}

TEST(a_team_battle_on_this_computer_ends_in_a_replay_and_leads_back_to_the_arena) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/arena");
    window_click(window, "arena/team-battle");
    window_click(window, "slot-6/remove");
    window_click(window, "slot-1/bring");
    window_click(window, "stock/Duellist");
    window_wait_text(window, "slot-1/machine", "Duellist");
    window_choose(window, "starts", "random");
    window_choose(window, "time-limit", "30");
    window_assert_fits(window);
    window_click(window, "lobby/start");
    window_wait(window, "roster/fighter-5");
    hurry(window);
    window_click(window, "verdict/replay");
    window_wait_text(window, "side/empty", "replay");
    window_click(window, "top/leave");
    window_click(window, "verdict/leave");
    window_wait(window, "arena/lessons");
}
