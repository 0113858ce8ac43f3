#include "server/sim/supply/tiling.h"

static void free_patch(Patch *patch) {
    g_free(patch->pieces);
    g_free(patch->joins);
    g_free(patch);
}

static void free_sheet(void *data) {
    SupplySheet *sheet = data;
    for (size_t i = 0; i < MAX_COLONIES; i++) {
        g_free(sheet->covers[i]);
        for (int medium = 0; medium < MEDIUM_COUNT; medium++)
            g_clear_pointer(&sheet->patches[i][medium], free_patch);
    }
    g_free(sheet->known_roads);
    g_free(sheet->passages);
    g_clear_pointer(&sheet->claimants, g_array_unref);
    g_clear_pointer(&sheet->former_claimants, g_array_unref);
    g_clear_pointer(&sheet->terminals, g_array_unref);
    g_clear_pointer(&sheet->former_terminals, g_array_unref);
    g_free(sheet);
}

void tiling_init(Supply *supply, const Terrain *terrain) {
    supply->wraps = terrain_wraps(terrain);
    supply->width_m = terrain_width(terrain);
    supply->height_m = terrain_height(terrain);
    supply->last_tile = tile_of_cell((Cell){supply->width_m - 1, supply->height_m - 1});
    sheets_init(&supply->sheets, sizeof(SupplySheet), free_sheet);
}

Point tiling_tile_centre(const Supply *supply, TileIndex tile) {
    const Cell first = tile_first_cell(tile);
    return (Point){MIN(first.x + TILE_CELLS / 2, supply->width_m - 1) * METRE,
                   MIN(first.y + TILE_CELLS / 2, supply->height_m - 1) * METRE};
}

SupplySheet *tiling_sheet(Supply *supply, SheetPlace place) {
    SupplySheet *sheet = sheets_find(&supply->sheets, place);
    return sheet ? sheet : sheets_make(&supply->sheets, place);
}

SupplySheet *tiling_neighbour(const Supply *supply, const SupplySheet *sheet, int32_t dx, int32_t dy) {
    const SheetPlace last = sheet_of_tile(supply->last_tile);
    SheetPlace place = {sheet->place.x + dx, sheet->place.y + dy};
    if (supply->wraps)
        place.x = floor_modulo(place.x, last.x + 1);
    const bool inside = place.x >= 0 && place.x <= last.x && place.y >= 0 && place.y <= last.y;
    return inside ? sheets_find(&supply->sheets, place) : NULL;
}

void tiling_mark_blocked(Supply *supply, SupplySheet *sheet, ColonySet owners, unsigned media) {
    if (!(sheet->stale[MEDIUM_LAND] | sheet->stale[MEDIUM_WATER] | sheet->stale[MEDIUM_AIR]) && owners != 0)
        g_ptr_array_add(supply->stale_sheets, sheet);
    for (int medium = 0; medium < MEDIUM_COUNT; medium++)
        sheet->stale[medium] |= media >> medium & 1 ? owners : 0;
}

void tiling_mark_stale(Supply *supply, SupplySheet *sheet, ColonySet owners, unsigned media) {
    tiling_mark_blocked(supply, sheet, owners, media);
    sheet->reshaped |= owners;
}

void tiling_mark_all_stale(World *world, const Side *side, ColonySet owners) {
    Supply *supply = world->supply;
    for (guint i = 0; i < side->chart.all->len; i++)
        tiling_sheet(supply, *(const SheetPlace *)g_ptr_array_index(side->chart.all, i));
    for (guint i = 0; i < supply->sheets.all->len; i++)
        tiling_mark_stale(supply, g_ptr_array_index(supply->sheets.all, i), owners, ALL_MEDIA);
}
