#include "server/match/match.h"
#include "tests/support/test.h"

TEST(the_great_battle_is_drawn_up_and_joined_with_no_fault) {
    enum { ARMY = 150, LONGEST_S = 60 };
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    g_auto(MatchSetup) setup = {.mission = mission_load(stock, "great-battle", &error)};
    ck_assert_msg(setup.mission, "%s", error ? error->message : "");
    ck_assert_int_eq(setup.mission->unit_limit * (int)setup.mission->party_count, 20000);
    setup.mission->unit_limit = ARMY;
    g_autoptr(Match) match = match_new(&setup, &error);
    const World *world = match_world(match);
    while (match_now(match) < TICKS_PER_SECOND)
        match_tick(match);
    ck_assert_int_eq(world_colony(world, 0)->unit_count + world_colony(world, 1)->unit_count, 2 * ARMY);

    while (match_now(match) < (int64_t)LONGEST_S * TICKS_PER_SECOND &&
           (world_colony(world, 0)->killed == 0 || world_colony(world, 1)->killed == 0))
        match_tick(match);
    for (size_t colony = 0; colony < 2; colony++) {
        ck_assert_int_gt(world_colony(world, colony)->killed, 0);
        ck_assert_uint_eq(behaviour_totals(match_behaviour(match), colony).faults, 0);
    }
}
