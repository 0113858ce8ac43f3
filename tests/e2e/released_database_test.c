// A database that 0.2.0 wrote, with rows in every table, as its players and its operator find it today.
#include "common/base/file.h"
#include "tests/e2e/support/stage.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures/"

static Stage *stage_on_released_database(void) {
    g_autoptr(GBytes) released = file_read(FIXTURES "server-version-2.db", 1 << 20, NULL);
    g_autofree char *path = test_write("state/server.db", "");
    ck_assert(file_write(path, g_bytes_get_data(released, NULL), g_bytes_get_size(released), NULL));
    return stage_new_configured("[server]\ntrial_fights = 0\n");
}

static void verify_replay(Stage *stage, const char *match) {
    json_auto_t *exported = stage_admin(stage, "export", match);
    g_autoptr(ProgramRun) verified = program_run("mirror44-lab", "verify", text_at(exported, "replay"), NULL);
    ck_assert_msg(verified->status == 0, "%s", verified->err);
}

TEST(a_database_of_version_2_opens_whole) {
    g_autoptr(Stage) stage = stage_on_released_database();
    ASSERT_COMMAND(stage, 0, "ladder", "1   Ада   1516    1      1\n2   Bob   1484    1      0\n");
    ASSERT_COMMAND(stage, 0, "keys", "000102030405060708090a0b0c0d0e0f  moderator");
    ASSERT_COMMAND(stage, 0, "bans", "for cheating");
    ASSERT_COMMAND(stage, 0, "bans", "mute  192.0.2.1");
    ASSERT_COMMAND(stage, 0, "audit", "2 for cheating");
    ASSERT_COMMAND(stage, 0, "results", "Rated  340911777  4      destroyed  Ада      Bob");
    verify_replay(stage, "1");

    // The match that was running goes on for its player's key, and its replay spans both versions.
    Identity identity;
    ck_assert(identity_load(&identity, FIXTURES "version-1.key", NULL));
    Player *player = stage_connect(stage, "Ада", &identity);
    AWAIT(stage, player_base(player));
    const RoomState *room = session_room(player->session);
    ck_assert(room->id == 2 && room->locked && room->slots[0].rating == 1516);
    ck_assert_str_eq(room->slots[1].name, "Builder");
    stage_move_base(stage, player);
    player_resign(player);
    AWAIT(stage, player_is_back_in_room(player));
    verify_replay(stage, "2");

    const int64_t colony = stage_query(stage, "SELECT id FROM colonies WHERE name = 'Builder' AND owner = 1");
    session_add_stored_computer(player->session, (uint64_t)colony, OWN_TEAM, ROOM_HARD);
    AWAIT(stage, session_room(player->session)->slot_count == 3);
    session_leave_room(player->session);
    const RoomOptions arena = room_arena_options(1, ARENA_FACING);
    session_create_room(player->session, "Pit", &arena, true);
    const int64_t machine = stage_query(stage, "SELECT id FROM colonies WHERE name = 'Rapier' AND games >= 2");
    session_add_stored_computer(player->session, (uint64_t)machine, OWN_TEAM, ROOM_HARD);
    AWAIT(stage, session_room(player->session) && g_str_equal(session_room(player->session)->slots[0].name, "Rapier"));
}
