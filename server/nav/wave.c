#include "server/nav/wave.h"

#include <stdlib.h>

enum { DIAGONAL_SHARE = 106 }; // of PACE_FULL: the square root of 2, less 1

// When one kind of ground next lets the wave in.
typedef struct {
    int32_t straight;
    int32_t diagonal;
} Credit;

typedef struct {
    bool straight;
    bool diagonal;
} Turn;

static Turn take_turn(Credit *credit, int32_t pace) {
    credit->straight += pace;
    if (credit->straight < PACE_FULL)
        return (Turn){false, false};
    credit->straight -= PACE_FULL;
    credit->diagonal += DIAGONAL_SHARE;
    const bool diagonal = credit->diagonal >= PACE_FULL;
    credit->diagonal %= PACE_FULL;
    return (Turn){true, diagonal};
}

// These two are written for the compiler to vectorise. Each returns whether the front grew.
static bool step_straight(WaveFront *restrict next, const WaveFront *restrict front, const WaveFront *restrict entry) {
    uint32_t grown = 0;
    for (int32_t y = 1; y <= TILE_SIDE; y++) {
        const uint32_t row = front->rows[y];
        next->rows[y] = row | ((row << 1 | row >> 1 | front->rows[y - 1] | front->rows[y + 1]) & entry->rows[y]);
        grown |= next->rows[y] ^ row;
    }
    next->rows[0] = next->rows[TILE_SIDE + 1] = 0;
    return grown != 0;
}

static bool step_diagonally(WaveFront *restrict next, const WaveFront *restrict front, const WaveFront *restrict open,
                            const WaveFront *restrict entry) {
    uint32_t grown = 0;
    for (int32_t y = 1; y <= TILE_SIDE; y++) {
        // No corner is cut: both cells beside the diagonal must be open.
        const uint32_t above = front->rows[y - 1] & open->rows[y];
        const uint32_t below = front->rows[y + 1] & open->rows[y];
        const uint32_t reached =
            ((above << 1 | above >> 1) & open->rows[y - 1]) | ((below << 1 | below >> 1) & open->rows[y + 1]);
        next->rows[y] |= reached & entry->rows[y];
        grown |= next->rows[y] ^ front->rows[y];
    }
    return grown != 0;
}

static void entry_cells(WaveFront *restrict entry, const ChartTile *restrict tile, bool firm, bool sand, bool swamp) {
    static const SlowCells NONE;
    const SlowCells *restrict cells = tile->has_slow ? tile->slow : &NONE;
    const uint32_t keep_firm = firm ? UINT32_MAX : 0;
    const uint32_t keep_sand = sand ? UINT32_MAX : 0;
    const uint32_t keep_swamp = swamp ? UINT32_MAX : 0;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        const uint32_t slow = cells->sand.rows[y] | cells->swamp.rows[y];
        entry->rows[y + 1] = (tile->open.rows[y] & ~slow & keep_firm) | (cells->sand.rows[y] & keep_sand) |
                             (cells->swamp.rows[y] & keep_swamp);
    }
}

static bool step_over_slow_ground(Wave *wave, const Chart *chart, const WaveFront *open, Credit *credits) {
    Turn turns[GOING_COUNT];
    for (Going going = 0; going < GOING_COUNT; going++)
        turns[going] = take_turn(&credits[going], chart_pace(chart, going));
    WaveFront *next = &wave->fronts[wave->front_count];
    WaveFront entry;
    entry_cells(&entry, wave->tile, true, turns[GOING_SAND].straight, turns[GOING_SWAMP].straight);
    const bool grown = step_straight(next, next - 1, &entry);
    if (!turns[GOING_FIRM].diagonal && !turns[GOING_SAND].diagonal && !turns[GOING_SWAMP].diagonal)
        return grown;
    entry_cells(&entry, wave->tile, turns[GOING_FIRM].diagonal, turns[GOING_SAND].diagonal,
                turns[GOING_SWAMP].diagonal);
    return step_diagonally(next, next - 1, open, &entry);
}

static bool step_over_firm_ground(Wave *wave, const WaveFront *open, Credit *credit) {
    WaveFront *next = &wave->fronts[wave->front_count];
    const bool diagonal = take_turn(credit, PACE_FULL).diagonal;
    return step_straight(next, next - 1, open) && (!diagonal || step_diagonally(next, next - 1, open, open));
}

static Cell local(const Wave *wave, Cell cell) {
    return (Cell){cell.x - wave->origin.x, cell.y - wave->origin.y};
}

void wave_spread(Wave *wave, Chart *chart, Cell source) {
    wave_spread_over(wave, chart, chart_tile_at(chart, source), tile_origin(source), source);
}

void wave_spread_over(Wave *wave, const Chart *chart, const ChartTile *tile, Cell origin, Cell source) {
    wave->tile = tile;
    wave->origin = origin;
    wave->source = source;
    wave->fronts[0] = (WaveFront){0};
    wave->fronts[0].rows[source.y - origin.y + 1] = 1U << (source.x - origin.x);
    wave->steps[0] = 0;
    wave->front_count = 1;

    WaveFront open = {0};
    entry_cells(&open, wave->tile, true, true, true);
    Credit credits[GOING_COUNT];
    for (Going going = 0; going < GOING_COUNT; going++)
        credits[going] = (Credit){PACE_FULL / 2, PACE_FULL / 2};
    // It is over when the slowest ground has had its turn, and nothing has come of it.
    const int32_t slowest = MIN(chart_pace(chart, GOING_SAND), chart_pace(chart, GOING_SWAMP));
    const int32_t patience = wave->tile->has_slow ? PACE_FULL / slowest + 1 : 1;
    for (int32_t step = 1; step <= wave->steps[wave->front_count - 1] + patience; step++)
        if (wave->tile->has_slow ? step_over_slow_ground(wave, chart, &open, credits)
                                 : step_over_firm_ground(wave, &open, credits))
            wave->steps[wave->front_count++] = step;
}

// These take cells that are local to the tile.
static bool front_has(const WaveFront *front, Cell cell) {
    return (front->rows[cell.y + 1] >> cell.x & 1) != 0;
}

// The first front that has the cell; the last must have it.
static int32_t first_front(const Wave *wave, Cell cell) {
    int32_t first = 0;
    for (int32_t count = wave->front_count; count > 1; count -= count / 2)
        first += front_has(&wave->fronts[first + count / 2 - 1], cell) ? 0 : count / 2;
    return first;
}

int32_t wave_cost(const Wave *wave, Cell cell) {
    if (!front_has(&wave->fronts[wave->front_count - 1], local(wave, cell)))
        return LINE_BLOCKED;
    return MAX(wave->steps[first_front(wave, local(wave, cell))] * COST_PER_METRE, line_length(wave->source, cell));
}

Cell wave_nearest(const Wave *wave, Cell goal) {
    Cell nearest = wave->source;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        for (uint32_t bits = wave->fronts[wave->front_count - 1].rows[y + 1]; bits != 0; bits &= bits - 1) {
            const Cell cell = {wave->origin.x + __builtin_ctz(bits), wave->origin.y + y};
            if (cell_distance_squared(cell, goal) < cell_distance_squared(nearest, goal))
                nearest = cell;
        }
    }
    return nearest;
}

// The 3 x 3 cells round one, as 9 bits, row by row.
static inline uint32_t neighbourhood(const WaveFront *front, Cell cell) {
    const uint32_t *rows = &front->rows[cell.y];
    const int32_t x = cell.x;
    return (uint32_t)(((uint64_t)rows[0] << 1 >> x & 7) | ((uint64_t)rows[1] << 1 >> x & 7) << 3 |
                      ((uint64_t)rows[2] << 1 >> x & 7) << 6);
}

// Of an open neighbourhood, the cells that one move reaches.
static uint32_t legal_moves(uint32_t open) {
    enum { NORTH = 1 << 1, WEST = 1 << 3, EAST = 1 << 5, SOUTH = 1 << 7 };
    const uint32_t rows = (open & (NORTH | SOUTH)) << 1 | (open & (NORTH | SOUTH)) >> 1;
    const uint32_t columns = (open & (WEST | EAST)) << 3 | (open & (WEST | EAST)) >> 3;
    return open & (NORTH | WEST | EAST | SOUTH | (rows & columns));
}

// Of several moves, the one that points most nearly at the source.
static Cell best_move(uint32_t moves, Cell to_source) {
    Cell best = {0};
    int32_t best_score = INT32_MIN;
    for (; moves != 0; moves &= moves - 1) {
        const Cell move = {__builtin_ctz(moves) % 3 - 1, __builtin_ctz(moves) / 3 - 1};
        const int32_t score = (move.x * to_source.x + move.y * to_source.y) * (move.x != 0 && move.y != 0 ? 5 : 7);
        if (score > best_score) {
            best = move;
            best_score = score;
        }
    }
    return best;
}

size_t wave_trace(const Wave *wave, Chart *chart, Cell from, Corner *corners) {
    const WaveFront *all = &wave->fronts[wave->front_count - 1];
    size_t count = 0;
    Cell cell = from;
    Cell heading = {0};
    for (int32_t front = first_front(wave, local(wave, from)); front > 0;) {
        const Cell here = local(wave, cell);
        const uint32_t legal = legal_moves(neighbourhood(all, here));
        while (front > 0 && (neighbourhood(&wave->fronts[front - 1], here) & legal) != 0)
            front--;
        const Cell move = best_move(neighbourhood(&wave->fronts[front], here) & legal,
                                    (Cell){wave->source.x - cell.x, wave->source.y - cell.y});
        corners[count].cell = cell;
        count += cell_equal(move, heading) ? 0 : 1;
        heading = move;
        cell = (Cell){cell.x + move.x, cell.y + move.y};
    }
    corners[count++].cell = cell;
    corners[0].cost = 0;
    for (size_t i = 1; i < count; i++)
        corners[i].cost = wave->tile->has_slow ? line_cost(chart, corners[i - 1].cell, corners[i].cell)
                                               : line_length(corners[i - 1].cell, corners[i].cell);
    return line_straighten(chart, corners, count);
}
