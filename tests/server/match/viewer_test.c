#include "common/base/random.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"
#include "tests/server/match/fixture.h"

static Point home(const Match *match, size_t slot) {
    return world_colony(match_world(match), slot)->home;
}

static ObjectId spawn(Match *match, size_t slot, const char *design, Point position) {
    const ObjectId id =
        world_spawn(match_world(match), slot, world_find_design(match_world(match), slot, design), position);
    ck_assert_uint_ne(id, 0);
    return id;
}

static size_t count_objects(const View *view, int32_t colony) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += objects[i].record.colony == colony;
    return found;
}

// The first slot builds, mines and fights off a visitor. Meanwhile, far away, the second may be busy.
static char *transcribe(bool enemy_is_busy, size_t watcher) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 1024);
    g_autoptr(Client) client = client_new(match, watcher);
    for (int i = 0; i < 6; i++) {
        fixture_produce(match, 0, i % 2 ? "Tank" : "Miner");
        if (enemy_is_busy) {
            fixture_produce(match, 1, "Miner");
            world_damage(match_world(match), 1, spawn(match, 1, "Tank", home(match, 1)), i % 2 ? 80 * MEGAJOULE : 0);
            fixture_move(match, 1, fixture_base(match, 1), point_add(home(match, 1), (Point){i * METRE, 9 * METRE}));
        }
        fixture_run(match, client, 200);
    }
    const ObjectId visitor = spawn(match, 1, "Miner", point_add(home(match, 0), (Point){0, 14 * METRE}));
    ck_assert(fixture_order(match, 1, visitor, "Hold", NULL, NULL));
    fixture_run(match, client, 400);
    ck_assert_int_eq(world_colony(match_world(match), 0)->killed, 1);
    ck_assert_int_eq(world_colony(match_world(match), 1)->mined_g > 0, enemy_is_busy);
    return g_strdup(g_checksum_get_string(client->transcript));
}

TEST(unseen_enemy_activity_changes_no_byte_that_a_player_is_sent) {
    g_autofree char *quiet = transcribe(false, 0);
    g_autofree char *busy = transcribe(true, 0);
    ck_assert_str_eq(quiet, busy);

    g_autofree char *quiet_to_spectator = transcribe(false, VIEWER_ALL_SEEING);
    g_autofree char *busy_to_spectator = transcribe(true, VIEWER_ALL_SEEING);
    ck_assert_str_ne(quiet_to_spectator, busy_to_spectator);
}

TEST(a_player_sees_their_own_and_a_spectator_sees_all) {
    g_autoptr(Match) match = fixture_match(NULL, "idle", 512);
    fixture_run(match, NULL, 10);
    g_autoptr(Client) player = client_new(match, 0);
    ck_assert(count_objects(player->view, 0) == 1 && count_objects(player->view, 1) == 0);
    ck_assert_int_eq(view_colony(player->view, 0)->metal_t, 1000);
    ck_assert_ptr_null(view_colony(player->view, 1));
    const ObjectRecord *base = &view_object(player->view, fixture_base(match, 0))->record;
    ck_assert_str_eq(view_design(player->view, base->design)->design->name, "Base");
    g_autoptr(GPtrArray) palette =
        view_module_palette(view_find_module(player->view, view_name(player->view, base->running.module)));
    ck_assert_uint_ge(palette->len, 16);

    g_autoptr(Client) spectator = client_new(match, VIEWER_ALL_SEEING);
    ck_assert(count_objects(spectator->view, 0) == 1 && count_objects(spectator->view, 1) == 1);
    ck_assert_uint_eq(view_module_count(spectator->view), 0);
}

TEST(an_enemy_shows_its_hardware_but_not_its_energy_or_program) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 512);
    g_autoptr(Client) client = client_new(match, 0);
    spawn(match, 1, "Tank", point_add(home(match, 0), (Point){12 * METRE, 0}));
    fixture_run(match, client, 10);
    const ObjectRecord *enemy =
        &view_object(client->view, world_contact_at(match_world(match), 0, CONTACT_ENEMY, 0).id)->record;
    const ViewDesign *design = view_design(client->view, enemy->design);
    ck_assert_str_eq(design->design->name, "Tank");
    ck_assert_str_eq(design->design->module, "Unit");
    ck_assert(!design->buildable && enemy->armour > 0 && enemy->energy == 0 && enemy->running.module == 0);
}

TEST(joining_late_gives_the_picture_of_one_who_was_there) {
    g_autoptr(Match) match = fixture_match("swarm", "idle", 256);
    g_autoptr(Client) early = client_new(match, 0);
    fixture_run(match, early, 1500);
    g_autoptr(Client) late = client_new(match, 0);
    size_t early_count = 0;
    size_t late_count = 0;
    const TileRecord *tiles = view_tiles(early->view, &early_count);
    view_tiles(late->view, &late_count);
    ck_assert_uint_eq(early_count, late_count);
    for (size_t i = 0; i < early_count; i++)
        ck_assert_mem_eq(&tiles[i], view_tile(late->view, tile_of_id(tiles[i].id).x, tile_of_id(tiles[i].id).y),
                         sizeof *tiles);
    ck_assert_uint_gt(count_objects(late->view, 0), 4);
    ck_assert_uint_eq(count_objects(early->view, 0), count_objects(late->view, 0));
}

TEST(an_order_shows_as_a_waypoint_and_a_product_as_a_notice) {
    g_autoptr(Match) match = fixture_match(NULL, "idle", 256);
    g_autoptr(Client) client = client_new(match, 0);
    view_set_focus(client->view, &(Focus){.objects = {fixture_base(match, 0)}});
    fixture_move(match, 0, fixture_base(match, 0), (Point){128 * METRE, 100 * METRE});
    fixture_produce(match, 0, "Scout");
    fixture_run(match, client, 3);
    size_t count = 0;
    const WaypointRecord *waypoints = view_waypoints(client->view, &count);
    ck_assert(count == 1 && point_equal(waypoints[0].point, (Point){128 * METRE, 100 * METRE}));
    ck_assert_str_eq(view_name(client->view, waypoints[0].algorithm), "Move");
    ck_assert_int_eq(view_production(client->view, &count)[0].state, ENTRY_BUILDING);

    while (world_colony(match_world(match), 0)->built == 0)
        fixture_run(match, client, 1);
    const ViewNotice *notices = view_notices(client->view, &count);
    ck_assert(count == 1 && notices[0].kind == NOTICE_UNIT_BUILT);
    ck_assert_str_eq(notices[0].text, "Scout");
}

TEST(a_design_too_large_for_one_message_arrives_whole) {
    enum { CANNONS = 1500 };
    g_autoptr(GString) text = g_string_new("[design]\nname = Hedgehog\n[hull]\nchassis = tracked\nchassis_mass = "
                                           "200\nengine_mass = 0\narmour_mass = 1\n[blocks]\n");
    for (int i = 0; i < CANNONS; i++)
        g_string_append(text, "cannon = 1.000001 range=40.125 reload=1.25\n");
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 128);
    g_autoptr(Bundle) files = bundle_new("");
    ck_assert(bundle_add(files, "a.design", text->str, text->len, NULL));
    g_autoptr(Colony) plain = setup.slots[0].colony;
    g_autoptr(GError) error = NULL;
    setup.slots[0].colony = colony_compile(plain->stock, files, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(Match) match = match_new(&setup, NULL);
    g_autoptr(Client) client = client_new(match, 0);
    ck_assert_uint_eq(view_design(client->view, 1)->design->block_count, CANNONS);
}

static int32_t told_change(const View *view, Cell cell) {
    const TileRecord *tile = view_tile(view, cell.x / VIEW_TILE_M, cell.y / VIEW_TILE_M);
    return tile ? (tile->changes[cell.y % VIEW_TILE_M] >> cell.x % VIEW_TILE_M * CHANGE_BITS) % (1 << CHANGE_BITS) : 0;
}

TEST(a_change_to_the_ground_is_told_once_it_is_seen) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 512);
    g_autoptr(Client) client = client_new(match, 0);
    const Cell cell = cell_of(point_add(home(match, 1), (Point){12 * METRE, 0}));
    const int32_t change = (int32_t)(terrain_at(match_terrain(match), cell.x, cell.y) ^ TERRAIN_STEEL);
    terrain_set(match_terrain(match), cell.x, cell.y, TERRAIN_BRICK);
    terrain_set(match_terrain(match), cell.x, cell.y, TERRAIN_STEEL);
    fixture_run(match, client, 20);
    ck_assert_int_eq(told_change(client->view, cell), 0);
    g_autoptr(Client) spectator = client_new(match, VIEWER_ALL_SEEING);
    ck_assert_int_eq(told_change(spectator->view, cell), change);

    spawn(match, 0, "Scout", point_add(home(match, 1), (Point){16 * METRE, 0}));
    fixture_run(match, client, 20);
    ck_assert_int_eq(told_change(client->view, cell), change);
}

TEST(a_hand_made_map_too_large_for_one_message_arrives_whole_and_unchanged) {
    enum { SIDE = 500 };
    g_autofree uint8_t *kinds = g_malloc((size_t)SIDE * SIDE);
    Random random = {1};
    for (int i = 0; i < SIDE * SIDE; i++)
        kinds[i] = (uint8_t)random_between(&random, 0, TERRAIN_KIND_COUNT - 1);
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, SIDE);
    setup.staged = true;
    g_autoptr(Match) match = match_new_on(&setup, terrain_new_from_cells(SIDE, SIDE, kinds), NULL);
    terrain_set(match_terrain(match), 0, 0, kinds[0] ^ 1);
    g_autoptr(Client) client = client_new(match, 0);
    fixture_run(match, client, 20);
    ck_assert_uint_gt(g_bytes_get_size(view_map(client->view)), 64 << 10);
    g_autoptr(Terrain) told = terrain_unpack_origin(view_map(client->view), NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpint(terrain_at(told, i % SIDE, i / SIDE), ==, kinds[i]);
}
