// Supply lines through commands, views and scripts.
#include "server/sim/diplomacy.h"
#include "server/sim/supply.h"
#include "server/sim/unit.h"
#include "tests/server/match/fixture.h"

enum { WIDTH_M = 512, HEIGHT_M = 128, LANE_M = 36, WEST_SHORE_M = 80, EAST_SHORE_M = 176 };

static Point at(int32_t x_m, int32_t y_m) {
    return (Point){x_m * METRE, y_m * METRE};
}

// The first colony starts in the west, and the second in the far east. There may be a strait near the first.
static Match *supply_match(MatchSetup *setup, bool has_strait) {
    g_autofree uint8_t *cells = g_malloc0((size_t)WIDTH_M * HEIGHT_M);
    for (int32_t y = 0; y < HEIGHT_M && has_strait; y++)
        memset(&cells[y * WIDTH_M + WEST_SHORE_M], TERRAIN_SHALLOW_WATER, EAST_SHORE_M - WEST_SHORE_M);
    Terrain *terrain = terrain_new_from_cells(WIDTH_M, HEIGHT_M, cells);
    terrain_add_start(terrain, at(36, LANE_M));
    terrain_add_start(terrain, at(490, 100));
    setup->supply_lines = true;
    g_autoptr(GError) error = NULL;
    Match *match = match_new_on(setup, terrain, &error);
    ASSERT_NO_ERROR(error);
    return match;
}

static ObjectId spawn(Match *match, size_t slot, const char *design, Point position) {
    World *world = match_world(match);
    const ObjectId id = world_spawn(world, slot, (size_t)world_find_design(world, slot, design), position);
    ck_assert_uint_ne(id, 0);
    return id;
}

static bool command(Match *match, size_t slot, M44__Command__Kind kind, ObjectId unit, M44__Terms terms) {
    M44__Command message = M44__COMMAND__INIT;
    message.kind = kind;
    message.n_units = unit != 0;
    message.units = &unit;
    message.terms = &terms;
    return match_apply_command(match, slot, &message, NULL);
}

static bool has_notice(const Client *client, NoticeKind kind) {
    size_t count = 0;
    const ViewNotice *notices = view_notices(client->view, &count);
    while (count > 0 && notices[count - 1].kind != kind)
        count--;
    return count > 0;
}

// All that a script can read of the network, on every tick.
static const char SPY[] =
    "module Commander : Army {\n"
    "    on RouteCut(site: Unit) { print(\"cut {site.id}\") }\n"
    "    algorithm Main() { while true {\n"
    "        var text = \"{enemies().count} {neighbours()[0].hasRoute} {canBuild(\"Rocketeer\")} {metal}\"\n"
    "        for site in sites { text += \" {site.network?.id} {site.landNetwork?.id} {site.connection}\" }\n"
    "        for deposit in rareDeposits() { text += \" {deposit.site?.id} {deposit.joined}\" }\n"
    "        for step in 0..<40 { text += \"{roadAt(Vec(8 * step + 4, 36)) }\" }\n"
    "        print(text)\n"
    "        await sleep(0.25)\n"
    "    } }\n"
    "}\n";

// What the first slot's client and its script are told, while a unit that it cannot see stands at that place.
static char *transcribe(Point blockader) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 0);
    g_autoptr(Colony) plain = setup.slots[0].colony;
    g_autoptr(GError) error = NULL;
    setup.slots[0].colony = colony_compile_source(plain->stock, "spy.mir", SPY, &error);
    ASSERT_NO_ERROR(error);
    setup.slots[0].colony->army_module = g_strdup("Commander");
    setup.slots[0].is_person = false;
    g_autoptr(Match) match = supply_match(&setup, false);
    g_autoptr(Client) client = client_new(match, 0);
    const ObjectId site = spawn(match, 0, "Depot", at(300, LANE_M));
    world_lay_road(match_world(match), at(36, LANE_M), at(300, LANE_M), ROAD_PAVED);
    const ObjectId scout = spawn(match, 0, "Scout", at(168, 60));
    fixture_run(match, client, 10);
    ck_assert(command(match, 0, M44__COMMAND__KIND__SELL, scout, (M44__Terms){0}));
    fixture_run(match, client, 80);
    ck_assert_int_eq(view_tile(client->view, 168 / VIEW_TILE_M, LANE_M / VIEW_TILE_M)->road, ROAD_PAVED);
    ck_assert(fixture_order(match, 1, spawn(match, 1, "Brawler", blockader), "Hold", NULL, NULL));
    fixture_run(match, client, 1);
    const bool is_on_road = blockader.y == LANE_M * METRE;
    ck_assert(has_notice(client, NOTICE_ROUTE_CUT) == is_on_road);
    fixture_run(match, client, 40);
    ck_assert_int_eq(view_station(client->view, site)->connection, is_on_road ? CONNECTION_CUT : CONNECTION_WHOLE);
    ck_assert(!is_on_road || (view_station(client->view, site)->causes & CAUSE_BLOCKADE));
    ck_assert_uint_eq(behaviour_totals(match_behaviour(match), 0).faults, 0);
    while (!has_notice(client, NOTICE_PRINT)) {
        ck_assert_int_lt(match_now(match), 200);
        fixture_run(match, client, 1);
    }
    return g_strdup(g_checksum_get_string(client->transcript));
}

TEST(nothing_that_a_client_or_a_script_receives_tells_where_an_unseen_blockader_is) {
    g_autofree char *near = transcribe(at(124, LANE_M));
    g_autofree char *far = transcribe(at(212, LANE_M));
    g_autofree char *off_the_road = transcribe(at(212, 70));
    ck_assert_str_eq(near, far);
    ck_assert_str_ne(near, off_the_road);
}

TEST(a_sold_harbour_leaves_the_view_s_site_unsupplied_before_another_tick) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 0);
    g_autoptr(Match) match = supply_match(&setup, true);
    g_autoptr(Client) client = client_new(match, 0);
    g_autoptr(Client) spectator = client_new(match, VIEWER_ALL_SEEING);
    world_set_level(match_world(match), 0, TECH_SHALLOW_WATER, 1);
    const ObjectId harbour = spawn(match, 0, "Harbour", at(WEST_SHORE_M - 4, LANE_M));
    const ObjectId port = spawn(match, 0, "Port", at(EAST_SHORE_M + 4, LANE_M));
    fixture_run(match, client, 10);
    const StationRecord *record = view_station(client->view, port);
    ck_assert(record->connection == CONNECTION_WHOLE && record->metal_t == 1000 && record->harbour == SERVICE_WORKING);
    ck_assert_int_eq(view_station(client->view, fixture_base(match, 0))->harbour_unit, harbour);
    ck_assert(!command(match, 1, M44__COMMAND__KIND__SELL, harbour, (M44__Terms){0}));
    ck_assert(command(match, 0, M44__COMMAND__KIND__SELL, harbour, (M44__Terms){0}));
    client_exchange(client);
    record = view_station(client->view, port);
    ck_assert(record->connection == CONNECTION_CUT && record->metal_t == 0 && (record->causes & CAUSE_NO_HARBOUR));
    size_t count = 0;
    view_stations(client->view, &count);
    ck_assert_uint_eq(count, 2);
    client_exchange(spectator);
    const StationRecord *all = view_stations(spectator->view, &count);
    ck_assert_uint_eq(count, 3);
    for (size_t i = 0; i < count; i++)
        ck_assert(view_object(spectator->view, all[i].id) && all[i].site == (int32_t)all[i].id);
    fixture_run(match, client, 1);
    ck_assert(has_notice(client, NOTICE_ROUTE_CUT));
}

TEST(players_make_peace_trade_and_go_to_war_by_command) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 0);
    g_autoptr(Match) match = supply_match(&setup, false);
    g_autoptr(Client) client = client_new(match, 1);
    World *world = match_world(match);
    world_set_level(world, 0, TECH_OPTICS, 1);
    world_add_rare_deposit(world, at(70, LANE_M), RESOURCE_QUARTZ);
    world_lay_road(world, at(36, LANE_M), at(490, 100), ROAD_PAVED);
    ck_assert(!command(match, 0, M44__COMMAND__KIND__OFFER_PEACE, 0, (M44__Terms){.colony = UINT32_MAX}));
    ck_assert(command(match, 0, M44__COMMAND__KIND__OFFER_PEACE, 0, (M44__Terms){.colony = 1}));
    fixture_run(match, client, 1);
    size_t count = 0;
    const TreatyRecord *offer = view_treaties(client->view, &count);
    ck_assert(count == 1 && offer->is_peace && offer->proposer == 0 && has_notice(client, NOTICE_OFFER));
    ck_assert(command(match, 1, M44__COMMAND__KIND__ACCEPT_TREATY, 0, (M44__Terms){.treaty = offer->id}));
    ck_assert(command(match, 0, M44__COMMAND__KIND__OFFER_RESOURCE, 0,
                      (M44__Terms){.colony = 1, .resource = RESOURCE_QUARTZ, .price_t = 30}));
    fixture_run(match, client, 1);
    ck_assert(view_colony(client->view, 1)->at_peace == 1 && view_colony(client->view, 1)->trade_routes == 1);
    offer = view_treaties(client->view, &count);
    ck_assert(
        command(match, 1, M44__COMMAND__KIND__ACCEPT_TREATY, 0, (M44__Terms){.treaty = offer->id, .price_t = 30}));
    fixture_run(match, client, 1);
    ck_assert_int_eq(view_station(client->view, fixture_base(match, 1))->resources, 1 << RESOURCE_QUARTZ);
    ck_assert(command(match, 0, M44__COMMAND__KIND__DECLARE_WAR, 0, (M44__Terms){.colony = 1}));
    fixture_run(match, client, 1);
    view_treaties(client->view, &count);
    ck_assert(count == 0 && has_notice(client, NOTICE_WAR) && has_notice(client, NOTICE_TREATY_ENDED));
}

TEST(the_stock_designs_for_supply_lines_come_only_with_the_option) {
    g_autoptr(Match) without = fixture_match(NULL, NULL, 128);
    ck_assert(world_find_design(match_world(without), 0, "Gate") >= 0 &&
              world_find_design(match_world(without), 0, "Ferry") < 0);
    ck_assert(!command(without, 0, M44__COMMAND__KIND__OFFER_PEACE, 0, (M44__Terms){.colony = 1}));
}

static const char *const PLAYERS[] = {"prospector", "mirror"};

TEST_LOOP(a_computer_colony_orders_harbours_when_its_coastal_sites_lie_on_separate_land_networks, 2) {
    g_auto(MatchSetup) setup = fixture_setup(PLAYERS[run], NULL, 0);
    g_autoptr(Match) match = supply_match(&setup, true);
    World *world = match_world(match);
    const ObjectId site = spawn(match, 0, "Port", at(EAST_SHORE_M + 4, LANE_M));
    world_set_metal(world, 0, 4000 * TONNE);
    StationStatus status = {0};
    while (status.connection != CONNECTION_WHOLE) {
        ck_assert_int_lt(match_now(match), 600 * TICKS_PER_SECOND);
        fixture_run(match, NULL, TICKS_PER_SECOND);
        ck_assert(world_station(world, 0, site, &status));
    }
    ck_assert_uint_eq(status.land_network, site);
    ck_assert_uint_eq(behaviour_totals(match_behaviour(match), 0).faults, 0);
}

TEST(a_computer_colony_gives_a_far_refinery_a_site_and_a_road_and_its_save_goes_on_exactly) {
    g_auto(MatchSetup) setup = fixture_setup("prospector", NULL, 0);
    g_autoptr(Match) match = supply_match(&setup, false);
    const ObjectId plant = spawn(match, 0, "Factory", at(200, 90));
    world_set_metal(match_world(match), 0, 3000 * TONNE);
    fixture_run(match, NULL, 70 * TICKS_PER_SECOND);
    g_autoptr(GBytes) save = match_save(match);
    g_autoptr(Match) loaded = match_load(save, NULL);
    StationStatus status = {0};
    while (status.connection != CONNECTION_WHOLE) {
        ck_assert_int_lt(match_now(match), 200 * TICKS_PER_SECOND);
        match_tick(match);
        match_tick(loaded);
        ck_assert(world_station(match_world(match), 0, plant, &status));
    }
    ck_assert_uint_eq(match_hash(loaded), match_hash(match));
}
