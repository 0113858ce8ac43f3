#include "maps/deposits.h"

#include "maps/sector.h"

enum { GRAMS_PER_KG = 1000, MAX_CELL_ORE_KG = 100 * 1000 * 1000, MAX_PATCH_SIDE = 256 };

typedef struct {
    TerrainDeposit summary;
    OrePatch patch;
} Entry;

struct Deposits {
    GArray *entries;
    GHashTable *by_chunk; // chunk_key -> GArray of the int32_t indices of the patches that touch the chunk
};

OrePatch ore_patch_new(Cell corner, int32_t width, int32_t height) {
    return (OrePatch){corner, width, height, g_rc_box_alloc0((size_t)width * (size_t)height * sizeof(uint32_t))};
}

void ore_patch_clear(OrePatch *patch) {
    g_clear_pointer(&patch->ore_kg, g_rc_box_release);
}

static void entry_clear(void *entry) {
    ore_patch_clear(&((Entry *)entry)->patch);
}

Deposits *deposits_new(void) {
    Deposits *deposits = g_new(Deposits, 1);
    deposits->entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(deposits->entries, entry_clear);
    deposits->by_chunk = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return deposits;
}

void deposits_free(Deposits *deposits) {
    g_array_unref(deposits->entries);
    g_hash_table_unref(deposits->by_chunk);
    g_free(deposits);
}

static void *chunk_key(int32_t chunk_x, int32_t chunk_y) {
    return GUINT_TO_POINTER((uint32_t)chunk_y << 16 ^ (uint32_t)chunk_x);
}

static Point patch_point(const OrePatch *patch, int32_t index) {
    return cell_centre((Cell){patch->corner.x + index % patch->width, patch->corner.y + index / patch->width});
}

// The centre is the rich cell nearest to the patch's middle.
static TerrainDeposit summarise(const OrePatch *patch) {
    const int32_t cells = patch->width * patch->height;
    const Point middle = patch_point(patch, patch->height / 2 * patch->width + patch->width / 2);
    TerrainDeposit summary = {0};
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < cells; i++) {
        if (patch->ore_kg[i] == 0)
            continue;
        summary.ore_g += (int64_t)patch->ore_kg[i] * GRAMS_PER_KG;
        const int64_t distance = point_distance_squared(patch_point(patch, i), middle);
        if (distance < least) {
            least = distance;
            summary.centre = patch_point(patch, i);
        }
    }
    int64_t farthest = square(METRE);
    for (int32_t i = 0; i < cells; i++)
        if (patch->ore_kg[i] != 0)
            farthest = MAX(farthest, point_distance_squared(patch_point(patch, i), summary.centre));
    summary.radius_m = (int32_t)((integer_sqrt(farthest) + METRE - 1) / METRE);
    return summary;
}

static void list_in_chunk(Deposits *deposits, void *key, int32_t index) {
    GArray *indices = g_hash_table_lookup(deposits->by_chunk, key);
    if (!indices) {
        indices = g_array_new(false, false, sizeof(int32_t));
        g_hash_table_insert(deposits->by_chunk, key, indices);
    }
    g_array_append_val(indices, index);
}

void deposits_add(Deposits *deposits, const OrePatch *patch, Cell offset) {
    const Cell first = {patch->corner.x + offset.x, patch->corner.y + offset.y};
    const Cell last = {first.x + patch->width - 1, first.y + patch->height - 1};
    Entry entry = {.patch = {first, patch->width, patch->height, g_rc_box_acquire(patch->ore_kg)}};
    entry.summary = summarise(&entry.patch);
    for (int32_t y = first.y >> TERRAIN_CHUNK_SHIFT; y <= last.y >> TERRAIN_CHUNK_SHIFT; y++)
        for (int32_t x = first.x >> TERRAIN_CHUNK_SHIFT; x <= last.x >> TERRAIN_CHUNK_SHIFT; x++)
            list_in_chunk(deposits, chunk_key(x, y), (int32_t)deposits->entries->len);
    g_array_append_val(deposits->entries, entry);
}

size_t deposits_count(const Deposits *deposits) {
    return deposits->entries->len;
}

const TerrainDeposit *deposits_get(const Deposits *deposits, size_t index) {
    return &g_array_index(deposits->entries, Entry, index).summary;
}

RichCell deposits_find(const Deposits *deposits, Cell cell) {
    const GArray *indices = g_hash_table_lookup(
        deposits->by_chunk, chunk_key(cell.x >> TERRAIN_CHUNK_SHIFT, cell.y >> TERRAIN_CHUNK_SHIFT));
    for (guint i = 0; indices && i < indices->len; i++) {
        const int32_t index = g_array_index(indices, int32_t, i);
        const OrePatch *patch = &g_array_index(deposits->entries, Entry, index).patch;
        const int32_t x = cell.x - patch->corner.x;
        const int32_t y = cell.y - patch->corner.y;
        if (x >= 0 && y >= 0 && x < patch->width && y < patch->height && patch->ore_kg[y * patch->width + x] != 0)
            return (RichCell){index, (int64_t)patch->ore_kg[y * patch->width + x] * GRAMS_PER_KG};
    }
    return (RichCell){-1, 0};
}

// Returns whether the patch holds any ore.
static bool patch_archive(OrePatch *patch, int32_t width, int32_t height, Archive *archive) {
    ARCHIVE_IN(archive, "deposit.x", patch->corner.x, 0, width - 1);
    ARCHIVE_IN(archive, "deposit.y", patch->corner.y, 0, height - 1);
    ARCHIVE_IN(archive, "deposit.width", patch->width, 1, MIN(MAX_PATCH_SIDE, width - patch->corner.x));
    const size_t cells = archive_count(archive, "deposit.cells", (size_t)patch->width * (size_t)patch->height,
                                       (size_t)patch->width * (size_t)MIN(MAX_PATCH_SIDE, height - patch->corner.y));
    if (cells == 0 || cells % (size_t)patch->width != 0)
        return false;
    if (archive_loading(archive))
        *patch = ore_patch_new(patch->corner, patch->width, (int32_t)cells / patch->width);
    bool has_ore = false;
    for (size_t i = 0; i < cells; i++)
        has_ore |= ARCHIVE_IN(archive, "deposit.ore_kg", patch->ore_kg[i], 0, MAX_CELL_ORE_KG) != 0;
    return has_ore;
}

void deposits_archive_one(Deposits *deposits, size_t index, int32_t width, int32_t height, Archive *archive) {
    if (!archive_loading(archive)) {
        patch_archive(&g_array_index(deposits->entries, Entry, index).patch, width, height, archive);
        return;
    }
    g_auto(OrePatch) patch = {0};
    if (patch_archive(&patch, width, height, archive))
        deposits_add(deposits, &patch, (Cell){0, 0});
    else
        archive_fail(archive, "a deposit has no ore");
}

void deposits_archive(Deposits *deposits, int32_t width, int32_t height, Archive *archive) {
    const size_t count = archive_count(archive, "terrain.deposits", deposits->entries->len, MAX_REGIONS);
    for (size_t i = 0; i < count && archive_ok(archive); i++)
        deposits_archive_one(deposits, i, width, height, archive);
}
