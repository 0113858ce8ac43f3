#include "tests/fuzz/save/samples.h"

#include "common/colony/garage.h"
#include "server/match/fight.h"
#include "server/sim/diplomacy.h"
#include "server/sim/industry.h"
#include "server/sim/supply.h"

static Match *start(MatchSetup *setup) {
    g_autoptr(GError) error = NULL;
    Match *match = match_new(setup, &error);
    g_assert_no_error(error);
    match_setup_clear(setup);
    return match;
}

static void seat(MatchSetup *setup, Colony *colony, bool is_person) {
    const uint32_t number = (uint32_t)setup->slot_count++;
    setup->slots[number] = (MatchSlot){.team = number % 2, .is_person = is_person, .difficulty = DIFFICULTY_HARD};
    match_slot_seat(&setup->slots[number], colony);
    colony_unref(colony);
}

static void run(Match *match, int ticks) {
    while (ticks-- > 0)
        match_tick(match);
}

static Point near_home(const Match *match, size_t slot) {
    return point_add(world_colony(match_world(match), slot)->home, (Point){12 * METRE, 0});
}

static ObjectId spawn(Match *match, size_t slot, const char *design, Point place) {
    World *world = match_world(match);
    const ObjectId id = world_spawn(world, slot, (size_t)world_find_design(world, slot, design), place);
    g_assert(id != 0);
    return id;
}

// Two stock colonies, whose armies have met.
static Match *make_skirmish(Stock *stock) {
    MatchSetup setup = {.sector = 7, .width_m = 128, .height_m = 128, .unit_limit = 20, .renewable_ore = true};
    seat(&setup, colony_load(stock, "tempest", NULL), false);
    seat(&setup, colony_load(stock, "mirror", NULL), false);
    Match *match = start(&setup);
    static const char *const ARMY[] = {"Tank", "Rocketeer", "Brawler", "Helicopter", "Scout"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ARMY); i++)
        spawn(match, i % 2, ARMY[i / 2], (Point){(i % 2 ? 76 : 52) * METRE, 64 * METRE});
    spawn(match, 0, "Miner", near_home(match, 0));
    run(match, 150);
    return match;
}

static void order(Match *match, ObjectId unit, const char *algorithm, OrderArgument argument) {
    const Order queued = {algorithm, &argument, 1, .queued = true};
    g_assert_true(behaviour_order(match_behaviour(match), 0, (Addressee){LEVEL_UNIT, unit}, &queued, NULL));
}

// A person's units, at every kind of work.
static Match *make_errands(Stock *stock) {
    MatchSetup setup = {.sector = 3, .unit_limit = 20, .staged = true};
    seat(&setup, colony_compile(stock, NULL, NULL), true);
    seat(&setup, colony_compile(stock, NULL, NULL), true);
    Match *match = match_new_on(&setup, terrain_new_flat(100, 90), NULL);
    match_setup_clear(&setup);
    World *world = match_world(match);
    const Point middle = {50 * METRE, 45 * METRE};
    const ObjectId hauler = spawn(match, 0, "Hauler", middle);
    const ObjectId passenger = spawn(match, 0, "Scout", middle);
    const ObjectId patient = spawn(match, 0, "Tank", middle);
    const ObjectId factory = spawn(match, 0, "Factory", (Point){20 * METRE, 20 * METRE});
    const ObjectId gate = spawn(match, 0, "Gate", (Point){80 * METRE, 20 * METRE});
    const uint32_t members[] = {spawn(match, 0, "Scout", middle), spawn(match, 0, "Helicopter", middle)};
    spawn(match, 0, "Gate", (Point){20 * METRE, 70 * METRE});
    spawn(match, 0, "Laboratory", (Point){80 * METRE, 70 * METRE});
    world_damage(world, 1, spawn(match, 1, "Scout", middle), 20 * MEGAJOULE);
    world_damage(world, 0, patient, 50 * MEGAJOULE);
    world_set_concentrate(world, 0, hauler, TONNE);
    run(match, 1);
    world_act(world, 0, hauler, &(Action){.kind = ACTION_LOAD, .target = passenger});
    world_act(world, 0, spawn(match, 0, "Repairer", middle), &(Action){.kind = ACTION_REPAIR, .target = patient});
    world_act(world, 0, spawn(match, 0, "Tanker", middle), &(Action){.kind = ACTION_TELEPORT, .target = gate});
    world_research(world, 0, 0, 0, 0);
    order(match, factory, "Produce", (OrderArgument){ARGUMENT_TEXT, .text = "Tank"});
    run(match, 60);
    order(match, patient, "Move", (OrderArgument){ARGUMENT_POINT, .point = {5 * METRE, 5 * METRE}});
    order(match, patient, "Patrol", (OrderArgument){ARGUMENT_POINT, .point = middle});
    const Addressee formation = {LEVEL_FORMATION, behaviour_form(match_behaviour(match), 0, NULL, members, 2, NULL)};
    const Order march = {"Move", &(OrderArgument){ARGUMENT_POINT, .point = {95 * METRE, 85 * METRE}}, 1, false};
    g_assert_true(behaviour_order(match_behaviour(match), 0, formation, &march, NULL));
    run(match, 10);
    // What happens between ticks leaves events in the save.
    world_damage(world, 0, spawn(match, 0, "Scout", middle), 100 * MEGAJOULE);
    spawn(match, 0, "Miner", middle);
    world_stop(world, 0, patient);
    return match;
}

// Three colonies on a sector that wraps, with roads, a treaty in force and a unit that is crossing the seam.
static Match *make_supply_lines(Stock *stock) {
    MatchSetup setup = {.sector = 5, .unit_limit = 10, .supply_lines = true};
    Terrain *terrain = terrain_new_flat(300, 64);
    g_assert_true(terrain_join_edges(terrain, NULL));
    for (int32_t i = 0; i < 3; i++) {
        seat(&setup, colony_compile(stock, NULL, NULL), true);
        terrain_add_start(terrain, (Point){(20 + 100 * i) * METRE, 20 * METRE});
    }
    for (int32_t i = 0; i < 120 * 4; i++)
        terrain_set(terrain, i / 4, 40 + i % 4, TERRAIN_SHALLOW_WATER);
    Match *match = match_new_on(&setup, terrain, NULL);
    match_setup_clear(&setup);
    World *world = match_world(match);
    world_lay_road(world, (Point){0, 20 * METRE}, (Point){299 * METRE, 20 * METRE}, ROAD_PAVED);
    world_add_rare_deposit(world, near_home(match, 0), 0);
    for (Tech tech = FIRST_SUPPLY_TECH; tech < TECH_COUNT; tech++)
        world_set_level(world, 0, tech, 1);
    spawn(match, 0, "Harbour", (Point){30 * METRE, 35 * METRE});
    spawn(match, 0, "Depot", (Point){280 * METRE, 20 * METRE});
    spawn(match, 1, "Tank", (Point){170 * METRE, 20 * METRE});
    const Point beyond = {270 * METRE, 55 * METRE};
    world_act(world, 0, spawn(match, 0, "Scout", (Point){3 * METRE, 55 * METRE}),
              &(Action){ACTION_MOVE_TO, .point = beyond});
    world_act(world, 0, spawn(match, 0, "Grader", near_home(match, 0)), &(Action){ACTION_LAY_RAILWAY, .point = beyond});
    g_assert_true(world_offer_peace(world, 0, 1, NULL));
    g_assert_true(world_offer_resource(world, 0, 0, 2, 0, 60, NULL) &&
                  world_offer_resource(world, 2, 0, 2, 0, 60, NULL));
    run(match, 6);
    return match;
}

static Match *make_mission(Stock *stock, const char *name, int ticks) {
    MatchSetup setup = {.sector = 1, .width_m = 128, .height_m = 128, .mission = mission_load(stock, name, NULL)};
    seat(&setup, colony_compile(stock, NULL, NULL), true);
    Match *match = start(&setup);
    run(match, ticks);
    return match;
}

static Match *make_fight(Stock *stock) {
    static const char *const MACHINES[] = {"champion", "phantom", "sapper", "rhino", "archer", "scorpion"};
    MatchSetup setup = {.sector = 2};
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++)
        seat(&setup, garage_load(stock, MACHINES[i], NULL), false);
    g_assert_true(fight_prepare(&setup, FIGHT_START_RANDOM, NULL));
    Match *match = start(&setup);
    run(match, 200);
    return match;
}

void samples_make(Match *matches[SAMPLE_COUNT]) {
    g_autoptr(Stock) stock = stock_load(NULL);
    matches[0] = make_skirmish(stock);
    matches[1] = make_errands(stock);
    matches[2] = make_supply_lines(stock);
    matches[3] = make_mission(stock, "range", 20);
    matches[4] = make_mission(stock, "bastion/01-outskirts", 160);
    matches[5] = make_fight(stock);
}
