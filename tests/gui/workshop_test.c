// The colony manager and the designer, in the real window.
#include "common/base/file.h"
#include "common/base/limits.h"
#include "tests/gui/company.h"
#include "tests/gui/drop.h"

#define GUN "home/colonies/mine/gun.design"
#define DESIGN_OF(name, armour)                                                                           \
    "; By hand.\n[design]\nname = " name "\nmodule = Fighter\n[hull]\nchassis = tracked\n"                \
    "chassis_mass = 2.5 ; enough\nengine_mass = 4\narmour_mass = " armour "\n[blocks]\naccumulator = 3\n" \
    "radar = 1\ncannon = 5\n"

static void put(const char *name, const char *text) {
    g_free(test_write(name, text));
}

static void assert_holds(const char *name, const char *part) {
    g_autofree char *path = test_path(name);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, &error);
    ASSERT_NO_ERROR(error);
    ASSERT_CONTAINS(text, part);
}

static TestWindow *open_own_colony(const char *settings) {
    put("home/colonies/mine/colony.ini", "[colony]\nname = Mine\n");
    put(GUN, DESIGN_OF("Gun", "5"));
    TestWindow *window = WINDOW_OPEN(.settings = settings);
    window_click(window, "menu/workshop");
    return window;
}

static void answer_prompt(TestWindow *window, const char *name) {
    window_fill(window, "prompt/name", name);
    window_wait_text(window, "prompt/name", name);
    window_click(window, "prompt/yes");
    window_wait_gone(window, "prompt");
}

static void leave_match(TestWindow *window) {
    window_click(window, "top/menu");
    window_click(window, "menu/leave");
    window_click(window, "leave/yes");
}

TEST(a_new_design_is_mended_given_a_module_and_tried_on_the_range) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/workshop");
    window_click(window, "welcome/new");
    answer_prompt(window, "Forge");
    window_click(window, "designs/new");
    answer_prompt(window, "Warden");
    window_click(window, "tiles/reactor");
    window_wait_text(window, "chassis/fault", "Overloaded by 49.75 t");
    window_wait_state(window, "figures/save", "disabled");
    window_wait_state(window, "bar/range", "disabled");
    window_assert_fits(window);
    window_click(window, "chassis/fault/mend");
    window_wait_text(window, "chassis/mass/value", "7.08");
    window_wait_text(window, "figures/endurance/value", "∞");

    window_choose(window, "design/module", "new-module");
    answer_prompt(window, "Sentry");
    window_wait(window, "editor/tabs/sentry.mir");
    assert_holds("home/colonies/forge/warden.design", "module = Sentry");
    window_click(window, "bar/range");
    window_wait_text(window, "match/top/units/amount", "2");
    window_wait_text(window, "match/own-3", "Warden");
    window_click(window, "mission/workshop");
    window_wait(window, "editor/tabs/sentry.mir");
    window_click(window, "bar/skirmish");
    window_wait_text(window, "match/top/players", "swarm");
    leave_match(window);
    window_click(window, "bar/designer");
    window_wait_text(window, "design/name", "Warden");
}

TEST(edits_outlast_a_restart_keep_the_comments_and_meet_outside_changes) {
    g_autoptr(TestWindow) window = open_own_colony(NULL);
    window_click(window, "gun.design");
    put(GUN, DESIGN_OF("Gun", "6"));
    window_wait_text(window, "figures/protection/value", "72");
    window_fill(window, "chassis/mass/value", "3,5");
    window_wait_text(window, "figures/mass/note", "+1");
    window_click(window, "cannon-1/range/slider");
    window_wait_text(window, "cannon-1/range/value", "70");
    window_wait(window, "parts/oversight");
    window_key(window, "ctrl+z");
    window_wait_text(window, "cannon-1/range/value", "40");
    window_close(g_steal_pointer(&window));

    put(GUN, DESIGN_OF("Gun", "7"));
    window = WINDOW_OPEN(0);
    window_click(window, "menu/workshop");
    window_click(window, "bar/designer");
    window_wait_text(window, "chassis/mass/value", "3.5");
    window_wait_state(window, "figures/save", "disabled");
    window_click(window, "conflict/mend");
    window_fill(window, "design/name", "Base");
    window_click(window, "name-fault/mend");
    window_key(window, "ctrl+s");
    window_wait_gone(window, "design/unsaved");
    assert_holds("home/colonies/mine/base-2.design", "; By hand.\n[design]\nname = Base 2\n");
    assert_holds("home/colonies/mine/base-2.design", "chassis_mass = 3.5 ; enough\nengine_mass = 4\narmour_mass = 6\n");
}

TEST(dropped_files_ask_before_they_replace_and_all_can_be_undone) {
    g_autofree char *design = test_write("post/other.design", DESIGN_OF("Gun", "9"));
    g_autofree char *module = test_write("post/часовой.mir", "module Sentry : Unit {}\n");
    g_autofree char *packed = test_path("post/mine");
    g_autoptr(TestWindow) window = open_own_colony("[display]\nscale = 100\n[player]\nlanguage = ru\n");
    window_wait(window, "gun.design");
    window_drop(window, ARGUMENTS(design, module));
    window_wait_text(window, "clash/text", "Gun");
    window_assert_fits(window);
    assert_holds(GUN, "armour_mass = 5");
    window_click(window, "clash/replace");
    window_wait_text(window, "часовой.mir", "Sentry");
    assert_holds(GUN, "armour_mass = 9");
    window_assert_fits(window);
    window_click(window, "bar/undo");
    window_wait_gone(window, "часовой.mir");
    window_click(window, "bar/undo");
    window_wait_gone(window, "bar/undo");
    assert_holds(GUN, "armour_mass = 5");

    window_click(window, "colony/export");
    window_fill(window, "browser/file-name", packed);
    window_click(window, "browser/save");
    window_wait_text(window, "notice/text", "mine.colony");
    window_click(window, "colony/delete");
    window_wait(window, "welcome");
    window_click(window, "bar/undo");
    window_wait_text(window, "colony/title", "Mine");
    window_click(window, "colony/delete");
    window_click(window, "open-trash");
    window_wait(window, "trash/list/Mine");
    window_assert_fits(window);
    window_click(window, "Mine/restore");
    window_click(window, "open-trash");
    window_click(window, "trash/erase");
    window_click(window, "confirm/yes");
    window_click(window, "open-trash");
    window_wait(window, "trash/list/empty");
    window_click(window, "trash/cancel");
    window_click(window, "colonies/import");
    window_click(window, "files/mine.colony");
    window_click(window, "clash/both");
    window_wait_text(window, "colony/title", "Mine 2");
    window_click(window, "colony/rename");
    answer_prompt(window, "../x");
    assert_holds("home/colonies/%2E.%2Fx/gun.design", "name = Gun");
    window_click(window, "gun.design");
    window_click(window, "tiles/analyser");
    window_wait(window, "chassis/fault");
    window_assert_fits(window);
}

TEST(where_no_draft_can_be_written_the_player_is_warned_before_work_is_lost) {
    put("home/drafts", "");
    g_autoptr(TestWindow) window = open_own_colony(NULL);
    window_click(window, "gun.design");
    window_click(window, "tiles/wheeled");
    window_click(window, "message/yes");
    window_click(window, "bar/back");
    window_wait_text(window, "message/title", "cannot be kept");
    window_click(window, "message/yes");
    window_click(window, "bar/back");
    window_wait(window, "menu/workshop");
}
