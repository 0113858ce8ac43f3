#include "client/render/terrain/tile_baker.h"
#include "tests/support/test.h"

enum { TILES = 6, WAIT_MICROSECONDS = 1000 };

// As a frame does, this asks again and again for whatever has not arrived.
TEST(each_wanted_tile_is_painted_once_and_in_order) {
    const SectorSpec sector = {.number = 4, .width = 512, .height = 512, .start_count = 2};
    g_autoptr(Terrain) terrain = terrain_generate(sector, NULL);
    TileBaker *baker = tile_baker_new(terrain_generate(sector, NULL));
    TileKey keys[TILES];
    for (int32_t i = 0; i < TILES; i++)
        keys[i] = (TileKey){7, i % 3, i / 3};
    for (size_t taken = 0; taken < TILES - 2;) {
        tile_baker_want(baker, keys + taken, TILES - taken);
        BakedTile tile;
        if (!tile_baker_take(baker, &tile)) {
            g_usleep(WAIT_MICROSECONDS);
            continue;
        }
        g_autofree uint32_t *expected = tile_picture_paint(terrain, keys[taken++]);
        ck_assert(memcmp(tile.pixels, expected, sizeof *expected * TILE_PICTURE_SIDE * TILE_PICTURE_SIDE) == 0);
        g_free(tile.pixels);
    }
    tile_baker_free(baker); // with tiles still under way
}
