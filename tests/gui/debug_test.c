// From an empty Workshop to changed code in a running match, in the real window.
#include "common/base/file.h"
#include "common/base/limits.h"
#include "tests/gui/company.h"

#define SENTRY(word)                                           \
    "module Sentry : Unit {\n"                                 \
    "var rounds = 0\n"                                         \
    "on Spawned() { start Watch() }\n"                         \
    "algorithm Watch() {\n"                                    \
    "await sleep(11)\n"                                        \
    "rounds += 1\n"                                            \
    "drawText(position, \"" word " {rounds}\", Ink.red, 99)\n" \
    "await sleep(99)\n"                                        \
    "}\n"                                                      \
    "}\n"

static void name_it(TestWindow *window, const char *name) {
    window_fill(window, "prompt/name", name);
    window_wait_text(window, "prompt/name", name);
    window_click(window, "prompt/yes");
    window_wait_gone(window, "prompt");
}

static void rewrite(TestWindow *window, const char *text) {
    window_click(window, "editor/code");
    window_key(window, "ctrl+a");
    window_type(window, text);
    window_key(window, "ctrl+s");
}

static int shown_tick(TestWindow *window) {
    return (int)g_ascii_strtoll(window_wait(window, "time/tick").text, NULL, 10);
}

TEST(a_unit_is_designed_built_stopped_taken_back_and_given_new_code) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(0);
    window_click(window, "menu/workshop");
    window_click(window, "welcome/new");
    name_it(window, "Forge");
    window_click(window, "designs/new");
    name_it(window, "Warden");
    window_choose(window, "design/module", "new-module");
    name_it(window, "Sentry");
    window_wait(window, "editor/tabs/sentry.mir");
    rewrite(window, SENTRY("old"));

    window_click(window, "bar/skirmish");
    window_wait(window, "palette/Warden");
    window_click(window, "top/debug");
    window_click(window, "editor/code");
    window_key(window, "ctrl+p");
    window_type(window, "sentry\n");
    window_wait(window, "tabs/sentry.mir/front");
    window_click(window, "code/gutter/6");
    window_wait_text(window, "breakpoint-0/place", "sentry:6");
    window_click(window, "debug/orders");
    window_click(window, "debug/palette/Warden");
    window_click(window, "debug/orders");
    for (int i = 0; i < 4; i++)
        window_click(window, "pace/faster");
    window_wait_text(window, "debug/state", "Breakpoint");
    window_wait_text(window, "card/title", "Warden");
    window_wait_text(window, "stack/frame-0", "sentry:6");
    window_wait_text(window, "variables/module.rounds", "0");
    const int stopped_tick = shown_tick(window);
    window_key(window, "F10");
    window_wait_text(window, "variables/module.rounds", "1");
    ck_assert(!window_shows(window, "drawn-0"));
    window_click(window, "tools/step-over");
    window_wait_text(window, "drawn-0", "old 1");
    window_assert_fits(window);

    window_click(window, "time/back");
    window_wait_text(window, "debug/state", "10.0 s");
    ck_assert_int_eq(shown_tick(window), stopped_tick - 10 * TICKS_PER_SECOND);
    window_wait_text(window, "variables/module.rounds", "0");
    window_wait_gone(window, "drawn-0");

    window_click(window, "code/line/1");
    window_key(window, "Home");
    window_type(window, "oops\n");
    window_key(window, "ctrl+s");
    window_wait_text(window, "debug/refusal", "old code goes on");
    window_key(window, "Up");
    window_type(window, "// ");
    window_key(window, "ctrl+s");
    window_wait_text(window, "breakpoint-0/place", "sentry:7");
    window_click(window, "breakpoint-0/remove");
    rewrite(window, SENTRY("new"));
    window_wait_state(window, "time/on", "disabled");
    window_click(window, "tools/resume");
    window_wait_text(window, "drawn-0", "new 1");
    g_autofree char *path = test_path("home/colonies/forge/sentry.mir");
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    ASSERT_CONTAINS(text, "\"new {rounds}\"");
}

TEST(a_player_who_brought_no_code_gets_a_colony_for_what_they_write) {
    g_autoptr(TestWindow) window = WINDOW_OPEN(.settings = "[display]\nscale = 100\n[player]\nlanguage = ru\n",
                                               .arguments = ARGUMENTS("--skirmish", "7", "idle"));
    window_wait(window, "palette/Scout");
    window_key(window, "F12");
    window_click(window, "debug/orders");
    window_wait(window, "debug/palette/Scout");
    window_assert_fits(window);
    window_click(window, "debug/orders");
    window_click(window, "tabs/modules.mir");
    window_click(window, "difference/apply");
    window_wait_gone(window, "difference");
    window_wait_text(window, "alert-1", "Моя колония");

    // Before the change, the file was not running.
    window_click(window, "time/back");
    window_wait(window, "difference/apply");
    window_assert_fits(window);
    window_click(window, "time/on");
    window_wait_gone(window, "difference");
    window_click(window, "tools/close");
    window_click(window, "selection/module");
    window_wait(window, "module/popup/Wanderer");
}
