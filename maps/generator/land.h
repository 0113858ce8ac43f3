// From a plan to cells.
#pragma once

#include "maps/generator/plan.h"

// A clearing's stroke is this much wider than the land that it guarantees, as depths are interpolated between samples.
enum { CLEARING_MARGIN = 3 * METRE / 2 };

// How far inside rock or water the point would be with no clearings; negative on open land. Outcrops and ponds count
// only `with_detail`.
int32_t land_obstacle_depth(const SectorPlan *plan, Point point, bool with_detail);

// How far out to sea the point is; negative on an island, and in a sector that has no sea.
int32_t land_sea_depth(const SectorPlan *plan, Point point);

// Sets the kinds of the chunk whose first cell is `corner`.
void land_fill_chunk(const SectorPlan *plan, Cell corner, TerrainChunk *chunk);

// The kind of a cell within 3 m of this one, at a small part of a chunk's cost.
TerrainKind land_sample(const SectorPlan *plan, Cell cell);
