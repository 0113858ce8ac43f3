#include "client/render/terrain/landscape.h"

#include "maps/unknown_land.h"

struct Landscape {
    Terrain *terrain;
    GHashTable *applied; // tile id -> TileRecord.changes, of those that have had any
    size_t deposits_taken;
};

Terrain *landscape_first_terrain(const View *view) {
    const ViewMatch *match = view_match(view);
    const SectorSpec spec = {.number = match->sector,
                             .width = match->width_m,
                             .height = match->height_m,
                             .start_count = MAX(2, match->participant_count)};
    GBytes *map = view_map(view);
    g_autoptr(Terrain) terrain = NULL;
    if (map)
        terrain = g_bytes_get_size(map) > 0 ? terrain_unpack_origin(map, NULL) : terrain_generate(spec, NULL);
    const bool fits = terrain && terrain_width(terrain) == spec.width && terrain_height(terrain) == spec.height;
    Terrain *first = fits ? g_steal_pointer(&terrain) : terrain_new_flat(spec.width, spec.height);
    if (match->unknown_sector)
        terrain_mark_unknown(first);
    return first;
}

static void learn_land(Terrain *terrain, const TileRecord *tile) {
    const Cell place = tile_of_id(tile->id);
    LandPiece piece = {.corner = {place.x * VIEW_TILE_M, place.y * VIEW_TILE_M}};
    if (!(tile->flags & TILE_EXPLORED) || terrain_knows(terrain, piece.corner))
        return;
    for (int32_t row = 0; row < VIEW_TILE_M; row++)
        for (int32_t column = 0; column < VIEW_TILE_M; column++)
            piece.kinds[row][column] = (uint8_t)tile_row_cell(tile->land[row], column);
    terrain_learn_piece(terrain, &piece);
}

// One that is damaged is drawn as a bare sign.
static void learn_deposits(Landscape *landscape, const View *view) {
    size_t count = 0;
    GBytes *const *packed = view_packed_deposits(view, &count);
    for (; landscape->deposits_taken < MIN(count, MAX_REGIONS); landscape->deposits_taken++)
        terrain_learn_deposit(landscape->terrain, packed[landscape->deposits_taken], NULL);
}

static void apply_tile(Landscape *landscape, const TileRecord *tile) {
    static const int32_t NO_CHANGES[VIEW_TILE_M] = {0};
    learn_land(landscape->terrain, tile);
    const int32_t *applied = g_hash_table_lookup(landscape->applied, GUINT_TO_POINTER(tile->id));
    if (!applied)
        applied = NO_CHANGES;
    if (memcmp(applied, tile->changes, sizeof tile->changes) == 0)
        return;
    const Cell place = tile_of_id(tile->id);
    for (int32_t i = 0; i < VIEW_TILE_M * VIEW_TILE_M; i++) {
        const int32_t row = i / VIEW_TILE_M;
        const int32_t column = i % VIEW_TILE_M;
        const Cell cell = {place.x * VIEW_TILE_M + column, place.y * VIEW_TILE_M + row};
        const uint32_t difference = tile_row_cell(applied[row] ^ tile->changes[row], column);
        terrain_set(landscape->terrain, cell.x, cell.y, terrain_at(landscape->terrain, cell.x, cell.y) ^ difference);
    }
    g_hash_table_insert(landscape->applied, GUINT_TO_POINTER(tile->id), g_memdup2(tile->changes, sizeof tile->changes));
}

Landscape *landscape_new(const View *view) {
    Landscape *landscape = g_new(Landscape, 1);
    *landscape = (Landscape){landscape_first_terrain(view), g_hash_table_new_full(NULL, NULL, NULL, g_free), 0};
    size_t count = 0;
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        apply_tile(landscape, &tiles[i]);
    return landscape;
}

void landscape_free(Landscape *landscape) {
    terrain_free(landscape->terrain);
    g_hash_table_unref(landscape->applied);
    g_free(landscape);
}

void landscape_update(Landscape *landscape, const View *view) {
    learn_deposits(landscape, view);
    size_t count = 0;
    const uint32_t *ids = view_changed_tiles(view, &count);
    for (size_t i = 0; i < count; i++) {
        const Cell place = tile_of_id(ids[i]);
        const TileRecord *tile = view_tile(view, place.x, place.y);
        // A replay that has gone back may have forgotten it.
        apply_tile(landscape, tile ? tile : &(TileRecord){.id = ids[i]});
    }
}

const Terrain *landscape_terrain(const Landscape *landscape) {
    return landscape->terrain;
}
