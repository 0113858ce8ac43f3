// mirror44-admin and mirror44-server as an operator uses them.
#include "common/base/units.h"
#include "tests/e2e/support/stage.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void admin(Stage *stage, const char *command, const char *operand) {
    json_decref(stage_admin(stage, command, operand));
}

TEST(an_operator_sees_pauses_and_closes_a_match) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Ада", NULL);
    stage_skirmish(stage, host, "idle");
    json_auto_t *status = stage_admin(stage, "status", NULL);
    int players = 0, rooms = 0, late_ticks = 0, id = 0, tick = 0;
    ck_assert_int_eq(json_unpack(status, "{si si si s[{si si}]}", "players", &players, "rooms", &rooms, "late_ticks",
                                 &late_ticks, "matches", "id", &id, "tick", &tick),
                     0);
    ck_assert(players == 1 && rooms == 1 && id == 1 && tick > 0);
    g_autoptr(ProgramRun) table = program_run("mirror44-admin", "--state", stage->state_folder, "rooms", NULL);
    ck_assert_str_eq(table->out, "id  name       host  phase    sector  colonies  people\n"
                                 "1   Test room  Ада   running  44      2         1\n");

    admin(stage, "say", "back in five");
    admin(stage, "pause", "1");
    AWAIT(stage, player_heard(host, CHAT_OPERATOR, "back in five") && session_room(host->session)->paused);
    session_set_pace(host->session, false, NORMAL_SPEED_PERCENT);
    stage_expect_refusal(stage, host, "operator has paused");
    admin(stage, "resume", "1");
    stage_move_base(stage, host);

    admin(stage, "close", "1");
    stage_expect_refusal(stage, host, "closed the room");
    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM matches WHERE outcome = 'stopped'") == 1);
    json_auto_t *results = stage_admin(stage, "results", NULL);
    ck_assert_uint_eq(json_array_size(json_object_get(results, "results")), 1);

    admin(stage, "kick", "1");
    stage_expect_failure(stage, host, "operator has disconnected you");
}

static ProgramRun *remote_admin(const Stage *stage, const char *key_path, const char *command) {
    g_autofree char *invite = invite_format(&stage->invite);
    return program_run("mirror44-admin", "--connect", invite, "--key", key_path, command, NULL);
}

static void grant(Stage *stage, const Identity *identity, const char *role_and_label) {
    const Fingerprint key = fingerprint_of(&identity->public_key);
    g_autofree char *line = g_strdup_printf("grant %s %s", key.text, role_and_label);
    ASSERT_COMMAND(stage, 0, line, "granted");
}

TEST(a_granted_key_administers_within_its_role_until_it_is_revoked) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *key_path = test_path("remote.key");
    g_autoptr(ProgramRun) refused = remote_admin(stage, key_path, "status");
    Identity identity;
    ck_assert(identity_load(&identity, key_path, NULL));
    const Fingerprint key = fingerprint_of(&identity.public_key);
    ck_assert_int_eq(refused->status, 1);
    ASSERT_CONTAINS(refused->err, key.text);

    grant(stage, &identity, "moderator my laptop");
    ASSERT_COMMAND(stage, 0, "keys", "my laptop");
    g_autoptr(ProgramRun) allowed = remote_admin(stage, key_path, "status");
    g_autoptr(ProgramRun) beyond_role = remote_admin(stage, key_path, "shutdown");
    ck_assert(allowed->status == 0 && beyond_role->status == 1);
    json_auto_t *audit = stage_admin(stage, "audit", NULL);
    const char *actor = NULL, *outcome = NULL, *target = NULL;
    ck_assert_int_eq(
        json_unpack(audit, "{s[{ss ss} {ss}!]}", "audit", "actor", &actor, "outcome", &outcome, "target", &target), 0);
    ck_assert_str_eq(actor, key.text);
    ASSERT_CONTAINS(outcome, "only an operator");
    ASSERT_CONTAINS(target, "moderator my laptop");

    const SessionConfig config = {.server = stage->invite, .identity = &identity, .name = "remote", .administer = true};
    Player *at_the_prompt = stage_connect_with(stage, &config);
    admin(stage, "revoke", key.text);
    stage_expect_failure(stage, at_the_prompt, "may not administer");
    stage_restart(stage);
    g_autoptr(ProgramRun) revoked = remote_admin(stage, key_path, "status");
    ck_assert_int_eq(revoked->status, 1);
}

static Player *knock(Stage *stage, const Identity *identity) {
    return stage_connect_with(stage, &(SessionConfig){.server = stage->invite, .identity = identity, .name = "Again"});
}

TEST(mutes_and_bans_act_at_once_and_last_until_lifted) {
    g_autoptr(Stage) stage = stage_new();
    Player *rude = stage_connect(stage, "Rude", NULL);
    stage_host(stage, rude);
    ASSERT_COMMAND(stage, 1, "ban 1 7", "not a time");
    ASSERT_COMMAND(stage, 1, "say forged\nline", "control character");
    ASSERT_COMMAND(stage, 0, "mute 1 1h", "for: 1h");
    ASSERT_COMMAND(stage, 0, "bans", "Rude");
    session_say(rude->session, "hello", false);
    stage_expect_refusal(stage, rude, "muted");

    ASSERT_COMMAND(stage, 0, "ban 1 7d for spamming", "for: 7d");
    stage_expect_failure(stage, rude, "banned");
    ASSERT_CONTAINS(session_failure(rude->session).detail, "for spamming\nuntil 2");
    stage_restart(stage);
    stage_expect_failure(stage, knock(stage, &rude->identity), "banned");
    ASSERT_COMMAND(stage, 0, "unban 1", "lifted");
    Player *forgiven = stage_connect(stage, "Polite", &rude->identity);

    // The operator comes from the same address, and is not locked out.
    ASSERT_COMMAND(stage, 0, "ban 127.0.0.1", "for: ever");
    stage_expect_failure(stage, forgiven, "banned");
    ASSERT_COMMAND(stage, 0, "unban 127.0.0.1", "lifted");
}

// The reader reads nothing at all for a second of the match. Gives how many bans it got.
static size_t list_bans_slowly(Stage *stage, const Player *host, Session *reader) {
    session_administer(reader, (const char *const[]){"bans", NULL});
    const int32_t until = player_tick(host) + TICKS_PER_SECOND;
    AWAIT(stage, player_tick(host) > until);
    size_t count = 0;
    const SessionEvent *event = NULL;
    for (; count == 0; stage_pump(stage)) {
        session_poll(reader);
        ck_assert_int_eq(session_status(reader), SESSION_ONLINE);
        event = session_events(reader, &count);
    }
    json_auto_t *answer = json_loads(event->text, 0, NULL);
    return json_array_size(json_object_get(answer, "bans"));
}

TEST(ten_thousand_bans_reach_a_slow_reader_while_ticks_stay_on_time) {
    enum { MOST_TRIES = 12 };
    g_autoptr(Stage) stage = stage_new();
    stage_tamper(stage, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000) "
                        "INSERT INTO sanctions SELECT printf('%032x', i), 'ban', NULL, printf('%200d', i), 0 FROM n");
    const Identity identity = identity_generate();
    grant(stage, &identity, "moderator");
    Player *host = stage_connect(stage, "Host", NULL);
    stage_skirmish(stage, host, "idle");
    Player *reader = stage_connect_with(
        stage, &(SessionConfig){.server = stage->invite, .identity = &identity, .name = "slow", .administer = true});
    g_ptr_array_steal_index(stage->players, 1);

    // A busy machine makes some tries late; a list that held up the match would make them all so.
    json_int_t late_ticks = stage_status(stage, "late_ticks");
    for (json_int_t tries = 1, before = -1; late_ticks != before; tries++) {
        ck_assert_int_le(tries, MOST_TRIES);
        before = late_ticks;
        ck_assert_uint_eq(list_bans_slowly(stage, host, reader->session), 10000);
        late_ticks = stage_status(stage, "late_ticks");
    }
    g_ptr_array_add(stage->players, reader);
}

TEST(no_text_forges_a_line_of_the_log_or_steers_the_operators_terminal) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *log_path = test_path("log");
    const int terminal = dup(STDERR_FILENO);
    ck_assert_ptr_nonnull(freopen(log_path, "w", stderr));
    stage->logs = true;
    stage_restart(stage);
    dup2(terminal, STDERR_FILENO);
    close(terminal);

    static const char *const STEERING[] = {"a\nb",
                                           "a\rb",
                                           "\033[2J",
                                           "\xC2\x9B"
                                           "2J",
                                           "a\u2028b",
                                           "\xE2\x80\xAE"
                                           "b"};
    Player *player = stage_connect(stage, "%s%n", NULL);
    stage_host(stage, player);
    for (size_t i = 0; i < G_N_ELEMENTS(STEERING); i++) {
        const SessionConfig config = {.server = stage->invite, .identity = &player->identity, .name = STEERING[i]};
        stage_expect_failure(stage, stage_connect_with(stage, &config), "does not accept that name");
        session_say(player->session, STEERING[i], false);
        stage_expect_refusal(stage, player, "control character");
    }
    // What gets in by other ways is replaced on its way out.
    stage_tamper(stage, "INSERT INTO sanctions VALUES ('192.0.2.1', 'ban', NULL, char(27, 10), 0)");
    ASSERT_COMMAND(stage, 0, "bans", "  \uFFFD\uFFFD\n");
    g_free(test_write("state/server.ini", "[server]\n\033[2J = 1\n"));
    ASSERT_COMMAND(stage, 1, "reload", "server.ini:2");
    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));

    g_autofree char *log = NULL;
    ck_assert(g_file_get_contents(log_path, &log, NULL, NULL));
    ASSERT_CONTAINS(log, "(%s%n) came from 127.0.0.1");
    ASSERT_CONTAINS(log, "reload: ");
    ck_assert_msg(g_regex_match_simple("\\A([0-9T:-]{19}Z \\P{C}*\n)+\\z", log, 0, 0), "%s", log);
}

TEST(settings_are_checked_applied_and_reloaded) {
    g_autoptr(Stage) stage =
        stage_new_configured("[server]\nname = Клуб\n[limits]\nplayers = 2\nrooms = 1\nserver_units = 3000\n");
    Player *first = stage_connect(stage, "First", NULL);
    Player *second = stage_connect(stage, "Second", NULL);
    ck_assert_str_eq(session_server(first->session)->name, "Клуб");
    const Identity third = identity_generate();
    stage_expect_failure(stage, knock(stage, &third), "full");
    stage_host(stage, first);
    const RoomOptions options = stage_room_options();
    session_create_room(second->session, "One too many", &options, false);
    stage_expect_refusal(stage, second, "as many rooms");
    session_add_computer(first->session, "idle", OWN_TEAM, ROOM_EASY);
    session_start(first->session);
    stage_expect_refusal(stage, first, "no capacity");

    g_free(test_write("state/server.ini", "[server]\nalow_list = yes\n"));
    g_autoptr(ProgramRun) check =
        program_run("mirror44-server", "--state", stage->state_folder, "--listen", "127.0.0.1:0", "--check", NULL);
    ck_assert_int_eq(check->status, 1);
    ASSERT_CONTAINS(check->err, "server.ini:2:");
    ASSERT_COMMAND(stage, 1, "reload", "allow_list");
    ASSERT_COMMAND(stage, 0, "status", "Клуб");

    grant(stage, &first->identity, "player");
    g_free(test_write("state/server.ini", "[server]\nallow_list = yes\n"));
    kill(local_server_pid(stage->server), SIGHUP);
    stage_expect_failure(stage, second, "only keys on its list");
    stage_start(stage, first, NULL);
}

TEST(a_backup_restores) {
    g_autoptr(Stage) stage = stage_new();
    stage_connect(stage, "Ada", NULL);
    json_auto_t *backup = stage_admin(stage, "backup", NULL);
    Player *later = stage_connect(stage, "Later", NULL);
    admin(stage, "shutdown", NULL);
    stage_expect_failure(stage, later, "shut down");
    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));
    ASSERT_COMMAND(stage, 1, "status", "no server is running");

    g_autofree char *database = g_build_filename(stage->state_folder, "server.db", NULL);
    ck_assert_int_eq(rename(json_string_value(json_object_get(backup, "backup")), database), 0);
    stage_restart(stage);
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM players"), 1);
}

TEST(other_users_cannot_read_the_database_even_in_an_open_folder) {
    umask(0);
    g_autoptr(Stage) stage = stage_new_configured("");
    stage_connect(stage, "Ada", NULL);
    const char *const names[] = {"server.db", "server.db-wal", "server.key", "operator.key"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(stage->state_folder, names[i], NULL);
        struct stat file;
        ck_assert_int_eq(stat(path, &file), 0);
        ck_assert_msg((file.st_mode & (S_IRWXG | S_IRWXO)) == 0, "%s is open to others", names[i]);
    }
}

TEST(a_drained_server_lets_its_matches_end) {
    g_autoptr(Stage) stage = stage_new();
    Player *playing = stage_connect(stage, "Playing", NULL);
    Player *late = stage_connect(stage, "Late", NULL);
    stage_skirmish(stage, playing, "idle");
    ASSERT_COMMAND(stage, 0, "drain", "matches left: 1");
    stage_host(stage, late);
    session_start(late->session);
    stage_expect_refusal(stage, late, "about to stop");
    player_resign(playing);
    stage_expect_failure(stage, playing, "shut down");
    ck_assert_ptr_nonnull(session_result(playing->session));
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM matches"), 1);
}

static char *http_get(uint16_t port, const char *path) {
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in address = loopback_address(port);
    ck_assert_int_eq(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    dprintf(connection, "GET %s HTTP/1.0\r\n\r\n", path);
    GString *response = g_string_new(NULL);
    char block[1024];
    for (ssize_t size; (size = read(connection, block, sizeof block)) > 0;)
        g_string_append_len(response, block, size);
    close(connection);
    return g_string_free(response, FALSE);
}

TEST(metrics_and_health_are_served_when_asked_for) {
    g_autoptr(Stage) stage = stage_new_configured("[server]\nmetrics = 127.0.0.1:0\n");
    stage_connect(stage, "Ada", NULL);
    const uint16_t port = (uint16_t)stage_status(stage, "metrics_port");
    g_autofree char *metrics = http_get(port, "/metrics");
    ASSERT_CONTAINS(metrics, "# TYPE mirror44_players gauge\nmirror44_players 1\n");
    g_autofree char *health = http_get(port, "/health");
    ASSERT_CONTAINS(health, " 200 OK");
}

TEST(mistakes_get_a_plain_message_and_the_right_status) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(ProgramRun) misspelt = program_run("mirror44-admin", "--state", stage->state_folder, "staus", NULL);
    ck_assert_int_eq(misspelt->status, 2);
    ASSERT_CONTAINS(misspelt->err, "did you mean 'status'");
    g_autoptr(ProgramRun) no_room = program_run("mirror44-admin", "--state", stage->state_folder, "close", "7", NULL);
    ck_assert_int_eq(no_room->status, 1);
    ASSERT_CONTAINS(no_room->err, "no room 7");

    g_autoptr(ProgramRun) same_folder =
        program_run("mirror44-server", "--state", stage->state_folder, "--listen", "127.0.0.1:0", NULL);
    ck_assert_int_eq(same_folder->status, 1);
    ASSERT_CONTAINS(same_folder->err, "another server is using this folder");
    g_autofree char *other_folder = test_path("other");
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", stage->invite.port);
    g_autoptr(ProgramRun) same_port =
        program_run("mirror44-server", "--state", other_folder, "--listen", address, NULL);
    ck_assert_int_eq(same_port->status, 1);
    ASSERT_CONTAINS(same_port->err, "cannot listen on");
    ck_assert_int_eq(stage_status(stage, "rooms"), 0);
}
