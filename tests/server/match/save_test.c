#include "common/base/archive.pb-c.h"
#include "common/base/unpack.h"
#include "tests/server/match/fixture.h"

#include <zstd.h>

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

// The same save with one byte of its state changed, and a good checksum.
static GBytes *forge(GBytes *save, Random *random) {
    g_auto(Arena) arena = {0};
    const size_t size = ZSTD_getFrameContentSize(g_bytes_get_data(save, NULL), g_bytes_get_size(save));
    uint8_t *bytes = ARENA_NEW(&arena, uint8_t, size);
    ZSTD_decompress(bytes, size, g_bytes_get_data(save, NULL), g_bytes_get_size(save));
    const M44__ArchiveFile *file = unpack_message(&m44__archive_file__descriptor, bytes, size, SIZE_MAX, &arena);
    const ProtobufCBinaryData values = file->columns[random_below(random, file->n_columns)]->values;
    values.data[random_below(random, values.len)] ^= (uint8_t)(1 << random_below(random, 7));
    m44__archive_file__pack(file, bytes);
    void *packed = g_malloc(ZSTD_compressBound(size));
    return g_bytes_new_take(packed, ZSTD_compress(packed, ZSTD_compressBound(size), bytes, size, 1));
}

TEST(a_forged_save_is_refused_or_plays_on_safely) {
    enum { FORGERIES = 120 };
    g_autoptr(Match) match = fixture_match("swarm", "swarm", 128);
    fixture_run(match, NULL, 2000);
    g_autoptr(GBytes) save = match_save(match);
    Random random = {1};
    int refused = 0;
    for (int i = 0; i < FORGERIES; i++) {
        g_autoptr(GBytes) forged = forge(save, &random);
        g_autoptr(GError) error = NULL;
        g_autoptr(Match) loaded = match_load(forged, &error);
        ck_assert((loaded == NULL) == (error != NULL));
        refused += !loaded;
        if (loaded)
            fixture_run(loaded, NULL, 40);
    }
    ck_assert(refused > 0 && refused < FORGERIES);
}
