// The spatial grid: a list of bodies for each square, linked through Body.next. Most bodies are in the level of small
// squares, and the few wide ones in a level of their own, so that they do not widen every query.
//
// A level wraps round after 512 squares, so its size does not grow with the sector's. Each list is kept in order of
// seniority, which makes the order of a visit a function of the bodies alone.
#pragma once

#include "server/sim/motion/body.h"

#include <glib.h>

// Squares are grouped in districts, which note the sides that have been in them, so that a search for enemies need not
// go through a crowd of friends.
enum { GRID_MAX_SIDE = 512, GRID_DISTRICT_SHIFT = 2 };

typedef struct {
    BodyId *heads;
    uint32_t *district_sides; // a bit for each side that is there, and perhaps for some that have left
    int32_t square_shift;     // from a position to its square
    int32_t side_shift;
    Cell last_square;
    int32_t widest; // no outline in it is wider
    uint32_t count;
} GridLevel;

typedef struct {
    GridLevel narrow;
    GridLevel wide;
    Girth girth;
} Grid;

void grid_init(Grid *grid, int32_t width_m, int32_t height_m, Girth girth);
void grid_clear(Grid *grid);

// A body's position and outline must not change while it is in the grid. `serials` is indexed like `bodies`, and
// counts each colony's bodies in the order of their making.
void grid_insert(Grid *grid, Body *bodies, const uint32_t *serials, BodyId id);
void grid_remove(Grid *grid, Body *bodies, BodyId id);

// Brings the districts up to date, which changes no result. A slot with no flags is vacant.
void grid_forget_past_sides(Grid *grid, const Body *bodies, uint32_t slot_count);

static inline void grid_move(Grid *grid, Body *bodies, const uint32_t *serials, BodyId id, Point position) {
    Point *present = &bodies[id].position;
    if (((present->x ^ position.x) | (present->y ^ position.y)) >> grid->narrow.square_shift == 0) {
        *present = position;
        return;
    }
    grid_remove(grid, bodies, id);
    *present = position;
    grid_insert(grid, bodies, serials, id);
}

static inline BodyId *grid_head(const GridLevel *level, int32_t x, int32_t y) {
    const int32_t mask = (1 << level->side_shift) - 1;
    return &level->heads[(y & mask) << level->side_shift | (x & mask)];
}

typedef void (*GridVisitor)(void *context, BodyId id, const Body *body);

// Shrinks a range of squares to the districts that may hold one of the sides. It may be left empty.
void grid_shrink_to_sides(const GridLevel *level, uint32_t sides, Cell *first, Cell *last);

G_ALWAYS_INLINE static inline void grid_visit_level(const GridLevel *level, const Body *bodies, Point low, Point high,
                                                    uint32_t sides, GridVisitor visit, void *context) {
    enum { BATCH = 64 };
    const int32_t shift = level->square_shift;
    Cell first = {MAX(low.x - level->widest, 0) >> shift, MAX(low.y - level->widest, 0) >> shift};
    Cell last = {MIN(MIN((high.x + level->widest) >> shift, level->last_square.x), first.x + GRID_MAX_SIDE - 1),
                 MIN(MIN((high.y + level->widest) >> shift, level->last_square.y), first.y + GRID_MAX_SIDE - 1)};
    if (sides != BODY_SIDES_ALL)
        grid_shrink_to_sides(level, sides, &first, &last);
    // Whether a square is empty cannot be predicted, so the lists are gathered without a branch, and walked after.
    BodyId lists[BATCH + GRID_MAX_SIDE];
    int32_t count = 0;
    for (int32_t y = first.y; y <= last.y;) {
        if (last.x <= first.x + 1) {
            // The usual case has a form with no loop whose length varies.
#pragma GCC unroll 4
            for (int32_t i = 0; i < 4; i++) {
                const Cell at = {first.x + i % 2, y + i / 2};
                lists[count] = *grid_head(level, at.x, at.y);
                count += (lists[count] != BODY_NONE) & (at.x <= last.x) & (at.y <= last.y);
            }
            y += 2;
        } else {
            for (int32_t x = first.x; x <= last.x; x++) {
                lists[count] = *grid_head(level, x, y);
                count += lists[count] != BODY_NONE ? 1 : 0;
            }
            y++;
        }
        if (count < BATCH && y <= last.y)
            continue;
        for (int32_t i = 0; i < count; i++)
            for (BodyId id = lists[i]; id != BODY_NONE; id = bodies[id].next)
                visit(context, id, &bodies[id]);
        count = 0;
    }
}

// A visit near the seam of a sector that wraps, a body at a time, in the same order as elsewhere.
typedef struct {
    const Grid *grid;
    const GridLevel *level;
    Point low, high;
    uint16_t columns[GRID_MAX_SIDE];
    int32_t column_count, next_column;
    int32_t row, last_row;
    BodyId next;
} SeamWalk;

void seam_walk_begin(SeamWalk *walk, const Grid *grid, Point low, Point high);
// BODY_NONE at the end. `image` is the body, at its position that is nearest to the middle of the box.
BodyId seam_walk_on(SeamWalk *walk, const Body *bodies, Body *image);

// Visits, once each, the bodies of those sides whose outline reaches into the box, and some others. It is inlined so
// that `visit` is. The body that `visit` is given may be an image, which does not outlive the call.
G_ALWAYS_INLINE static inline void grid_visit(const Grid *grid, const Body *bodies, Point low, Point high,
                                              uint32_t sides, GridVisitor visit, void *context) {
    if (G_UNLIKELY(grid->girth != 0) && MIN(low.x, grid->girth - high.x) <= BODY_MAX_FIELD_RADIUS) {
        SeamWalk walk;
        Body image;
        seam_walk_begin(&walk, grid, low, high);
        for (BodyId id; (id = seam_walk_on(&walk, bodies, &image)) != BODY_NONE;)
            visit(context, id, &image);
        return;
    }
    grid_visit_level(&grid->narrow, bodies, low, high, sides, visit, context);
    if (grid->wide.count > 0)
        grid_visit_level(&grid->wide, bodies, low, high, sides, visit, context);
}

G_ALWAYS_INLINE static inline void grid_visit_sides_around(const Grid *grid, const Body *bodies, Point centre,
                                                           int32_t reach, uint32_t sides, GridVisitor visit,
                                                           void *context) {
    grid_visit(grid, bodies, (Point){centre.x - reach, centre.y - reach}, (Point){centre.x + reach, centre.y + reach},
               sides, visit, context);
}

G_ALWAYS_INLINE static inline void grid_visit_around(const Grid *grid, const Body *bodies, Point centre, int32_t reach,
                                                     GridVisitor visit, void *context) {
    grid_visit_sides_around(grid, bodies, centre, reach, BODY_SIDES_ALL, visit, context);
}

// Where there are too many bodies for the processor's cache, a loop over them sends for the lists round the body that
// is 2 * PREFETCH_LEAD ahead, and for the bodies round the one that is PREFETCH_LEAD ahead.
enum { PREFETCH_FROM_BODIES = 8000, PREFETCH_LEAD = 5 };

// The first of the 2 x 2 squares that are nearest.
static inline Cell grid_corner_square(const GridLevel *level, Point centre) {
    const int32_t half_square = 1 << (level->square_shift - 1);
    return (Cell){(centre.x - half_square) >> level->square_shift, (centre.y - half_square) >> level->square_shift};
}

G_ALWAYS_INLINE static inline void grid_prefetch_lists(const Grid *grid, Point centre) {
    const Cell corner = grid_corner_square(&grid->narrow, centre);
    __builtin_prefetch(grid_head(&grid->narrow, corner.x, corner.y));
    __builtin_prefetch(grid_head(&grid->narrow, corner.x, corner.y + 1));
}

G_ALWAYS_INLINE static inline void grid_prefetch_bodies(const Grid *grid, const Body *bodies, Point centre) {
    const Cell corner = grid_corner_square(&grid->narrow, centre);
    for (int32_t i = 0; i < 4; i++) {
        const BodyId first = *grid_head(&grid->narrow, corner.x + i % 2, corner.y + i / 2);
        __builtin_prefetch(&bodies[first == BODY_NONE ? 0 : first]);
    }
}
