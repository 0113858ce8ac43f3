#include "server/nav/ground.h"

#include <string.h>

struct Ground {
    const Terrain *terrain;
    TileTable tiles;
    size_t change_count;
    Point found[GROUND_MAX_OBSTACLES];
};

enum {
    LONG_RUN = 10 * METRE,
    SHORT_RUN = 3 * METRE,
};

static const GroundTile ALL_ROCK;

Ground *ground_new(const Terrain *terrain) {
    Ground *ground = g_new(Ground, 1); // `found` is large, and is written before it is read
    ground->terrain = terrain;
    ground->change_count = terrain_change_count(terrain);
    tile_table_init(&ground->tiles, terrain);
    return ground;
}

void ground_free(Ground *ground) {
    tile_table_clear(&ground->tiles, g_free);
    g_free(ground);
}

const Terrain *ground_terrain(const Ground *ground) {
    return ground->terrain;
}

static void put_cell(CellSet *set, Cell cell, bool present) {
    const uint32_t bit = 1U << (cell.x & TILE_LAST);
    uint32_t *row = &set->rows[cell.y & TILE_LAST];
    *row = present ? *row | bit : *row & ~bit;
}

static void find_plain_blocks(GroundTile *tile) {
    uint64_t blocks = 0;
    for (int32_t row = 0; row < TERRAIN_BLOCKS_ACROSS; row++) {
        uint32_t plain = UINT32_MAX;
        for (int32_t y = row << TERRAIN_BLOCK_SHIFT; y < (row + 1) << TERRAIN_BLOCK_SHIFT; y++)
            plain &= tile->land.rows[y] & ~tile->sand.rows[y] & ~tile->swamp.rows[y];
        for (int32_t column = 0; column < TERRAIN_BLOCKS_ACROSS; column++)
            blocks |= (uint64_t)((plain >> (column << TERRAIN_BLOCK_SHIFT) & 0xf) == 0xf)
                      << (row * TERRAIN_BLOCKS_ACROSS + column);
    }
    tile->plain_blocks = blocks;
}

void ground_tile_set(GroundTile *tile, Cell cell, TerrainKind kind) {
    put_cell(&tile->land, cell, terrain_mask_has(TERRAIN_MASK_LAND, kind));
    put_cell(&tile->water, cell, terrain_mask_has(TERRAIN_MASK_WATER, kind));
    put_cell(&tile->sand, cell, kind == TERRAIN_SAND);
    put_cell(&tile->swamp, cell, kind == TERRAIN_SWAMP);
    find_plain_blocks(tile);
}

static void take_cell(Ground *ground, Cell cell) {
    if (!tile_table_covers(&ground->tiles, cell.x >> TILE_SIDE_SHIFT, cell.y >> TILE_SIDE_SHIFT))
        return;
    GroundTile *tile = tile_table_get(&ground->tiles, cell.x >> TILE_SIDE_SHIFT, cell.y >> TILE_SIDE_SHIFT);
    if (tile != NULL)
        ground_tile_set(tile, cell, terrain_at(ground->terrain, cell.x, cell.y));
}

void ground_catch_up(Ground *ground) {
    for (; ground->change_count < terrain_change_count(ground->terrain); ground->change_count++) {
        const Cell cell = terrain_changed_cell(ground->terrain, ground->change_count);
        const PlaneImages images = tile_plane_images(ground->terrain);
        for (int32_t i = 0; i < images.count; i++)
            take_cell(ground, (Cell){cell.x + images.shifts[i], cell.y});
    }
}

static GroundTile *read_chunk(const TerrainChunk *chunk) {
    GroundTile *tile = g_new(GroundTile, 1);
    const bool uniform = (chunk->present & (chunk->present - 1)) == 0;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        uint32_t rows[TERRAIN_KIND_COUNT] = {0};
        if (uniform || memcmp(chunk->kinds[y], chunk->kinds[y] + 1, TILE_SIDE - 1) == 0)
            rows[chunk->kinds[y][0]] = UINT32_MAX;
        else
            for (int32_t x = 0; x < TILE_SIDE; x++)
                rows[chunk->kinds[y][x]] |= 1U << x;
        tile->land.rows[y] = rows[TERRAIN_PLAIN] | rows[TERRAIN_SAND] | rows[TERRAIN_SWAMP];
        tile->water.rows[y] = rows[TERRAIN_SHALLOW_WATER] | rows[TERRAIN_DEEP_WATER];
        tile->sand.rows[y] = rows[TERRAIN_SAND];
        tile->swamp.rows[y] = rows[TERRAIN_SWAMP];
    }
    find_plain_blocks(tile);
    return tile;
}

// The tiles of an image need not line up with the sector's chunks.
static GroundTile *read_tile(const Terrain *terrain, int32_t column, int32_t row) {
    if (!terrain_wraps(terrain) || (column >= 0 && (column + 1) * TILE_SIDE <= terrain_width(terrain)))
        return read_chunk(terrain_chunk(terrain, column, row));
    TerrainChunk chunk = {.present = TERRAIN_MASK_LAND};
    for (int32_t y = 0; y < TILE_SIDE; y++)
        for (int32_t x = 0; x < TILE_SIDE; x++)
            chunk.kinds[y][x] = (uint8_t)terrain_at(terrain, column * TILE_SIDE + x, row * TILE_SIDE + y);
    return read_chunk(&chunk);
}

static inline const GroundTile *tile_at(Ground *ground, int32_t column, int32_t row) {
    if (!tile_table_covers(&ground->tiles, column, row))
        return &ALL_ROCK;
    GroundTile *tile = tile_table_get(&ground->tiles, column, row);
    if (G_UNLIKELY(tile == NULL)) {
        tile = read_tile(ground->terrain, column, row);
        tile_table_set(&ground->tiles, column, row, tile);
    }
    return tile;
}

const GroundTile *ground_tile(Ground *ground, int32_t column, int32_t row) {
    return tile_at(ground, column, row);
}

Going ground_going(Ground *ground, Cell cell) {
    const GroundTile *tile = tile_at(ground, cell.x >> TILE_SIDE_SHIFT, cell.y >> TILE_SIDE_SHIFT);
    const Cell within = {cell.x & TILE_LAST, cell.y & TILE_LAST};
    if (tile->plain_blocks & terrain_blocks_between(within, within))
        return GOING_FIRM;
    if (cell_set_has(&tile->sand, cell))
        return GOING_SAND;
    return cell_set_has(&tile->swamp, cell) ? GOING_SWAMP : GOING_FIRM;
}

// The part of a box that lies in one tile.
typedef struct {
    const GroundTile *tile;
    Cell origin;
    uint32_t span;
    int32_t first_row;
    int32_t last_row;
} BoxPart;

static inline BoxPart box_part(Ground *ground, CellBox box, int32_t column, int32_t row) {
    const Cell origin = {column * TILE_SIDE, row * TILE_SIDE};
    return (BoxPart){
        .tile = tile_at(ground, column, row),
        .origin = origin,
        .span = row_span(MAX(box.low.x - origin.x, 0), MIN(box.high.x - origin.x, TILE_LAST)),
        .first_row = MAX(box.low.y - origin.y, 0),
        .last_row = MIN(box.high.y - origin.y, TILE_LAST),
    };
}

// Judges by whole blocks, which costs one word of the tile.
static inline bool is_plain_in(const GroundTile *tile, CellBox box, int32_t column, int32_t row) {
    const Cell origin = {column * TILE_SIDE, row * TILE_SIDE};
    return (terrain_blocks_between((Cell){box.low.x - origin.x, box.low.y - origin.y},
                                   (Cell){box.high.x - origin.x, box.high.y - origin.y}) &
            ~tile->plain_blocks) == 0;
}

static bool is_plain(Ground *ground, CellBox box) {
    bool plain = true;
    for (int32_t row = box.low.y >> TILE_SIDE_SHIFT; row <= box.high.y >> TILE_SIDE_SHIFT; row++)
        for (int32_t column = box.low.x >> TILE_SIDE_SHIFT; column <= box.high.x >> TILE_SIDE_SHIFT; column++)
            plain &= is_plain_in(tile_at(ground, column, row), box, column, row);
    return plain;
}

// Whether the box's part in that tile is known at a glance to be firm and open.
static inline bool is_clear_in(Ground *ground, TerrainMask passable, CellBox box, int32_t column, int32_t row) {
    return (passable & TERRAIN_MASK_LAND) != 0 && is_plain_in(tile_at(ground, column, row), box, column, row);
}

static bool is_firm(Ground *ground, TerrainMask passable, CellBox box) {
    for (int32_t row = box.low.y >> TILE_SIDE_SHIFT; row <= box.high.y >> TILE_SIDE_SHIFT; row++) {
        for (int32_t column = box.low.x >> TILE_SIDE_SHIFT; column <= box.high.x >> TILE_SIDE_SHIFT; column++) {
            if (is_clear_in(ground, passable, box, column, row))
                continue;
            const BoxPart part = box_part(ground, box, column, row);
            uint32_t bad = 0;
            for (int32_t y = part.first_row; y <= part.last_row; y++)
                bad |= ground_tile_blocked(part.tile, passable, y) | part.tile->sand.rows[y] | part.tile->swamp.rows[y];
            if ((bad & part.span) != 0)
                return false;
        }
    }
    return true;
}

int32_t ground_firm_run(Ground *ground, TerrainMask passable, Point centre, int32_t radius) {
    if ((passable & TERRAIN_MASK_LAND) != 0 && is_plain(ground, cell_box_around(centre, radius + LONG_RUN)))
        return LONG_RUN;
    return is_firm(ground, passable, cell_box_around(centre, radius + SHORT_RUN)) ? SHORT_RUN : 0;
}

static Point *list_blocked(Point *next, BoxPart part, TerrainMask passable, Point centre, int32_t reach) {
    for (int32_t y = part.first_row; y <= part.last_row; y++) {
        for (uint32_t bits = ground_tile_blocked(part.tile, passable, y) & part.span; bits != 0; bits &= bits - 1) {
            const Point point = cell_centre((Cell){part.origin.x + __builtin_ctz(bits), part.origin.y + y});
            if (point_distance_squared(point, centre) <= square(reach))
                *next++ = point;
        }
    }
    return next;
}

BlockedCells ground_blocked_within(Ground *ground, TerrainMask passable, Point centre, int32_t reach) {
    g_assert(reach <= GROUND_MAX_REACH_M * METRE);
    const CellBox box = cell_box_around(centre, reach);
    Point *next = ground->found;
    for (int32_t row = box.low.y >> TILE_SIDE_SHIFT; row <= box.high.y >> TILE_SIDE_SHIFT; row++)
        for (int32_t column = box.low.x >> TILE_SIDE_SHIFT; column <= box.high.x >> TILE_SIDE_SHIFT; column++)
            if (!is_clear_in(ground, passable, box, column, row))
                next = list_blocked(next, box_part(ground, box, column, row), passable, centre, reach);
    return (BlockedCells){ground->found, (size_t)(next - ground->found)};
}
