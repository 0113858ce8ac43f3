#include "server/nav/tile_table.h"

static int32_t blocks_needed(int32_t length, int32_t block) {
    return (length + block - 1) / block;
}

CellBox tile_plane(const Terrain *terrain) {
    const int32_t width = terrain_width(terrain);
    const int32_t last_y = terrain_height(terrain) - 1;
    if (!terrain_wraps(terrain))
        return (CellBox){{0, 0}, {width - 1, last_y}};
    return (CellBox){{-width & ~TILE_LAST, 0}, {(2 * width - 1) | TILE_LAST, last_y}};
}

PlaneImages tile_plane_images(const Terrain *terrain) {
    const int32_t width = terrain_width(terrain);
    return (PlaneImages){terrain_wraps(terrain) ? MOST_PLANE_IMAGES : 1, {0, -width, width, -2 * width, 2 * width}};
}

void tile_table_init(TileTable *table, const Terrain *terrain) {
    const CellBox plane = tile_plane(terrain);
    table->first_column = plane.low.x >> TILE_SIDE_SHIFT;
    table->last_column = plane.high.x >> TILE_SIDE_SHIFT;
    table->rows = blocks_needed(terrain_height(terrain), TILE_SIDE);
    const int32_t pages_west = blocks_needed(-table->first_column, TILE_PAGE_SIDE);
    table->page_columns = pages_west + blocks_needed(table->last_column + 1, TILE_PAGE_SIDE);
    table->page_count = table->page_columns * blocks_needed(table->rows, TILE_PAGE_SIDE);
    table->all_pages = g_new0(TilePage *, (size_t)table->page_count);
    table->pages = table->all_pages + pages_west;
}

static void free_page(TilePage *page, GDestroyNotify free_tile) {
    for (int32_t row = 0; row < TILE_PAGE_SIDE; row++)
        for (int32_t column = 0; column < TILE_PAGE_SIDE; column++)
            if (page->tiles[row][column] != NULL)
                free_tile(page->tiles[row][column]);
    g_free(page);
}

void tile_table_clear(TileTable *table, GDestroyNotify free_tile) {
    for (int32_t i = 0; i < table->page_count; i++)
        if (table->all_pages[i] != NULL)
            free_page(table->all_pages[i], free_tile);
    g_free((void *)table->all_pages);
    *table = (TileTable){0};
}

void tile_table_set(TileTable *table, int32_t column, int32_t row, void *tile) {
    TilePage **page = &table->pages[tile_table_page(table, column, row)];
    if (*page == NULL)
        *page = g_new0(TilePage, 1);
    (*page)->tiles[row & (TILE_PAGE_SIDE - 1)][column & (TILE_PAGE_SIDE - 1)] = tile;
}
