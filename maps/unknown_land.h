// A sector whose number is secret. The server hands it out in pieces as they are seen, and the client's terrain
// learns them.
#pragma once

#include "maps/terrain.h"

enum { LAND_PIECE_SIDE = 8 };

typedef struct {
    Cell corner;                                     // in the sector, at multiples of LAND_PIECE_SIDE
    uint8_t kinds[LAND_PIECE_SIDE][LAND_PIECE_SIDE]; // [y][x]; plain past the sector's edge, even where it wraps
} LandPiece;

// ---- Handing out

// As terrain_pack_origin, but with no land or ore: only the size, the seam and the starts.
GBytes *terrain_pack_outline(const Terrain *terrain);
// As it is now.
LandPiece terrain_piece(const Terrain *terrain, Cell corner);
// Its cells, and the ore that each began with.
GBytes *terrain_pack_deposit(const Terrain *terrain, size_t index);

// ---- Learning

// For an unpacked outline. Its cells read as plain until they are learnt.
void terrain_mark_unknown(Terrain *terrain);
bool terrain_is_unknown(const Terrain *terrain);
// Whether a cell of the sector has been learnt, or never had to be. It allocates nothing.
bool terrain_knows(const Terrain *terrain, Cell cell);
// Does nothing if it is known already. It is no change, so it stays out of their log.
void terrain_learn_piece(Terrain *terrain, const LandPiece *piece);
// The pieces have a log of their own, which likewise only grows.
size_t terrain_learnt_count(const Terrain *terrain);
Cell terrain_learnt_corner(const Terrain *terrain, size_t index);
bool terrain_learn_deposit(Terrain *terrain, GBytes *packed, GError **error);
