#include "maps/picture/relief.h"
#include "maps/unknown_land.h"
#include "tests/support/test.h"

#include <string.h>

TEST(a_lake_has_no_shore_where_knowledge_ends) {
    g_autoptr(Terrain) terrain = terrain_new_flat(64, 64);
    terrain_mark_unknown(terrain);
    LandPiece piece = {.corner = {24, 24}};
    memset(piece.kinds, TERRAIN_DEEP_WATER, sizeof piece.kinds);
    terrain_learn_piece(terrain, &piece);
    ck_assert(terrain_knows(terrain, (Cell){31, 31}) && !terrain_knows(terrain, (Cell){31, 32}));
    ck_assert(terrain_sample(terrain, 31, 31) == TERRAIN_DEEP_WATER && terrain_change_count(terrain) == 0);
    g_auto(Relief) relief = relief_measure(terrain, (PictureFrame){16, 16, 4, 128, 128});
    float depths[RELIEF_LAYER_COUNT];
    relief_depths_at(&relief, 32, 28, depths);
    ck_assert_float_gt(depths[RELIEF_DEEP], 5);
}

TEST(pictures_of_land_that_is_partly_known_meet_with_no_seam) {
    enum { SIDE_M = 128 };
    g_autoptr(Terrain) truth = terrain_generate((SectorSpec){4, SIDE_M, SIDE_M, 2, .islands = true}, NULL);
    g_autoptr(GBytes) outline = terrain_pack_outline(truth);
    g_autoptr(Terrain) terrain = terrain_unpack_origin(outline, NULL);
    terrain_mark_unknown(terrain);
    for (int32_t i = 0; i < SIDE_M / LAND_PIECE_SIDE * SIDE_M; i += 5 * LAND_PIECE_SIDE) {
        const LandPiece piece = terrain_piece(truth, (Cell){i % SIDE_M, i / SIDE_M * LAND_PIECE_SIDE});
        terrain_learn_piece(terrain, &piece);
    }
    g_auto(Relief) west = relief_measure(terrain, (PictureFrame){0, 0, 2, SIDE_M, 2 * SIDE_M});
    g_auto(Relief) east = relief_measure(terrain, (PictureFrame){SIDE_M / 2.0, 0, 2, SIDE_M, 2 * SIDE_M});
    ck_assert(west.present & east.present & TERRAIN_MASK_WATER);
    for (int32_t y = 0; y < SIDE_M; y++) {
        float depths[2][RELIEF_LAYER_COUNT];
        relief_depths_at(&west, SIDE_M / 2.0, y, depths[0]);
        relief_depths_at(&east, SIDE_M / 2.0, y, depths[1]);
        for (int layer = 0; layer < RELIEF_LAYER_COUNT; layer++)
            ck_assert_float_eq_tol(depths[0][layer], depths[1][layer], 0.01F);
    }
}
