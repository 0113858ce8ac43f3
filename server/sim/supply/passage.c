#include "server/sim/supply/passage.h"

// A tile's cells are the bits of a word, row by row.
#define WEST_CELLS UINT64_C(0x0101010101010101)
#define EAST_CELLS (WEST_CELLS << (TILE_CELLS - 1))

enum { WAY_COUNT = 4, CHUNK_TILES = TERRAIN_CHUNK_SIDE / TILE_CELLS };

static const TerrainMask WAYS[WAY_COUNT] = {TERRAIN_MASK_LAND, 1 << TERRAIN_SHALLOW_WATER, 1 << TERRAIN_DEEP_WATER,
                                            TERRAIN_MASK_WATER};

static uint64_t cells_of_kinds(const World *world, TileIndex tile, TerrainMask kinds) {
    if (tile.x > world->supply->last_tile.x || tile.y > world->supply->last_tile.y)
        return 0;
    const TerrainChunk *chunk = terrain_chunk(world->terrain, tile.x / CHUNK_TILES, tile.y / CHUNK_TILES);
    const Cell first = {tile.x % CHUNK_TILES * TILE_CELLS, tile.y % CHUNK_TILES * TILE_CELLS};
    const int columns = MIN(TILE_CELLS, world->supply->width_m - tile.x * TILE_CELLS);
    uint64_t cells = 0;
    for (int y = 0; y < TILE_CELLS && (chunk->present & kinds); y++) {
        for (int x = 0; x < columns; x++)
            cells |= (uint64_t)terrain_mask_has(kinds, chunk->kinds[first.y + y][first.x + x]) << (y * TILE_CELLS + x);
    }
    return cells;
}

static uint64_t largest_body(uint64_t cells) {
    uint64_t largest = 0;
    while (cells != 0) {
        uint64_t body = UINT64_C(1) << __builtin_ctzll(cells);
        for (uint64_t before = 0; body != before;) {
            before = body;
            body |= cells &
                    ((body & ~EAST_CELLS) << 1 | (body & ~WEST_CELLS) >> 1 | body << TILE_CELLS | body >> TILE_CELLS);
        }
        largest = __builtin_popcountll(body) > __builtin_popcountll(largest) ? body : largest;
        cells &= ~body;
    }
    return largest;
}

static uint8_t cell_row(uint64_t body, int y) {
    return (uint8_t)(body >> y * TILE_CELLS);
}

static uint8_t cell_column(uint64_t body, int x) {
    unsigned cells = 0;
    for (int y = 0; y < TILE_CELLS; y++)
        cells |= (cell_row(body, y) >> x & 1U) << y;
    return (uint8_t)cells;
}

int passage_last_column(const Supply *supply, const SupplySheet *sheet) {
    return MIN(SHEET_TILES - 1, supply->last_tile.x - sheet->place.x * SHEET_TILES);
}

static void survey(const World *world, const SupplySheet *sheet, TerrainMask kinds, Passage *passage) {
    uint64_t bodies[SHEET_TILES][SHEET_TILES];
    for (int number = 0; number < SHEET_TILE_COUNT; number++) {
        const int x = number % SHEET_TILES;
        const int y = number / SHEET_TILES;
        const uint64_t body = bodies[y][x] =
            largest_body(cells_of_kinds(world, tile_of_sheet(sheet->place, number), kinds));
        if (body != 0)
            tile_mask_add(&passage->open, number);
        if (x > 0 && ((bodies[y][x - 1] & EAST_CELLS) >> (TILE_CELLS - 1) & body))
            tile_mask_add(&passage->east, number - 1);
        if (y > 0 && (cell_row(bodies[y - 1][x], TILE_CELLS - 1) & cell_row(body, 0)))
            tile_mask_add(&passage->south, number - SHEET_TILES);
    }
    const int last_column = passage_last_column(world->supply, sheet);
    const int32_t cells_left = world->supply->width_m - (sheet->place.x * SHEET_TILES + last_column) * TILE_CELLS;
    for (int i = 0; i < SHEET_TILES; i++) {
        passage->edges[EDGE_WEST][i] = cell_column(bodies[i][0], 0);
        passage->edges[EDGE_EAST][i] = cell_column(bodies[i][last_column], MIN(cells_left, TILE_CELLS) - 1);
        passage->edges[EDGE_NORTH][i] = cell_row(bodies[0][i], 0);
        passage->edges[EDGE_SOUTH][i] = cell_row(bodies[SHEET_TILES - 1][i], TILE_CELLS - 1);
    }
}

const Passage *passage_of(const World *world, SupplySheet *sheet, TerrainMask kinds) {
    if (!sheet->passages) {
        sheet->passages = g_new0(Passage, WAY_COUNT);
        for (int way = 0; way < WAY_COUNT; way++)
            survey(world, sheet, WAYS[way], &sheet->passages[way]);
    }
    int way = 0;
    while (way < WAY_COUNT - 1 && WAYS[way] != kinds)
        way++;
    return &sheet->passages[way];
}
