// Supply lines by mouse: the controls, and the real window.
#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/picking.h"
#include "client/screens/saved_games.h"
#include "server/sim/diplomacy.h"
#include "server/sim/supply.h"
#include "tests/client/support/window.h"
#include "tests/server/match/fixture.h"

enum { WIDTH_M = 512, HEIGHT_M = 192, LANE_M = 100, WEST_SHORE_M = 24, EAST_SHORE_M = 72, HOME_M = 500 };

static Point at(int32_t x_m, int32_t y_m) {
    return (Point){x_m * METRE, y_m * METRE};
}

static ObjectId spawn(World *world, const char *design, Point position) {
    const ObjectId id = world_spawn(world, 0, (size_t)world_find_design(world, 0, design), position);
    ck_assert_uint_ne(id, 0);
    return id;
}

// The sector wraps, and the base stands just west of the seam. East of that is a strait.
static Match *match_by_the_seam(void) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, "idle", 0);
    setup.supply_lines = setup.wraps = true;
    setup.unit_limit = DEFAULT_COLONY_UNITS;
    g_autofree uint8_t *cells = g_malloc0((size_t)WIDTH_M * HEIGHT_M);
    for (int32_t y = 0; y < HEIGHT_M; y++)
        memset(&cells[y * WIDTH_M + WEST_SHORE_M], TERRAIN_SHALLOW_WATER, EAST_SHORE_M - WEST_SHORE_M);
    Terrain *terrain = terrain_new_from_cells(WIDTH_M, HEIGHT_M, cells);
    ck_assert(terrain_join_edges(terrain, NULL));
    terrain_add_start(terrain, at(HOME_M, LANE_M));
    terrain_add_start(terrain, at(300, LANE_M));
    g_autoptr(GError) error = NULL;
    Match *match = match_new_on(&setup, terrain, &error);
    ASSERT_NO_ERROR(error);
    return match;
}

TEST(a_right_click_on_another_team_s_unit_attacks_it_only_in_war) {
    g_autoptr(Match) match = match_by_the_seam();
    g_autoptr(Client) client = client_new(match, 0);
    World *world = match_world(match);
    const ObjectId tank = spawn(world, "Tank", at(HOME_M, LANE_M - 14));
    world_spawn(world, 1, (size_t)world_find_design(world, 1, "Depot"), at(4, LANE_M - 14));
    fixture_run(match, client, 8);
    Controls control;
    control_init(&control, client->view, (CommandSink){0}, NULL);
    pick_object(&control.selection, client->view, view_object(client->view, tank), false);
    const Camera camera = {{WIDTH_M + 4, LANE_M - 14}, 10, 200, 200, WIDTH_M};
    const Target stranger = target_at(client->view, &camera, (Vec2){100, 100});
    ButtonKind kind = BUTTON_STOP;
    control_follow_view(&control, 0);
    ck_assert(order_obvious_kind(&control, stranger, &kind) && kind == BUTTON_ATTACK);

    ck_assert(world_offer_peace(world, 0, 1, NULL) && world_offer_peace(world, 1, 0, NULL));
    fixture_run(match, client, 8);
    control_follow_view(&control, 0);
    ck_assert_ptr_nonnull(view_object(client->view, stranger.object));
    ck_assert(order_obvious_kind(&control, stranger, &kind) && kind == BUTTON_MOVE);
    control_clear(&control);
}

static TestWindow *open_in_window(Match *match, const char *settings) {
    fixture_run(match, NULL, 10);
    g_autoptr(GBytes) save = match_save(match);
    g_autofree char *home = test_path("home");
    g_autofree char *path = saved_game_path(home, "strait");
    ck_assert(g_file_set_contents(path, g_bytes_get_data(save, NULL), (gssize)g_bytes_get_size(save), NULL));
    TestWindow *window = WINDOW_OPEN(.settings = settings);
    window_click(window, "menu/saves");
    window_click(window, "strait/load");
    window_wait(window, "site/link");
    return window;
}

static void click_unit(TestWindow *window, ObjectId unit) {
    g_autofree char *path = g_strdup_printf("own-%u", unit);
    window_click(window, path);
    window_wait_text(window, path, "selected");
}

static void look_at(TestWindow *window, int32_t x_m, int32_t y_m) {
    const Widget map = window_wait(window, "minimap");
    window_click_at(window, map.x + map.width * x_m / WIDTH_M, map.y + map.height * y_m / HEIGHT_M, 1);
}

TEST(a_harbour_is_sold_after_a_confirmation_and_the_site_s_card_loses_its_supply_at_once) {
    g_autoptr(Match) match = match_by_the_seam();
    World *world = match_world(match);
    world_set_level(world, 0, TECH_SHALLOW_WATER, 1);
    world_set_level(world, 0, TECH_OPTICS, 1);
    world_add_rare_deposit(world, at(476, LANE_M), RESOURCE_QUARTZ);
    world_lay_road(world, at(476, LANE_M), at(HOME_M, LANE_M), ROAD_PAVED);
    spawn(world, "Harbour", at(WEST_SHORE_M - 4, LANE_M));
    spawn(world, "Harbour", at(EAST_SHORE_M + 4, LANE_M));
    const ObjectId depot = spawn(world, "Depot", at(EAST_SHORE_M + 24, LANE_M));
    g_autoptr(TestWindow) window = open_in_window(match, NULL);
    window_wait_text(window, "site/link/value", "The capital");
    look_at(window, EAST_SHORE_M + 10, LANE_M + 8);
    click_unit(window, depot);
    window_wait_text(window, "site/link/value", "By sea or air");
    window_wait_text(window, "site/resources/quartz", "present");

    window_click(window, "top/pace/pause");
    window_wait(window, "paused");
    window_click(window, "site/sell-harbour");
    window_wait_text(window, "sell/title", "Sell Harbour");
    window_click(window, "sell/no");
    window_wait_gone(window, "sell/title");
    ck_assert_str_eq(window_wait(window, "site/harbour/value").text, "Working");
    window_click(window, "site/sell-harbour");
    window_click(window, "sell/yes");
    window_wait_text(window, "site/link/value", "Route cut");
    ck_assert_msg(window_shows(window, "paused"), "it must take no tick");
    ck_assert_str_eq(window_wait(window, "site/harbour/value").text, "None");
    ck_assert_str_eq(window_wait(window, "site/resources/quartz").text, "absent");
    window_wait_text(window, "site/causes", "no harbour");
    window_hover(window, "site/link");
    window_wait_text(window, "tooltip", "a working harbour at each end");
    window_assert_fits(window);
}

static void drag_a_road(TestWindow *window, ObjectId from, ObjectId to) {
    g_autofree char *first_path = g_strdup_printf("own-%u", from);
    g_autofree char *last_path = g_strdup_printf("own-%u", to);
    const Widget first = window_wait(window, first_path);
    const Widget last = window_wait(window, last_path);
    window_click(window, "supply/road");
    window_wait_state(window, "palette/Road", "active");
    window_wait_state(window, "palette/Railway", "disabled");
    window_drag(window, first.x + first.width, first.y + first.height / 2, last.x, last.y + last.height / 2);
    window_wait_gone(window, "question");
}

TEST(in_russian_a_road_is_dragged_across_the_seam_and_peace_is_made_and_broken) {
    g_autoptr(Match) match = match_by_the_seam();
    World *world = match_world(match);
    const ObjectId depot = spawn(world, "Depot", at(WEST_SHORE_M - 2, LANE_M));
    const ObjectId grader = spawn(world, "Grader", at(HOME_M + 8, LANE_M - 8));
    ck_assert(fixture_order(match, 0, grader, "Hold", NULL, NULL));
    ck_assert(world_offer_peace(world, 1, 0, NULL));
    g_autoptr(TestWindow) window = open_in_window(match, "[player]\nlanguage = ru\n");
    window_click(window, "supply/network");
    click_unit(window, depot);
    window_wait_text(window, "site/link/value", "Нет связи");
    window_assert_fits(window);
    drag_a_road(window, fixture_base(match, 0), depot);
    click_unit(window, depot);
    for (int i = 0; i < 3; i++)
        window_click(window, "pace/faster");

    window_wait_text(window, "supply/offers", "1");
    window_click(window, "supply/diplomacy");
    window_click(window, "colony-1/peace/accept");
    window_click(window, "draft/direction/ask");
    window_choose(window, "draft/resource", "uranium");
    window_click(window, "draft/offer");
    window_wait(window, "colony-1/import-uranium");
    window_assert_fits(window);
    window_click(window, "import-uranium/cancel");
    window_wait_gone(window, "colony-1/import-uranium");
    window_click(window, "colony-1/declare-war");
    window_click(window, "war/yes");
    window_wait(window, "colony-1/offer-peace");
    window_wait_text(window, "site/link/value", "По дороге");
}
