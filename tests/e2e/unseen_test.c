// What a real server tells a player must not depend on what the enemy does out of sight.
#include "tests/e2e/support/stage.h"

enum { MATCH_S = 70, LAST_COMPARED_TICK = (MATCH_S - 5) * TICKS_PER_SECOND };

#define OBSERVER                                                                                             \
    "module Boss : Army {\n"                                                                                 \
    "    on Spawned() { keep(\"Miner\", 4) }\n"                                                              \
    "    on Produced(unit: Unit) { print(\"{unit.id} {units.map(u => u.position)} {metal} {random()}\") }\n" \
    "}\n"
#define QUIET_ENEMY "module Boss : Army { algorithm Main() { } }\n"
#define BUSY_ENEMY "module Boss : Army { algorithm Main() { keep(\"Miner\", 9); print(random()) } }\n"

static void note_news(GString *transcript, View *view) {
    view_advance(view, 0, 0);
    size_t count = 0;
    const ViewNotice *notices = view_notices(view, &count);
    for (size_t i = 0; i < count && notices[i].tick <= LAST_COMPARED_TICK; i++)
        g_string_append_printf(transcript, "%d %d %u %d,%d %s\n", notices[i].tick, notices[i].kind, notices[i].object,
                               notices[i].point.x, notices[i].point.y, notices[i].text);
}

// Plays to the time limit. The transcript has every notice, and then the ids and designs of all that the view holds.
static char *play(Stage *stage, Player *player, const char *enemy_source) {
    g_autofree char *own = write_test_colony("Observer", OBSERVER);
    g_autofree char *enemy = write_test_colony("Enemy", enemy_source);
    RoomOptions options = stage_room_options();
    options.width_m = options.height_m = 1024;
    options.time_limit_s = MATCH_S;
    session_create_room(player->session, "Room", &options, false);
    session_choose_colony(player->session, own);
    session_add_computer(player->session, enemy, OWN_TEAM, ROOM_HARD);
    stage_start(stage, player, NULL);
    session_set_pace(player->session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, session_result(player->session));

    GString *transcript = g_string_new(NULL);
    View *view = session_view(player->session);
    note_news(transcript, view);
    size_t count = 0;
    view_objects(view, &count);
    g_string_append_printf(transcript, "%zu objects, %zu designs:", count, view_design_count(view));
    for (uint32_t id = 1; id <= count; id++)
        g_string_append_printf(transcript, " %d", view_object(view, id) ? view_object(view, id)->record.design : -1);
    return g_string_free(transcript, FALSE);
}

TEST(unseen_enemy_activity_changes_nothing_that_a_player_decodes) {
    g_auto(GStrv) transcripts = g_new0(char *, 3);
    for (int busy = 0; busy < 2; busy++) {
        const Identity owner = identity_generate();
        g_autoptr(Stage) stage = stage_new_private(&owner);
        Player *player = stage_connect(stage, "Ada", &owner);
        transcripts[busy] = play(stage, player, busy ? BUSY_ENEMY : QUIET_ENEMY);
        ck_assert_int_eq(session_result(player->session)->colonies[1]->mined_t > 0, busy);
    }
    ASSERT_CONTAINS(transcripts[0], "Miner\n");
    ASSERT_CONTAINS(transcripts[0], "5 objects");
    ck_assert_str_eq(transcripts[0], transcripts[1]);
}
