// War, peace and resource treaties.
#include "common/base/limits.h"
#include "tests/server/sim/supply/strait.h"

typedef struct {
    Actor giver, taker;
} Capitals;

// At peace, on the two shores. RED has one source of titanium, and may cross shallow water.
static Capitals found(Scene *scene) {
    explore(scene, RED);
    explore(scene, BLUE);
    Capitals capitals;
    capitals.giver = spawn(scene, RED, PORT, WEST_SHORE_M - 4, LANE_M);
    capitals.taker = spawn(scene, BLUE, PORT, EAST_SHORE_M + 4, LANE_M);
    lay_road(scene, 30, LANE_M, WEST_SHORE_M - 4, LANE_M);
    world_add_rare_deposit(scene->world, at(30, LANE_M), RESOURCE_TITANIUM);
    learn(scene, RED, TECH_METALLURGY);
    learn(scene, RED, TECH_SHALLOW_WATER);
    make_peace(scene, RED, BLUE);
    return capitals;
}

static TreatyId export_id(size_t giver, size_t taker) {
    return treaty_id(&(Treaty){.giver = (uint8_t)giver, .taker = (uint8_t)taker, .resource = RESOURCE_TITANIUM});
}

static bool export(Scene *scene, size_t giver, size_t taker, int64_t price_t, GError **error) {
    return world_offer_resource(scene->world, giver, giver, taker, RESOURCE_TITANIUM, price_t, error) &&
           world_accept_treaty(scene->world, taker, export_id(giver, taker), price_t, error);
}

static bool is_in_force(const Scene *scene) {
    Treaty treaty;
    return world_treaty(scene->world, BLUE, export_id(RED, BLUE), &treaty) && treaty.in_force;
}

TEST(a_route_in_one_network_is_enough_and_the_last_source_may_go) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Capitals capitals = found(scene);
    ck_assert(has_resource(scene, capitals.giver, RESOURCE_TITANIUM));
    ck_assert(export(scene, RED, BLUE, 60, NULL));
    ck_assert(!has_resource(scene, capitals.giver, RESOURCE_TITANIUM));
    ck_assert(has_resource(scene, capitals.taker, RESOURCE_TITANIUM));
    run_ticks(scene, 5 * TICKS_PER_SECOND);
    ck_assert_int_eq(station(scene, capitals.giver).metal_g, 1005 * TONNE);
    ck_assert_int_eq(station(scene, capitals.taker).metal_g, 995 * TONNE);

    // What is imported cannot be sold on, and supply at home is judged on one's own network.
    g_autoptr(GError) error = NULL;
    ck_assert(!export(scene, BLUE, RED, 0, &error));
    ASSERT_CONTAINS(error->message, "no titanium to spare");
    const Actor abroad = spawn(scene, BLUE, PORT, WEST_SHORE_M - 4, 76);
    ck_assert(!are_joined(scene, capitals.taker, abroad) && !has_resource(scene, abroad, RESOURCE_TITANIUM));

    ck_assert(!world_cancel_treaty(scene->world, RED_ALLY, export_id(RED, BLUE), NULL));
    ck_assert(world_cancel_treaty(scene->world, BLUE, export_id(RED, BLUE), NULL));
    ck_assert(has_resource(scene, capitals.giver, RESOURCE_TITANIUM));
}

TEST(two_partial_networks_do_not_add_up) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    scene_fill(scene, TERRAIN_DEEP_WATER, 128, 0, EAST_SHORE_M - 128, 80);
    found(scene);
    learn(scene, BLUE, TECH_DEEP_WATER);
    g_autoptr(GError) error = NULL;
    ck_assert(!world_trade_route(scene->world, RED, BLUE) && !export(scene, RED, BLUE, 0, &error));
    ASSERT_CONTAINS(error->message, "no route");
    learn(scene, BLUE, TECH_SHALLOW_WATER);
    ck_assert(export(scene, RED, BLUE, 0, NULL));
}

TEST_LOOP(a_treaty_ends_with_its_route_its_source_its_payment_or_the_peace, 4) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    const Capitals capitals = found(scene);
    ck_assert(export(scene, RED, BLUE, 60, NULL));
    reload(scene);
    ck_assert(is_in_force(scene));
    if (run == 0) {
        world_set_level(scene->world, RED, TECH_SHALLOW_WATER, 0);
    } else if (run == 1) {
        world_set_level(scene->world, RED, TECH_METALLURGY, 0);
    } else if (run == 2) {
        world_set_metal(scene->world, BLUE, TONNE / 2);
        run_ticks(scene, TICKS_PER_SECOND);
    } else {
        ck_assert(world_declare_war(scene->world, RED_ALLY, BLUE, NULL));
    }
    ck_assert(!is_in_force(scene) && !has_resource(scene, capitals.taker, RESOURCE_TITANIUM));
    // It stays broken.
    learn(scene, RED, TECH_SHALLOW_WATER);
    learn(scene, RED, TECH_METALLURGY);
    run_ticks(scene, 1);
    ck_assert(!is_in_force(scene) && has_resource(scene, capitals.giver, RESOURCE_TITANIUM));
    ck_assert(count_alerts(scene, RED, ALERT_TREATY_ENDED) == 1 && count_alerts(scene, BLUE, ALERT_TREATY_ENDED) == 1);
}

TEST(an_offer_binds_only_when_the_other_party_accepts_the_price_that_it_saw) {
    g_autoptr(Scene) scene = strait_scene(TERRAIN_SHALLOW_WATER, 80);
    found(scene);
    World *world = scene->world;
    const TreatyId id = export_id(RED, BLUE);
    ck_assert(world_offer_resource(world, RED, RED, BLUE, RESOURCE_TITANIUM, 10, NULL));
    ck_assert(world_offer_resource(world, RED, RED, BLUE, RESOURCE_TITANIUM, 900, NULL));
    ck_assert(!world_accept_treaty(world, BLUE, id, 10, NULL) && !world_accept_treaty(world, RED, id, 900, NULL));
    ck_assert(!world_accept_treaty(world, RED_ALLY, id, 900, NULL) && !is_in_force(scene));
    ck_assert(!world_offer_resource(world, RED, RED, BLUE, RESOURCE_COUNT, 0, NULL));
    ck_assert(!world_offer_resource(world, RED, RED, BLUE, RESOURCE_QUARTZ, MAX_TREATY_PRICE_T + 1, NULL));
    ck_assert(!world_offer_resource(world, RED, RED, COLONY_COUNT, RESOURCE_QUARTZ, 0, NULL));
    ck_assert(!world_declare_war(world, RED, RED_ALLY, NULL) && !world_offer_peace(world, RED, RED, NULL));
    ck_assert(world_offer_resource(world, BLUE, RED, BLUE, RESOURCE_TITANIUM, 20, NULL));
    ck_assert(world_accept_treaty(world, RED, id, 20, NULL) && is_in_force(scene));
}

TEST(nobody_fires_in_peace_and_war_begins_at_once) {
    g_autoptr(Scene) scene = supply_scene(terrain_new_flat(128, 128));
    const Actor tank = spawn(scene, RED_ALLY, TANK, 20, 20);
    const Actor target = spawn(scene, BLUE, TARGET, 40, 20);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    const Action attack = {.kind = ACTION_ATTACK, .target = contact_near(scene, RED, CONTACT_ENEMY, at(40, 20)).id};
    const ActionToken assault = act(scene, tank, attack);
    ck_assert(world_offer_peace(scene->world, RED, BLUE, NULL) && !world_at_peace(scene->world, RED, BLUE));
    make_peace(scene, RED, BLUE);
    run_ticks(scene, 3 * TICKS_PER_SECOND);
    ck_assert_int_eq(end_of(scene, RED_ALLY, assault)->result, RESULT_FAILED);
    ck_assert_int_eq(attempt(scene, tank, attack), RESULT_FAILED);
    ck_assert_uint_eq(world_nearest_enemy(scene->world, 0, at(20, 20), 50 * METRE), 0);
    ck_assert_int_eq(armour_lost_j(scene, target), 0);
    ck_assert(world_declare_war(scene->world, BLUE, RED, NULL));
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    ck_assert_int_gt(armour_lost_j(scene, target), 0);
    ck_assert(count_alerts(scene, RED_ALLY, ALERT_PEACE) == 1 && count_alerts(scene, RED_ALLY, ALERT_WAR) == 1);
}
