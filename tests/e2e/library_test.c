// What a server keeps for its players: ratings, colonies and replays.
#include "common/base/file.h"
#include "common/base/random.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "tests/e2e/support/stage.h"

#include <string.h>
#include <zstd.h>

#define SECRET_SOURCE "module Boss : Army { algorithm Main() { } } // the secret plan\n"

static void await_list(Stage *stage, Player *player) {
    const int lists = player->events[SESSION_EVENT_LISTED];
    AWAIT(stage, player->events[SESSION_EVENT_LISTED] > lists || player->refusals->len > 0);
    ck_assert_str_eq(player->refusals->str, "");
}

static const Standing *find_standing(const Player *player, LadderKind kind, const char *name) {
    size_t count = 0;
    const Standing *standings = session_ladder(player->session, kind, &count);
    for (size_t i = 0; i < count; i++)
        if (g_str_equal(standings[i].name, name))
            return &standings[i];
    return NULL;
}

static char *fetch(Stage *stage, Player *player, uint64_t match) {
    char *path = test_path("fetched.replay");
    session_fetch_replay(player->session, match, path);
    AWAIT(stage, player->events[SESSION_EVENT_REPLAY_FETCHED] > 0 || player->refusals->len > 0);
    ck_assert_str_eq(player->refusals->str, "");
    return path;
}

TEST(a_rated_match_moves_both_ratings_and_leaves_a_public_replay) {
    g_autoptr(Stage) stage = stage_new();
    Player *winner = stage_connect(stage, "Winner", NULL);
    Player *loser = stage_connect(stage, "Loser", NULL);
    Player *curious = stage_connect(stage, "Curious", NULL);
    RoomOptions options = stage_room_options();
    options.rated = true;
    session_create_room(winner->session, "Rated", &options, false);
    AWAIT(stage, session_room(winner->session));
    stage_join(stage, loser, winner);
    stage_start(stage, winner, loser);

    // Until it is over, a replay would be a way to spy.
    g_autofree char *early = test_path("early.replay");
    session_fetch_replay(curious->session, 1, early);
    stage_expect_refusal(stage, curious, "no replay");
    player_resign(loser);
    AWAIT(stage, session_result(winner->session) && session_own_slot(winner->session)->rating == 1516);

    session_list_ladder(curious->session, LADDER_PLAYERS);
    await_list(stage, curious);
    ck_assert(find_standing(curious, LADDER_PLAYERS, "Winner")->wins == 1 &&
              find_standing(curious, LADDER_PLAYERS, "Loser")->rating == 1484);
    ck_assert_ptr_null(find_standing(curious, LADDER_PLAYERS, "Curious"));
    ASSERT_COMMAND(stage, 0, "ladder", "Winner  1516");

    session_list_replays(curious->session, 0);
    await_list(stage, curious);
    size_t count = 0;
    const ReplayEntry entry = *session_replays(curious->session, &count);
    ck_assert(count == 1 && g_str_equal(entry.winners, "Winner") &&
              entry.sector == session_result(winner->session)->sector &&
              view_match(session_view(winner->session))->unknown_sector);
    g_autofree char *path = fetch(stage, curious, entry.match);
    g_autoptr(GBytes) file = file_read(path, MAX_REPLAY_BYTES, NULL);
    g_autoptr(GBytes) without_proof = replay_file_public_copy(file);
    ck_assert(g_bytes_equal(file, without_proof));
    g_autoptr(Playback) playback = playback_new(file, NULL);
    ck_assert_uint_eq(playback_result(playback)->ticks, entry.ticks);
}

static bool replay_holds(const char *path, const char *text) {
    enum { MAX_UNPACKED_BYTES = 4 << 20 };
    g_autoptr(GBytes) file = file_read(path, MAX_REPLAY_BYTES, NULL);
    g_autofree char *plain = g_malloc(MAX_UNPACKED_BYTES);
    size_t size = ZSTD_decompress(plain, MAX_UNPACKED_BYTES, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    ck_assert(!ZSTD_isError(size));
    bool found = memmem(plain, size, text, strlen(text)) != NULL;
    // A save inside it is packed once more.
    g_auto(Arena) arena = {0};
    const M44__ReplayPart *part = NULL;
    for (size_t offset = 0; (part = replay_file_read(file, &offset, &arena, NULL));) {
        if (!part->proof || !part->proof->has_save)
            continue;
        size = ZSTD_decompress(plain, MAX_UNPACKED_BYTES, part->proof->save.data, part->proof->save.len);
        ck_assert(!ZSTD_isError(size));
        found = found || memmem(plain, size, text, strlen(text));
    }
    return found;
}

TEST(no_replay_holds_a_password_an_address_or_chat_and_only_the_operators_holds_source) {
    g_autoptr(Stage) stage = stage_new();
    Player *author = stage_connect(stage, "Author", NULL);
    g_autofree char *folder = write_test_colony("Masterpiece", SECRET_SOURCE);
    stage_host(stage, author);
    session_set_password(author->session, "open sesame");
    session_choose_colony(author->session, folder);
    session_add_computer(author->session, "idle", OWN_TEAM, ROOM_NORMAL);
    stage_start(stage, author, NULL);
    session_say(author->session, "attack at dawn", true);
    AWAIT(stage, player_heard(author, CHAT_TEAM, "attack at dawn"));
    player_order_army(author, "Main");
    player_resign(author);
    AWAIT(stage, session_result(author->session));

    g_autofree char *fetched = fetch(stage, stage_connect(stage, "Curious", NULL), 1);
    json_auto_t *answer = stage_admin(stage, "export", "1");
    const char *exported = json_string_value(json_object_get(answer, "replay"));
    ck_assert(replay_holds(fetched, "Author") && replay_holds(exported, "the secret plan"));
    ck_assert(!replay_holds(fetched, "the secret plan") && !replay_holds(fetched, "Boss"));
    const char *const secrets[] = {"open sesame", "127.0.0.1", "attack at dawn"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        ck_assert_msg(!replay_holds(fetched, secrets[i]) && !replay_holds(exported, secrets[i]), "%s", secrets[i]);
}

TEST(a_stored_colony_plays_for_anyone_and_belongs_to_its_owner) {
    g_autoptr(Stage) stage = stage_new_configured("[limits]\ncolonies_per_player = 1\n");
    Player *author = stage_connect(stage, "Author", NULL);
    g_autofree char *folder = write_test_colony("Masterpiece", SECRET_SOURCE);
    for (int upload = 0; upload < 2; upload++) {
        session_store_colony(author->session, folder);
        await_list(stage, author);
    }
    session_store_colony(author->session, "idle");
    stage_expect_refusal(stage, author, "as many colonies");

    stage_restart(stage);
    Player *rival = stage_connect(stage, "Rival", NULL);
    session_list_ladder(rival->session, LADDER_COLONIES);
    await_list(stage, rival);
    const Standing stored = *find_standing(rival, LADDER_COLONIES, "Masterpiece");
    ck_assert_str_eq(stored.owner_name, "Author");
    session_delete_colony(rival->session, stored.id);
    stage_expect_refusal(stage, rival, "no such stored colony");

    stage_host(stage, rival);
    session_add_stored_computer(rival->session, stored.id, OWN_TEAM, ROOM_HARD);
    session_add_stored_computer(rival->session, find_standing(rival, LADDER_COLONIES, "idle")->id, OWN_TEAM, ROOM_HARD);
    stage_start(stage, rival, NULL);
    ck_assert_str_eq(session_room(rival->session)->slots[1].name, "Masterpiece");
    ck_assert_ptr_null(view_find_module(session_view(rival->session), "Boss"));

    author = stage_connect(stage, "Author", &author->identity);
    session_delete_colony(author->session, stored.id);
    await_list(stage, author);
    ck_assert_ptr_null(find_standing(author, LADDER_COLONIES, "Masterpiece"));
}

TEST(idle_time_plays_the_colonies_ladder) {
    g_autoptr(Stage) stage = stage_new();
    Player *author = stage_connect(stage, "Author", NULL);
    g_autofree char *folder =
        write_test_colony("Builder", "module Boss : Army { algorithm Main() { produce(\"Scout\") } }");
    session_store_colony(author->session, folder);
    await_list(stage, author);
    // Between these two, the match soon stalls, and the greater mass wins.
    stage_tamper(stage, "DELETE FROM colonies WHERE name NOT IN ('idle', 'Builder')");
    g_free(test_write("state/server.ini", "[server]\nladder_interval_s = 1000\n"));
    ASSERT_COMMAND(stage, 0, "reload", "reloaded");
    AWAIT(stage, stage_query(stage, "SELECT sum(games) FROM colonies WHERE ladder = 1") == 2);
    ck_assert_int_eq(stage_query(stage, "SELECT rating FROM colonies WHERE name = 'Builder' AND wins = 1"), 1516);
}

TEST(a_single_player_has_one_replay_across_a_save_and_a_load) {
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *player = stage_connect(stage, "Ada", &owner);
    stage_skirmish(stage, player, "swarm");
    stage_move_base(stage, player);
    g_autofree char *save = test_path("match.save");
    session_save_match(player->session, save);
    AWAIT(stage, player->events[SESSION_EVENT_SAVED] == 1);
    session_load_match(player->session, save);
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2);
    session_set_pace(player->session, true, NORMAL_SPEED_PERCENT);
    player_resign(player);
    AWAIT(stage, session_result(player->session));

    g_autofree char *path = fetch(stage, player, session_recorded_match(player->session));
    g_autoptr(Playback) playback = playback_open(path, NULL);
    ck_assert_int_eq(playback_first_tick(playback), 0);
    g_autoptr(ProgramRun) verified = program_run("mirror44-lab", "verify", path, NULL);
    ck_assert_msg(verified->status == 0, "%s", verified->err);
}

// Of all that is shown, in whatever order it is held.
static uint64_t digest(const View *view) {
    uint64_t sum = view_tick(view);
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(&objects[i].record, sizeof objects[i].record);
        sum += random_mix(g_bytes_hash(bytes));
        ck_assert_ptr_nonnull(view_design(view, objects[i].record.design));
    }
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        sum += random_derive(tiles[i].id, tiles[i].ore_t);
    return sum + view_colony(view, 1)->metal_t;
}

TEST(each_seek_shows_what_straight_playback_shows_even_in_a_cut_file) {
    enum { MATCH_S = 120, MATCH_TICKS = MATCH_S * TICKS_PER_SECOND };
    const Identity owner = identity_generate();
    g_autoptr(Stage) stage = stage_new_private(&owner);
    Player *watcher = stage_connect(stage, "Ada", &owner);
    RoomOptions options = stage_room_options();
    options.width_m = options.height_m = 256;
    options.time_limit_s = MATCH_S;
    session_create_room(watcher->session, "Room", &options, true);
    for (int slot = 0; slot < 2; slot++)
        session_add_computer(watcher->session, "swarm", OWN_TEAM, ROOM_HARD);
    session_start(watcher->session);
    AWAIT(stage, session_view(watcher->session));
    session_set_pace(watcher->session, false, MAX_SPEED_PERCENT);
    AWAIT(stage, session_result(watcher->session));
    g_autofree char *path = fetch(stage, watcher, session_recorded_match(watcher->session));
    g_autoptr(GBytes) file = file_read(path, MAX_REPLAY_BYTES, NULL);

    g_autoptr(Playback) whole = playback_new(file, NULL);
    ck_assert_int_eq(playback_last_tick(whole), MATCH_TICKS);
    uint64_t digests[MATCH_TICKS];
    for (int32_t tick = 0; tick < MATCH_TICKS; tick++) {
        playback_go_to(whole, tick);
        digests[tick] = digest(playback_view(whole));
    }
    Random random = {1};
    for (int i = 0; i < 50; i++) {
        const int32_t tick = random_between(&random, 0, MATCH_TICKS - 1);
        playback_go_to(whole, tick);
        ck_assert_uint_eq(digest(playback_view(whole)), digests[tick]);
    }

    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) * 3 / 4);
    g_autoptr(Playback) partial = playback_new(cut, NULL);
    const int32_t last_tick = playback_last_tick(partial);
    ck_assert(last_tick > 0 && last_tick < MATCH_TICKS && !playback_result(partial));
    playback_go_to(partial, last_tick - 1);
    ck_assert_uint_eq(digest(playback_view(partial)), digests[last_tick - 1]);
}
