#include "common/base/limits.h"
#include "common/base/random.h"
#include "maps/generator/generator.h"
#include "maps/generator/land.h"
#include "maps/terrain_state.h"

#include <string.h>

enum {
    PAGE_SHIFT = 5,
    PAGE_SIDE = 1 << PAGE_SHIFT, // chunks
    PAGE_LAST = PAGE_SIDE - 1,
    CHUNK_LAST = TERRAIN_CHUNK_SIDE - 1,
    LEAST_PLAIN_ORE_KG = 500,
    MOST_PLAIN_ORE_KG = 2000,
};

struct ChunkPage {
    TerrainChunk *chunks[PAGE_SIDE][PAGE_SIDE];
};

Terrain *terrain_new_flat(int32_t width, int32_t height) {
    g_assert(width >= 1 && height >= 1 && width <= MAX_SECTOR_SIDE_M && height <= MAX_SECTOR_SIDE_M);
    Terrain *terrain = g_new0(Terrain, 1);
    terrain->width = width;
    terrain->height = height;
    terrain->starts = g_array_new(false, true, sizeof(Point));
    terrain->deposits = deposits_new();
    terrain->changes = g_array_new(false, true, sizeof(TerrainChange));
    terrain->learnt = g_array_new(false, true, sizeof(Cell));
    terrain->pages_across = ((width - 1) >> (TERRAIN_CHUNK_SHIFT + PAGE_SHIFT)) + 1;
    terrain->pages_down = ((height - 1) >> (TERRAIN_CHUNK_SHIFT + PAGE_SHIFT)) + 1;
    terrain->pages = g_new0(ChunkPage *, (size_t)(terrain->pages_across * terrain->pages_down));
    memset(terrain->outside.kinds, TERRAIN_ROCK, sizeof terrain->outside.kinds);
    terrain->outside.present = 1 << TERRAIN_ROCK;
    terrain->outside.solid_blocks = UINT64_MAX;
    return terrain;
}

Terrain *terrain_new_from_cells(int32_t width, int32_t height, const uint8_t *kinds) {
    Terrain *terrain = terrain_new_flat(width, height);
    terrain->cells = g_memdup2(kinds, (size_t)width * (size_t)height);
    return terrain;
}

Terrain *terrain_generate(SectorSpec spec, GError **error) {
    if (MIN(spec.width, spec.height) < MIN_SECTOR_SIDE_M || MAX(spec.width, spec.height) > MAX_SECTOR_SIDE_M) {
        error_set(error, "a sector's sides are %d to %d m, not %d x %d", MIN_SECTOR_SIDE_M, MAX_SECTOR_SIDE_M,
                  spec.width, spec.height);
        return NULL;
    }
    if (spec.start_count < 2 || spec.start_count > MAX_COLONIES) {
        error_set(error, "a sector has 2 to %d starts, not %d", MAX_COLONIES, spec.start_count);
        return NULL;
    }
    g_autoptr(Terrain) terrain = terrain_new_flat(spec.width, spec.height);
    if (spec.wraps && !terrain_join_edges(terrain, error))
        return NULL;
    terrain->plan = generator_plan(spec, terrain->deposits);
    for (int32_t i = 0; i < spec.start_count; i++)
        terrain_add_start(terrain, terrain->plan->graph.regions[i].centre);
    return g_steal_pointer(&terrain);
}

void terrain_add_start(Terrain *terrain, Point position) {
    g_array_append_val(terrain->starts, position);
}

void terrain_add_deposit(Terrain *terrain, Cell centre, int32_t radius_m, int64_t cell_ore_g) {
    const Cell first = {MAX(centre.x - radius_m, 0), MAX(centre.y - radius_m, 0)};
    const Cell last = {MIN(centre.x + radius_m, terrain->width - 1), MIN(centre.y + radius_m, terrain->height - 1)};
    g_auto(OrePatch) patch = ore_patch_new(first, last.x - first.x + 1, last.y - first.y + 1);
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x++)
            if (square(x - centre.x) + square(y - centre.y) <= square(radius_m))
                patch.ore_kg[(y - first.y) * patch.width + x - first.x] = (uint32_t)(cell_ore_g / 1000);
    deposits_add(terrain->deposits, &patch, (Cell){0, 0});
}

bool terrain_join_edges(Terrain *terrain, GError **error) {
    if (terrain->width < MIN_SECTOR_SIDE_M || terrain->width > MAX_WRAPPING_WIDTH_M)
        return error_set(error, "a sector that wraps is %d to %d m wide, not %d", MIN_SECTOR_SIDE_M,
                         MAX_WRAPPING_WIDTH_M, terrain->width);
    terrain->wraps = true;
    return true;
}

void terrain_free(Terrain *terrain) {
    if (!terrain)
        return;
    for (int32_t i = 0; i < terrain->pages_across * terrain->pages_down; i++) {
        ChunkPage *page = terrain->pages[i];
        const int32_t rows = MIN(PAGE_SIDE, ((terrain->height - 1) >> TERRAIN_CHUNK_SHIFT) + 1);
        for (int32_t j = 0; page && j < rows * PAGE_SIDE; j++)
            g_free(page->chunks[j / PAGE_SIDE][j % PAGE_SIDE]);
        g_free(page);
    }
    g_free(terrain->pages);
    g_array_unref(terrain->learnt);
    g_array_unref(terrain->changes);
    deposits_free(terrain->deposits);
    g_array_unref(terrain->starts);
    g_free(terrain->cells);
    g_clear_pointer(&terrain->plan, plan_free);
    g_free(terrain);
}

int32_t terrain_width(const Terrain *terrain) {
    return terrain->width;
}

int32_t terrain_height(const Terrain *terrain) {
    return terrain->height;
}

bool terrain_wraps(const Terrain *terrain) {
    return terrain->wraps;
}

Girth terrain_girth(const Terrain *terrain) {
    return terrain->wraps ? terrain->width * METRE : 0;
}

// Whether the cell is in the sector, once `x` has been brought round the seam.
static inline bool bring_inside(const Terrain *terrain, int32_t *x, int32_t y) {
    if (G_UNLIKELY((uint32_t)*x >= (uint32_t)terrain->width)) {
        if (!terrain->wraps)
            return false;
        *x = floor_modulo(*x, terrain->width);
    }
    return (uint32_t)y < (uint32_t)terrain->height;
}

static void note_solid(TerrainChunk *chunk, Cell within) {
    if (terrain_mask_has(TERRAIN_MASK_SOLID, chunk->kinds[within.y][within.x]))
        chunk->solid_blocks |= terrain_blocks_between(within, within);
}

// By the four cells that a block has in each row.
void terrain_chunk_note_kinds(TerrainChunk *chunk) {
    enum { RUN = 1 << TERRAIN_BLOCK_SHIFT };
    unsigned present = 0;
    for (int y = 0; y < TERRAIN_CHUNK_SIDE; y++) {
        for (int x = 0; x < TERRAIN_CHUNK_SIDE; x += RUN) {
            const uint8_t *run = &chunk->kinds[y][x];
            const unsigned kinds = 1U << run[0] | 1U << run[1] | 1U << run[2] | 1U << run[3];
            present |= kinds;
            if (kinds & TERRAIN_MASK_SOLID)
                chunk->solid_blocks |= UINT64_C(1) << (y / RUN * TERRAIN_BLOCKS_ACROSS + x / RUN);
        }
    }
    chunk->present = (TerrainMask)present;
}

G_GNUC_NO_INLINE static TerrainChunk *make_chunk(const Terrain *terrain, Cell corner) {
    TerrainChunk *chunk = g_new0(TerrainChunk, 1);
    if (terrain->plan)
        land_fill_chunk(terrain->plan, corner, chunk);
    for (int32_t y = 0; y < TERRAIN_CHUNK_SIDE; y++) {
        const size_t inside =
            corner.y + y < terrain->height ? (size_t)MIN(TERRAIN_CHUNK_SIDE, terrain->width - corner.x) : 0;
        if (terrain->cells && inside > 0)
            memcpy(chunk->kinds[y], &terrain->cells[(ptrdiff_t)(corner.y + y) * terrain->width + corner.x], inside);
        memset(chunk->kinds[y] + inside, TERRAIN_ROCK, TERRAIN_CHUNK_SIDE - inside);
    }
    terrain_chunk_note_kinds(chunk);
    return chunk;
}

static inline ChunkPage **page_of(const Terrain *terrain, Cell cell) {
    enum { SHIFT = TERRAIN_CHUNK_SHIFT + PAGE_SHIFT };
    return &terrain->pages[(cell.y >> SHIFT) * terrain->pages_across + (cell.x >> SHIFT)];
}

static inline TerrainChunk **place_in_page(ChunkPage *page, Cell cell) {
    return &page->chunks[(cell.y >> TERRAIN_CHUNK_SHIFT) & PAGE_LAST][(cell.x >> TERRAIN_CHUNK_SHIFT) & PAGE_LAST];
}

static inline TerrainChunk *chunk_holding(const Terrain *terrain, Cell cell) {
    ChunkPage **page = page_of(terrain, cell);
    if (G_UNLIKELY(!*page))
        *page = g_new0(ChunkPage, 1);
    TerrainChunk **chunk = place_in_page(*page, cell);
    if (G_UNLIKELY(!*chunk))
        *chunk = make_chunk(terrain, (Cell){cell.x & ~CHUNK_LAST, cell.y & ~CHUNK_LAST});
    return *chunk;
}

TerrainChunk *terrain_chunk_holding(const Terrain *terrain, Cell cell) {
    return chunk_holding(terrain, cell);
}

const TerrainChunk *terrain_chunk_if_made(const Terrain *terrain, Cell cell) {
    ChunkPage *page = *page_of(terrain, cell);
    return page ? *place_in_page(page, cell) : NULL;
}

TerrainKind terrain_at(const Terrain *terrain, int32_t x, int32_t y) {
    if (!bring_inside(terrain, &x, y))
        return TERRAIN_ROCK;
    return chunk_holding(terrain, (Cell){x, y})->kinds[y & CHUNK_LAST][x & CHUNK_LAST];
}

const TerrainChunk *terrain_chunk(const Terrain *terrain, int32_t chunk_x, int32_t chunk_y) {
    if (chunk_x < 0 || chunk_y < 0 || chunk_x > (terrain->width - 1) >> TERRAIN_CHUNK_SHIFT ||
        chunk_y > (terrain->height - 1) >> TERRAIN_CHUNK_SHIFT)
        return &terrain->outside;
    return chunk_holding(terrain, (Cell){chunk_x * TERRAIN_CHUNK_SIDE, chunk_y * TERRAIN_CHUNK_SIDE});
}

TerrainKind terrain_sample(const Terrain *terrain, int32_t x, int32_t y) {
    if (!bring_inside(terrain, &x, y))
        return TERRAIN_ROCK;
    if (terrain->plan)
        return land_sample(terrain->plan, (Cell){x, y});
    if (terrain->is_unknown)
        return terrain_at(terrain, x, y);
    return terrain->cells ? terrain->cells[(ptrdiff_t)y * terrain->width + x] : TERRAIN_PLAIN;
}

int64_t terrain_first_ore_g(const Terrain *terrain, int32_t x, int32_t y) {
    if (!bring_inside(terrain, &x, y))
        return 0;
    const RichCell rich = deposits_find(terrain->deposits, (Cell){x, y});
    if (rich.deposit >= 0)
        return rich.ore_g;
    Random random = {random_derive(terrain->plan ? terrain->plan->spec.number : 0, (uint64_t)y << 16 | (uint64_t)x)};
    return random_between(&random, LEAST_PLAIN_ORE_KG, MOST_PLAIN_ORE_KG) * INT64_C(1000);
}

void terrain_set(Terrain *terrain, int32_t x, int32_t y, TerrainKind kind) {
    if (!bring_inside(terrain, &x, y))
        return;
    TerrainChunk *chunk = chunk_holding(terrain, (Cell){x, y});
    uint8_t *cell = &chunk->kinds[y & CHUNK_LAST][x & CHUNK_LAST];
    if (*cell == kind)
        return;
    const TerrainChange change = {{x, y}, *cell, (uint8_t)kind};
    g_array_append_val(terrain->changes, change);
    *cell = change.to;
    chunk->present |= (TerrainMask)(1U << kind);
    note_solid(chunk, (Cell){x & CHUNK_LAST, y & CHUNK_LAST});
    if (!memchr(chunk->kinds, change.from, sizeof chunk->kinds))
        chunk->present &= (TerrainMask) ~(1U << change.from);
}

size_t terrain_change_count(const Terrain *terrain) {
    return terrain->changes->len;
}

Cell terrain_changed_cell(const Terrain *terrain, size_t index) {
    return g_array_index(terrain->changes, TerrainChange, index).cell;
}

TerrainKind terrain_changed_from(const Terrain *terrain, size_t index) {
    return g_array_index(terrain->changes, TerrainChange, index).from;
}

TerrainKind terrain_changed_to(const Terrain *terrain, size_t index) {
    return g_array_index(terrain->changes, TerrainChange, index).to;
}

size_t terrain_start_count(const Terrain *terrain) {
    return terrain->starts->len;
}

Point terrain_start(const Terrain *terrain, size_t index) {
    g_assert(index < terrain->starts->len);
    return g_array_index(terrain->starts, Point, index);
}

size_t terrain_deposit_count(const Terrain *terrain) {
    return deposits_count(terrain->deposits);
}

const TerrainDeposit *terrain_deposit(const Terrain *terrain, size_t index) {
    return deposits_get(terrain->deposits, index);
}

int32_t terrain_deposit_at(const Terrain *terrain, int32_t x, int32_t y) {
    return bring_inside(terrain, &x, y) ? deposits_find(terrain->deposits, (Cell){x, y}).deposit : -1;
}

const RegionGraph *terrain_regions(const Terrain *terrain) {
    static const RegionGraph NO_REGIONS = {0};
    return terrain->plan ? &terrain->plan->graph : &NO_REGIONS;
}

bool terrain_has_islands(const Terrain *terrain) {
    return terrain->plan && terrain->plan->spec.islands;
}

const char *terrain_description(const Terrain *terrain) {
    return terrain->plan ? terrain->plan->description : "";
}
