// Straight lines over a chart, and making a chain of them shorter.
#pragma once

#include "server/nav/chart.h"

enum { LINE_BLOCKED = INT32_MAX / 4 }; // dearer than any line, and safe to add to a few others

// The cost on firm ground.
static inline int32_t line_length(Cell from, Cell to) {
    return (int32_t)integer_sqrt(cell_distance_squared(from, to) * COST_PER_METRE * COST_PER_METRE);
}

// The cost of driving from one cell's centre to another's, the same both ways; or LINE_BLOCKED, unless every cell
// that is less than a cell from the line on both axes is open. Both must be in the sector.
int32_t line_cost(Chart *chart, Cell from, Cell to);

static inline bool line_is_open(Chart *chart, Cell from, Cell to) {
    return line_cost(chart, from, to) != LINE_BLOCKED;
}

// Whether a line of that cost is open, and so little slowed that no other way is worth looking for.
static inline bool line_is_easy_at(int32_t cost, Cell from, Cell to) {
    const int32_t length = line_length(from, to);
    return cost <= length + length / 32;
}

static inline bool line_is_easy(Chart *chart, Cell from, Cell to) {
    return line_is_easy_at(line_cost(chart, from, to), from, to);
}

// A point of a route, with the cost of the line that leads to it.
typedef struct {
    Cell cell;
    int32_t cost;
} Corner;

// Drops the corners that a line no dearer can cut, and returns how many are left. The ends stay.
size_t line_straighten(Chart *chart, Corner *corners, size_t count);
// Draws each corner in towards what it bends round, as far as that saves.
void line_tighten(Chart *chart, Corner *corners, size_t count);
