#include "server/nav/line.h"

#include <stdlib.h>

// Columns are followed in fixed point. Over 65535 rows the error stays below the tolerance, and that is below the
// least true distance from a whole column, so the cells found are exact.
enum { FRACTION_BITS = 40 };
#define ONE_COLUMN (INT64_C(1) << FRACTION_BITS)
#define TOLERANCE (ONE_COLUMN >> 20)

// A line that does not run northwards.
typedef struct {
    Cell from;
    Cell to;
    int64_t slope;     // columns for each row
    int64_t west_edge; // of the cells that it would touch in its first row, had it no ends
    int64_t east_edge;
    int32_t west;
    int32_t east;
} Line;

typedef struct {
    int32_t first;
    int32_t last;
} Columns;

// The slow cells among those that the line touches.
typedef struct {
    int64_t sand;
    int64_t swamp;
} Tally;

// The columns that the line touches in rows `top` to `bottom`.
static inline Columns touched_columns(const Line *line, int32_t top, int32_t bottom) {
    const int64_t first = line->west_edge + line->slope * ((line->slope < 0 ? bottom : top) - line->from.y);
    const int64_t last = line->east_edge + line->slope * ((line->slope < 0 ? top : bottom) - line->from.y);
    return (Columns){MAX((int32_t)(first >> FRACTION_BITS), line->west),
                     MIN((int32_t)(last >> FRACTION_BITS), line->east)};
}

// The same as bits of a row of the tile whose first column is `origin`. The columns may lie wholly outside it.
static inline uint32_t touched_bits(const Line *line, int32_t origin, int32_t top, int32_t bottom) {
    const Columns columns = touched_columns(line, top, bottom);
    const uint64_t from_first = UINT64_MAX << CLAMP(columns.first - origin, 0, TILE_SIDE);
    const uint64_t past_last = UINT64_MAX << CLAMP(columns.last + 1 - origin, 0, TILE_SIDE);
    return (uint32_t)(from_first & ~past_last);
}

// Counting takes a call on plain x86-64, and there is seldom anything to count.
static inline int count_cells(uint32_t cells) {
    return cells == 0 ? 0 : __builtin_popcount(cells);
}

static inline bool cross_band(const Line *line, const ChartTile *tile, int32_t origin, int32_t top, int32_t bottom,
                              Tally *tally) {
    for (int32_t y = top; y <= bottom; y++) {
        const uint32_t span = touched_bits(line, origin, y, y);
        if ((span & ~tile->open.rows[y & TILE_LAST]) != 0)
            return false;
        if (tile->has_slow) {
            tally->sand += count_cells(span & tile->slow->sand.rows[y & TILE_LAST]);
            tally->swamp += count_cells(span & tile->slow->swamp.rows[y & TILE_LAST]);
        }
    }
    return true;
}

// Checks rows `top` to `bottom` of one tile.
static inline bool cross_tile(const Line *line, const ChartTile *tile, int32_t origin, int32_t top, int32_t bottom,
                              Tally *tally) {
    for (; top <= bottom; top = (top | (BAND_ROWS - 1)) + 1) {
        const int32_t last = MIN(top | (BAND_ROWS - 1), bottom);
        if ((touched_bits(line, origin, top, last) & tile->rough_bands[(top & TILE_LAST) / BAND_ROWS]) != 0 &&
            !cross_band(line, tile, origin, top, last, tally))
            return false;
    }
    return true;
}

// Slow ground counts by its share of the cells touched.
static int32_t slowed_cost(const Chart *chart, const Line *line, Tally tally) {
    int64_t cells = 0;
    for (int32_t y = line->from.y; y <= line->to.y; y++) {
        const Columns columns = touched_columns(line, y, y);
        cells += columns.last - columns.first + 1;
    }
    const int64_t weight = (cells - tally.sand - tally.swamp) * PACE_FULL +
                           tally.sand * PACE_FULL * PACE_FULL / chart_pace(chart, GOING_SAND) +
                           tally.swamp * PACE_FULL * PACE_FULL / chart_pace(chart, GOING_SWAMP);
    return (int32_t)(line_length(line->from, line->to) * weight / (MAX(cells, 1) * PACE_FULL));
}

int32_t line_cost(Chart *chart, Cell from, Cell to) {
    Line line = {.from = from.y <= to.y ? from : to,
                 .to = from.y <= to.y ? to : from,
                 .west = MIN(from.x, to.x),
                 .east = MAX(from.x, to.x)};
    line.slope = (line.to.x - line.from.x) * ONE_COLUMN / MAX(line.to.y - line.from.y, 1);
    line.west_edge = line.from.x * ONE_COLUMN - llabs(line.slope) + TOLERANCE;
    line.east_edge = line.from.x * ONE_COLUMN + llabs(line.slope) + ONE_COLUMN - TOLERANCE;
    Tally tally = {0};
    for (int32_t top = line.from.y; top <= line.to.y; top = (top | TILE_LAST) + 1) {
        const int32_t bottom = MIN(top | TILE_LAST, line.to.y);
        const Columns columns = touched_columns(&line, top, bottom);
        for (int32_t column = columns.first >> TILE_SIDE_SHIFT; column <= columns.last >> TILE_SIDE_SHIFT; column++) {
            const ChartTile *tile = chart_tile(chart, column, top >> TILE_SIDE_SHIFT);
            if (!tile->clear && !cross_tile(&line, tile, column * TILE_SIDE, top, bottom, &tally))
                return LINE_BLOCKED;
        }
    }
    return tally.sand + tally.swamp == 0 ? line_length(from, to) : slowed_cost(chart, &line, tally);
}

// What a line may cost over the two that it replaces: they were rounded down, and fewer corners drive better.
enum { SHORTCUT_ALLOWANCE = COST_PER_METRE / 8 };

size_t line_straighten(Chart *chart, Corner *corners, size_t count) {
    size_t kept = MIN(count, 2);
    for (size_t i = kept; i < count; i++) {
        Corner next = corners[i];
        for (; kept >= 2; kept--) {
            const int32_t direct = line_cost(chart, corners[kept - 2].cell, next.cell);
            if (direct > corners[kept - 1].cost + next.cost + SHORTCUT_ALLOWANCE)
                break;
            next.cost = direct;
        }
        corners[kept++] = next;
    }
    return kept;
}

// Moves corner[0] to `cell`, if that saves.
static bool try_corner(Chart *chart, Corner *corner, Cell cell) {
    const int32_t present = corner[0].cost + corner[1].cost;
    const int32_t least_after = line_length(cell, corner[1].cell);
    if (line_length(corner[-1].cell, cell) + least_after >= present - SHORTCUT_ALLOWANCE || !chart_is_open(chart, cell))
        return false;
    const int32_t before = line_cost(chart, corner[-1].cell, cell);
    if (before + least_after >= present)
        return false;
    const int32_t after = line_cost(chart, cell, corner[1].cell);
    if (before + after >= present)
        return false;
    corner[0] = (Corner){cell, before};
    corner[1].cost = after;
    return true;
}

// Slides corner[0] along the line to a neighbour, in steps that halve.
static void slide_corner(Chart *chart, Corner *corner, Cell towards) {
    const Cell first = corner->cell;
    const Cell way = {towards.x - first.x, towards.y - first.y};
    const int32_t length = MAX(abs(way.x), abs(way.y));
    int32_t slid = 0;
    for (int32_t step = 1 << (31 - __builtin_clz((uint32_t)CLAMP(length / 2, 1, TILE_SIDE / 2))); step > 0; step /= 2) {
        const int32_t next = slid + step;
        if (next < length &&
            try_corner(chart, corner, (Cell){first.x + way.x * next / length, first.y + way.y * next / length}))
            slid = next;
    }
}

void line_tighten(Chart *chart, Corner *corners, size_t count) {
    for (size_t i = 1; i + 1 < count; i++) {
        slide_corner(chart, &corners[i], corners[i + 1].cell);
        slide_corner(chart, &corners[i], corners[i - 1].cell);
    }
}
