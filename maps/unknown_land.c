#include "maps/unknown_land.h"

#include "maps/terrain_state.h"

#include <string.h>

#define DEPOSIT_KIND "deposit"
enum { DEPOSIT_VERSION = 1, PIECES_ACROSS = TERRAIN_CHUNK_SIDE / LAND_PIECE_SIDE };

GBytes *terrain_pack_outline(const Terrain *terrain) {
    g_autoptr(Terrain) outline = terrain_new_flat(terrain->width, terrain->height);
    outline->wraps = terrain->wraps;
    g_array_append_vals(outline->starts, terrain->starts->data, terrain->starts->len);
    return terrain_pack_origin(outline);
}

// How many of a piece's columns and rows lie in the sector.
static Cell size_inside(const Terrain *terrain, Cell corner) {
    return (Cell){MIN(LAND_PIECE_SIDE, terrain->width - corner.x), MIN(LAND_PIECE_SIDE, terrain->height - corner.y)};
}

static uint8_t *row_in_chunk(TerrainChunk *chunk, Cell corner, int32_t row) {
    return &chunk->kinds[corner.y % TERRAIN_CHUNK_SIDE + row][corner.x % TERRAIN_CHUNK_SIDE];
}

LandPiece terrain_piece(const Terrain *terrain, Cell corner) {
    LandPiece piece = {.corner = corner};
    TerrainChunk *chunk = terrain_chunk_holding(terrain, corner);
    const Cell size = size_inside(terrain, corner);
    for (int32_t row = 0; row < size.y; row++)
        memcpy(piece.kinds[row], row_in_chunk(chunk, corner, row), (size_t)size.x);
    return piece;
}

GBytes *terrain_pack_deposit(const Terrain *terrain, size_t index) {
    g_autoptr(Archive) archive = archive_new_saver();
    deposits_archive_one(terrain->deposits, index, terrain->width, terrain->height, archive);
    return archive_pack(archive, DEPOSIT_KIND, DEPOSIT_VERSION);
}

void terrain_mark_unknown(Terrain *terrain) {
    terrain->is_unknown = true;
}

bool terrain_is_unknown(const Terrain *terrain) {
    return terrain->is_unknown;
}

static uint16_t piece_bit(Cell cell) {
    const Cell within = {cell.x / LAND_PIECE_SIDE % PIECES_ACROSS, cell.y / LAND_PIECE_SIDE % PIECES_ACROSS};
    return (uint16_t)(1U << (within.y * PIECES_ACROSS + within.x));
}

bool terrain_knows(const Terrain *terrain, Cell cell) {
    if (!terrain->is_unknown)
        return true;
    const TerrainChunk *chunk = terrain_chunk_if_made(terrain, cell);
    return chunk && (chunk->learnt_pieces & piece_bit(cell));
}

void terrain_learn_piece(Terrain *terrain, const LandPiece *piece) {
    if (terrain_knows(terrain, piece->corner))
        return;
    TerrainChunk *chunk = terrain_chunk_holding(terrain, piece->corner);
    const Cell size = size_inside(terrain, piece->corner);
    for (int32_t row = 0; row < size.y; row++)
        memcpy(row_in_chunk(chunk, piece->corner, row), piece->kinds[row], (size_t)size.x);
    terrain_chunk_note_kinds(chunk);
    chunk->learnt_pieces |= piece_bit(piece->corner);
    g_array_append_vals(terrain->learnt, &piece->corner, 1);
}

size_t terrain_learnt_count(const Terrain *terrain) {
    return terrain->learnt->len;
}

Cell terrain_learnt_corner(const Terrain *terrain, size_t index) {
    return g_array_index(terrain->learnt, Cell, index);
}

bool terrain_learn_deposit(Terrain *terrain, GBytes *packed, GError **error) {
    g_autoptr(Archive) archive = archive_new_loader(packed, DEPOSIT_KIND, DEPOSIT_VERSION, error);
    if (!archive)
        return false;
    deposits_archive_one(terrain->deposits, 0, terrain->width, terrain->height, archive);
    return archive_finish(archive, error);
}
