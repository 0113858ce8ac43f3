// How a side comes to know where ore is: near its starts, by analyser and by drill.
#pragma once

#include "server/sim/core/state.h"

// Learns the deposits whose centres are within the rules' distance of a start.
void survey_start(World *world, Side *side, Point start);
// Learns the ore of each tile that a disc touches, and all of each deposit that has a cell in one of them.
void survey_disc(World *world, Side *side, Point centre, int32_t radius);
// Lets each working analyser survey its radar's range.
void survey_by_analysers(World *world);

// Whether the side sees the tile now, and knows its ore.
bool survey_watches(const Side *side, TileIndex tile);
// The ore that is left of one of the terrain's deposits, as the side last saw it; in truth, for NULL.
int64_t survey_deposit_ore_g(const World *world, const Side *side, const TerrainDeposit *deposit);

void survey_archive(World *world, Side *side, Archive *archive);
