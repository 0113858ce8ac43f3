// What a client is sent of a sector whose number is secret.
#include "common/base/random.h"
#include "maps/unknown_land.h"
#include "server/sim/knowledge.h"
#include "tests/server/match/fixture.h"

enum { SIDE_M = 512, NEAR_M = 200 };

static void spawn_scout(Match *match, size_t slot, Point place) {
    World *world = match_world(match);
    ck_assert_uint_ne(world_spawn(world, slot, world_find_design(world, slot, "Scout"), place), 0);
}

// Variants agree only in the north-west corner, where both colonies start.
static Terrain *make_variant(uint64_t variant) {
    g_autofree uint8_t *kinds = g_malloc((size_t)SIDE_M * SIDE_M);
    for (uint64_t i = 0; i < (uint64_t)SIDE_M * SIDE_M; i++)
        kinds[i] =
            (uint8_t)(random_derive(MAX(i % SIDE_M, i / SIDE_M) < NEAR_M ? 0 : variant, i) % (TERRAIN_SWAMP + 1));
    Terrain *terrain = terrain_new_from_cells(SIDE_M, SIDE_M, kinds);
    terrain_add_start(terrain, cell_centre((Cell){30, 30}));
    terrain_add_start(terrain, cell_centre((Cell){130, 130}));
    for (int32_t i = 0; i < (int32_t)variant; i++)
        terrain_add_deposit(terrain, (Cell){400, 400 + 20 * i}, 5, RICH_ORE_G);
    terrain_add_deposit(terrain, (Cell){50, 30}, 5, RICH_ORE_G);
    return terrain;
}

static char *transcribe(uint64_t variant, size_t watcher, bool is_unknown) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, SIDE_M);
    setup.sector = variant;
    setup.unknown_sector = is_unknown;
    g_autoptr(Match) match = match_new_on(&setup, make_variant(variant), NULL);
    g_autoptr(Client) client = client_new(match, watcher);
    spawn_scout(match, 0, cell_centre((Cell){60, 60}));
    fixture_move(match, 0, fixture_base(match, 0), cell_centre((Cell){30, 60}));
    fixture_run(match, client, 40);
    return g_strdup(g_checksum_get_string(client->transcript));
}

TEST_LOOP(neither_the_number_nor_unseen_land_or_ore_changes_a_byte, 2) {
    const size_t watcher = run == 0 ? 0 : VIEWER_ALL_SEEING;
    for (int is_unknown = 0; is_unknown < 2; is_unknown++) {
        g_autofree char *one = transcribe(1, watcher, is_unknown);
        g_autofree char *other = transcribe(2, watcher, is_unknown);
        ck_assert_int_eq(g_str_equal(one, other), is_unknown);
    }
}

static Match *start_unknown(int32_t side_m, bool wraps) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, side_m);
    setup.unknown_sector = true;
    setup.wraps = wraps;
    return match_new(&setup, NULL);
}

static void assert_tile_is_true(const Match *match, const View *view, TileIndex index) {
    const TileRecord *tile = view_tile(view, index.x, index.y);
    g_assert_true(tile && tile->flags & TILE_EXPLORED);
    for (int32_t i = 0; i < VIEW_TILE_M * VIEW_TILE_M; i++) {
        const Cell cell = {index.x * VIEW_TILE_M + i % VIEW_TILE_M, index.y * VIEW_TILE_M + i / VIEW_TILE_M};
        const bool is_inside = MAX(cell.x, cell.y) < view_match(view)->width_m;
        g_assert_cmpuint(tile_row_cell(tile->land[i / VIEW_TILE_M] ^ tile->changes[i / VIEW_TILE_M], i % VIEW_TILE_M),
                         ==, is_inside ? terrain_at(match_terrain(match), cell.x, cell.y) : TERRAIN_PLAIN);
    }
}

// The view has the land and the deposits of the first so many sides, and no others.
static void assert_knows_as(const Match *match, const View *view, size_t side_count) {
    const World *world = match_world(match);
    g_autoptr(Terrain) learnt = terrain_unpack_origin(view_map(view), NULL);
    size_t count = 0;
    GBytes *const *packed = view_packed_deposits(view, &count);
    for (size_t i = 0; i < count; i++)
        ck_assert(terrain_learn_deposit(learnt, packed[i], NULL));
    g_autoptr(GHashTable) explored = g_hash_table_new(NULL, NULL);
    size_t deposits = 0;
    for (size_t side = 0; side < side_count; side++) {
        g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TileIndex));
        world_known_tiles(world, side, tiles);
        for (guint i = 0; i < tiles->len; i++) {
            const TileIndex index = g_array_index(tiles, TileIndex, i);
            if (!world_tile(world, side, index).explored)
                continue;
            assert_tile_is_true(match, view, index);
            g_hash_table_add(explored, GUINT_TO_POINTER(tile_id(index.x, index.y)));
        }
        for (size_t i = 0; i < world_deposit_count(world, side); i++, deposits++) {
            const KnownDeposit known = world_deposit_at(world, side, i);
            const int32_t index = terrain_deposit_at(learnt, cell_of(known.centre).x, cell_of(known.centre).y);
            ck_assert(index >= 0 &&
                      terrain_deposit(learnt, (size_t)index)->ore_g == world_deposit_ore_g(world, side, i));
        }
    }
    ck_assert(deposits > 0 && terrain_deposit_count(learnt) == deposits);
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        g_assert_true(!(tiles[i].flags & TILE_EXPLORED) ||
                      g_hash_table_contains(explored, GUINT_TO_POINTER(tiles[i].id)));
}

// The first sector's seam runs through its last tiles.
TEST_LOOP(land_is_sent_as_it_is_seen_and_again_after_a_load, 2) {
    g_autoptr(Match) match = run == 0 ? start_unknown(509, true) : start_unknown(MAX_SECTOR_SIDE_M, false);
    g_autoptr(Client) player = client_new(match, 0);
    g_autoptr(Client) spectator = client_new(match, VIEWER_ALL_SEEING);
    const Point home = world_colony(match_world(match), 0)->home;
    for (int32_t y = -2; run == 0 && y <= 2; y++)
        for (int32_t x = 0; x <= 4; x++)
            terrain_set(match_terrain(match), x, cell_of(home).y + y, TERRAIN_SAND);
    spawn_scout(match, 0, (Point){run == 0 ? 2 * METRE : home.x + 10 * METRE, home.y});
    for (int tick = 0; tick < 2 * SIGHT_PERIOD_TICKS; tick++) {
        fixture_run(match, player, 1);
        viewer_observe(spectator->viewer);
        client_exchange(spectator);
    }
    ck_assert(run != 0 || view_tile(player->view, 508 / VIEW_TILE_M, cell_of(home).y / VIEW_TILE_M));
    assert_knows_as(match, player->view, 1);
    assert_knows_as(match, spectator->view, 2);

    g_autoptr(GBytes) save = match_save(match);
    g_autoptr(Match) loaded = match_load(save, NULL);
    g_autoptr(Client) back = client_new(loaded, 0);
    g_autoptr(Client) late_spectator = client_new(loaded, VIEWER_ALL_SEEING);
    ck_assert_uint_eq(view_match(back->view)->sector, 0);
    assert_knows_as(loaded, back->view, 1);
    assert_knows_as(loaded, late_spectator->view, 2);
}

// SplitMix64 can be run backwards, so the number must not be its seed.
TEST(the_number_does_not_seed_what_scripts_draw) {
    g_autoptr(Match) known = fixture_match(NULL, NULL, 128);
    g_autoptr(Match) unknown = start_unknown(128, false);
    const uint64_t telling = random_derive(match_setup(unknown)->sector, 0);
    ck_assert_uint_eq(world_random(match_world(known), 0)->state, telling);
    ck_assert_uint_ne(world_random(match_world(unknown), 0)->state, telling);
}
