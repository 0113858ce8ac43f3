#include "server/sim/core/ground.h"

#define GREATEST_CELL_G (GREATEST_AMOUNT / TILE_CELL_COUNT)

static void free_sheet(void *data) {
    DugSheet *sheet = data;
    for (int i = 0; i < SHEET_TILE_COUNT; i++)
        g_free(sheet->tiles[i]);
    g_free(sheet);
}

void ground_init(World *world) {
    sheets_init(&world->ground, sizeof(DugSheet), free_sheet);
}

static int cell_number(Cell cell) {
    return cell.y % TILE_CELLS * TILE_CELLS + cell.x % TILE_CELLS;
}

const DugTile *ground_touched_tile(const World *world, TileIndex tile) {
    const DugSheet *sheet = sheets_find(&world->ground, sheet_of_tile(tile));
    return sheet ? sheet->tiles[tile_number(tile)] : NULL;
}

// For each cell, since the tile was last dug.
static int64_t regrown_g(const World *world, const DugTile *tile) {
    if (!world->renewable_ore)
        return 0;
    return (world->now - tile->dug_tick) * grams_of(world->rules.match.regrowth_tps / TICKS_PER_SECOND);
}

int64_t ground_ore_g(const World *world, Cell cell) {
    const DugTile *tile = ground_touched_tile(world, tile_of_cell(cell));
    const int64_t dug_g = tile ? MAX(0, tile->dug_g[cell_number(cell)] - regrown_g(world, tile)) : 0;
    const int64_t ore_g = terrain_first_ore_g(world->terrain, cell.x, cell.y) - dug_g;
    return MAX(0, ore_g);
}

int64_t ground_concentrate_g(const World *world, Cell cell) {
    const DugTile *tile = ground_touched_tile(world, tile_of_cell(cell));
    return tile ? tile->concentrate_g[cell_number(cell)] : 0;
}

int64_t ground_tile_dug_g(const World *world, const DugTile *tile) {
    const int64_t regrown = regrown_g(world, tile);
    if (regrown == 0)
        return tile->total_dug_g;
    int64_t dug_g = 0;
    for (int i = 0; i < TILE_CELL_COUNT; i++)
        dug_g += MAX(0, tile->dug_g[i] - regrown);
    return dug_g;
}

int64_t ground_tile_first_ore_g(const World *world, TileIndex tile) {
    const Cell first = tile_first_cell(tile);
    int64_t ore_g = 0;
    for (int i = 0; i < TILE_CELL_COUNT; i++)
        ore_g += terrain_first_ore_g(world->terrain, first.x + i % TILE_CELLS, first.y + i / TILE_CELLS);
    return ore_g;
}

static DugTile *tile_to_change(World *world, Cell cell) {
    const TileIndex index = tile_of_cell(cell);
    DugSheet *sheet = sheets_make(&world->ground, sheet_of_tile(index));
    DugTile **tile = &sheet->tiles[tile_number(index)];
    if (!*tile)
        *tile = g_new0(DugTile, 1);
    g_array_append_val(world->changed_tiles, index);
    return *tile;
}

void ground_dig(World *world, Cell cell, int64_t mass_g) {
    DugTile *tile = tile_to_change(world, cell);
    const int64_t regrown = regrown_g(world, tile);
    tile->total_dug_g = ground_tile_dug_g(world, tile) + mass_g;
    for (int i = 0; i < TILE_CELL_COUNT && regrown > 0; i++)
        tile->dug_g[i] = MAX(0, tile->dug_g[i] - regrown);
    tile->dug_tick = world->now;
    tile->dug_g[cell_number(cell)] += mass_g;
    world->ledger.mass_in_g += mass_g;
}

void ground_spill(World *world, Cell cell, int64_t mass_g) {
    if (mass_g == 0)
        return;
    DugTile *tile = tile_to_change(world, cell);
    tile->concentrate_g[cell_number(cell)] += mass_g;
    tile->total_concentrate_g += mass_g;
}

SheetPlace ground_last_sheet(const World *world) {
    return sheet_of_tile(tile_of_cell(cell_of(world_cut(world, world->extent))));
}

CellRange ground_cells_around(const World *world, Point centre, int32_t radius) {
    const Point diagonal = {radius, radius};
    return (CellRange){cell_of(world_cut(world, point_sub(centre, diagonal))),
                       cell_of(world_cut(world, point_add(centre, diagonal)))};
}

static void tile_archive(const World *world, DugTile *tile, Archive *archive) {
    ARCHIVE_IN(archive, "ground.dug_tick", tile->dug_tick, 0, world->now);
    tile->total_dug_g = 0;
    tile->total_concentrate_g = 0;
    for (int i = 0; i < TILE_CELL_COUNT; i++) {
        tile->total_dug_g += ARCHIVE_IN(archive, "ground.dug_g", tile->dug_g[i], 0, GREATEST_CELL_G);
        tile->total_concentrate_g +=
            ARCHIVE_IN(archive, "ground.concentrate_g", tile->concentrate_g[i], 0, GREATEST_CELL_G);
    }
}

void ground_archive(World *world, Archive *archive) {
    const size_t count = archive_count(archive, "ground.sheets", world->ground.all->len, G_MAXINT);
    for (size_t i = 0; i < count && archive_ok(archive); i++) {
        DugSheet *sheet = sheets_archive_one(&world->ground, i, ground_last_sheet(world), archive);
        for (int number = 0; number < SHEET_TILE_COUNT; number++) {
            bool touched = sheet->tiles[number] != NULL;
            if (!ARCHIVE(archive, "ground.touched", touched))
                continue;
            if (!sheet->tiles[number])
                sheet->tiles[number] = g_new0(DugTile, 1);
            tile_archive(world, sheet->tiles[number], archive);
        }
    }
}
