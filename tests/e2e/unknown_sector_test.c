// A real server keeps an unknown sector to itself until the match is over.
#include "maps/unknown_land.h"
#include "protocol/replay/playback.h"
#include "tests/e2e/support/stage.h"

enum { SIDE_M = 512, SIGHT_M = 20 + 2 * VIEW_TILE_M }; // a base's, and what tiles add to it

static bool has_ground(const Player *player) {
    const View *view = session_view(player->session);
    size_t tiles = 0;
    size_t deposits = 0;
    if (view) {
        view_tiles(view, &tiles);
        view_packed_deposits(view, &deposits);
    }
    return tiles > 0 && deposits > 0 && player_tick(player) > 0;
}

// It has land only in sight of the first so many starts. Adds the tiles that have any to `seen`.
static void assert_told_no_more(const Player *player, size_t start_count, GArray *seen) {
    const View *view = session_view(player->session);
    ck_assert_uint_eq(session_room(player->session)->options.sector, stage_room_options().sector);
    ck_assert(view_match(view)->unknown_sector && view_match(view)->sector == 0);
    g_autoptr(Terrain) outline = terrain_unpack_origin(view_map(view), NULL);
    ck_assert(terrain_regions(outline)->region_count == 0 && terrain_deposit_count(outline) == 0);
    size_t count = 0;
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++) {
        const Cell tile = tile_of_id(tiles[i].id);
        const Point middle = cell_centre((Cell){tile.x * VIEW_TILE_M + 4, tile.y * VIEW_TILE_M + 4});
        bool is_near = false;
        for (size_t start = 0; start < start_count; start++)
            is_near |= point_distance(middle, terrain_start(outline, start)) < SIGHT_M * METRE;
        if (tiles[i].flags & TILE_EXPLORED)
            g_array_append_vals(seen, &tiles[i], 1);
        g_assert_true(tiles[i].flags & TILE_EXPLORED
                          ? is_near
                          : memcmp(tiles[i].land, &(TileRecord){0}.land, sizeof tiles->land) == 0);
    }
}

static void assert_land_is_of(uint64_t number, const GArray *seen) {
    g_autoptr(Terrain) terrain = terrain_generate((SectorSpec){number, SIDE_M, SIDE_M, .start_count = 2}, NULL);
    ck_assert_uint_gt(seen->len, 0);
    for (guint i = 0; i < seen->len; i++) {
        const TileRecord *tile = &g_array_index(seen, TileRecord, i);
        const Cell place = tile_of_id(tile->id);
        const LandPiece piece = terrain_piece(terrain, (Cell){place.x * VIEW_TILE_M, place.y * VIEW_TILE_M});
        for (int32_t cell = 0; cell < VIEW_TILE_M * VIEW_TILE_M; cell++)
            g_assert_cmpuint(tile_row_cell(tile->land[cell / VIEW_TILE_M], cell % VIEW_TILE_M), ==,
                             piece.kinds[cell / VIEW_TILE_M][cell % VIEW_TILE_M]);
    }
}

static void assert_replay_names(Stage *stage, Player *player, uint64_t number) {
    g_autofree char *path = test_path("fetched.replay");
    session_fetch_replay(player->session, session_recorded_match(player->session), path);
    AWAIT(stage, player->events[SESSION_EVENT_REPLAY_FETCHED] > 0);
    g_autoptr(Playback) playback = playback_open(path, NULL);
    const View *view = playback_view(playback);
    g_autoptr(Terrain) terrain = terrain_unpack_origin(view_map(view), NULL);
    ck_assert(view_match(view)->sector == number && !view_match(view)->unknown_sector);
    ck_assert_uint_gt(terrain_regions(terrain)->region_count, 0);
}

TEST(nobody_is_told_the_number_or_unseen_land_before_the_end_even_after_a_crash) {
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Ada", NULL);
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    RoomOptions options = stage_room_options();
    options.width_m = options.height_m = SIDE_M;
    options.unknown_sector = options.allow_spectators = true;
    options.spectator_delay_s = 0;
    session_create_room(player->session, "Room", &options, false);
    session_add_computer(player->session, "idle", OWN_TEAM, ROOM_HARD);
    stage_start(stage, player, NULL);

    size_t count = 0;
    AWAIT(stage, session_rooms(watcher->session, &count) && count == 1 &&
                     session_rooms(watcher->session, &count)->phase == ROOM_RUNNING);
    const RoomSummary listed = *session_rooms(watcher->session, &count);
    ck_assert(listed.options.unknown_sector && listed.options.sector == options.sector);
    ASSERT_COMMAND(stage, 0, "rooms", "unknown");
    session_join_room(watcher->session, listed.id, true);
    AWAIT(stage, has_ground(player) && has_ground(watcher));
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(TileRecord));
    assert_told_no_more(player, 1, seen);
    assert_told_no_more(watcher, 2, seen);

    AWAIT(stage, stage_query(stage, "SELECT count(*) FROM checkpoints") == 1);
    stage_crash_in_place(stage);
    AWAIT(stage, player->events[SESSION_EVENT_MATCH_ENTERED] == 2 && has_ground(player));
    assert_told_no_more(player, 1, seen);

    player_resign(player);
    AWAIT(stage, player_is_back_in_room(player));
    const uint64_t number = session_result(player->session)->sector;
    ck_assert_uint_gt(number, UINT32_MAX); // by chance, once in four thousand million runs it is not
    ck_assert_uint_eq(session_room(player->session)->options.sector, number);
    assert_land_is_of(number, seen);
    assert_replay_names(stage, player, number);
}
