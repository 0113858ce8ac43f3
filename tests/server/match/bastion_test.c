// Bastion's rules: its stock referee and tanks, on ground made for each test, as a player's client is shown them.
#include "server/sim/events.h"
#include "tests/missions/samples.h"
#include "tests/server/match/fixture.h"

enum { REST, UP, RIGHT, DOWN, LEFT, FIRE = 8 };
enum { SIDE_TILES = 16, FIRST_ARRIVAL_TICK = 75, RELOAD_TICKS = 7, PATIENCE_TICKS = 6000 };

typedef struct {
    Match *match;
    Client *client;
} Level;

static void level_clear(Level *level) {
    client_free(level->client);
    match_free(level->match);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

// `corner` is the top left of the field, in tiles of 4 m, with a space after each row. All else is steel.
static char *map_of(const char *corner) {
    g_auto(GStrv) rows = g_strsplit(corner, " ", -1);
    GString *map = g_string_new("scale 4\n");
    for (guint y = 0; y < SIDE_TILES; y++) {
        g_autofree char *row = g_strconcat(y < g_strv_length(rows) ? rows[y] : "", "SSSSSSSSSSSSSSSS", NULL);
        g_string_append_printf(map, "%.*s\n", SIDE_TILES, row);
    }
    return g_string_free(map, false);
}

static Level open_level(const char *corner, const char *wave, size_t people) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) stock_files = mission_read("bastion/01-outskirts", &error);
    ASSERT_NO_ERROR(error);
    g_autofree char *map = map_of(corner);
    g_autofree char *source = g_strdup_printf("const WAVE = [%s]\nconst AT_ONCE = 1\n", wave);
    g_autoptr(Bundle) files = bundle_new("level");
    for (guint i = 0; i < stock_files->files->len; i++) {
        const BundleFile *file = bundle_file(stock_files, i);
        const char *text = g_str_has_suffix(file->path, "wave.mir") ? source : file->text;
        text = g_str_has_suffix(file->path, ".map") ? map : text;
        ck_assert(bundle_add(files, file->path, text, strlen(text), NULL));
    }
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 64);
    while (setup.slot_count > people)
        colony_unref(setup.slots[--setup.slot_count].colony);
    setup.mission = sample_compile(files, &error);
    Match *match = setup.mission ? match_new(&setup, &error) : NULL;
    ASSERT_NO_ERROR(error);
    const Level level = {match, client_new(match, 0)};
    fixture_run(match, level.client, 6);
    return level;
}

static void pass(const Level *level, int ticks) {
    fixture_run(level->match, level->client, ticks);
    ck_assert_uint_eq(referee_faults(match_referee(level->match)), 0);
}

static void push_as(const Level *level, size_t slot, const char *stick, int value) {
    M44__Argument number = M44__ARGUMENT__INIT;
    number.has_number = true;
    number.number = value;
    g_autofree uint8_t *name = g_memdup2(stick, strlen(stick));
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__SIGNAL;
    command.name = (ProtobufCBinaryData){strlen(stick), name};
    command.n_arguments = 1;
    command.arguments = &(M44__Argument *){&number};
    ck_assert(match_apply_command(level->match, slot, &command, NULL));
}

static void hold(const Level *level, int value, int ticks) {
    push_as(level, 0, "stick", value);
    pass(level, ticks);
}

// A press that is over before the tick.
static void shoot(const Level *level, int way) {
    push_as(level, 0, "stick", way + FIRE);
    hold(level, REST, 1);
}

// Of any colony, with -1.
static const ObjectRecord *find(const Level *level, const char *design, int32_t colony) {
    size_t count = 0;
    const ViewObject *objects = view_objects(level->client->view, &count);
    for (size_t i = 0; i < count; i++) {
        const ObjectRecord *record = &objects[i].record;
        if ((colony < 0 || record->colony == colony) &&
            g_str_equal(view_design(level->client->view, record->design)->design->name, design))
            return record;
    }
    return NULL;
}

static Point place_of(const Level *level, int32_t colony) {
    const ObjectRecord *tank = find(level, "Defender", colony);
    ck_assert_ptr_nonnull(tank);
    return point_add(tank->course.position,
                     point_scale(tank->course.velocity, match_now(level->match) - tank->course.tick, 1));
}

static void assert_at(const Level *level, int32_t colony, double x_m, double y_m) {
    ck_assert_int_eq(place_of(level, colony).x, (int32_t)(x_m * METRE));
    ck_assert_int_eq(place_of(level, colony).y, (int32_t)(y_m * METRE));
}

static const char *posted(const Level *level, PostingKind kind, const char *key) {
    const Posting *posting = bulletin_find(referee_bulletin(match_referee(level->match)), kind, key);
    if (!posting)
        return "";
    return key ? posting->detail : posting->key;
}

static size_t fallen_cells(const Level *level) {
    return terrain_change_count(world_terrain(match_world(level->match)));
}

#define YARD "... .1. ... SSS 2S3S4"

TEST_LOOP(the_first_tick_after_a_key_moves_the_tank_that_way, 4) {
    static const Point STEPS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    g_auto(Level) level = open_level(YARD, "L", 1);
    hold(&level, UP + run, 1);
    assert_at(&level, 0, 6 + STEPS[run].x * 0.5, 6 + STEPS[run].y * 0.5);
    hold(&level, REST, 1);
    assert_at(&level, 0, 6 + STEPS[run].x * 0.5, 6 + STEPS[run].y * 0.5);
    hold(&level, UP + run, 20);
    assert_at(&level, 0, 6 + STEPS[run].x * 4, 6 + STEPS[run].y * 4);
}

// The gap is in line with x = 6 m, and the tank starts at 2 m.
TEST_LOOP(a_tank_slides_into_a_gap_from_up_to_3_m_aside, 14) {
    g_auto(Level) level = open_level("S.S 1.. SSS 2S3S4", "L", 1);
    hold(&level, RIGHT, run + 1);
    hold(&level, UP, 20);
    if (run == 0)
        assert_at(&level, 0, 2, 6);
    else if (run < 13)
        assert_at(&level, 0, 6, 2);
    else
        assert_at(&level, 0, 10, 6);
}

TEST_LOOP(two_players_drive_at_one_keyboard_or_from_two_slots_and_block_each_other, 2) {
    g_auto(Level) level = open_level("1...2 SSSSS 3S4", "L", (size_t)run + 1);
    push_as(&level, (size_t)run, run == 0 ? "stick2" : "stick", LEFT + FIRE);
    pass(&level, 40);
    assert_at(&level, 0, 2, 2);
    assert_at(&level, run == 0 ? 2 : 1, 6, 2);
    ck_assert_str_eq(posted(&level, POSTING_READOUT, "lives1"), "3");
    ck_assert_str_eq(posted(&level, POSTING_READOUT, "lives2"), "3");
}

TEST(a_partner_who_leaves_leaves_nothing_in_the_way) {
    g_auto(Level) level = open_level("1.2.. SSSSS 3S4", "L", 2);
    match_resign(level.match, 1);
    hold(&level, RIGHT, 40);
    assert_at(&level, 0, 18, 2);
    ck_assert(!match_over(level.match));
}

TEST(a_driver_gives_no_orders) {
    g_auto(Level) level = open_level(YARD, "L", 1);
    g_autoptr(GError) error = NULL;
    ck_assert(!fixture_order(level.match, 0, find(&level, "Defender", 0)->id, "Stop", NULL, &error));
    ASSERT_CONTAINS(error->message, "takes no orders");
}

TEST(a_shot_takes_one_row_of_the_nearest_brick_at_once_and_steel_stands) {
    g_auto(Level) level = open_level("1..W.....BSB SSSSSSSSSSSS 2S3S4", "L", 1);
    const Terrain *terrain = world_terrain(match_world(level.match));
    for (int32_t shot = 0; shot < 6; shot++) {
        shoot(&level, RIGHT);
        ck_assert_uint_eq(fallen_cells(&level), 4 * (size_t)MIN(shot + 1, 4));
        ck_assert_int_eq(terrain_at(terrain, 36 + shot, 3), shot < 4 ? TERRAIN_PLAIN : TERRAIN_STEEL);
        if (shot < 4)
            ck_assert_int_ne(view_tile(level.client->view, 4, 0)->changes[3] >> (4 + shot) * CHANGE_BITS, 0);
        pass(&level, RELOAD_TICKS);
    }
}

TEST_LOOP(a_class_takes_its_hits_and_the_last_raider_ends_the_level, 3) {
    static const char *const LETTERS[] = {"L", "M", "H"};
    static const int64_t POINTS[] = {100, 200, 300};
    g_auto(Level) level = open_level("1WWWWWWWW4W3 SSSSSSSSSSSS 2", LETTERS[run], 1);
    pass(&level, FIRST_ARRIVAL_TICK - (int)match_now(level.match));
    for (int hit = 0; hit <= run; hit++) {
        pass(&level, hit > 0 ? RELOAD_TICKS : 0);
        ck_assert(!match_over(level.match));
        shoot(&level, RIGHT);
    }
    ck_assert_str_eq(posted(&level, POSTING_VERDICT, NULL), "held");
    ck_assert_int_eq(world_outcome(match_world(level.match)).winner, 0);
    ck_assert_int_eq(referee_bulletin(match_referee(level.match))->score, POINTS[run] + 1500);
}

TEST_LOOP(raiders_roam_in_four_directions_at_their_class_speed_and_fire_at_varying_intervals, 3) {
    static const char *const LETTERS[] = {"L", "M", "H"};
    static const char *const DESIGNS[] = {"Light", "Medium", "Heavy"};
    static const int32_t STEPS[] = {METRE * 5 / 8, METRE * 3 / 8, METRE / 4};
    g_auto(Level) level = open_level("..... ..4.. ..... SSSSS 1S2S3", LETTERS[run], 1);
    unsigned ways = 0;
    uint64_t intervals = 0;
    int64_t shot_tick = 0;
    for (int tick = 0; tick < 1200; tick++) {
        pass(&level, 1);
        const ObjectRecord *raider = find(&level, DESIGNS[run], -1);
        const Point step = raider ? raider->course.velocity : (Point){0};
        ck_assert_int_le(MAX(ABS(step.x), ABS(step.y)), STEPS[run]);
        if (point_length(step) == STEPS[run] && step.x * step.y == 0)
            ways |= 1U << (2 * (step.x != 0) + (step.x + step.y > 0));
        size_t count = 0;
        world_effects(match_world(level.match), &count);
        if (count > 0 && shot_tick > 0) {
            ck_assert(tick - shot_tick >= 20 && tick - shot_tick <= 60);
            intervals |= UINT64_C(1) << (tick - shot_tick);
        }
        shot_tick = count > 0 ? tick : shot_tick;
    }
    ck_assert_uint_eq(ways, 0xF);
    ck_assert_int_ge(__builtin_popcountll(intervals), 10);
}

TEST(one_hit_on_the_bastion_is_defeat_even_from_a_player) {
    g_auto(Level) level = open_level("1.B3 SSSS 2S4", "L", 1);
    for (int shot = 0; shot < 5; shot++) {
        pass(&level, RELOAD_TICKS);
        ck_assert(!match_over(level.match));
        shoot(&level, RIGHT);
    }
    ck_assert_str_eq(posted(&level, POSTING_VERDICT, NULL), "fallen");
    ck_assert_int_eq(world_outcome(match_world(level.match)).winner, 1);
}

TEST_LOOP(raiders_win_by_the_bastion_or_by_the_last_of_three_tanks, 2) {
    g_auto(Level) level = open_level(run == 0 ? "3W4 SSS 1S2" : "1W4 SSS 3S2", "H", 1);
    while (!match_over(level.match) && match_now(level.match) < PATIENCE_TICKS)
        pass(&level, 1);
    ck_assert_str_eq(posted(&level, POSTING_VERDICT, NULL), run == 0 ? "fallen" : "beaten");
    ck_assert_int_eq(world_colony(match_world(level.match), 0)->lost, run == 0 ? 0 : 3);
    ck_assert_int_eq(world_outcome(match_world(level.match)).winner, 1);
}

TEST(a_level_saved_on_the_move_goes_on_exactly) {
    g_auto(Level) level = open_level("1..BB. .....4 SSSSSS 2S3", "M", 1);
    pass(&level, FIRST_ARRIVAL_TICK);
    hold(&level, RIGHT + FIRE, 10);
    g_autoptr(GBytes) save = match_save(level.match);
    g_autoptr(GError) error = NULL;
    g_autoptr(Match) loaded = match_load(save, &error);
    ASSERT_NO_ERROR(error);
    const size_t fallen = fallen_cells(&level);
    pass(&level, 40);
    fixture_run(loaded, NULL, 40);
    ck_assert_uint_gt(fallen_cells(&level), fallen);
    ck_assert_uint_eq(match_hash(loaded), match_hash(level.match));
}
