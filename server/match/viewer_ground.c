// What a side knows of the ground, as tile records. A change to the terrain is told once its tile is in sight.
#include "maps/unknown_land.h"
#include "server/match/viewer_state.h"
#include "server/sim/knowledge.h"

_Static_assert((int)TILE_SHIFT == (int)VIEW_TILE_SHIFT, "a view's tiles are the world's");
_Static_assert((int)LAND_PIECE_SIDE == (int)TILE_CELLS, "a tile is one piece of land");
_Static_assert(TERRAIN_KIND_COUNT <= 1 << CHANGE_BITS, "a record holds any change");

typedef struct {
    TileIndex tile;
    int32_t changes[VIEW_TILE_M]; // as in a TileRecord
    int32_t told[VIEW_TILE_M];
    bool is_untold;
} AlteredTile;

void viewer_ground_init(ViewerGround *ground) {
    *ground = (ViewerGround){.altered = g_hash_table_new_full(NULL, NULL, NULL, g_free), .untold = g_ptr_array_new()};
}

void viewer_ground_clear(ViewerGround *ground) {
    g_hash_table_unref(ground->altered);
    g_ptr_array_unref(ground->untold);
}

static Point corner_of(TileIndex tile) {
    return cell_centre((Cell){tile.x * TILE_CELLS, tile.y * TILE_CELLS});
}

static void *key_of(TileIndex tile) {
    return GUINT_TO_POINTER(tile_id(tile.x, tile.y));
}

// Whether it is all-seeing but for the land, of which it knows what any side does.
static bool pools_knowledge(const Viewer *viewer) {
    return viewer->hides_sector && viewer_is_spectator(viewer);
}

// The latest tick at which any of its sides had the point in sight, or -1.
static int64_t last_seen(const Viewer *viewer, Point point) {
    int64_t latest = -1;
    for (size_t side = viewer->first_side; side <= viewer->last_side; side++)
        latest = MAX(latest, world_last_seen(viewer->world, side, point));
    return latest;
}

bool viewer_knows_land(const Viewer *viewer, Point point) {
    return !viewer->hides_sector || last_seen(viewer, point) >= 0;
}

static bool is_in_sight(const Viewer *viewer, TileIndex tile) {
    return (viewer_is_spectator(viewer) && !viewer->hides_sector) ||
           last_seen(viewer, corner_of(tile)) == world_now(viewer->world);
}

static KnownTile known_tile(const Viewer *viewer, TileIndex index) {
    KnownTile tile = world_tile(viewer->world, viewer->side, index);
    if (!pools_knowledge(viewer))
        return tile;
    tile.explored = viewer_knows_land(viewer, corner_of(index));
    tile.surveyed = false;
    for (size_t side = viewer->first_side; side <= viewer->last_side; side++)
        tile.surveyed |= world_tile(viewer->world, side, index).surveyed;
    tile.ore_g = tile.surveyed ? tile.ore_g : 0;
    return tile;
}

// As it was before any change. `altered` may be NULL.
static void read_land(const Viewer *viewer, TileIndex tile, const AlteredTile *altered, int32_t rows[VIEW_TILE_M]) {
    const LandPiece piece = terrain_piece(world_terrain(viewer->world), cell_of(corner_of(tile)));
    for (int y = 0; y < VIEW_TILE_M; y++) {
        rows[y] = altered ? altered->changes[y] : 0;
        for (int x = 0; x < VIEW_TILE_M; x++)
            rows[y] ^= piece.kinds[y][x] << x * CHANGE_BITS;
    }
}

static void show_tile(Viewer *viewer, TileIndex index, bool is_urgent) {
    const KnownTile tile = known_tile(viewer, index);
    TileRecord record = {
        .id = tile_id(index.x, index.y),
        .flags = (tile.explored ? TILE_EXPLORED : 0) | (tile.surveyed ? TILE_SURVEYED : 0),
        .ore_t = viewer_tonnes(tile.ore_g),
        .concentrate = (int32_t)MIN(tile.concentrate_g / (TONNE / GAUGE_UNIT), INT32_MAX),
        .road = (int32_t)tile.road,
    };
    const AlteredTile *altered = g_hash_table_lookup(viewer->ground.altered, key_of(index));
    if (altered)
        memcpy(record.changes, altered->told, sizeof record.changes);
    if (viewer->hides_sector && tile.explored)
        read_land(viewer, index, altered, record.land);
    sender_show(viewer->sender, RECORD_TILE, &record, is_urgent ? URGENCY_ON_SCREEN : URGENCY_OFF_SCREEN);
}

static void show_changed_tile(Viewer *viewer, TileIndex tile) {
    show_tile(viewer, tile, viewer_has_on_screen(viewer, corner_of(tile)));
}

static void take_change(ViewerGround *ground, const Terrain *terrain, size_t index) {
    const Cell cell = terrain_changed_cell(terrain, index);
    const TileIndex tile = {(uint16_t)(cell.x / TILE_CELLS), (uint16_t)(cell.y / TILE_CELLS)};
    AlteredTile *altered = g_hash_table_lookup(ground->altered, key_of(tile));
    if (!altered) {
        altered = g_new0(AlteredTile, 1);
        altered->tile = tile;
        g_hash_table_insert(ground->altered, key_of(tile), altered);
    }
    const int32_t difference = (int32_t)(terrain_changed_from(terrain, index) ^ terrain_changed_to(terrain, index));
    altered->changes[cell.y % TILE_CELLS] ^= difference << cell.x % TILE_CELLS * CHANGE_BITS;
    if (!altered->is_untold)
        g_ptr_array_add(ground->untold, altered);
    altered->is_untold = true;
}

static void tell_changes_in_sight(Viewer *viewer) {
    ViewerGround *ground = &viewer->ground;
    const Terrain *terrain = world_terrain(viewer->world);
    for (; ground->changes_taken < terrain_change_count(terrain); ground->changes_taken++)
        take_change(ground, terrain, ground->changes_taken);
    for (guint i = ground->untold->len; i-- > 0;) {
        AlteredTile *altered = g_ptr_array_index(ground->untold, i);
        if (!is_in_sight(viewer, altered->tile))
            continue;
        g_ptr_array_remove_index_fast(ground->untold, i);
        altered->is_untold = false;
        memcpy(altered->told, altered->changes, sizeof altered->told);
        show_changed_tile(viewer, altered->tile);
    }
}

void viewer_show_known_ground(Viewer *viewer) {
    // A new sender knows of no change.
    viewer_ground_clear(&viewer->ground);
    viewer_ground_init(&viewer->ground);
    tell_changes_in_sight(viewer);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    world_known_tiles(viewer->world, viewer->side, tiles);
    for (size_t side = viewer->first_side; pools_knowledge(viewer) && side <= viewer->last_side; side++)
        world_known_tiles(viewer->world, side, tiles);
    // A client that has just come has no screen yet, and will look at its units first.
    for (guint i = 0; i < tiles->len; i++) {
        const TileIndex tile = g_array_index(tiles, TileIndex, i);
        show_tile(viewer, tile, is_in_sight(viewer, tile));
    }
}

static void show_tiles_changed_for(Viewer *viewer, size_t side) {
    size_t count = 0;
    const TileIndex *tiles = world_changed_tiles(viewer->world, side, &count);
    for (size_t i = 0; i < count; i++)
        show_changed_tile(viewer, tiles[i]);
}

void viewer_show_changed_ground(Viewer *viewer) {
    tell_changes_in_sight(viewer);
    show_tiles_changed_for(viewer, viewer->side);
    for (size_t side = viewer->first_side; pools_knowledge(viewer) && side <= viewer->last_side; side++)
        show_tiles_changed_for(viewer, side);
}
