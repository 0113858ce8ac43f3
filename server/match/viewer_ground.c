// What a side knows of the ground, as tile records. A change to the terrain is told once its tile is in sight.
#include "server/match/viewer_state.h"
#include "server/sim/knowledge.h"

_Static_assert((int)TILE_SHIFT == (int)VIEW_TILE_SHIFT, "a view's tiles are the world's");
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

static void show_tile(Viewer *viewer, TileIndex index) {
    const KnownTile tile = world_tile(viewer->world, viewer->side, index);
    TileRecord record = {
        .id = tile_id(index.x, index.y),
        .flags = (tile.explored ? TILE_EXPLORED : 0) | (tile.surveyed ? TILE_SURVEYED : 0),
        .ore_t = (int32_t)(tile.ore_g / TONNE),
        .concentrate = (int32_t)MIN(tile.concentrate_g / (TONNE / GAUGE_UNIT), INT32_MAX),
        .road = (int32_t)tile.road,
    };
    const AlteredTile *altered = g_hash_table_lookup(viewer->ground.altered, key_of(index));
    if (altered)
        memcpy(record.changes, altered->told, sizeof record.changes);
    sender_show(viewer->sender, RECORD_TILE, &record,
                viewer_has_on_screen(viewer, corner_of(index)) ? URGENCY_ON_SCREEN : URGENCY_OFF_SCREEN);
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

static bool is_in_sight(const Viewer *viewer, TileIndex tile) {
    return viewer_is_spectator(viewer) ||
           world_last_seen(viewer->world, viewer->side, corner_of(tile)) == world_now(viewer->world);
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
        show_tile(viewer, altered->tile);
    }
}

void viewer_show_known_ground(Viewer *viewer) {
    // A new sender knows of no change.
    viewer_ground_clear(&viewer->ground);
    viewer_ground_init(&viewer->ground);
    tell_changes_in_sight(viewer);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    world_known_tiles(viewer->world, viewer->side, tiles);
    for (guint i = 0; i < tiles->len; i++)
        show_tile(viewer, g_array_index(tiles, TileIndex, i));
}

void viewer_show_changed_ground(Viewer *viewer) {
    tell_changes_in_sight(viewer);
    size_t count = 0;
    const TileIndex *tiles = world_changed_tiles(viewer->world, viewer->side, &count);
    for (size_t i = 0; i < count; i++)
        show_tile(viewer, tiles[i]);
}
