#include "server/sim/supply/patches.h"

#include "server/sim/supply/blockade.h"
#include "server/sim/supply/network.h"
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

static TileMask terminal_tiles(const Job *job, const SupplySheet *sheet) {
    TileMask tiles = {0};
    for (guint i = 0; sheet->terminals && i < sheet->terminals->len; i++) {
        const Terminal *terminal = &g_array_index(sheet->terminals, Terminal, i);
        if (terminal->medium == job->medium)
            tile_mask_add(&tiles, (int)terminal->tile);
    }
    return tiles;
}

// Before the ground and the enemy have had their say.
static TileMask candidate_tiles(const Job *job, const SupplySheet *sheet) {
    if (job->medium != MEDIUM_WATER)
        return job->medium == MEDIUM_LAND ? sheet->roads.grades[0] : terminal_tiles(job, sheet);
    const Side *side = &job->world->sides[job->world->colonies[job->colony].side];
    const ChartSheet *chart = sheets_find(&side->chart, sheet->place);
    return chart && job->owner->water_rights ? chart->explored : (TileMask){0};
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
    // A carry runs east through the links. Westwards, each step doubles the reach.
    columns |= ((columns & links) + links) ^ links;
    for (int reach = 1; reach < SHEET_TILES; reach *= 2) {
        columns |= columns >> reach & links;
        links &= links >> reach;
    }
    return columns;
}

// All of `tiles` that is connected to one of them.
static TileMask flood(const TileMask *tiles, const Patch *patch, int column, int first_row) {
    TileMask piece = {0};
    piece.rows[first_row] = (uint16_t)(1U << column);
    for (unsigned pending = 1U << first_row; pending;) {
        const int row = __builtin_ctz(pending);
        pending &= pending - 1;
        const unsigned open = tiles->rows[row];
        piece.rows[row] = (uint16_t)spread(piece.rows[row], patch->east.rows[row] & open & open >> 1);
        const int above = MAX(row - 1, 0);
        const int below = MIN(row + 1, SHEET_TILES - 1);
        const unsigned up =
            piece.rows[row] & patch->south.rows[above] & tiles->rows[above] & ~(unsigned)piece.rows[above];
        const unsigned down =
            piece.rows[row] & patch->south.rows[row] & tiles->rows[below] & ~(unsigned)piece.rows[below];
        piece.rows[above] |= (uint16_t)up;
        piece.rows[below] |= (uint16_t)down;
        pending |= (unsigned)(up != 0) << above | (unsigned)(down != 0) << below;
    }
    return piece;
}

static void find_ties(const Job *job, const SupplySheet *sheet, Patch *patch) {
    const uint16_t east_column = (uint16_t)(1U << passage_last_column(job->world->supply, sheet));
    patch->own_ties = terminal_tiles(job, sheet);
    for (int row = 0; row < SHEET_TILES; row++) {
        patch->own_ties.rows[row] |= row == SHEET_TILES - 1 ? UINT16_MAX : east_column;
        patch->ties.rows[row] = patch->own_ties.rows[row] | (row == 0 ? UINT16_MAX : 1);
    }
    patch->moved = patch->ties;
}

static bool watch(const Job *job, SupplySheet *sheet, const TileMask *tiles) {
    bool has_grown = false;
    for (unsigned sides = job->enemies; sides; sides &= sides - 1) {
        const size_t side = (size_t)__builtin_ctz(sides);
        TileMask abroad = *tiles;
        tile_mask_remove(&abroad, &sheet->territory[side]);
        has_grown |= blockade_watch(sheet, side, &abroad);
    }
    return has_grown;
}

// Takes in all but the blockades. Returns whether more tiles are now watched.
static bool reshape(const Job *job, SupplySheet *sheet) {
    const TileMask clear = clear_tiles(job, sheet);
    Patch **patch = &sheet->patches[job->colony][job->medium];
    if (!*patch && tile_mask_is_empty(&clear))
        return false;
    if (!*patch) {
        *patch = g_new0(Patch, 1);
        g_ptr_array_add(job->owner->patches[job->medium], *patch);
    }
    (*patch)->clear = clear;
    find_ties(job, sheet, *patch);
    if (job->medium == MEDIUM_AIR || tile_mask_is_empty(&clear))
        return watch(job, sheet, &clear);
    const Passage *passage = passage_for(job, sheet);
    (*patch)->east = passage->east;
    (*patch)->south = passage->south;
    // Water is watched before it is explored, or a voyage would have the hulls counted again at every look.
    return watch(job, sheet, job->medium == MEDIUM_WATER ? &passage->open : &clear);
}

static void note_moved_ties(Patch *patch, const TileMask *pieces, uint32_t count) {
    for (uint32_t i = MIN(count, patch->piece_count); i < MAX(count, patch->piece_count); i++)
        tile_mask_merge(&patch->moved, i < count ? &pieces[i] : &patch->pieces[i]);
    for (uint32_t i = 0; i < MIN(count, patch->piece_count); i++) {
        for (int row = 0; row < SHEET_TILES; row++)
            patch->moved.rows[row] |= patch->pieces[i].rows[row] ^ pieces[i].rows[row];
    }
}

// Returns whether they have come out differently.
static bool cut_pieces(const Job *job, const SupplySheet *sheet, Patch *patch) {
    TileMask tiles = patch->clear;
    for (unsigned sides = job->enemies; sides; sides &= sides - 1) {
        if (sheet->covers[__builtin_ctz(sides)])
            tile_mask_remove(&tiles, &sheet->covers[__builtin_ctz(sides)]->covered);
    }
    TileMask pieces[SHEET_TILE_COUNT];
    uint32_t count = 0;
    for (int row = 0; row < SHEET_TILES; row++) {
        for (unsigned seeds = 0; (seeds = tiles.rows[row] & patch->ties.rows[row]) != 0; count++) {
            pieces[count] = job->medium == MEDIUM_AIR ? tiles : flood(&tiles, patch, __builtin_ctz(seeds), row);
            tile_mask_remove(&tiles, &pieces[count]);
            tile_mask_keep(&pieces[count], &patch->ties);
        }
    }
    const size_t size = count * sizeof(TileMask);
    if (count == patch->piece_count && (count == 0 || memcmp(pieces, patch->pieces, size) == 0))
        return false;
    job->owner->wirings[job->medium].is_current &= count <= patch->node_room;
    note_moved_ties(patch, pieces, count);
    if (count > patch->piece_count)
        patch->pieces = g_renew(TileMask, patch->pieces, count);
    memcpy(patch->pieces, pieces, size);
    patch->piece_count = count;
    return true;
}

// A bit for each of the piece's tiles in that column, or else in that row.
static unsigned line_of(const TileMask *piece, bool is_column, int line) {
    if (!is_column)
        return piece->rows[line];
    unsigned tiles = 0;
#pragma GCC unroll 16
    for (int row = 0; row < SHEET_TILES; row++)
        tiles |= (piece->rows[row] >> line & 1U) << row;
    return tiles;
}

static void add_join(GArray *joins, Join join) {
    g_array_append_val(joins, join);
}

static void join_neighbour(const Job *job, const SupplySheet *sheet, bool to_east, GArray *joins) {
    const Supply *supply = job->world->supply;
    const Patch *patch = sheet->patches[job->colony][job->medium];
    const unsigned onward = patch->onward[!to_east];
    const Patch *other = patch->beyond[!to_east];
    const int edge = to_east ? passage_last_column(supply, sheet) : SHEET_TILES - 1;
    for (uint32_t piece = 0; piece < patch->piece_count && onward; piece++) {
        unsigned rest = onward & line_of(&patch->pieces[piece], to_east, edge);
        for (uint32_t other_piece = 0; other_piece < other->piece_count && rest; other_piece++) {
            const unsigned met = rest & line_of(&other->pieces[other_piece], to_east, 0);
            if (met)
                add_join(joins, (Join){&other->first_node, other_piece, piece});
            rest &= ~met;
        }
    }
}

// Which of the tiles along an edge would carry onwards, but for blockades.
static uint16_t find_onward(const Job *job, SupplySheet *sheet, bool to_east) {
    const Supply *supply = job->world->supply;
    SupplySheet *next = tiling_neighbour(supply, sheet, to_east, !to_east);
    Patch *patch = sheet->patches[job->colony][job->medium];
    const Patch *other = patch->beyond[!to_east] = next ? next->patches[job->colony][job->medium] : NULL;
    if (!other || tile_mask_is_empty(&patch->clear) || tile_mask_is_empty(&other->clear))
        return 0;
    const uint8_t *own_edge = passage_for(job, sheet)->edges[to_east ? EDGE_EAST : EDGE_SOUTH];
    const uint8_t *other_edge = passage_for(job, next)->edges[to_east ? EDGE_WEST : EDGE_NORTH];
    unsigned onward = 0;
    for (int i = 0; i < SHEET_TILES; i++)
        onward |=
            (unsigned)((own_edge[i] & other_edge[i]) && tile_mask_has(&other->clear, to_east ? i * SHEET_TILES : i))
            << i;
    return (uint16_t)onward;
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
    // Piece by piece, so that the list is the same whichever of a site's berths are open.
    for (uint32_t piece = 0; piece < patch->piece_count && sheet->terminals; piece++) {
        const uint32_t *joined = NULL;
        for (guint i = 0; i < sheet->terminals->len; i++) {
            const Terminal *terminal = &g_array_index(sheet->terminals, Terminal, i);
            if ((terminal->medium == job->medium) & !(job->enemies >> terminal->side & 1) & (terminal->node != joined) &
                tile_mask_has(&patch->pieces[piece], (int)terminal->tile)) {
                joined = terminal->node;
                add_join(joins, (Join){joined, 0, piece});
            }
        }
    }
}

static void rejoin(const Job *job, SupplySheet *sheet, bool is_reshaped) {
    Patch *patch = sheet->patches[job->colony][job->medium];
    for (int i = 0; i < 2 && is_reshaped && job->medium != MEDIUM_AIR; i++)
        patch->onward[i] = find_onward(job, sheet, i == 0);
    GArray *joins = g_array_set_size(job->world->supply->joins, 0);
    if (patch->piece_count > 0)
        list_joins(job, sheet, joins);
    const size_t size = joins->len * sizeof(Join);
    if (joins->len == patch->join_count && (size == 0 || memcmp(joins->data, patch->joins, size) == 0))
        return;
    job->owner->needs_linking[job->medium] = true;
    if (joins->len > patch->join_count)
        patch->joins = g_renew(Join, patch->joins, joins->len);
    if (size > 0)
        memcpy(patch->joins, joins->data, size);
    patch->join_count = joins->len;
    network_rewire(&job->owner->wirings[job->medium], patch);
}

// Has the sheet to the west, or else the north, join up again if any of those tiles of the shared edge lead to it.
static void rejoin_behind(const Job *job, const SupplySheet *sheet, bool to_west, unsigned tiles) {
    SupplySheet *behind = tiles ? tiling_neighbour(job->world->supply, sheet, -to_west, -!to_west) : NULL;
    const Patch *patch = behind ? behind->patches[job->colony][job->medium] : NULL;
    const bool is_reshaped = (sheet->reshaped >> job->colony & 1) != 0;
    if (patch && (is_reshaped || (patch->onward[!to_west] & tiles)))
        rejoin(job, behind, is_reshaped);
}

// ---- The passes over the stale patches. Each returns whether the patch stays stale for the next.

static bool take_in_shape(const Job *job, SupplySheet *sheet) {
    if (sheet->reshaped >> job->colony & 1)
        job->world->supply->needs_recount |= reshape(job, sheet);
    const Patch *patch = sheet->patches[job->colony][job->medium];
    if (!patch)
        return false;
    // For the passes that follow.
    __builtin_prefetch(patch->pieces);
    __builtin_prefetch(patch->joins);
    __builtin_prefetch(patch->beyond[0]);
    __builtin_prefetch(patch->beyond[1]);
    __builtin_prefetch(sheet->terminals);
    return true;
}

static bool take_in_blockades(const Job *job, SupplySheet *sheet) {
    Patch *patch = sheet->patches[job->colony][job->medium];
    for (size_t i = 0; i < G_N_ELEMENTS(patch->beyond); i++)
        __builtin_prefetch(patch->beyond[i] ? patch->beyond[i]->pieces : NULL);
    __builtin_prefetch(sheet->terminals ? sheet->terminals->data : NULL);
    return cut_pieces(job, sheet, patch) || (sheet->reshaped >> job->colony & 1);
}

// The sheets to the west and north keep the joins across those edges.
static bool rejoin_around(const Job *job, SupplySheet *sheet) {
    Patch *patch = sheet->patches[job->colony][job->medium];
    const bool is_reshaped = (sheet->reshaped >> job->colony & 1) != 0;
    TileMask own = patch->moved;
    tile_mask_keep(&own, &patch->own_ties);
    if (!tile_mask_is_empty(&own))
        rejoin(job, sheet, is_reshaped);
    rejoin_behind(job, sheet, true, line_of(&patch->moved, true, 0));
    rejoin_behind(job, sheet, false, patch->moved.rows[0]);
    patch->moved = (TileMask){0};
    return false;
}

static void run_pass(World *world, bool (*pass)(const Job *, SupplySheet *)) {
    Supply *supply = world->supply;
    for (guint i = 0; i < supply->stale_sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(supply->stale_sheets, i);
        for (Medium medium = 0; medium < MEDIUM_COUNT; medium++) {
            unsigned rest = sheet->stale[medium] & ((1U << world->colony_count) - 1);
            for (sheet->stale[medium] = 0; rest; rest &= rest - 1) {
                const size_t colony = (size_t)__builtin_ctz(rest);
                const SideSet enemies = hostile_sides(world, world->colonies[colony].side);
                if (pass(&(Job){world, colony, &supply->owners[colony], enemies, medium}, sheet))
                    sheet->stale[medium] |= colony_set_of(colony);
            }
        }
    }
}

void patches_refresh(World *world) {
    Supply *supply = world->supply;
    if (supply->stale_sheets->len == 0)
        return;
    run_pass(world, take_in_shape);
    if (supply->needs_recount)
        blockade_recount(world);
    run_pass(world, take_in_blockades);
    run_pass(world, rejoin_around);
    for (guint i = 0; i < supply->stale_sheets->len; i++)
        ((SupplySheet *)g_ptr_array_index(supply->stale_sheets, i))->reshaped = 0;
    g_ptr_array_set_size(supply->stale_sheets, 0);
    supply->needs_recount = false;
}
