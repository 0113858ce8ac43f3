#include "maps/map_file.h"
#include "tests/support/test.h"

static Terrain *parse(const char *text) {
    g_autoptr(GError) error = NULL;
    Terrain *terrain = map_file_parse("test.map", text, -1, &error);
    ASSERT_NO_ERROR(error);
    return terrain;
}

TEST_LOOP(a_map_reads_the_same_however_it_was_saved, 4) {
    static const char *const TEXTS[] = {
        ".:,~W#BS\n2$$...$.\n...$...1\n",
        "\xEF\xBB\xBFMirror44 map 1\r\n; a comment\r\n.:,~W#BS  \r\n2$$...$.\r\n...$...1\r\n\r\n",
        ".:,~W#BS\r2$$...$.\r...$...1",
        "mirror44 map 2 ; the newest\n  ; indented\n.:,~W#BS ; all kinds\n2$$...$.;\n...$...1\n",
    };
    g_autoptr(Terrain) terrain = parse(TEXTS[run]);
    ck_assert_int_eq(terrain_width(terrain), 8);
    ck_assert_int_eq(terrain_height(terrain), 3);
    for (int32_t x = 0; x < TERRAIN_KIND_COUNT; x++)
        ck_assert_int_eq(terrain_at(terrain, x, 0), x);
    ck_assert_uint_eq(terrain_start_count(terrain), 2);
    ck_assert(point_equal(terrain_start(terrain, 0), cell_centre((Cell){7, 2})));
    ck_assert(point_equal(terrain_start(terrain, 1), cell_centre((Cell){0, 1})));
    ck_assert_uint_eq(terrain_deposit_count(terrain), 2);
    ck_assert_int_eq(terrain_deposit(terrain, 0)->ore_g, 300 * TONNE);
    ck_assert_int_eq(terrain_deposit_at(terrain, 3, 2), 0);
    ck_assert_int_eq(terrain_deposit_at(terrain, 3, 1), -1);
    ck_assert_int_eq(terrain_first_ore_g(terrain, 6, 1), 100 * TONNE);
}

TEST(a_scale_enlarges_cells_and_keeps_starts_single_and_columns_true) {
    g_autoptr(Terrain) terrain = parse("mirror44 map 2\nscale 4\n.B1\n$.S\n");
    ck_assert_int_eq(terrain_width(terrain), 12);
    ck_assert_int_eq(terrain_height(terrain), 8);
    for (int32_t x = 0; x < 12; x++)
        ck_assert_int_eq(terrain_at(terrain, x, 3), x / 4 == 1 ? TERRAIN_BRICK : TERRAIN_PLAIN);
    ck_assert_uint_eq(terrain_start_count(terrain), 1);
    ck_assert(point_equal(terrain_start(terrain, 0), (Point){10 * METRE, 2 * METRE}));
    ck_assert_int_eq(terrain_deposit(terrain, 0)->ore_g, 1600 * TONNE);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(map_file_parse("test.map", "scale 4\n...\n..?\n", -1, &error));
    ASSERT_CONTAINS(error->message, "test.map:3:3:");
}

TEST(moving_ai_maps_are_read) {
    g_autofree char *path = test_write("town.map", "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n");
    g_autoptr(Terrain) terrain = map_file_load(path, NULL);
    static const TerrainKind KINDS[] = {TERRAIN_PLAIN, TERRAIN_PLAIN, TERRAIN_ROCK,       TERRAIN_ROCK,
                                        TERRAIN_ROCK,  TERRAIN_SWAMP, TERRAIN_DEEP_WATER, TERRAIN_PLAIN};
    for (int32_t i = 0; i < 8; i++)
        ck_assert_int_eq(terrain_at(terrain, i % 4, i / 4), KINDS[i]);
}

TEST(faults_are_named_with_their_place) {
    static const char *const CASES[][2] = {
        {"", "test.map: the map has no rows"},
        {"...\n..\n", "test.map:2:3: this row has 2 cells, but the map is 3 wide"},
        {"...\n.Ж.\n", "test.map:2:2: \"Ж\" is not a kind of cell"},
        {"...\u00A0\n", "test.map:1:4: the blank character U+00A0 is not a kind of cell"},
        {"..\x1B\n", "test.map:1:3: the blank character U+001B"},
        {"scale 16\n..$$$$$$$$$\n", "test.map:2:3: a deposit is 128 cells across at most"},
        {"1..\n..1\n", "test.map:2:3: start 1 is on line 1 already"},
        {"1.3\n", "start 2 is missing"},
        {"mirror44 map 3\n...\n", "test.map:1:1: this map is of version 3"},
        {"scale 17\n...\n", "test.map:1:1: the scale is 16 at most"},
        {"type octile\n", "ends before its \"height N\" line"},
        {"type octile\nheight two\n", "test.map:2:1: expected \"height N\""},
        {"type octile\nheight 1\nwidth 1\n", "test.map:4:1: expected the line \"map\""},
        {"type octile\nheight 3\nwidth 1\nmap\n.\n", "test.map:2:1: the height is given as 3, but the map has 1 rows"},
        {"type octile\nheight 1\nwidth 999999999\nmap\n.\n", "4096 x 4096 cells at most"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(map_file_parse("test.map", CASES[i][0], -1, &error));
        ASSERT_ERROR(error, CASES[i][1]);
    }
}
