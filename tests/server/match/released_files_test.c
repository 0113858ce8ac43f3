// What users stored with a release must open whole in every later one. These files are never made again.
#include "common/base/file.h"
#include "maps/map_file.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "server/match/verify.h"
#include "tests/server/match/fixture.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures/"

enum { SAVED_TICK = 2400, COLONIES = 3 };
static const int32_t ALIVE[COLONIES] = {14, 18, 17};
static const int64_t MINED_T[COLONIES] = {495, 533, 939};

// A save holds only its sector's number, so the generator is part of the format.
static uint64_t ground_digest(const Terrain *terrain) {
    uint64_t digest = 0;
    for (int32_t y = 0; y < terrain_height(terrain); y++) {
        for (int32_t x = 0; x < terrain_width(terrain); x++)
            digest = random_derive(digest + terrain_at(terrain, x, y), terrain_first_ore_g(terrain, x, y));
    }
    return digest;
}

static void assert_shows_the_saved_match(Playback *playback) {
    playback_go_to(playback, SAVED_TICK);
    const View *view = playback_view(playback);
    ck_assert_str_eq(view_match(view)->participants[2].name, "tempest");
    int32_t units[COLONIES] = {0};
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        ck_assert_ptr_nonnull(view_design(view, objects[i].record.design));
        units[objects[i].record.colony] += !(objects[i].record.flags & OBJECT_WRECK);
    }
    for (size_t colony = 0; colony < COLONIES; colony++)
        ck_assert_int_eq(units[colony], ALIVE[colony]);
}

TEST(a_save_of_version_1_opens_whole_and_plays_on) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) replay = NULL;
    g_autoptr(Match) match = match_load_file(FIXTURES "version-1.save", &replay, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_int_eq(match_now(match), SAVED_TICK);
    ck_assert_uint_eq(ground_digest(match_terrain(match)), UINT64_C(9083027698093105085));
    for (size_t colony = 0; colony < COLONIES; colony++) {
        ck_assert_int_eq(world_colony(match_world(match), colony)->unit_count, ALIVE[colony]);
        ck_assert_int_eq(world_colony(match_world(match), colony)->mined_g / TONNE, MINED_T[colony]);
    }
    fixture_run(match, NULL, 30 * TICKS_PER_SECOND);
    for (size_t colony = 0; colony < COLONIES; colony++) {
        ck_assert_int_gt(world_colony(match_world(match), colony)->mined_g / TONNE, MINED_T[colony]);
        ck_assert_uint_eq(behaviour_totals(match_behaviour(match), colony).faults, 0);
    }
    g_autoptr(Playback) playback = playback_new(replay, &error);
    ASSERT_NO_ERROR(error);
    assert_shows_the_saved_match(playback);
}

// Each hash is the one that the save's own release reaches from it. The third has supply lines, islands and a seam.
TEST_LOOP(a_save_goes_on_as_it_would_have, 4) {
    static const struct {
        const char *path;
        uint64_t hash;
    } SAVES[] = {{FIXTURES "version-1.save", UINT64_C(0xa8621100bc277ce7)},
                 {FIXTURES "version-1-battle.save", UINT64_C(0x62aa64836831fdb9)},
                 {FIXTURES "version-2.save", UINT64_C(0x803b2c01ff623e12)},
                 {FIXTURES "version-3.save", UINT64_C(0x6639b275bbb5335f)}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Match) old = match_load_file(SAVES[run].path, NULL, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(GBytes) saved_again = match_save(old);
    g_autoptr(Match) match = match_load(saved_again, &error);
    ASSERT_NO_ERROR(error);
    fixture_run(match, NULL, 30 * TICKS_PER_SECOND);
    ck_assert_uint_eq(match_hash(match), SAVES[run].hash);
}

TEST(a_replay_of_version_1_verifies) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = file_read(FIXTURES "version-1.replay", MAX_REPLAY_BYTES, &error);
    g_autoptr(Match) match = verify_replay(file, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_int_eq(match_now(match), SAVED_TICK);
}

TEST(a_replay_of_version_1_plays) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Playback) playback = playback_open(FIXTURES "version-1.replay", &error);
    ASSERT_NO_ERROR(error);
    assert_shows_the_saved_match(playback);
}

TEST(a_colony_of_version_1_compiles_and_plays) {
    g_autoptr(Match) match = fixture_match(FIXTURES "version-1.colony", "idle", 256);
    fixture_run(match, NULL, 60 * TICKS_PER_SECOND);
    ck_assert_int_gt(world_colony(match_world(match), 0)->built, 4);
    ck_assert_uint_eq(behaviour_totals(match_behaviour(match), 0).faults, 0);
}

TEST(a_replay_of_version_2_plays_on_its_own_map_and_verifies) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = file_read(FIXTURES "version-2.replay", MAX_REPLAY_BYTES, &error);
    g_autoptr(Playback) playback = playback_new(file, &error);
    ASSERT_NO_ERROR(error);
    playback_go_to(playback, 20);
    size_t machines = 0;
    view_objects(playback_view(playback), &machines);
    ck_assert_uint_eq(machines, 2);
    g_autoptr(Terrain) field = terrain_unpack_origin(view_map(playback_view(playback)), &error);
    g_autoptr(Match) match = verify_replay(file, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_uint_eq(ground_digest(field), ground_digest(match_terrain(match)));
    ck_assert_uint_eq(match_hash(match), UINT64_C(0x6d85128eb10f3f2c));
}

TEST(a_map_of_version_1_has_a_cell_for_each_symbol) {
    g_autoptr(Terrain) terrain = map_file_load(FIXTURES "version-1.map", NULL);
    ck_assert(terrain && terrain_width(terrain) == 5 && terrain_height(terrain) == 2);
    ck_assert(terrain_at(terrain, 2, 1) == TERRAIN_ROCK);
    ck_assert(terrain_start_count(terrain) == 2 && terrain_deposit_count(terrain) == 1);
}

TEST(a_map_of_version_2_keeps_its_scale) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Terrain) terrain = map_file_load(FIXTURES "version-2.map", &error);
    ASSERT_NO_ERROR(error);
    ck_assert(terrain_width(terrain) == 20 && terrain_height(terrain) == 8);
    ck_assert(terrain_at(terrain, 11, 3) == TERRAIN_BRICK && terrain_at(terrain, 8, 4) == TERRAIN_STEEL);
    ck_assert(terrain_start_count(terrain) == 2 && terrain_deposit_count(terrain) == 1);
}
