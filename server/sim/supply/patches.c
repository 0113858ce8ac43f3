#include "server/sim/supply/patches.h"

#include "server/sim/supply/passage.h"
#include "server/sim/supply/tiling.h"

// Whose patches are being worked out, and in which medium.
typedef struct {
    World *world;
    size_t colony;
    Owner *owner;
    SideSet enemies;
    Medium medium;
} Job;

// Not for the air, which is all one piece.
static const Passage *passage_for(const Job *job, SupplySheet *sheet) {
    return passage_of(job->world, sheet, job->medium == MEDIUM_LAND ? TERRAIN_MASK_LAND : job->owner->water_rights);
}

// Before the ground and the enemy have had their say.
static TileMask candidate_tiles(const Job *job, const SupplySheet *sheet) {
    if (job->medium == MEDIUM_LAND)
        return sheet->roads.grades[0];
    TileMask tiles = {0};
    if (job->medium == MEDIUM_WATER) {
        const Side *side = &job->world->sides[job->world->colonies[job->colony].side];
        const ChartSheet *chart = sheets_find(&side->chart, sheet->place);
        return chart && job->owner->water_rights ? chart->explored : tiles;
    }
    for (guint i = 0; sheet->terminals && i < sheet->terminals->len; i++) {
        const Terminal *terminal = &g_array_index(sheet->terminals, Terminal, i);
        if (terminal->medium == MEDIUM_AIR)
            tile_mask_add(&tiles, (int)terminal->tile);
    }
    return tiles;
}

static TileMask clear_tiles(const Job *job, SupplySheet *sheet) {
    TileMask tiles = candidate_tiles(job, sheet);
    if (job->medium != MEDIUM_AIR && !tile_mask_is_empty(&tiles))
        tile_mask_keep(&tiles, &passage_for(job, sheet)->open);
    for (unsigned sides = job->enemies; sides; sides &= sides - 1)
        tile_mask_remove(&tiles, &sheet->territory[__builtin_ctz(sides)]);
    return tiles;
}

// Along a row, where bit x of `links` joins column x to the next.
static unsigned spread(unsigned columns, unsigned links) {
    for (unsigned before = 0; columns != before;) {
        before = columns;
        columns |= (columns & links) << 1 | (columns >> 1 & links);
    }
    return columns;
}

// All of `tiles` that is connected to the first of them, which is in that row.
static TileMask flood(const TileMask *tiles, const Passage *passage, int first_row) {
    TileMask piece = {0};
    piece.rows[first_row] = (uint16_t)(1U << __builtin_ctz(tiles->rows[first_row]));
    for (unsigned pending = 1U << first_row; pending;) {
        const int row = __builtin_ctz(pending);
        pending &= pending - 1;
        const unsigned open = tiles->rows[row];
        piece.rows[row] = (uint16_t)spread(piece.rows[row], passage->east.rows[row] & open & open >> 1);
        for (int next = MAX(row - 1, 0); next <= MIN(row + 1, SHEET_TILES - 1); next++) {
            const unsigned reached = piece.rows[row] & passage->south.rows[MIN(row, next)] & tiles->rows[next];
            pending |= (unsigned)((reached & ~(unsigned)piece.rows[next]) != 0) << next;
            piece.rows[next] |= (uint16_t)reached;
        }
    }
    return piece;
}

static Patch *add_patch(const Job *job, SupplySheet *sheet) {
    Patch *patch = sheet->patches[job->colony][job->medium] = g_new0(Patch, 1);
    patch->pieces = g_array_new(FALSE, FALSE, sizeof(TileMask));
    patch->joins = g_array_new(FALSE, FALSE, sizeof(Join));
    g_ptr_array_add(job->owner->patches[job->medium], patch);
    return patch;
}

static void cut_pieces(const Job *job, SupplySheet *sheet) {
    TileMask tiles = clear_tiles(job, sheet);
    Patch *patch = sheet->patches[job->colony][job->medium];
    if (!patch && tile_mask_is_empty(&tiles))
        return;
    patch = patch ? patch : add_patch(job, sheet);
    patch->clear = tiles;
    tile_mask_merge(&sheet->watched, &tiles);
    for (unsigned sides = job->enemies; sides; sides &= sides - 1) {
        if (sheet->covers[__builtin_ctz(sides)])
            tile_mask_remove(&tiles, &sheet->covers[__builtin_ctz(sides)]->covered);
    }
    const guint former_count = patch->pieces->len;
    g_array_set_size(patch->pieces, 0);
    for (int row = 0; row < SHEET_TILES; row++) {
        while (tiles.rows[row] != 0) {
            const TileMask piece = job->medium == MEDIUM_AIR ? tiles : flood(&tiles, passage_for(job, sheet), row);
            g_array_append_val(patch->pieces, piece);
            tile_mask_remove(&tiles, &piece);
        }
    }
    job->owner->needs_linking |= patch->pieces->len != former_count;
}

// -1 for a tile that does not carry.
static int32_t piece_at(const Patch *patch, int number) {
    for (guint i = 0; i < patch->pieces->len; i++) {
        if (tile_mask_has(&g_array_index(patch->pieces, TileMask, i), number))
            return (int32_t)i;
    }
    return -1;
}

static void add_join(GArray *joins, Join join) {
    if (joins->len == 0 || memcmp(&g_array_index(joins, Join, joins->len - 1), &join, sizeof join) != 0)
        g_array_append_val(joins, join);
}

static void join_neighbour(const Job *job, SupplySheet *sheet, bool to_east, GArray *joins) {
    const Supply *supply = job->world->supply;
    SupplySheet *next = tiling_neighbour(supply, sheet, to_east, !to_east);
    const Patch *patch = sheet->patches[job->colony][job->medium];
    const Patch *other = next ? next->patches[job->colony][job->medium] : NULL;
    if (!other || other->pieces->len == 0)
        return;
    const uint8_t *own_edge = passage_for(job, sheet)->edges[to_east ? EDGE_EAST : EDGE_SOUTH];
    const uint8_t *other_edge = passage_for(job, next)->edges[to_east ? EDGE_WEST : EDGE_NORTH];
    const int step = to_east ? SHEET_TILES : 1;
    const int first = to_east ? passage_last_column(supply, sheet) : SHEET_TILE_COUNT - SHEET_TILES;
    for (int i = 0; i < SHEET_TILES; i++) {
        const int32_t piece = own_edge[i] & other_edge[i] ? piece_at(patch, first + i * step) : -1;
        const int32_t other_piece = piece >= 0 ? piece_at(other, i * step) : -1;
        if (other_piece >= 0)
            add_join(joins, (Join){&other->first_node, (uint32_t)other_piece, (uint32_t)piece});
    }
}

static void list_joins(const Job *job, SupplySheet *sheet, GArray *joins) {
    static const uint32_t SKY = SKY_NODE;
    const Patch *patch = sheet->patches[job->colony][job->medium];
    if (job->medium == MEDIUM_AIR) {
        add_join(joins, (Join){&SKY, 0, 0});
    } else {
        join_neighbour(job, sheet, true, joins);
        join_neighbour(job, sheet, false, joins);
    }
    for (guint i = 0; sheet->terminals && i < sheet->terminals->len; i++) {
        const Terminal *terminal = &g_array_index(sheet->terminals, Terminal, i);
        const bool serves = terminal->medium == job->medium && !(job->enemies >> terminal->side & 1);
        const int32_t piece = serves ? piece_at(patch, (int)terminal->tile) : -1;
        if (piece >= 0)
            add_join(joins, (Join){terminal->node, 0, (uint32_t)piece});
    }
}

static void rejoin(const Job *job, SupplySheet *sheet) {
    Patch *patch = sheet ? sheet->patches[job->colony][job->medium] : NULL;
    if (!patch)
        return;
    Supply *supply = job->world->supply;
    GArray *joins = g_array_set_size(supply->spare_joins, 0);
    if (patch->pieces->len > 0)
        list_joins(job, sheet, joins);
    job->owner->needs_linking |= !arrays_equal(joins, patch->joins);
    supply->spare_joins = patch->joins;
    patch->joins = joins;
}

// The sheets to the west and north keep the joins across those edges.
static void rejoin_around(const Job *job, SupplySheet *sheet) {
    if (!sheet->patches[job->colony][job->medium])
        return;
    rejoin(job, sheet);
    rejoin(job, tiling_neighbour(job->world->supply, sheet, -1, 0));
    rejoin(job, tiling_neighbour(job->world->supply, sheet, 0, -1));
}

static void for_stale_patches(World *world, void (*work)(const Job *, SupplySheet *)) {
    Supply *supply = world->supply;
    const unsigned colonies = (1U << world->colony_count) - 1;
    for (guint i = 0; i < supply->stale_sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(supply->stale_sheets, i);
        for (Medium medium = 0; medium < MEDIUM_COUNT; medium++) {
            for (unsigned rest = sheet->stale[medium] & colonies; rest; rest &= rest - 1) {
                const size_t colony = (size_t)__builtin_ctz(rest);
                const SideSet enemies = hostile_sides(world, world->colonies[colony].side);
                work(&(Job){world, colony, &supply->owners[colony], enemies, medium}, sheet);
            }
        }
    }
}

void patches_refresh(World *world) {
    GPtrArray *sheets = world->supply->stale_sheets;
    if (sheets->len == 0)
        return;
    for_stale_patches(world, cut_pieces);
    for_stale_patches(world, rejoin_around);
    for (guint i = 0; i < sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(sheets, i);
        memset(sheet->stale, 0, sizeof sheet->stale);
    }
    g_ptr_array_set_size(sheets, 0);
}
