#include "common/colony/garage.h"
#include "server/match/fight.h"
#include "tests/server/match/fixture.h"
#include "tests/support/forgery.h"

static Match *reload(Match *match) {
    g_autoptr(GBytes) save = match_save(match);
    match_free(match);
    g_autoptr(GError) error = NULL;
    Match *loaded = match_load(save, &error);
    ASSERT_NO_ERROR(error);
    return loaded;
}

// Digging changes the ore, deaths leave wrecks, and here swamps spread as well.
static void run_on_changing_ground(Match *match, int ticks) {
    Random random = {(uint64_t)match_now(match)};
    const Cell corner = {random_between(&random, 60, 130), random_between(&random, 60, 130)};
    for (int32_t i = 0; i < 8; i++)
        terrain_set(match_terrain(match), corner.x + i, corner.y, i % 4 == 0 ? TERRAIN_PLAIN : TERRAIN_SWAMP);
    fixture_run(match, NULL, ticks);
}

TEST(a_match_reloaded_every_fifty_ticks_has_the_hashes_of_an_unbroken_one) {
    g_autoptr(Match) unbroken = fixture_match("swarm", "swarm", 192);
    g_autoptr(Match) broken = fixture_match("swarm", "swarm", 192);
    while (world_colony(match_world(unbroken), 0)->lost + world_colony(match_world(unbroken), 1)->lost < 6) {
        run_on_changing_ground(unbroken, 50);
        run_on_changing_ground(broken, 50);
        broken = reload(broken);
        ck_assert_msg(match_hash(broken) == match_hash(unbroken), "the hashes part by tick %d", (int)match_now(broken));
        ck_assert(!match_over(unbroken));
    }
    ck_assert_int_gt(world_colony(match_world(broken), 0)->mined_g, 0);
}

TEST(a_save_keeps_its_set_up) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, "idle", 128);
    g_strlcpy(setup.slots[0].name, "Ёжик", NAME_SIZE);
    setup.slots[0].colour = 9;
    setup.time_limit_s = 1;
    g_autoptr(Match) match = reload(match_new(&setup, NULL));
    const MatchSlot *slots = match_setup(match)->slots;
    ck_assert_str_eq(slots[0].name, "Ёжик");
    ck_assert(slots[0].is_person && slots[0].colour == 9 && !slots[1].is_person);
    fixture_run(match, NULL, TICKS_PER_SECOND);
    ck_assert(match_over(match));
}

TEST(being_watched_changes_nothing) {
    g_autoptr(Match) alone = fixture_match("swarm", "swarm", 128);
    g_autoptr(Match) watched = fixture_match("swarm", "swarm", 128);
    g_autoptr(Client) client = client_new(watched, VIEWER_ALL_SEEING);
    fixture_run(alone, NULL, 2500);
    fixture_run(watched, client, 2500);
    ck_assert_uint_eq(match_hash(alone), match_hash(watched));
}

// With a bullet in flight.
static Match *new_fight(void) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Colony) machine = garage_load(stock, "duellist", NULL);
    g_auto(MatchSetup) setup = {.slots = {{.team = 0}, {.team = 1}}, .slot_count = 2};
    match_slot_seat(&setup.slots[0], machine);
    match_slot_seat(&setup.slots[1], machine);
    ck_assert(fight_prepare(&setup, FIGHT_START_FACING, NULL));
    Match *match = match_new(&setup, NULL);
    while (world_colony(match_world(match), 0)->shots == 0 && !match_over(match))
        match_tick(match);
    return match;
}

TEST(a_damaged_save_of_a_fight_is_refused_with_the_cause) {
    static const struct {
        const char *column;
        guint index;
        int64_t value;
        const char *cause;
    } DAMAGES[] = {{"slot.name", 1, 5, "a player's name is not valid"},
                   {"machine.heading", 0, 0xF87F, "a heading is not an angle"},
                   {"ordnance.design", 0, 99, "a shot comes from a design that is not a machine's"}};
    g_autoptr(Match) match = new_fight();
    g_autoptr(GBytes) save = match_save(match);
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGES); i++) {
        g_autoptr(Forgery) forgery = forgery_new(save);
        forgery_set(forgery, DAMAGES[i].column, DAMAGES[i].index, DAMAGES[i].value);
        g_autoptr(GBytes) forged = forgery_pack(forgery);
        GError *error = NULL;
        ck_assert_ptr_null(match_load_like(forged, match, &error));
        ASSERT_ERROR(error, DAMAGES[i].cause);
    }
}
