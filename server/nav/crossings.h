// The ways across one tile: its gates, and a ready-made leg between each two that are joined within it.
#pragma once

#include "server/nav/gates.h"
#include "server/nav/wave.h"

enum { MAX_TILE_GATES = BORDER_COUNT * MAX_BORDER_GATES };

// Names a gate from within a tile: the tile's row and column, the border, and the gate's place along that.
typedef uint32_t GateName;

enum {
    GATE_PLACE_BITS = 4,
    GATE_BORDER_BITS = 2,
    GATE_COLUMN_BITS = 17 - TILE_SIDE_SHIFT,
    GATE_COLUMNS_WEST = 1 << (GATE_COLUMN_BITS - 2)
};

static inline GateName gate_name(Cell tile, Border border, uint32_t place) {
    return ((uint32_t)(tile.y << GATE_COLUMN_BITS | (tile.x + GATE_COLUMNS_WEST)) << GATE_BORDER_BITS | border)
               << GATE_PLACE_BITS |
           place;
}

// The first cell of its tile.
static inline Cell gate_name_origin(GateName name) {
    const int32_t tile = (int32_t)(name >> (GATE_PLACE_BITS + GATE_BORDER_BITS));
    return (Cell){((tile & ((1 << GATE_COLUMN_BITS) - 1)) - GATE_COLUMNS_WEST) * TILE_SIDE,
                  (tile >> GATE_COLUMN_BITS) * TILE_SIDE};
}

typedef struct {
    GateMark *mark; // shared with the gate that faces it
    Cell cell;      // within this tile
    GateName facing;
    uint16_t first_leg; // its legs end where the next gate's begin
    int8_t mark_x;      // from `cell` to the west or north one of the pair
    int8_t mark_y;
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
    uint8_t first_gate[BORDER_COUNT];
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

// The gate must be one of this tile's.
static inline const Gate *crossings_gate(const Crossings *crossings, GateName name) {
    const uint32_t border = name >> GATE_PLACE_BITS & (BORDER_COUNT - 1);
    return &crossings->gates[crossings->first_gate[border] + (name & (MAX_BORDER_GATES - 1))];
}
