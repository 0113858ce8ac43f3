// Each script in scripts/ checks a part of the API from inside a real world, and prints "done" and nothing else.
#include "common/base/file.h"
#include "common/base/limits.h"
#include "server/behaviour/referee/referee.h"
#include "server/behaviour/state.h"
#include "tests/missions/samples.h"
#include "tests/server/behaviour/scene.h"

static const char *const SCRIPTS[] = {"surroundings", "movement", "industry", "combat", "formations",
                                      "algorithms",   "chips",    "scenario", "supply"};

static char *read_script(const char *name) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/server/behaviour/scripts/%s.mir", name);
    char *source = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    ck_assert_ptr_nonnull(source);
    return source;
}

// A native is given nothing of the test's, so what stands between the machine and the real ones must be static.
static struct {
    ScriptNative real[GAME_API_COUNT];
    bool used[GAME_API_COUNT];
} spy;

static void note_call(ScriptCall *call) {
    spy.used[call->api_id] = true;
    spy.real[call->api_id](call);
}

static void watch_calls(Behaviour *behaviour, const char *source) {
    for (size_t id = 0; id < GAME_API_COUNT; id++) {
        spy.real[id] = behaviour->natives[id];
        behaviour->natives[id] = note_call;
        const char *declaration = script_game_api()->entries[id].declaration;
        if (g_str_has_prefix(declaration, "event ")) {
            g_autofree char *handler = g_strconcat("on ", declaration + strlen("event "), NULL);
            spy.used[id] |= strstr(source, handler) != NULL;
        }
    }
}

static void run_referee_script(void) {
    const char *manifest = SAMPLE_MANIFEST "[party foes]\n";
    g_autofree char *source = read_script("referee");
    g_autoptr(Bundle) files = SAMPLE_FILES("judge.mir", source, "mission.ini", manifest, "parameters/colour", "red");
    g_autoptr(GError) error = NULL;
    g_autoptr(Mission) mission = sample_compile(files, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(Scene) scene = scene_new("");
    watch_calls(scene->behaviour, source);
    Referee *referee = referee_new(scene->behaviour, mission);
    referee_signal(referee, OURS, "go", 2.5);
    while (world_outcome(scene->world).end == END_NONE) {
        scene_tick(scene);
        referee_tick(referee);
        size_t count = 0;
        const ScriptNotice *notices = referee_notices(referee, &count);
        ck_assert_msg(count == 0 && world_now(scene->world) < 100, "%s", count > 0 ? notices->text : "no end");
    }
    ck_assert_int_eq(world_outcome(scene->world).winner, THEIRS);
    const Bulletin *bulletin = referee_bulletin(referee);
    ck_assert_int_eq(bulletin_find(bulletin, POSTING_OBJECTIVE, "b")->state, OBJECTIVE_FAILED);
    ck_assert_uint_eq(bulletin->count, 5); // three objectives, the look and the verdict
    referee_free(referee);
}

TEST(the_scripts_pass_and_use_every_name) {
    run_referee_script();
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
        g_autofree char *source = read_script(SCRIPTS[i]);
        g_autoptr(Scene) scene = scene_new(source);
        watch_calls(scene->behaviour, source);
        SCENE_RUN_UNTIL(scene, scene_logged(scene, "done\n"), 200);
        ck_assert_msg(strcmp(scene->log->str, "done\n") == 0, "%s: %.1500s", SCRIPTS[i], scene->log->str);
    }
    g_autoptr(GString) unused = g_string_new(NULL);
    for (size_t id = 0; id < GAME_API_COUNT; id++) {
        const ScriptApiEntry *entry = &script_game_api()->entries[id];
        const bool is_type =
            g_str_has_prefix(entry->declaration, "handle ") || g_str_has_prefix(entry->declaration, "enum ");
        if (!is_type && !spy.used[id])
            g_string_append_printf(unused, "\n%s %s", entry->owner, entry->declaration);
    }
    ck_assert_msg(unused->len == 0, "no script uses:%.1500s", unused->str);
}

TEST_LOOP(a_script_goes_on_exactly_from_a_save, G_N_ELEMENTS(SCRIPTS)) {
    g_autofree char *source = read_script(SCRIPTS[run]);
    g_autoptr(Scene) unbroken = scene_new(source);
    g_autoptr(Scene) reloaded = scene_new(source);
    for (int tick = 0; !scene_logged(unbroken, "done\n"); tick++) {
        ck_assert_int_lt(tick, 200 * TICKS_PER_SECOND);
        // Most of the scripts' statements run in their first seconds.
        if (tick < 40 || tick % 23 == 0) {
            ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
            scene_reload(reloaded);
        }
        scene_tick(unbroken);
        scene_tick(reloaded);
    }
    ck_assert_str_eq(reloaded->log->str, unbroken->log->str);
    ck_assert_uint_eq(scene_hash(reloaded), scene_hash(unbroken));
}

static void assert_enum_lists(GameApiId id, const char *const *names) {
    g_autoptr(GString) expected = g_string_new("{ ");
    for (const char *const *name = names; *name; name++)
        g_string_append_printf(expected, "%s%s", *name, name[1] ? ", " : " }");
    ASSERT_CONTAINS(script_game_api()->entries[id].declaration, expected->str);
}

TEST(enums_are_in_the_order_of_the_catalogue) {
    assert_enum_lists(API_BLOCK, BLOCK_NAMES);
    assert_enum_lists(API_TECH, TECH_NAMES);
}
