// Map files, ours and Moving AI's; and the packed map that a server sends, which may ask for any generated sector,
// and its packed deposits.
#include "maps/map_file.h"
#include "maps/preview.h"
#include "maps/unknown_land.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <zstd.h>

enum { AS_TEXT, AS_PACKED, AS_DEPOSIT, FORM_COUNT };
enum { PROBES_ACROSS = 3, PREVIEW_PX = 6, SEED_BYTES = 4096, OUTLINE_SIDE_M = 200 };

static void seed_text(const char *text) {
    g_autoptr(GString) seed = g_string_append(g_string_append_c(g_string_new(NULL), AS_TEXT), text);
    fuzz_seed(seed->str, seed->len);
}

// Takes the bytes.
static void seed_frame(uint8_t form, GBytes *packed) {
    uint8_t seed[SEED_BYTES] = {form};
    const size_t size =
        ZSTD_decompress(seed + 1, sizeof seed - 1, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    g_assert_false(ZSTD_isError(size));
    fuzz_seed(seed, 1 + size);
    g_bytes_unref(packed);
}

// Takes the terrain.
static void seed_packed(Terrain *terrain) {
    seed_frame(AS_PACKED, terrain_pack_origin(terrain));
    if (terrain_deposit_count(terrain) > 0)
        seed_frame(AS_DEPOSIT, terrain_pack_deposit(terrain, 0));
    terrain_free(terrain);
}

Fuzzer *fuzz_begin(void) {
    static const char SMALL[] = "; All kinds.\r\n.:,~W#BS\r\n2$$...$.\r\n...$...1\r\n";
    fuzz_seed_files_after(AS_TEXT, "tests/fixtures/*.map");
    fuzz_seed_files_after(AS_TEXT, "data/missions/bastion/01*/*.map");
    seed_text(SMALL);
    seed_text("type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n");
    seed_packed(map_file_parse("seed", SMALL, -1, NULL));
    seed_packed(terrain_new_flat(9, 9));
    seed_packed(terrain_generate((SectorSpec){44, 64, 200, 2, .wraps = true}, NULL));
    seed_packed(terrain_generate((SectorSpec){UINT64_MAX, 130, 130, 5, .islands = true}, NULL));
    return NULL;
}

static void assert_same_cell(const Terrain *one, const Terrain *other, Cell cell) {
    g_assert_cmpint(terrain_at(one, cell.x, cell.y), <, TERRAIN_KIND_COUNT);
    g_assert_cmpint(terrain_at(one, cell.x, cell.y), ==, terrain_at(other, cell.x, cell.y));
    g_assert_cmpint(terrain_first_ore_g(one, cell.x, cell.y), ==, terrain_first_ore_g(other, cell.x, cell.y));
}

static void assert_same(const Terrain *one, const Terrain *other) {
    g_assert_cmpuint(terrain_start_count(one), ==, terrain_start_count(other));
    g_assert_cmpuint(terrain_deposit_count(one), ==, terrain_deposit_count(other));
    for (size_t i = 0; i < terrain_start_count(one); i++)
        g_assert_true(point_equal(terrain_start(one, i), terrain_start(other, i)));
    for (size_t i = 0; i < terrain_deposit_count(one); i++) {
        const Cell centre = cell_of(terrain_deposit(one, i)->centre);
        g_assert_cmpint(terrain_deposit_at(other, centre.x, centre.y), >=, 0);
        g_assert_cmpint(terrain_deposit(one, i)->ore_g, ==, terrain_deposit(other, i)->ore_g);
    }
    for (int32_t i = 0; i < PROBES_ACROSS; i++)
        assert_same_cell(one, other,
                         (Cell){(terrain_width(one) - 1) * i / (PROBES_ACROSS - 1),
                                (terrain_height(one) - 1) * i / (PROBES_ACROSS - 1)});
}

static Terrain *unpack(int form, const uint8_t *bytes, size_t size, GError **error) {
    g_autofree uint8_t *frame = g_malloc(ZSTD_compressBound(size));
    g_autoptr(GBytes) packed =
        g_bytes_new_static(frame, ZSTD_compress(frame, ZSTD_compressBound(size), bytes, size, 1));
    if (form == AS_PACKED)
        return terrain_unpack_origin(packed, error);
    g_autoptr(Terrain) terrain = terrain_new_flat(OUTLINE_SIDE_M, OUTLINE_SIDE_M);
    return terrain_learn_deposit(terrain, packed, error) ? g_steal_pointer(&terrain) : NULL;
}

void fuzz_one(Fuzzer *fuzzer G_GNUC_UNUSED, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    GError *error = NULL;
    g_autoptr(Terrain) terrain = bytes[0] % FORM_COUNT == AS_TEXT
                                     ? map_file_parse("fuzz.map", (const char *)bytes + 1, (gssize)size - 1, &error)
                                     : unpack(bytes[0] % FORM_COUNT, bytes + 1, size - 1, &error);
    fuzz_check_outcome(terrain != NULL, &error);
    if (!terrain)
        return;
    g_autoptr(GBytes) packed = terrain_pack_origin(terrain);
    g_autoptr(Terrain) again = terrain_unpack_origin(packed, &error);
    g_assert_no_error(error);
    assert_same(terrain, again);
    // Painting is slow, and most inputs differ in nothing that it reads.
    if (bytes[0] > UINT8_MAX - FORM_COUNT)
        g_free(sector_preview_paint(terrain, PREVIEW_PX, true).rgba);
}
