#include "server/host/store/access.h"
#include "server/host/store/checkpoints.h"
#include "server/host/store/config.h"
#include "server/host/store/entrants.h"
#include "server/host/store/results.h"
#include "tests/support/test.h"

#include <sqlite3.h>

static char *make_database(const char *sql) {
    char *path = test_path("server.db");
    sqlite3 *connection = NULL;
    ck_assert_int_eq(sqlite3_open(path, &connection), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
    return path;
}

static char *checksum_of(const char *path) {
    g_autofree char *contents = NULL;
    size_t size = 0;
    ck_assert(g_file_get_contents(path, &contents, &size, NULL));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, contents, (gssize)size);
}

TEST(a_database_of_version_1_keeps_its_players_and_results) {
    g_autofree char *sql = NULL;
    ck_assert(g_file_get_contents(SOURCE_DIR "/tests/fixtures/server-version-1.sql", &sql, NULL, NULL));
    g_autofree char *path = make_database(sql);
    g_autoptr(GError) error = NULL;
    g_autoptr(Database) database = database_open(path, &error);
    ASSERT_NO_ERROR(error);

    PlayerId known = NO_PLAYER, newcomer = NO_PLAYER;
    uint32_t rating = 0, no_rating = 0;
    ck_assert(
        access_visit(database, &(Fingerprint){"000102030405060708090a0b0c0d0e0f"}, "Renamed", &known, &rating, NULL));
    ck_assert(
        access_visit(database, &(Fingerprint){"ffffffffffffffffffffffffffffffff"}, "Ada", &newcomer, &no_rating, NULL));
    ck_assert(known == 7 && newcomer == 8 && rating == 1516 && no_rating == 0);
    json_auto_t *results = results_list(database, INT64_MAX, 10, false, NULL);
    const char *sector = NULL, *winners = NULL;
    ck_assert_int_eq(json_unpack(results, "[{ss ss}!]", "sector", &sector, "winners", &winners), 0);
    ck_assert_str_eq(sector, "18446744073709551615");
    ck_assert_str_eq(winners, "Ada");
}

TEST(the_colonies_of_version_1_stay_on_their_ladder_and_machines_get_one_beside_it) {
    g_autofree char *released = NULL;
    ck_assert(g_file_get_contents(SOURCE_DIR "/tests/fixtures/server-version-1.sql", &released, NULL, NULL));
    g_autofree char *sql =
        g_strconcat(released, "INSERT INTO colonies VALUES (3, 7, 'Boss', 'Bold', 1620, 12, 9, x'504B');", NULL);
    g_autofree char *path = make_database(sql);
    g_autoptr(Database) database = database_open(path, NULL);
    ck_assert(entrants_register_stock(database, LADDER_MACHINES, "trainer", "", NULL));

    Entrant colony;
    ck_assert(entrants_fetch(database, 3, &colony, NULL));
    g_autoptr(GBytes) archive = colony.archive;
    ck_assert(colony.ladder == LADDER_COLONIES && colony.rating == 1620 && g_bytes_get_size(archive) == 2);
    json_auto_t *colonies = entrants_ladder(database, LADDER_COLONIES, 10, NO_PLAYER, NULL);
    json_auto_t *machines = entrants_ladder(database, LADDER_MACHINES, 10, NO_PLAYER, NULL);
    ck_assert(json_array_size(colonies) == 1 && json_array_size(machines) == 1);
    ck_assert_str_eq(row_text(json_array_get(colonies, 0), "owner_name"), "Ada");
    ck_assert_int_eq(row_integer(json_array_get(colonies, 0), "wins"), 9);
    ck_assert_str_eq(row_text(json_array_get(machines, 0), "name"), "trainer");
}

TEST_LOOP(a_newer_or_foreign_file_is_refused_and_left_untouched, 3) {
    static const char *const CASES[][2] = {
        {"PRAGMA application_id = 0x4D2D3434; PRAGMA user_version = 99", "version 99"},
        {"CREATE TABLE recipes (name TEXT)", "not a Mirror-44 server's database"},
        {NULL, "not a database"},
    };
    g_autofree char *path = CASES[run][0] ? make_database(CASES[run][0])
                                          : test_write("server.db", "Some notes that were saved under the wrong name.");
    g_autofree char *before = checksum_of(path);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(database_open(path, &error));
    ASSERT_ERROR(error, CASES[run][1]);
    g_autofree char *after = checksum_of(path);
    ck_assert_str_eq(after, before);
}

static bool add_result(Database *database, int64_t recording, PlayerId second_player, GError **error) {
    const RoomState room = {.slot_count = 2, .slots[1].player = second_player};
    M44__ColonyResult colony = M44__COLONY_RESULT__INIT;
    M44__MatchResult result = M44__MATCH_RESULT__INIT;
    result.n_colonies = 2;
    result.colonies = (M44__ColonyResult *[]){&colony, &colony};
    Recorded recorded;
    return database_begin(database, error) &&
           database_end(database, results_add(database, recording, &room, &result, &recorded, error), error);
}

TEST(a_result_is_stored_whole_or_not_at_all) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert(!add_result(database, 1, 12345, &error));
    ASSERT_ERROR(error, "FOREIGN KEY");
    ck_assert(add_result(database, 1, NO_PLAYER, NULL));
    json_auto_t *results = results_list(database, INT64_MAX, 10, false, NULL);
    ck_assert_uint_eq(json_array_size(results), 1);
}

static size_t replay_size(Database *database, int64_t match) {
    g_autoptr(GBytes) replay = replays_read(database, match, 0, 1000, NULL);
    return g_bytes_get_size(replay);
}

TEST(a_replay_stops_at_a_gap_and_the_oldest_are_pruned) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    g_autoptr(GBytes) piece = g_bytes_new_static("1234\0"
                                                 "6789",
                                                 10);
    for (int64_t match = 1; match <= 3; match++) {
        static const size_t STARTS[] = {0, 10, 30, 40};
        for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
            ck_assert(replays_append(database, -match, STARTS[i], piece, NULL));
        ck_assert(add_result(database, -match, NO_PLAYER, NULL));
    }
    ck_assert(replays_prune(database, 59, NULL));
    ck_assert(replay_size(database, 1) == 0 && replay_size(database, 2) == 20 && replay_size(database, 3) == 20);
    json_auto_t *with_replays = results_list(database, INT64_MAX, 10, true, NULL);
    ck_assert_uint_eq(json_array_size(with_replays), 2);
}

static size_t journal_size(Database *database) {
    Checkpoint read;
    g_autoptr(GByteArray) journal = g_byte_array_new();
    ck_assert(checkpoints_read(database, 1, &read, journal, NULL));
    g_bytes_unref(read.save);
    ck_assert_int_gt(read.sequence, 9);
    return journal->len;
}

TEST(a_journal_counts_up_to_a_gap_and_only_for_the_version_that_wrote_it) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    g_autoptr(GBytes) byte = g_bytes_new_static("x", 1);
    const RoomState room = {.options = room_default_options(1), .speed_percent = NORMAL_SPEED_PERCENT};
    ck_assert(
        checkpoints_write(database, &(Checkpoint){.recording = 1, .sequence = 5, .room = room, .save = byte}, NULL));
    for (int64_t sequence = 6; sequence <= 9; sequence += sequence == 7 ? 2 : 1)
        ck_assert(checkpoints_add_journal(database, 1, sequence, byte, NULL));
    ck_assert_uint_eq(journal_size(database), 2);
    ck_assert(database_run(database, "UPDATE checkpoints SET version = '0.0.1'", NULL, NULL));
    ck_assert_uint_eq(journal_size(database), 0);
}

TEST(a_ban_lapses_and_covers_a_key_or_an_address) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    const Fingerprint key = {"000102030405060708090a0b0c0d0e0f"};
    Access access;
    ck_assert(access_impose(database, "ban", "192.0.2.1", FOR_EVER, "spam", NULL) &&
              access_impose(database, "ban", key.text, 1, "long ago", NULL));
    ck_assert(access_look_up(database, &key, "192.0.2.10", &access, NULL) && access.banned_until == 0);
    ck_assert(access_look_up(database, &key, "192.0.2.1", &access, NULL) && access.banned_until == FOR_EVER);
    ck_assert_str_eq(access.ban_reason, "spam");
}

static void grant_meanwhile(void *database) {
    g_autofree char *path = test_path("second.db");
    g_autoptr(GError) error = NULL;
    ck_assert(!database_back_up(database, path, NULL, &error));
    ASSERT_ERROR(error, "under way");
    ck_assert(access_grant(database, &(Fingerprint){"000102030405060708090a0b0c0d0e0f"}, ROLE_PLAYER, "", NULL));
}

TEST(a_long_backup_lets_other_writes_through_and_holds_them) {
    g_autofree char *path = test_path("server.db");
    g_autofree char *backup_path = test_path("backup.db");
    g_autoptr(Database) database = database_open(path, NULL);
    ck_assert(database_run(database, "INSERT INTO replay_pieces VALUES (1, 0, zeroblob(5000000))", NULL, NULL));
    ck_assert(database_back_up(database, backup_path, &(Interlude){grant_meanwhile, database}, NULL));

    g_autoptr(Database) backup = database_open(backup_path, NULL);
    int64_t size = 0;
    ck_assert(database_number(
        backup, "SELECT length(bytes) FROM replay_pieces, grants, pragma_integrity_check WHERE integrity_check = 'ok'",
        NULL, &size, NULL));
    ck_assert_int_eq(size, 5000000);
}

TEST(the_sample_configuration_shows_every_default) {
    g_autofree char *sample = NULL;
    ck_assert(g_file_get_contents(SOURCE_DIR "/deploy/server.ini", &sample, NULL, NULL));
    g_autoptr(GRegex) commented_setting = g_regex_new("^;(?=\\w)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *uncommented = g_regex_replace(commented_setting, sample, -1, 0, "", 0, NULL);
    g_autofree char *path = test_write("server.ini", uncommented);
    HostConfig shown, defaults;
    ck_assert(host_config_load(&shown, path, NULL) && host_config_load(&defaults, NULL, NULL));
    ck_assert_str_eq(shown.name, defaults.name);
    ck_assert(invite_same_place(&shown.listen, &defaults.listen) && shown.discoverable == defaults.discoverable &&
              shown.allow_list == defaults.allow_list);
    const size_t numbers = offsetof(HostConfig, ladder_interval_s);
    ck_assert_mem_eq((const char *)&shown + numbers, (const char *)&defaults + numbers, sizeof shown - numbers);
}
