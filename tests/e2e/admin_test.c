// mirror44-admin and mirror44-server as an operator uses them.
#include "tests/e2e/support/stage.h"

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

static ProgramRun *remote_admin(const Stage *stage, const char *key_path) {
    g_autofree char *invite = invite_format(&stage->invite);
    return program_run("mirror44-admin", "--connect", invite, "--key", key_path, "keys", NULL);
}

TEST(a_granted_key_administers_until_it_is_revoked) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *key_path = test_path("remote.key");
    g_autoptr(ProgramRun) refused = remote_admin(stage, key_path);
    Identity identity;
    ck_assert(identity_load(&identity, key_path, NULL));
    const Fingerprint key = fingerprint_of(&identity.public_key);
    ck_assert_int_eq(refused->status, 1);
    ASSERT_CONTAINS(refused->err, key.text);

    admin(stage, "grant", key.text);
    stage_restart(stage);
    g_autoptr(ProgramRun) allowed = remote_admin(stage, key_path);
    ASSERT_CONTAINS(allowed->out, key.text);

    const SessionConfig config = {.server = stage->invite, .identity = &identity, .name = "remote", .administer = true};
    Player *at_the_prompt = stage_connect_with(stage, &config);
    admin(stage, "revoke", key.text);
    stage_expect_failure(stage, at_the_prompt, "revoked");
    g_autoptr(ProgramRun) revoked = remote_admin(stage, key_path);
    ck_assert_int_eq(revoked->status, 1);
}

TEST(a_backup_restores_and_a_shutdown_records_running_matches) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Ada", NULL);
    json_auto_t *backup = stage_admin(stage, "backup", NULL);
    stage_skirmish(stage, host, "idle");
    admin(stage, "shutdown", NULL);
    stage_expect_failure(stage, host, "shut down");
    ck_assert(local_server_stop(g_steal_pointer(&stage->server)));
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM matches WHERE outcome = 'stopped'"), 1);

    g_autoptr(ProgramRun) too_late = program_run("mirror44-admin", "--state", stage->state_folder, "status", NULL);
    ck_assert_int_eq(too_late->status, 1);
    ASSERT_CONTAINS(too_late->err, "no server is running");

    g_autofree char *database = g_build_filename(stage->state_folder, "server.db", NULL);
    ck_assert_int_eq(rename(json_string_value(json_object_get(backup, "backup")), database), 0);
    stage_restart(stage);
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM matches"), 0);
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM players"), 1);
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
