// The campaign, from the menu, by mouse.
#include "tests/gui/company.h"
#include "tests/gui/drop.h"
#include "tests/support/program.h"

static void send_to_marker(TestWindow *window, const char *key) {
    g_autofree char *path = g_strconcat("minimap-marker-", key, NULL);
    window_right_click(window, path);
}

// The units are listed only while they are on the screen.
static bool finds_unit(TestWindow *window, void *context) {
    Widget *unit = context;
    g_autoptr(GArray) widgets = window_list(window, "");
    for (guint i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        if (g_str_has_prefix(widget->path, "match/own-") && g_str_has_prefix(widget->text, unit->text)) {
            *unit = *widget;
            return true;
        }
    }
    return false;
}

static void select_unit(TestWindow *window, const char *design) {
    Widget unit = {0};
    g_strlcpy(unit.text, design, sizeof unit.text);
    window_wait_until(window, finds_unit, &unit, design);
    window_click(window, unit.path);
    window_wait_text(window, "selection/name", design);
}

static void find_the_miner(TestWindow *window) {
    window_wait_text(window, "match/advice", "Click the scout");
    window_assert_fits(window);
    for (int i = 0; i < 4; i++)
        window_key(window, "equal");
    select_unit(window, "Scout");
    window_right_click(window, "marker-lookout");
    window_wait_text(window, "objectives/lookout", "done");
    window_wait_text(window, "match/pointer", "minimap");
    window_click(window, "way-pod");
    window_wait_gone(window, "way-pod");
    send_to_marker(window, "pod");
    window_wait_text(window, "objectives/pod", "done");
}

TEST(the_first_mission_is_played_to_its_end_and_stays_won) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/campaign");
    window_wait_text(window, "briefing/title", "Landfall");
    window_assert_fits(window);
    window_click(window, "briefing/play");
    find_the_miner(window);
    select_unit(window, "Miner");
    send_to_marker(window, "dig");
    window_wait_text(window, "match/pointer", "shortcuts/factory");
    window_click(window, "shortcuts/factory");
    window_wait_text(window, "match/pointer", "palette/Miner");
    for (int i = 0; i < 3; i++)
        window_click(window, "palette/Miner");

    window_wait_text(window, "result/verdict", "Victory");
    window_wait_text(window, "result/end", "The colony will live");
    window_click(window, "result/next");
    window_wait_text(window, "briefing/title", "Cold column");
    window_wait(window, "01-landfall/won");
    ck_assert(!window_shows(window, "02-cold-column/won"));
}

TEST(a_mission_leads_into_the_workshop_and_back_in_russian_beside_a_broken_pack) {
    g_free(test_write("home/missions/torn/pack.ini", "[pack]\nversion = many\n"));
    g_autoptr(TestWindow) window = WINDOW_OPEN(.settings = "[player]\nlanguage = ru\n");
    window_click(window, "menu/campaign");
    window_click(window, "05-radio-silence");
    window_wait_text(window, "briefing/title", "Радиомолчание");
    window_assert_fits(window);
    window_click(window, "briefing/play");
    window_click(window, "mission/workshop");
    window_wait_text(window, "task", "on Sighted");
    window_assert_fits(window);
    window_click(window, "task/play");
    window_wait_text(window, "mission/title", "Радиомолчание");
    window_key(window, "F10");
    window_click(window, "menu/leave");
    window_click(window, "leave/yes");
    window_click(window, "installed-torn/heading");
    window_wait_text(window, "problem", "torn/pack.ini:2:");
}

TEST(a_rooms_host_chooses_a_mission_and_is_briefed_at_its_start) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(.settings = "[player]\nlanguage = ru\n");
    window_click(window, "menu/skirmish");
    window_click(window, "slot-2/remove");
    window_click(window, "choose-mission");
    window_click(window, "02-cold-column");
    window_wait_text(window, "mission/title", "Остывшая колонна");
    window_assert_fits(window);
    window_click(window, "lobby/start");
    window_wait_text(window, "briefing/text", "Колонна танков");
    window_click(window, "briefing/yes");
    window_wait_text(window, "objectives/charge", "open");
    window_wait_text(window, "top/players", "Дикие");
}

TEST(a_pack_that_is_dropped_on_the_menu_is_installed) {
    g_autofree char *folder = test_path("mine");
    g_autoptr(ProgramRun) made = program_run("mirror44-lab", "new", "--pack", folder, NULL);
    ck_assert_int_eq(made->status, 0);
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_drop(window, ARGUMENTS(folder));
    window_wait_state(window, "installed-mine/01-ambush", "active");
    ck_assert_int_lt(window_wait(window, "stock-campaign").y, window_wait(window, "stock-bastion").y);
    window_drop(window, ARGUMENTS(folder));
    window_wait_text(window, "confirm/title", "Replace");
}
