#include "maps/map_file.h"
#include "maps/palette.h"
#include "maps/preview.h"
#include "tests/support/test.h"

TEST(beyond_the_edge_is_rock_without_ore) {
    g_autoptr(Terrain) terrain = terrain_new_flat(65535, 40);
    ck_assert_int_eq(terrain_at(terrain, 65534, 39), TERRAIN_PLAIN);
    ck_assert_int_eq(terrain_at(terrain, 65535, 0), TERRAIN_ROCK);
    ck_assert_int_eq(terrain_at(terrain, INT32_MIN, INT32_MAX), TERRAIN_ROCK);
    ck_assert_int_eq(terrain_first_ore_g(terrain, -1, 0), 0);
    ck_assert_int_eq(terrain_chunk(terrain, 0, 0)->present, 1 << TERRAIN_PLAIN);
    ck_assert_int_eq(terrain_chunk(terrain, 0, 1)->kinds[8][0], TERRAIN_ROCK);
    ck_assert_int_eq(terrain_chunk(terrain, 0, 2)->present, 1 << TERRAIN_ROCK);
}

TEST(changes_are_logged_and_shown_by_chunks) {
    g_autoptr(Terrain) terrain = terrain_new_flat(100, 100);
    const TerrainChunk *chunk = terrain_chunk(terrain, 1, 0);
    terrain_set(terrain, 33, 2, TERRAIN_BRICK);
    terrain_set(terrain, 33, 2, TERRAIN_BRICK);
    ck_assert_int_eq(chunk->kinds[2][1], TERRAIN_BRICK);
    ck_assert(terrain_mask_has(chunk->present, TERRAIN_BRICK));
    terrain_set(terrain, 33, 2, TERRAIN_PLAIN);
    ck_assert_int_eq(chunk->present, 1 << TERRAIN_PLAIN);
    ck_assert_uint_eq(terrain_change_count(terrain), 2);
    ck_assert_int_eq(terrain_changed_cell(terrain, 1).x, 33);
    ck_assert_int_eq(terrain_changed_from(terrain, 1), TERRAIN_BRICK);
}

static Terrain *make_of_origin(int origin) {
    if (origin == 0)
        return terrain_generate((SectorSpec){.number = UINT64_MAX, .width = 96, .height = 64, .start_count = 3}, NULL);
    if (origin == 1)
        return map_file_parse("test.map", "1.#$$\n:~S$2\n", -1, NULL);
    Terrain *terrain = terrain_new_flat(50, 70);
    terrain_add_deposit(terrain, (Cell){2, 68}, 4, 123 * TONNE);
    terrain_add_start(terrain, (Point){5000, 6000});
    return terrain;
}

TEST_LOOP(a_saved_terrain_loads_exactly, 3) {
    g_autoptr(Terrain) saved = make_of_origin(run);
    terrain_set(saved, 1, 0, TERRAIN_STEEL);
    g_autoptr(Archive) saver = archive_new_saver();
    terrain_archive(&saved, saver);
    g_autoptr(GBytes) file = archive_pack(saver, "terrain", 1);
    g_autoptr(Archive) loader = archive_new_loader(file, "terrain", 1, NULL);
    g_autoptr(Terrain) loaded = NULL;
    terrain_archive(&loaded, loader);
    ck_assert(archive_finish(loader, NULL));

    int differences = 0;
    for (int32_t y = 0; y <= terrain_height(saved); y++)
        for (int32_t x = 0; x <= terrain_width(saved); x++)
            differences += terrain_at(saved, x, y) != terrain_at(loaded, x, y) ||
                           terrain_first_ore_g(saved, x, y) != terrain_first_ore_g(loaded, x, y);
    ck_assert_int_eq(differences, 0);
    ck_assert_int_eq(terrain_changed_from(loaded, 0), terrain_changed_from(saved, 0));
    ck_assert(point_equal(terrain_start(loaded, 0), terrain_start(saved, 0)));
    ck_assert(point_equal(terrain_deposit(loaded, 0)->centre, terrain_deposit(saved, 0)->centre));
}

TEST(a_file_without_a_terrain_is_refused) {
    g_autoptr(Archive) saver = archive_new_saver();
    archive_value(saver, "terrain.origin", 1, 0, 2);
    archive_value(saver, "terrain.width", 65535, 0, 65535);
    archive_value(saver, "terrain.height", 65535, 0, 65535);
    archive_value(saver, "terrain.wraps", 0, 0, 1);
    g_autoptr(GBytes) file = archive_pack(saver, "terrain", 1);
    g_autoptr(Archive) loader = archive_new_loader(file, "terrain", 1, NULL);
    g_autoptr(GError) error = NULL;
    Terrain *loaded = NULL;
    terrain_archive(&loaded, loader);
    ck_assert_ptr_null(loaded);
    ck_assert(!archive_finish(loader, &error));
    ASSERT_ERROR(error, "too large");
}

TEST(a_preview_shows_each_kind_where_it_lies) {
    g_autoptr(Terrain) terrain = terrain_new_flat(80, 40);
    for (int32_t i = 0; i < 8 * 40; i++) {
        terrain_set(terrain, 10 + i % 8, i / 8, TERRAIN_DEEP_WATER);
        terrain_set(terrain, 60 + i % 8, i / 8, TERRAIN_SAND);
    }
    const SectorPreview preview = sector_preview_paint(terrain, 160, false);
    g_autofree uint32_t *pixels = (void *)preview.rgba;
    ck_assert_int_eq(preview.width, 160);
    ck_assert_int_eq(preview.height, 80);
    ck_assert_uint_eq(GUINT32_FROM_BE(pixels[40 * 160 + 28]), terrain_kind_rgb(TERRAIN_DEEP_WATER) << 8 | 0xFF);
    ck_assert_uint_eq(GUINT32_FROM_BE(pixels[40 * 160 + 124]), terrain_kind_rgb(TERRAIN_SAND) << 8 | 0xFF);
}
