// The picture of each kind of block, facing +x in a square of side 1.
#pragma once

#include "client/render/units/brush.h"
#include "common/rules/catalogue.h"

// The part that is fixed to the hull.
void block_paint(const Brush *brush, BlockKind kind);
// The lumps in a hold that is `fullness` full, from 0 to 1.
void block_paint_cargo(const Brush *brush, double fullness);

// Weapons and radars have a part that turns.
bool block_has_turret(BlockKind kind);
Rect block_turret_bounds(BlockKind kind);
void block_paint_turret(const Brush *brush, BlockKind kind);
