// The deposits of a terrain, with the ore of each of their cells.
#pragma once

#include "common/base/archive.h"
#include "maps/landmarks.h"

typedef struct Deposits Deposits;

// A rectangle of cells and their ore, which is 0 in those that are not part of the deposit.
typedef struct {
    Cell corner;
    int32_t width, height;
    uint32_t *ore_kg; // row by row; counted by g_rc_box, since deposits of one shape share it
} OrePatch;

// With no ore yet.
OrePatch ore_patch_new(Cell corner, int32_t width, int32_t height);
void ore_patch_clear(OrePatch *patch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OrePatch, ore_patch_clear)

Deposits *deposits_new(void);
void deposits_free(Deposits *deposits);

// Adds the patch, moved by `offset`. It must hold some ore, and must not change afterwards.
void deposits_add(Deposits *deposits, const OrePatch *patch, Cell offset);

size_t deposits_count(const Deposits *deposits);
const TerrainDeposit *deposits_get(const Deposits *deposits, size_t index);

typedef struct {
    int32_t deposit; // its index, or -1
    int64_t ore_g;
} RichCell;

RichCell deposits_find(const Deposits *deposits, Cell cell);

// A loader adds to `deposits`, and refuses ore outside a sector of this size.
void deposits_archive(Deposits *deposits, int32_t width, int32_t height, Archive *archive);
// The same for one of them. A loader pays no heed to `index`.
void deposits_archive_one(Deposits *deposits, size_t index, int32_t width, int32_t height, Archive *archive);
