#include "server/nav/tile_table.h"

static int32_t blocks_needed(int32_t length, int32_t block) {
    return (length + block - 1) / block;
}

void tile_table_init(TileTable *table, const Terrain *terrain) {
    table->columns = blocks_needed(terrain_width(terrain), TILE_SIDE);
    table->rows = blocks_needed(terrain_height(terrain), TILE_SIDE);
    table->page_columns = blocks_needed(table->columns, TILE_PAGE_SIDE);
    table->page_count = table->page_columns * blocks_needed(table->rows, TILE_PAGE_SIDE);
    table->pages = g_new0(TilePage *, (size_t)table->page_count);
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
        if (table->pages[i] != NULL)
            free_page(table->pages[i], free_tile);
    g_free((void *)table->pages);
    *table = (TileTable){0};
}

void tile_table_set(TileTable *table, int32_t column, int32_t row, void *tile) {
    TilePage **page = &table->pages[tile_table_page(table, column, row)];
    if (*page == NULL)
        *page = g_new0(TilePage, 1);
    (*page)->tiles[row & (TILE_PAGE_SIDE - 1)][column & (TILE_PAGE_SIDE - 1)] = tile;
}
