// Matches outlive the server's process, and a disk that is full.
#include "common/base/units.h"
#include "tests/e2e/support/stage.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

// The stage's server is a new one, on another port.
static Player *come_back(Stage *stage, Player *player) {
    const Identity identity = player->identity;
    stage_disconnect(stage, player);
    player = stage_connect(stage, "Ada", &identity);
    AWAIT(stage, player_base(player));
    return player;
}

static void resign_and_verify_replay(Stage *stage, Player *player) {
    player_resign(player);
    AWAIT(stage, session_result(player->session));
    g_autofree char *match = g_strdup_printf("%d", (int)session_recorded_match(player->session));
    json_auto_t *exported = stage_admin(stage, "export", match);
    g_autoptr(ProgramRun) verified =
        program_run("mirror44-lab", "verify", json_string_value(json_object_get(exported, "replay")), NULL);
    ck_assert_msg(verified->status == 0, "%s", verified->err);
    ck_assert_int_eq(stage_query(stage, "SELECT (SELECT count(*) FROM checkpoints) + (SELECT count(*) FROM journals)"),
                     0);
}

TEST(after_a_restart_players_come_back_by_themselves_and_nothing_is_lost) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    stage_join(stage, guest, host);
    stage_start(stage, host, guest);
    stage_move_base(stage, host);
    const int32_t seen = player_tick(host);
    const Identity absent = guest->identity;
    stage_disconnect(stage, guest);

    stage_restart_in_place(stage);
    AWAIT(stage, host->events[SESSION_EVENT_MATCH_ENTERED] == 2 && player_base(host));
    ck_assert_int_ge(player_tick(host), seen);
    ck_assert(session_room(host->session)->paused && session_room(host->session)->pause_cause == PAUSE_FOR_RETURN);

    stage_connect(stage, "Guest", &absent);
    AWAIT(stage, !session_room(host->session)->paused);
    resign_and_verify_replay(stage, host);
}

TEST(after_a_crash_the_new_server_tells_old_links_so_and_they_need_not_time_out) {
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    Player *idler = stage_connect(stage, "Idler", NULL);
    stage_skirmish(stage, player, "idle");
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM checkpoints") == 1);
    stage_crash_in_place(stage);
    stage_expect_failure(stage, idler, "may have restarted");
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2 && player_base(player));
    stage_move_base(stage, player);
}

TEST(a_match_comes_back_from_each_of_twenty_kills) {
    enum { KILLS = 20, LONGEST_LIFE_US = 250000 };
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    stage_skirmish(stage, player, "swarm");
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM checkpoints") == 1);
    Random random = {44};
    int32_t recovered = 0;
    for (int kill = 0; kill < KILLS; kill++) {
        player_order_army(player, kill % 2 ? "Stop" : "Main");
        // Some lives are long enough for a journal. Others end while the first checkpoint is being written.
        const bool journalled = kill % 10 == 0;
        AWAIT(stage, !journalled || stage_query(stage, "SELECT count(*) FROM journals") > 0);
        const int64_t death_us = g_get_monotonic_time() + (int64_t)random_below(&random, LONGEST_LIFE_US);
        AWAIT(stage, g_get_monotonic_time() > death_us);
        stage_crash(stage);
        const int64_t tick = stage_match_tick(stage);
        ck_assert_int_gt(tick, recovered + (journalled ? 1 : 0));
        recovered = (int32_t)tick;
        ck_assert_int_eq(stage_query(stage, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
        player = come_back(stage, player);
    }
    resign_and_verify_replay(stage, player);
}

static off_t log_size(const Stage *stage) {
    g_autofree char *path = g_build_filename(stage->state_folder, "server.db-wal", NULL);
    struct stat file;
    ck_assert_int_eq(stat(path, &file), 0);
    return file.st_size;
}

TEST(a_kill_in_the_middle_of_a_checkpoint_leaves_the_one_before_and_its_journal) {
    enum { SPILLED_BYTES = 4 << 20 };
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    stage_skirmish(stage, player, "swarm");
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM journals") >= 2);
    // The old checkpoint has been deleted by now. This pushes the open transaction out to the disk, and never ends.
    stage_tamper(stage, "CREATE TRIGGER stall AFTER INSERT ON checkpoints BEGIN "
                        "INSERT INTO journals VALUES (0, 0, zeroblob(8000000)); "
                        "SELECT count(*) FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) "
                        "SELECT i FROM n); END");
    kill(local_server_pid(stage->server), SIGTERM);
    AWAIT(stage, log_size(stage) > SPILLED_BYTES);
    stage_kill(stage);
    stage_tamper(stage, "DROP TRIGGER stall");

    stage_restart(stage);
    ck_assert_int_ge(stage_match_tick(stage), TICKS_PER_SECOND);
    resign_and_verify_replay(stage, come_back(stage, player));
}

TEST(a_match_that_fails_twice_is_parked_and_the_server_goes_on) {
    g_autoptr(Stage) stage = stage_new();
    stage_skirmish(stage, stage_connect(stage, "Ada", NULL), "idle");
    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));
    stage_tamper(stage, "UPDATE checkpoints SET save = substr(save, 1, 100)");
    for (int start = 1; start <= 3; start++) {
        stage_restart(stage);
        ck_assert_int_eq(stage_query(stage, "SELECT attempts FROM checkpoints"), MIN(start, 2));
    }
    ASSERT_COMMAND(stage, 0, "parked", "attempts\n1 ");
    ASSERT_COMMAND(stage, 0, "parked delete 1", "deleted");
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM replay_pieces"), 0);
}

static void limit_files(const Stage *stage, rlim_t bytes) {
    struct rlimit limit;
    ck_assert_int_eq(prlimit(local_server_pid(stage->server), RLIMIT_FSIZE, NULL, &limit), 0);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    ck_assert_int_eq(prlimit(local_server_pid(stage->server), RLIMIT_FSIZE, &limit, NULL), 0);
}

TEST(a_disk_that_takes_no_writes_ends_no_match_and_loses_no_result) {
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    stage_skirmish(stage, player, "swarm");
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM checkpoints") == 1);
    limit_files(stage, 1);
    const int32_t full_at = player_tick(player);
    AWAIT(stage, player_tick(player) > full_at + 20 && stage_status(stage, "failed_writes") > 0);
    ASSERT_COMMAND(stage, 1, "backup", "backups/server-");

    player = come_back(stage, player);
    stage_move_base(stage, player);
    player_resign(player);
    AWAIT(stage, session_result(player->session));
    ck_assert_uint_eq(session_recorded_match(player->session), 0);

    limit_files(stage, RLIM_INFINITY);
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM matches") == 1);
    ck_assert_int_eq(stage_query(stage, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
}

TEST(on_a_disk_that_is_nearly_full_replays_and_uploads_stop_first) {
    g_autoptr(Stage) stage = stage_new_configured("[limits]\ndisk_reserve_mb = 1000000000\n");
    Player *player = stage_connect(stage, "Ada", NULL);
    session_store_colony(player->session, "swarm");
    stage_expect_refusal(stage, player, "no room");
    stage_skirmish(stage, player, "idle");
    stage_restart(stage);
    player = come_back(stage, player);
    player_resign(player);
    AWAIT(stage, session_result(player->session));
    ck_assert_int_eq(stage_query(stage, "SELECT replay_bytes FROM matches"), 0);
}
