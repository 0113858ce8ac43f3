#include "server/host/store/records.h"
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
    ck_assert(records_visit(database, &(Fingerprint){"000102030405060708090a0b0c0d0e0f"}, "Renamed", &known, NULL));
    ck_assert(records_visit(database, &(Fingerprint){"ffffffffffffffffffffffffffffffff"}, "Ada", &newcomer, NULL));
    ck_assert(known == 7 && newcomer == 8);
    json_auto_t *results = records_latest_results(database, 10, NULL);
    const char *sector = NULL, *winners = NULL;
    ck_assert_int_eq(json_unpack(results, "[{ss ss}!]", "sector", &sector, "winners", &winners), 0);
    ck_assert_str_eq(sector, "18446744073709551615");
    ck_assert_str_eq(winners, "Ada");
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

TEST(a_result_is_stored_whole_or_not_at_all) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    RoomState room = {.slot_count = 2, .slots[1].player = 12345};
    M44__ColonyResult colony = M44__COLONY_RESULT__INIT;
    M44__MatchResult result = M44__MATCH_RESULT__INIT;
    result.n_colonies = 2;
    result.colonies = (M44__ColonyResult *[]){&colony, &colony};
    g_autoptr(GError) error = NULL;
    ck_assert(!records_add_result(database, &room, &result, &error));
    ASSERT_ERROR(error, "FOREIGN KEY");

    room.slots[1].player = NO_PLAYER;
    ck_assert(records_add_result(database, &room, &result, NULL));
    json_auto_t *results = records_latest_results(database, 10, NULL);
    ck_assert_uint_eq(json_array_size(results), 1);
}
