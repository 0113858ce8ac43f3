#include "common/script/chips/grid_source.h"
#include "tests/server/match/arena/ring.h"
#include "tests/server/match/fixture.h"

enum { SLOW_CPU, MEDIUM_CPU = 2, FAST_CPU };
enum { NONE = CHIP_EXIT_NONE, UP, EAST, DOWN, WEST };

#define CHIP(kind, exit, ...)                            \
    {                                                    \
        CHIP_##kind, (ChipExit)(exit), CHIP_EXIT_NONE, { \
            __VA_ARGS__                                  \
        }                                                \
    }
#define BRANCH(kind, yes, no, ...)                      \
    {                                                   \
        CHIP_##kind, (ChipExit)(no), (ChipExit)(yes), { \
            __VA_ARGS__                                 \
        }                                               \
    }

// The cell that is running after each tick.
static char *trace(Ring *ring, int ticks) {
    GString *cells = g_string_new("");
    while (ticks-- > 0) {
        ring_run(ring, 1);
        const int32_t chip = ring_machine(ring, 0).chip - 1;
        g_string_append_printf(cells, "%c%d ", 'A' + chip % MAX_GRID_SIDE, 1 + chip / MAX_GRID_SIDE);
    }
    ck_assert_uint_eq(behaviour_totals(match_behaviour(ring->match), 0).faults, 0);
    return g_strchomp(g_string_free(cells, false));
}

static void assert_trace(const ChipGrid *grid, int32_t cpu, const char *expected) {
    g_autoptr(Ring) ring =
        RING({.x_m = 60, .y_m = 60, .hardware = {.cpu = cpu, .generator = STRONG_GENERATOR}, .grid = grid},
             {.x_m = 90, .y_m = 60, .team = 1});
    g_autofree char *cells = trace(ring, (int)(strlen(expected) + 1) / 3);
    ck_assert_str_eq(cells, expected);
}

TEST(a_chip_takes_4_2_or_1_ticks) {
    const ChipGrid grid = {4, {CHIP(STOP, EAST, 0), BRANCH(ENEMY, DOWN, NONE, 0, 10, 50), [5] = CHIP(STOP, NONE, 0)}};
    assert_trace(&grid, SLOW_CPU, "A1 A1 A1 A1 B1 B1 B1 B1 B2 B2 B2 B2 A1");
    assert_trace(&grid, MEDIUM_CPU, "A1 A1 B1 B1 B2 B2 A1 A1 B1");
    assert_trace(&grid, FAST_CPU, "A1 B1 B2 A1 B1 B2");
}

TEST(logic_returns_to_the_top_left_from_the_edge_and_from_an_empty_cell) {
    assert_trace(&(ChipGrid){4, {CHIP(STOP, DOWN, 0), [4] = CHIP(STOP, WEST, 0), [3] = CHIP(STOP, NONE, 0)}}, FAST_CPU,
                 "A1 A2 A1 A2");
    assert_trace(&(ChipGrid){4, {CHIP(STOP, EAST, 0), CHIP(STOP, EAST, 0), [3] = CHIP(STOP, NONE, 0)}}, FAST_CPU,
                 "A1 B1 A1 B1");
    assert_trace(&(ChipGrid){4, {[1] = CHIP(STOP, NONE, 0)}}, FAST_CPU, "A1 A1 A1");
}

TEST(a_counter_can_end_a_loop_that_does_not_pass_the_first_chip) {
    enum { COUNTER_B = 11, LESS = 0, SET = 0, ADD = 1 };
    const ChipGrid grid = {4,
                           {CHIP(COUNTER, EAST, 1, SET, 0), CHIP(COUNTER, EAST, 1, ADD, 2),
                            BRANCH(VARIABLE, WEST, EAST, COUNTER_B, LESS, 5), CHIP(STOP, EAST, 0)}};
    assert_trace(&grid, FAST_CPU, "A1 B1 C1 B1 C1 B1 C1 D1 A1 B1 C1 B1");
}

TEST(control_chips_wait_for_a_time_wait_for_the_action_and_stop_it) {
    assert_trace(&(ChipGrid){4, {CHIP(WAIT, EAST, 3), CHIP(STOP, NONE, 0)}}, FAST_CPU, "A1 A1 A1 A1 B1 A1");
    assert_trace(&(ChipGrid){4, {CHIP(MOVE, EAST, WAY_BACK, 3), CHIP(FINISH, NONE, 0)}}, FAST_CPU, "A1 B1 B1 B1 B1 A1");
    const ChipGrid grid = {
        4,
        {CHIP(MAIN_WEAPON, EAST, 2, 20), CHIP(MOVE, EAST, WAY_BACK, 200), CHIP(STOP, EAST, 0), CHIP(WAIT, NONE, 200)}};
    g_autoptr(Ring) ring = RING({.x_m = 60, .y_m = 60, .grid = &grid});
    ring_run(ring, 100);
    ck_assert(ring_x_m(ring, 0) == 59 && world_colony(ring->world, 0)->shots == 2);
}

TEST(logic_runs_last_in_a_tick) {
    const ChipGrid grid = {4, {BRANCH(VARIABLE, EAST, NONE, 0, 0, 100), CHIP(STOP, NONE, 0)}};
    g_autoptr(Ring) ring =
        RING({.x_m = 60, .y_m = 60, .hardware = {.cpu = FAST_CPU, .generator = STRONG_GENERATOR}, .grid = &grid},
             {.x_m = 40, .y_m = 60, .team = 1, .hardware = {.generator = STRONG_GENERATOR, .weapons = {LASER}}});
    ring_run(ring, 5);
    ring_fire(ring, 1, RIGHT, 1);
    g_autofree char *cells = trace(ring, 1);
    ck_assert_str_eq(cells, "B1");
}

static Chip random_chip(Random *random) {
    Chip chip = chip_new((ChipKind)random_between(random, CHIP_MOVE, CHIP_KIND_COUNT - 1));
    const ChipType *type = &CHIP_TYPES[chip.kind];
    if (random_below(random, 3) == 0)
        chip.exit = (ChipExit)random_between(random, CHIP_EXIT_RIGHT, CHIP_EXIT_LEFT);
    if (type->group == CHIP_GROUP_BRANCH && random_below(random, 3) == 0)
        chip.branch_exit = (ChipExit)random_between(random, CHIP_EXIT_NONE, CHIP_EXIT_LEFT);
    for (int32_t i = 0; i < type->option_count; i++)
        chip.options[i] =
            random_between(random, type->options[i].least, chip.kind == CHIP_WAIT ? 3 : type->options[i].greatest);
    return chip;
}

// Also, the running chip only ever passes to one that it points to.
TEST_LOOP(any_grid_compiles_and_follows_its_arrows, 8) {
    enum { LARGE_CPU = 4, CHIP_TICKS = 2 };
    Random random = {(uint64_t)run};
    ChipGrid grid = {.side = MAX_GRID_SIDE};
    for (int32_t cell = 0; cell < MAX_CHIPS; cell++)
        grid.chips[cell] = random_chip(&random);
    g_auto(GridSource) source = grid_source_write(&grid, "Any");
    for (int32_t cell = 0; cell < MAX_CHIPS; cell++)
        ck_assert((grid_source_line_of(&source, cell) > 0) == (chip_grid_reachable(&grid) >> cell & 1));
    g_autoptr(Ring) ring =
        RING({.x_m = 60,
              .y_m = 60,
              .hardware = {KNIGHT, LARGE_CPU, STRONG_GENERATOR, .weapons = {TACKLE, SHOTGUN, MISSILE, FLARE}},
              .grid = &grid},
             {.x_m = 75, .y_m = 60, .team = 1});
    for (int32_t tick = 0, cell = 0; tick < 300 && ring_unit(ring, 0); tick++) {
        ring_run(ring, 1);
        const int32_t next = ring_machine(ring, 0).chip - 1;
        ck_assert(
            next == cell || next == chip_grid_follow(&grid, cell, grid.chips[cell].exit) ||
            (grid.chips[cell].branch_exit && next == chip_grid_follow(&grid, cell, grid.chips[cell].branch_exit)));
        cell = next;
    }
    ck_assert_uint_eq(behaviour_totals(match_behaviour(ring->match), 0).faults, 0);
}

TEST(a_colonys_unit_hunts_by_a_grid_and_takes_it_up_again_after_an_order) {
    g_autoptr(Stock) stock = stock_load(NULL);
    Machine machine;
    ck_assert(garage_read(&machine, stock->parts, "lesson-1", NULL));
    g_autofree char *text = machine_format(&machine, stock->parts);
    g_free(test_write("c/hunter.mech", text));
    g_free(test_write("c/colony.ini", "[colony]\nname = Chips\n"));
    g_free(test_write("c/hunter.design",
                      "[design]\nname = Hunter\nmodule = Lesson1Logic\n[hull]\nchassis = tracked\nchassis_mass = 3\n"
                      "engine_mass = 5\narmour_mass = 5\n[blocks]\naccumulator = 8\nradar = 4\ncannon = 5 range=45\n"));
    g_autofree char *folder = test_path("c");
    g_auto(MatchSetup) setup = fixture_setup(folder, "idle", 128);
    setup.staged = true;
    g_autoptr(Match) match = match_new_on(&setup, terrain_new_flat(128, 128), NULL);
    World *world = match_world(match);
    const ObjectId hunter = world_spawn(world, 0, 0, (Point){30 * METRE, 30 * METRE});
    world_set_heading(world, 0, hunter, G_PI);
    fixture_run(match, NULL, 2);
    fixture_move(match, 0, hunter, (Point){20 * METRE, 30 * METRE});
    world_spawn(world, 1, (size_t)world_find_design(world, 1, "Tanker"), (Point){90 * METRE, 40 * METRE});
    for (int tick = 0; world_colony(world, 1)->unit_count > 0; tick++) {
        ck_assert_int_lt(tick, 120 * TICKS_PER_SECOND);
        match_tick(match);
    }
    ck_assert_uint_eq(behaviour_totals(match_behaviour(match), 0).faults, 0);
}
