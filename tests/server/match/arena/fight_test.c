#include "common/rules/amounts.h"
#include "protocol/replay/playback.h"
#include "server/match/fight.h"
#include "server/match/recorder.h"
#include "server/match/verify.h"
#include "tests/server/match/arena/ring.h"
#include "tests/server/match/fixture.h"

// Alternate machines are on one team.
static MatchSetup seat(const char *const *names, size_t count) {
    g_autoptr(Stock) stock = stock_load(NULL);
    MatchSetup setup = {.slot_count = count};
    for (uint32_t slot = 0; slot < count; slot++) {
        g_autoptr(Colony) colony = garage_load(stock, names[slot], NULL);
        setup.slots[slot] = (MatchSlot){.team = slot % 2, .colour = slot};
        match_slot_seat(&setup.slots[slot], colony);
    }
    return setup;
}

static MatchSetup all_stock_machines(FightStart start) {
    g_auto(GStrv) names = garage_stock_names();
    MatchSetup setup = seat((const char *const *)names, g_strv_length(names));
    ck_assert(setup.slot_count == 10 && fight_prepare(&setup, start, NULL));
    return setup;
}

// Of a machine's nose from the way to a point.
static double aversion(const World *world, const Unit *unit, Point point) {
    const UnitStatus status = unit_status(world, unit);
    return fabs((int16_t)(status.heading - point_angle(point_sub(point, status.position))) * 2 * G_PI / FULL_TURN);
}

TEST_LOOP(duellists_start_face_to_face_or_at_random, 2) {
    g_auto(MatchSetup) setup = seat((const char *[]){"trainer", "duellist"}, 2);
    ck_assert(fight_prepare(&setup, (FightStart)run, NULL));
    int facing = 0;
    Point last = {0};
    for (setup.sector = 0; setup.sector < 20; setup.sector++) {
        g_autoptr(Match) match = match_new(&setup, NULL);
        match_tick(match);
        const World *world = match_world(match);
        const Unit *units[] = {world_unit_at(world, 0, 0), world_unit_at(world, 1, 0)};
        const Point places[] = {unit_position(world, units[0]), unit_position(world, units[1])};
        ck_assert(point_distance(places[0], places[1]) > 20 * METRE && !point_equal(places[0], last));
        facing += aversion(world, units[0], places[1]) < 0.1 && aversion(world, units[1], places[0]) < 0.1;
        last = places[0];
    }
    ck_assert(run == FIGHT_START_FACING ? facing == 20 : facing < 2);
}

TEST_LOOP(a_team_battle_goes_on_exactly_from_a_save, 2) {
    g_auto(MatchSetup) setup = all_stock_machines((FightStart)run);
    setup.time_limit_s = setup.mission->time_limit_s = 20;
    g_autoptr(Match) unbroken = match_new(&setup, NULL);
    fixture_run(unbroken, NULL, run ? 45 : 110);
    g_autoptr(GBytes) save = match_save(unbroken);
    g_autoptr(GError) error = NULL;
    g_autoptr(Match) loaded = match_load(save, &error);
    ASSERT_NO_ERROR(error);
    while (!match_over(unbroken)) {
        ck_assert_uint_eq(match_hash(loaded), match_hash(unbroken));
        fixture_run(unbroken, NULL, 20);
        fixture_run(loaded, NULL, 20);
    }
    ck_assert(match_over(loaded) &&
              world_outcome(match_world(loaded)).winner == world_outcome(match_world(unbroken)).winner);
}

TEST(at_the_time_limit_the_greater_share_of_hit_points_wins) {
    g_auto(MatchSetup) setup = seat((const char *[]){"fortress", "trainer"}, 2);
    setup.time_limit_s = 1;
    ck_assert(fight_prepare(&setup, FIGHT_START_FACING, NULL));
    for (int scratched = -1; scratched < 2; scratched++) {
        g_autoptr(Match) match = match_new(&setup, NULL);
        World *world = match_world(match);
        match_tick(match);
        if (scratched >= 0)
            world_damage(world, (size_t)scratched, unit_id(world_unit_at(world, (size_t)scratched, 0)), MEGAJOULE);
        while (!match_over(match))
            match_tick(match);
        ck_assert_int_eq(match_now(match), TICKS_PER_SECOND);
        ck_assert_int_eq(world_outcome(world).winner, scratched < 0 ? -1 : 1 - scratched);
    }
}

TEST(a_fight_is_of_machines_in_teams_of_5_at_most_and_nothing_else_takes_one) {
    g_autoptr(GError) error = NULL;
    g_auto(MatchSetup) setup = all_stock_machines(FIGHT_START_FACING);
    setup.slots[1].team = 0;
    ck_assert(!fight_prepare(&setup, FIGHT_START_FACING, &error));
    ASSERT_ERROR(error, "5 machines at most");
    g_auto(MatchSetup) mixed = fixture_setup("idle", "idle", 128);
    ck_assert(!fight_prepare(&mixed, FIGHT_START_FACING, &error));
    ASSERT_ERROR(error, "idle is not one");
    colony_unref(mixed.slots[0].colony);
    match_slot_seat(&mixed.slots[0], setup.slots[0].colony);
    ck_assert_ptr_null(match_new(&mixed, &error));
    ASSERT_ERROR(error, "Trainer is a machine");
}

static void assert_shows_machines(const View *view, const World *world) {
    for (size_t slot = 0; slot < world_colony_count(world); slot++) {
        const Unit *unit = world_unit_at(world, slot, 0);
        MachineStatus status;
        if (!unit || !unit_machine_status(world, unit, &status))
            continue;
        const MachineRecord *record = view_machine(view, unit_serial(unit));
        ck_assert(record->chip == status.chip && record->recent[(status.chip - 1) / 16] >> (status.chip - 1) % 16 & 1);
        ck_assert_mem_eq(record->ammunition, status.ammunition, sizeof status.ammunition);
        ck_assert_int_eq(record->weapons[LEFT], status.figures->weapons[LEFT]->type);
        ck_assert_double_eq_tol(sin(record->heading * 2 * G_PI / MACHINE_HEADING_STEPS), sin(status.heading), 0.004);
        const ObjectRecord *object = &view_object(view, record->id)->record;
        ck_assert_double_eq_tol((double)object->armour / GAUGE_UNIT, in_megajoules(unit_status(world, unit).armour_j),
                                0.101);
        ck_assert_ptr_nonnull(view_design(view, object->design));
    }
}

TEST(a_player_and_the_replay_see_every_machine_and_its_ordnance) {
    g_auto(MatchSetup) setup = all_stock_machines(FIGHT_START_FACING);
    setup.time_limit_s = setup.mission->time_limit_s = 10;
    g_autoptr(Match) match = match_new(&setup, NULL);
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    g_autoptr(Client) client = client_new(match, 0);
    while (!match_over(match)) {
        match_tick(match);
        recorder_observe(recorder);
        viewer_observe(client->viewer);
        client_exchange(client);
        if (match_now(match) > 5)
            assert_shows_machines(client->view, match_world(match));
    }
    g_autoptr(GBytes) file = recorder_finish(recorder);
    g_autoptr(GError) error = NULL;
    match_free(verify_replay(file, &error));
    ASSERT_NO_ERROR(error);
    g_autoptr(Playback) playback = playback_new(file, NULL);
    unsigned weapons = 0;
    unsigned spectacles = 0;
    for (int32_t tick = 1; tick <= match_now(match); tick++) {
        playback_go_to(playback, tick);
        View *view = playback_view(playback);
        view_advance(view, in_seconds(1), TICKS_PER_SECOND);
        size_t count = 0;
        for (const OrdnanceRecord *items = view_ordnance(view, &count); count-- > 0;)
            weapons |= 1U << items[count].weapon;
        for (const Spectacle *items = view_spectacles(view, &count); count-- > 0;)
            spectacles |= 1U << items[count].kind;
    }
    ck_assert(view_match(playback_view(playback))->is_fight);
    const unsigned expected_weapons = 1U << WEAPON_GATLING | 1U << WEAPON_MISSILE | 1U << WEAPON_FLARE;
    const unsigned expected_spectacles = 1U << SPECTACLE_GUN_FIRED | 1U << SPECTACLE_BULLET_HIT | 1U << SPECTACLE_LASER;
    ck_assert((weapons & expected_weapons) == expected_weapons &&
              (spectacles & expected_spectacles) == expected_spectacles);
}
