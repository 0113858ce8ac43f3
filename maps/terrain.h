// The ground of one match: what each cell is, how much ore it began with, and where the colonies start.
//
// Cells are made a chunk at a time when first read, so nothing is allocated by the sector's area. Reading fills that
// cache even through a const pointer: a Terrain belongs to one thread at a time. What has been dug or spilt since the
// start is the simulation's to keep.
#pragma once

#include "common/base/archive.h"
#include "maps/landmarks.h"
#include "maps/sector.h"

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Terrain Terrain;

// ---- Making one. See also maps/map_file.h.

// Returns NULL, naming the limit, if the size or the number of starts is out of range.
Terrain *terrain_generate(SectorSpec spec, GError **error);
// Plain from edge to edge, with no starts or deposits. Sides are 1 to 65535 cells.
Terrain *terrain_new_flat(int32_t width, int32_t height);
// Copies width * height kinds, row by row.
Terrain *terrain_new_from_cells(int32_t width, int32_t height, const uint8_t *kinds);
// These two furnish a terrain that was not generated, before the match begins. The deposit is a disc whose cells hold
// `cell_ore_g` each (RICH_ORE_G or more); it must not overlap another.
void terrain_add_start(Terrain *terrain, Point position);
void terrain_add_deposit(Terrain *terrain, Cell centre, int32_t radius_m, int64_t cell_ore_g);
// Makes it wrap, likewise before the match begins. Fails, naming the limit, if it is too narrow or too wide.
bool terrain_join_edges(Terrain *terrain, GError **error);
void terrain_free(Terrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terrain, terrain_free)

// Saves or hashes `*terrain`, or loads a new one into it (NULL if the archive is refused).
void terrain_archive(Terrain **terrain, Archive *archive);
// The terrain as it was before any change, for clients: a few bytes if it was generated.
GBytes *terrain_pack_origin(Terrain *terrain);
Terrain *terrain_unpack_origin(GBytes *origin, GError **error);

// ---- Cells

// A word can hold a bit for each block of 4 x 4 cells in a chunk, row by row. These are the blocks that hold any cell
// from `first` to `last`, both counted from the chunk's corner.
enum { TERRAIN_BLOCK_SHIFT = 2, TERRAIN_BLOCKS_ACROSS = TERRAIN_CHUNK_SIDE >> TERRAIN_BLOCK_SHIFT };
static inline uint64_t terrain_blocks_between(Cell first, Cell last) {
    enum { SHIFT = TERRAIN_BLOCK_SHIFT, ACROSS = TERRAIN_BLOCKS_ACROSS, LAST = TERRAIN_CHUNK_SIDE - 1 };
    const uint64_t columns = 0xFFU << (MAX(first.x, 0) >> SHIFT) & 0xFFU >> (MAX(LAST - last.x, 0) >> SHIFT);
    const uint64_t rows =
        UINT64_MAX << (MAX(first.y, 0) >> SHIFT) * ACROSS & UINT64_MAX >> (MAX(LAST - last.y, 0) >> SHIFT) * ACROSS;
    return columns * UINT64_C(0x0101010101010101) & rows;
}

int32_t terrain_width(const Terrain *terrain);
int32_t terrain_height(const Terrain *terrain);
// Whether the east edge joins the west, so that the cell after the last of a row is its first.
bool terrain_wraps(const Terrain *terrain);
// Its width, for the functions of geometry.h, if it wraps; otherwise 0.
Girth terrain_girth(const Terrain *terrain);
// Any coordinates will do: outside the sector all is rock, but that one which wraps repeats to the east and west.
TerrainKind terrain_at(const Terrain *terrain, int32_t x, int32_t y);
// The chunk that holds cell (32 * chunk_x, 32 * chunk_y); outside the sector, one of rock. It lives as long as the
// terrain, and shows later changes.
const TerrainChunk *terrain_chunk(const Terrain *terrain, int32_t chunk_x, int32_t chunk_y);
// For pictures of wide areas: the first kind of this cell or of one within 3 m, without making its chunk.
TerrainKind terrain_sample(const Terrain *terrain, int32_t x, int32_t y);
// The ore that the cell began with: 0.5 to 2 t, or 50 to 300 t in a generated deposit; 0 outside the sector.
int64_t terrain_first_ore_g(const Terrain *terrain, int32_t x, int32_t y);

// ---- Changes. They form a log that only grows, so whoever caches cells keeps the count that it has caught up with.

// Does nothing outside the sector, or if the cell is of that kind already.
void terrain_set(Terrain *terrain, int32_t x, int32_t y, TerrainKind kind);
size_t terrain_change_count(const Terrain *terrain);
Cell terrain_changed_cell(const Terrain *terrain, size_t index);
// What that cell was before the change, and after it.
TerrainKind terrain_changed_from(const Terrain *terrain, size_t index);
TerrainKind terrain_changed_to(const Terrain *terrain, size_t index);

// ---- Landmarks

size_t terrain_start_count(const Terrain *terrain);
// A generated sector's starts go round a ring in order, so allies in neighbouring slots are neighbours.
Point terrain_start(const Terrain *terrain, size_t index);
size_t terrain_deposit_count(const Terrain *terrain);
const TerrainDeposit *terrain_deposit(const Terrain *terrain, size_t index);
// The index of the deposit that the cell belongs to, or -1.
int32_t terrain_deposit_at(const Terrain *terrain, int32_t x, int32_t y);
const RegionGraph *terrain_regions(const Terrain *terrain);
bool terrain_has_islands(const Terrain *terrain);
// What kind of place it is, in a few words: "lakes round a crater". Empty unless generated.
const char *terrain_description(const Terrain *terrain);
