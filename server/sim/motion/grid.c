#include "server/sim/motion/grid.h"

#include <string.h>

enum {
    NARROW_SQUARE_SHIFT = METRE_SHIFT + 3,
    WIDE_SQUARE_SHIFT = METRE_SHIFT + 5,
    WIDEST_NARROW = METRE * 5 / 2,
};

static void init_level(GridLevel *level, int32_t square_shift, int32_t width_m, int32_t height_m) {
    *level =
        (GridLevel){.square_shift = square_shift,
                    .last_square = {(width_m * METRE - 1) >> square_shift, (height_m * METRE - 1) >> square_shift}};
    while (1 << level->side_shift < MIN(MAX(level->last_square.x, level->last_square.y) + 1, GRID_MAX_SIDE))
        level->side_shift++;
    const size_t bytes = sizeof(BodyId) << (2 * level->side_shift);
    level->heads = memset(g_malloc(bytes), 0xff, bytes);
}

void grid_init(Grid *grid, int32_t width_m, int32_t height_m, Girth girth) {
    grid->girth = girth;
    init_level(&grid->narrow, NARROW_SQUARE_SHIFT, width_m, height_m);
    init_level(&grid->wide, WIDE_SQUARE_SHIFT, width_m, height_m);
}

void grid_clear(Grid *grid) {
    g_free(grid->narrow.heads);
    g_free(grid->wide.heads);
}

static GridLevel *level_of(Grid *grid, const Body *body) {
    return body_outline(body) <= WIDEST_NARROW ? &grid->narrow : &grid->wide;
}

static BodyId *list_of(const GridLevel *level, const Body *body) {
    return grid_head(level, body->position.x >> level->square_shift, body->position.y >> level->square_shift);
}

static bool is_senior(const Body *bodies, const uint32_t *serials, BodyId a, BodyId b) {
    return bodies[a].colony != bodies[b].colony ? bodies[a].colony < bodies[b].colony : serials[a] < serials[b];
}

void grid_insert(Grid *grid, Body *bodies, const uint32_t *serials, BodyId id) {
    GridLevel *level = level_of(grid, &bodies[id]);
    level->widest = MAX(level->widest, body_outline(&bodies[id]));
    level->count++;
    BodyId *link = list_of(level, &bodies[id]);
    while (*link != BODY_NONE && is_senior(bodies, serials, *link, id))
        link = &bodies[*link].next;
    bodies[id].next = *link;
    *link = id;
}

void grid_remove(Grid *grid, Body *bodies, BodyId id) {
    GridLevel *level = level_of(grid, &bodies[id]);
    level->count--;
    BodyId *link = list_of(level, &bodies[id]);
    while (*link != id)
        link = &bodies[*link].next;
    *link = bodies[id].next;
}

static Point middle_of(const SeamWalk *walk) {
    return (Point){walk->low.x + (walk->high.x - walk->low.x) / 2, 0};
}

// From west to east, once round at most. Columns that share their lists are listed once.
static void list_columns(SeamWalk *walk) {
    const GridLevel *level = walk->level;
    const Girth girth = walk->grid->girth;
    const int32_t total = level->last_square.x + 1;
    const int32_t span = walk->high.x - walk->low.x + 2 * level->widest;
    const bool is_whole = span + (2 << level->square_shift) >= girth;
    const int32_t west = is_whole ? middle_of(walk).x - girth / 2 : walk->low.x - level->widest;
    const int32_t first = floor_modulo(west, girth) >> level->square_shift;
    const int32_t last = floor_modulo(west + span, girth) >> level->square_shift;
    const int32_t count = is_whole ? total : floor_modulo(last - first, total) + 1;
    uint64_t listed[GRID_MAX_SIDE / 64] = {0};
    walk->column_count = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = (first + i) % total % GRID_MAX_SIDE;
        if (!(listed[column / 64] >> column % 64 & 1))
            walk->columns[walk->column_count++] = (uint16_t)column;
        listed[column / 64] |= UINT64_C(1) << column % 64;
    }
}

static void enter_level(SeamWalk *walk, const GridLevel *level) {
    walk->level = level;
    walk->row = MAX(walk->low.y - level->widest, 0) >> level->square_shift;
    walk->last_row = MIN(MIN((walk->high.y + level->widest) >> level->square_shift, level->last_square.y),
                         walk->row + GRID_MAX_SIDE - 1);
    walk->next_column = 0;
    list_columns(walk);
}

void seam_walk_begin(SeamWalk *walk, const Grid *grid, Point low, Point high) {
    walk->grid = grid;
    walk->low = low;
    walk->high = high;
    walk->next = BODY_NONE;
    enter_level(walk, &grid->narrow);
}

BodyId seam_walk_on(SeamWalk *walk, const Body *bodies, Body *image) {
    while (walk->next == BODY_NONE) {
        if (walk->row > walk->last_row) {
            if (walk->level == &walk->grid->wide)
                return BODY_NONE;
            enter_level(walk, &walk->grid->wide);
            continue;
        }
        walk->next = *grid_head(walk->level, walk->columns[walk->next_column], walk->row);
        walk->next_column = (walk->next_column + 1) % walk->column_count;
        walk->row += walk->next_column == 0;
    }
    const BodyId id = walk->next;
    walk->next = bodies[id].next;
    *image = bodies[id];
    image->position = point_image_near(image->position, middle_of(walk), walk->grid->girth);
    return id;
}
