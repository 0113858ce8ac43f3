// The ways across one tile: its gates, and a ready-made leg between each two that are joined within it.
#pragma once

#include "server/nav/gates.h"
#include "server/nav/wave.h"

enum { MAX_TILE_GATES = BORDER_COUNT * MAX_BORDER_GATES };

typedef struct {
    Cell cell;      // within this tile
    GateMark *mark; // shared with the gate that faces it
    Border border;
    uint16_t first_leg; // its legs end where the next gate's begin
} Gate;

typedef struct {
    uint32_t cost : 24;
    uint32_t to : 8; // a gate
    uint32_t first_bend : 22;
    uint32_t bend_count : 10;
} Leg;

// A corner of a leg, between its gates.
typedef struct {
    uint8_t x; // within the tile
    uint8_t y;
} Bend;

// One allocation, which the tile owns.
struct Crossings {
    const Leg *legs;
    const Bend *bends; // listed from the gate with the lower index
    int32_t gate_count;
    Gate gates[]; // and one more, for its `first_leg`
};

// Working space, for one thread.
typedef struct CrossingsScratch CrossingsScratch;

CrossingsScratch *crossings_scratch_new(void);
void crossings_scratch_free(CrossingsScratch *scratch);

const Crossings *crossings_build(Chart *chart, Cell within, CrossingsScratch *scratch);

// Those of the tile that holds the cell.
static inline const Crossings *crossings_at(Chart *chart, Cell within, CrossingsScratch *scratch) {
    const Crossings *crossings = chart_tile_at(chart, within)->crossings;
    return crossings != NULL ? crossings : crossings_build(chart, within, scratch);
}
