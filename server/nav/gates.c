#include "server/nav/gates.h"

#include <stdlib.h>

enum {
    DEPTH = 3,         // how far from the border a way between two openings may run
    LONGEST_POST = 4,  // an obstacle on the border that is wider than this parts two entrances
    GATE_SPACING = 16, // an entrance gets a gate for each such length
};

// Lines of cells along a border, from the border inwards.
typedef struct {
    uint32_t lines[DEPTH];
} Verge;

// Column `index` of the set, or row `index`.
static uint32_t line_of(const CellSet *set, int32_t index, bool column) {
    if (!column)
        return set->rows[index];
    uint32_t line = 0;
    for (int32_t y = 0; y < TILE_SIDE; y++)
        line |= (set->rows[y] >> index & 1) << y;
    return line;
}

// Whether two places on the border are joined within the verge.
static bool verge_joins(const Verge *verge, int32_t first, int32_t last) {
    const uint32_t ends = 1U << first | 1U << last;
    for (int32_t depth = 0; depth < DEPTH && (verge->lines[depth] & ends) == ends; depth++)
        if ((row_span(first, last) & ~verge->lines[depth]) == 0)
            return true;
    return false;
}

// The crossing nearest the middle of a stretch, on firm ground if there is any.
static uint32_t choose_gate(uint32_t crossings, uint32_t slow, int32_t first, int32_t last) {
    uint32_t candidates = crossings & row_span(first, last);
    if ((candidates & ~slow) != 0)
        candidates &= ~slow;
    uint32_t gate = 0;
    for (int32_t least = INT32_MAX; candidates != 0; candidates &= candidates - 1) {
        const int32_t off_centre = abs(2 * __builtin_ctz(candidates) - first - last);
        if (off_centre < least) {
            least = off_centre;
            gate = 1U << __builtin_ctz(candidates);
        }
    }
    return gate;
}

static uint32_t entrance_gates(uint32_t crossings, uint32_t slow, int32_t first, int32_t last) {
    const int32_t width = last - first + 1;
    const int32_t count = (width + GATE_SPACING - 1) / GATE_SPACING;
    uint32_t gates = 0;
    for (int32_t i = 0; i < count; i++)
        gates |= choose_gate(crossings, slow, first + width * i / count, first + width * (i + 1) / count - 1);
    return gates;
}

static uint32_t slow_line(const ChartTile *tile, int32_t index, bool column) {
    return tile->has_slow ? line_of(&tile->slow->sand, index, column) | line_of(&tile->slow->swamp, index, column) : 0;
}

uint32_t gates_between(const ChartTile *near, const ChartTile *far, bool eastwards) {
    Verge near_verge;
    Verge far_verge;
    for (int32_t depth = 0; depth < DEPTH; depth++) {
        near_verge.lines[depth] = line_of(&near->open, TILE_LAST - depth, eastwards);
        far_verge.lines[depth] = line_of(&far->open, depth, eastwards);
    }
    const uint32_t crossings = near_verge.lines[0] & far_verge.lines[0];
    if (crossings == 0)
        return 0;
    const uint32_t slow = slow_line(near, TILE_LAST, eastwards) | slow_line(far, 0, eastwards);

    // An entrance is a run of crossings, each joined to the last on both sides of the border.
    uint32_t gates = 0;
    int32_t first = __builtin_ctz(crossings);
    int32_t last = first;
    for (uint32_t rest = crossings & (crossings - 1); rest != 0; rest &= rest - 1) {
        const int32_t next = __builtin_ctz(rest);
        if (next - last > LONGEST_POST + 1 || !verge_joins(&near_verge, last, next) ||
            !verge_joins(&far_verge, last, next)) {
            gates |= entrance_gates(crossings, slow, first, last);
            first = next;
        }
        last = next;
    }
    return gates | entrance_gates(crossings, slow, first, last);
}
