#include "maps/picture/bands.h"
#include "tests/support/test.h"

TEST(the_plain_has_no_seam_where_a_sector_wraps) {
    enum { SIDE_M = 96, ZOOM = 4, HEIGHT = SIDE_M * ZOOM };
    g_autoptr(Terrain) terrain = terrain_new_flat(SIDE_M, SIDE_M);
    ck_assert(terrain_join_edges(terrain, NULL));
    uint32_t columns[2][HEIGHT];
    for (int edge = 0; edge < 2; edge++) {
        g_auto(Relief) relief = relief_measure(terrain, (PictureFrame){edge * SIDE_M, 0, ZOOM, 1, HEIGHT});
        bands_paint(&relief, GROUND_CLOSE_UP, columns[edge]);
    }
    for (int y = 0; y < HEIGHT; y++)
        ck_assert_int_le(abs((uint8_t)columns[0][y] - (uint8_t)columns[1][y]), 1);
}
