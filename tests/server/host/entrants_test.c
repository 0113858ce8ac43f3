#include "lobby/elo.h"
#include "server/host/store/access.h"
#include "server/host/store/entrants.h"
#include "tests/support/test.h"

static PlayerId add_player(Database *database) {
    PlayerId player = NO_PLAYER;
    uint32_t rating = 0;
    ck_assert(
        access_visit(database, &(Fingerprint){"000102030405060708090a0b0c0d0e0f"}, "Ada", &player, &rating, NULL));
    return player;
}

static bool store(Database *database, PlayerId owner, LadderKind ladder, const char *name, GError **error) {
    g_autoptr(GBytes) archive = g_bytes_new_static("file", 4);
    Entrant entrant = {.ladder = ladder, .archive = archive};
    g_strlcpy(entrant.name, name, sizeof entrant.name);
    return entrants_store(database, owner, &entrant, "", (EntrantQuota){.per_player = 1, .total_bytes = 100}, error);
}

TEST(each_ladder_has_names_and_a_cap_of_its_own) {
    g_autoptr(Database) database = database_open(NULL, NULL);
    const PlayerId owner = add_player(database);
    ck_assert(store(database, owner, LADDER_COLONIES, "Twin", NULL));
    ck_assert(store(database, owner, LADDER_MACHINES, "Twin", NULL));
    g_autoptr(GError) error = NULL;
    ck_assert(!store(database, owner, LADDER_MACHINES, "Third", &error));
    ASSERT_ERROR(error, "as many machines");

    json_auto_t *machines = entrants_ladder(database, LADDER_MACHINES, 10, owner, NULL);
    ck_assert_uint_eq(json_array_size(machines), 1);
    LadderKind ladder = LADDER_PLAYERS;
    ck_assert(entrants_delete(database, row_integer(json_array_get(machines, 0), "id"), owner, &ladder, NULL));
    ck_assert_int_eq(ladder, LADDER_MACHINES);
    json_auto_t *colonies = entrants_ladder(database, LADDER_COLONIES, 10, owner, NULL);
    ck_assert_uint_eq(json_array_size(colonies), 1);
}

TEST(trial_fights_begin_with_a_players_machine_and_end_when_each_has_had_its_own) {
    enum { TRIALS = 5 };
    g_autoptr(Database) database = database_open(NULL, NULL);
    ck_assert(entrants_register_stock(database, LADDER_MACHINES, "trainer", "", NULL) &&
              entrants_register_stock(database, LADDER_COLONIES, "idle", "", NULL));
    Entrant pair[2];
    ck_assert(entrants_draw_newcomer(database, LADDER_MACHINES, TRIALS, pair, NULL) && pair[0].id == 0);

    ck_assert(store(database, add_player(database), LADDER_MACHINES, "Winner", NULL));
    int fights = 0;
    int expected_gain = 0;
    for (; entrants_draw_newcomer(database, LADDER_MACHINES, TRIALS, pair, NULL) && pair[0].id != 0; fights++) {
        ck_assert(pair[0].ladder == LADDER_MACHINES && pair[1].ladder == LADDER_MACHINES);
        ck_assert(entrants_rate(database, pair, pair[0].archive != NULL, NULL));
        expected_gain += elo_change(2 * expected_gain, 1, fights);
        g_bytes_unref(pair[0].archive ? pair[0].archive : pair[1].archive);
    }
    ck_assert_int_eq(fights, TRIALS);
    json_auto_t *rows = entrants_ladder(database, LADDER_MACHINES, 10, NO_PLAYER, NULL);
    ck_assert_str_eq(row_text(json_array_get(rows, 0), "name"), "Winner");
    ck_assert_int_eq(row_integer(json_array_get(rows, 0), "rating"), ELO_START + expected_gain);
    ck_assert_int_eq(row_integer(json_array_get(rows, 1), "rating"), ELO_START - expected_gain);
}
