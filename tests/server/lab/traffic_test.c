// Faults of movement that players of similar games report.
#include "server/lab/bench/traffic/scenes.h"
#include "tests/support/test.h"

static void assert_all_arrive(Trial *trial, int32_t within_s) {
    trial_run(trial, within_s);
    ck_assert_int_eq(trial->totals.arrivals, trial->totals.orders);
    ck_assert_ptr_null(motion_broken_invariant(trial->motion));
}

static void assert_all_keep_still(Trial *trial) {
    for (int32_t tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        trial_step(trial);
        ck_assert(tick < TICKS_PER_SECOND / 2 || trial->moving == 0);
    }
}

TEST_LOOP(forty_each_way_pass_a_gap_with_friends_parked_in_it_within_four_times_the_free_time, 10) {
    g_autoptr(Trial) trial = scene_gap(GAP_PARKED_FRIENDS, (uint64_t)run);
    ck_assert_int_eq(trial->totals.orders, 80);
    assert_all_arrive(trial, 4 * GAP_JOURNEY_M / SCENE_SPEED_MPS);
}

TEST_LOOP(an_enemy_plug_holds_and_those_that_it_stops_report_failure, 2) {
    g_autoptr(Trial) trial = scene_gap(GAP_ENEMY_PLUG, (uint64_t)run);
    trial_run(trial, 90);
    ck_assert_int_eq(trial->totals.failures, 40);
    for (BodyId id = 0; id < 40; id++)
        ck_assert_int_lt(motion_body(trial->motion, id)->position.x, (GAP_WALL_X_M + 1) * METRE);
}

TEST_LOOP(two_groups_cross_and_all_arrive_with_no_jitter, 6) {
    g_autoptr(Trial) trial = scene_crossing((uint64_t)run);
    assert_all_arrive(trial, 45);
    assert_all_keep_still(trial);
    for (BodyId id = 0; id < 60; id++) {
        const Traveller *traveller = trial_traveller(trial, id);
        ck_assert_int_gt(traveller->driven, traveller->straight - 25 * METRE);
    }
}

TEST_LOOP(a_group_in_a_dead_end_that_is_ordered_back_is_all_moving_within_two_seconds, 8) {
    g_autoptr(Trial) trial = scene_dead_end((uint64_t)run);
    for (BodyId id = 0; id < trial->travellers->len; id++)
        ck_assert_int_gt(motion_body(trial->motion, id)->position.x, 100 * METRE);
    trial_run(trial, 2);
    for (BodyId id = 0; id < trial->travellers->len; id++)
        ck_assert_int_gt(trial_traveller(trial, id)->driven, 2 * METRE);
    assert_all_arrive(trial, 30);
}

TEST_LOOP(thirty_miners_share_one_refinery, 3) {
    Refinery refinery = scene_refinery((uint64_t)run);
    g_autoptr(Trial) trial = refinery.trial;
    const Point place = motion_body(trial->motion, refinery.refinery)->position;
    while (trial->tick < 180 * TICKS_PER_SECOND)
        scene_refinery_step(&refinery);
    ck_assert_int_eq(trial->totals.failures, 0);
    ck_assert(point_equal(motion_body(trial->motion, refinery.refinery)->position, place));
    // Alone, a miner would make 8 deliveries.
    for (int32_t i = 0; i < REFINERY_MINERS; i++)
        ck_assert_int_ge(refinery.miners[i].deliveries, 4);
}

TEST(a_thousand_ordered_to_one_point_settle_round_it_and_none_stirs_once_it_has_arrived) {
    enum { COUNT = 1000 };
    g_autoptr(Trial) trial = scene_gathering(COUNT, 1);
    int32_t stirred = 0;
    while (trial->under_way > 0 && trial->tick < 60 * TICKS_PER_SECOND) {
        trial_step(trial);
        for (BodyId id = 0; id < COUNT; id++) {
            const Traveller *traveller = trial_traveller(trial, id);
            stirred += traveller->arrived && trial->tick > traveller->ticks + 5 &&
                       !point_is_zero(body_velocity(motion_body(trial->motion, id)));
        }
    }
    ck_assert_int_eq(stirred, 0);
    assert_all_arrive(trial, 0);
    assert_all_keep_still(trial);
    const Point first = motion_body(trial->motion, 0)->position;
    for (BodyId id = 1; id < COUNT; id++)
        ck_assert_int_lt(point_distance(motion_body(trial->motion, id)->position, first), 150 * METRE);
}

TEST_LOOP(groups_of_every_size_pass_one_another_across_a_generated_sector, 3) {
    g_autoptr(Trial) trial = scene_sector(384, 72, (uint64_t)run);
    assert_all_arrive(trial, 180);
}

TEST(a_base_ordered_across_the_largest_sector_moves_in_the_first_tick) {
    g_autoptr(Trial) trial = scene_sector(65535, 1, 1);
    trial_step(trial);
    ck_assert_uint_eq(trial->moving, 1);
    trial_run(trial, 200);
    ck_assert_int_eq(trial->under_way, 1);
    ck_assert_int_gt(trial_traveller(trial, 0)->driven, 800 * METRE);
}
