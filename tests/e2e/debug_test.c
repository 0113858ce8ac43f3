// Debug mode through a real server: who is refused, and what is left of a match that was debugged.
#include "common/base/file.h"
#include "protocol/codec/envelope.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "tests/e2e/support/stage.h"

#define REQUEST(KIND, ...) \
    (&(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__##KIND, __VA_ARGS__})

#define BOSS(word)                                              \
    "module Boss : Army { algorithm Main() {\n"                 \
    "    while true {\n"                                        \
    "        await sleep(2)\n"                                  \
    "        units[0].moveTo(home + Vec(" word ", random()))\n" \
    "    }\n"                                                   \
    "} }\n"

static const M44__DebugReport *ask(Stage *stage, Player *player, const M44__DebugRequest *request) {
    const uint32_t number = session_debug(player->session, request);
    AWAIT(stage, session_debug_report(player->session) && session_debug_report(player->session)->answered == number);
    return session_debug_report(player->session);
}

static M44__CodeChange *change_to(const char *text, Arena *arena) {
    const M44__SourceFile file = {MESSAGE_OF(source_file), .path = field_of_text("boss.mir"),
                                  .text = field_of_text(text)};
    M44__SourceFile *kept = arena_copy(arena, &file, sizeof file);
    const M44__CodeChange change = {MESSAGE_OF(code_change), .n_files = 1,
                                    .files = arena_copy(arena, &kept, sizeof kept)};
    return arena_copy(arena, &change, sizeof change);
}

static void assert_all_refused(Stage *stage, Player *player, const char *reason) {
    g_auto(Arena) arena = {0};
    for (M44__DebugRequest__Kind kind = 1; kind <= M44__DEBUG_REQUEST__KIND__CLOSE; kind++) {
        M44__DebugRequest *request = REQUEST(CHANGE, .change = change_to("", &arena));
        request->kind = kind;
        session_debug(player->session, request);
        stage_expect_refusal(stage, player, reason);
    }
    g_autofree char *other = write_test_colony("other", BOSS("1"));
    session_choose_colony(player->session, other);
    stage_expect_refusal(stage, player, "");
    ck_assert(!session_debug_report(player->session) && !session_room(player->session)->paused);
    ck_assert_str_eq(session_room(player->session)->slots[0].colony, "");
}

TEST_LOOP(a_match_that_is_rated_or_has_a_second_person_cannot_be_debugged, 2) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Ada", NULL);
    Player *guest = stage_connect(stage, "Bob", NULL);
    RoomOptions options = stage_room_options();
    options.rated = run == 1;
    session_create_room(host->session, "Two", &options, false);
    AWAIT(stage, session_room(host->session));
    stage_join(stage, guest, host);
    stage_start(stage, host, guest);
    assert_all_refused(stage, host, options.rated ? "rated" : "another person");
    assert_all_refused(stage, guest, options.rated ? "rated" : "another person");
}

TEST(a_spectator_is_a_second_person_and_a_public_server_is_not_single_player) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Ada", NULL);
    Player *watcher = stage_connect(stage, "Bob", NULL);
    stage_watched_skirmish(stage, host, watcher, 0);
    AWAIT(stage, session_view(watcher->session));
    assert_all_refused(stage, host, "another person");
    assert_all_refused(stage, watcher, "another person");
    session_leave_room(watcher->session);
    AWAIT(stage, session_room(host->session)->spectator_count == 0);
    assert_all_refused(stage, host, "single player only");
}

// A match of computers that ends at its time limit, paused at its start.
static void open_watched_match(Stage *stage, Player *player) {
    g_autofree char *colony = write_test_colony("walker", BOSS("9"));
    RoomOptions options = stage_room_options();
    options.time_limit_s = 70;
    session_leave_room(player->session);
    session_create_room(player->session, "Watching", &options, true);
    session_add_computer(player->session, colony, OWN_TEAM, ROOM_HARD);
    session_add_computer(player->session, "idle", OWN_TEAM, ROOM_HARD);
    session_start(player->session);
    const int entered = player->events[SESSION_EVENT_MATCH_ENTERED];
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] > entered);
}

static void run_until_stopped(Stage *stage, Player *player, M44__DebugReport__Stop stop, uint32_t least_tick) {
    Session *session = player->session;
    session_set_pace(session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, session_debug_report(session)->stop == stop && session_debug_report(session)->tick >= least_tick &&
                     session_room(session)->paused);
}

// Gives what `verify` says, which ends with the last tick's hash.
static char *verify(const char *path) {
    g_autoptr(ProgramRun) run = program_run("mirror44-lab", "verify", path, NULL);
    ck_assert_msg(run->status == 0, "%s", run->err);
    return g_strdup(run->out);
}

static char *finish_and_verify(Stage *stage, Player *player) {
    session_set_pace(player->session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, player_is_back_in_room(player));
    g_autofree char *path = test_path("match.replay");
    const int fetched = player->events[SESSION_EVENT_REPLAY_FETCHED];
    session_fetch_replay(player->session, session_recorded_match(player->session), path);
    AWAIT(stage, player->events[SESSION_EVENT_REPLAY_FETCHED] > fetched);
    g_autoptr(Playback) playback = playback_open(path, NULL);
    ck_assert_int_eq(playback_last_tick(playback), 70 * TICKS_PER_SECOND);
    return verify(path);
}

// For a moment, or for MIRROR44_HOLD_SECONDS: tests/run also holds it for ten of a link's time-outs.
static void hold(Stage *stage, const Player *player) {
    const char *asked = g_getenv("MIRROR44_HOLD_SECONDS");
    const int64_t end_us = g_get_monotonic_time() + g_ascii_strtoll(asked ? asked : "1", NULL, 10) * G_USEC_PER_SEC;
    const uint32_t tick = session_debug_report(player->session)->tick;
    while (g_get_monotonic_time() < end_us) {
        stage_pump(stage);
        ck_assert_int_eq(session_status(player->session), SESSION_ONLINE);
    }
    ck_assert_int_eq(player_tick(player), tick);
}

TEST(a_match_that_was_stopped_and_taken_back_ends_as_it_does_undebugged) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    open_watched_match(stage, player);
    g_autofree char *undebugged = finish_and_verify(stage, player);

    open_watched_match(stage, player);
    M44__Breakpoint breakpoint = {MESSAGE_OF(breakpoint), .file = field_of_text("boss.mir"), .line = 4};
    ask(stage, player, REQUEST(BREAK, .n_breakpoints = 1, .breakpoints = &(M44__Breakpoint *){&breakpoint}));
    run_until_stopped(stage, player, M44__DEBUG_REPORT__STOP__BREAKPOINT, 1);
    hold(stage, player);
    const uint32_t stopped_tick = ask(stage, player, REQUEST(BREAK, .n_breakpoints = 0))->tick;
    ck_assert_uint_eq(ask(stage, player, REQUEST(STEP_OVER, .number = 0))->frames[0]->line, 2);
    ask(stage, player, REQUEST(STEP_OVER, .number = 0));
    ask(stage, player, REQUEST(STEP_OVER, .number = 0));
    AWAIT(stage, session_debug_report(player->session)->tick == stopped_tick + 2 * TICKS_PER_SECOND &&
                     session_debug_report(player->session)->stop == M44__DEBUG_REPORT__STOP__STEP &&
                     session_room(player->session)->paused);
    run_until_stopped(stage, player, M44__DEBUG_REPORT__STOP__MATCH_OVER, 1);
    ask(stage, player, REQUEST(SEEK, .has_tick = true, .tick = 1300));
    AWAIT(stage, player_tick(player) == 1300);
    ask(stage, player, REQUEST(TICK, .number = 0));
    session_debug(player->session, REQUEST(CLOSE, .number = 0));
    AWAIT(stage, player_tick(player) == 1301);
    g_autofree char *debugged = finish_and_verify(stage, player);
    ck_assert_str_eq(debugged, undebugged);
    ck_assert_int_eq(player->events[SESSION_EVENT_MATCH_ENTERED], 2);
}

TEST(the_replay_and_a_save_follow_a_match_into_its_other_future) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    g_auto(Arena) arena = {0};
    open_watched_match(stage, player);
    ask(stage, player, REQUEST(INSPECT, .number = 0));
    run_until_stopped(stage, player, M44__DEBUG_REPORT__STOP__MATCH_OVER, 1);
    ask(stage, player, REQUEST(SEEK, .has_tick = true, .tick = 777));
    g_autofree char *save_path = test_path("past.save");
    session_save_match(player->session, save_path);
    AWAIT(stage, player->events[SESSION_EVENT_SAVED] == 1);
    g_autoptr(GBytes) save = file_read(save_path, MAX_SAVE_BYTES, NULL);
    g_autoptr(GBytes) replay = replay_file_of_saved_game(save);
    g_autofree char *replay_path = test_path("past.replay");
    ck_assert(file_write(replay_path, g_bytes_get_data(replay, NULL), g_bytes_get_size(replay), NULL));
    g_autofree char *so_far = verify(replay_path);
    ASSERT_CONTAINS(so_far, "up to tick 777,");

    session_debug(player->session, REQUEST(CHANGE, .change = change_to(BOSS("nine"), &arena)));
    stage_expect_refusal(stage, player, "boss.mir:4:36: unknown name 'nine'");
    ck_assert_uint_eq(ask(stage, player, REQUEST(CHANGE, .change = change_to(BOSS("-9"), &arena)))->last_tick, 777);
    ck_assert_str_eq(bundle_find(session_debug_sources(player->session).own, "boss.mir")->text, BOSS("-9"));
    run_until_stopped(stage, player, M44__DEBUG_REPORT__STOP__MATCH_OVER, 1);
    g_free(finish_and_verify(stage, player));
}
