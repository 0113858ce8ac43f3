#include "server/sim/motion/grid.h"

#include <string.h>

enum {
    NARROW_SQUARE_SHIFT = METRE_SHIFT + 3,
    WIDE_SQUARE_SHIFT = METRE_SHIFT + 5,
    WIDEST_NARROW = METRE * 5 / 2,
};

static int32_t district_side_shift(const GridLevel *level) {
    return MAX(level->side_shift - GRID_DISTRICT_SHIFT, 0);
}

static size_t district_bytes(const GridLevel *level) {
    return sizeof(uint32_t) << (2 * district_side_shift(level));
}

static uint32_t *district_at(const GridLevel *level, int32_t x, int32_t y) {
    const int32_t mask = (1 << district_side_shift(level)) - 1;
    return &level->district_sides[(y & mask) << district_side_shift(level) | (x & mask)];
}

static void init_level(GridLevel *level, int32_t square_shift, int32_t width_m, int32_t height_m) {
    *level =
        (GridLevel){.square_shift = square_shift,
                    .last_square = {(width_m * METRE - 1) >> square_shift, (height_m * METRE - 1) >> square_shift}};
    while (1 << level->side_shift < MIN(MAX(level->last_square.x, level->last_square.y) + 1, GRID_MAX_SIDE))
        level->side_shift++;
    const size_t bytes = sizeof(BodyId) << (2 * level->side_shift);
    level->heads = memset(g_malloc(bytes), 0xff, bytes);
    level->district_sides = g_malloc0(district_bytes(level));
}

void grid_init(Grid *grid, int32_t width_m, int32_t height_m, Girth girth) {
    grid->girth = girth;
    init_level(&grid->narrow, NARROW_SQUARE_SHIFT, width_m, height_m);
    init_level(&grid->wide, WIDE_SQUARE_SHIFT, width_m, height_m);
}

void grid_clear(Grid *grid) {
    g_free(grid->narrow.heads);
    g_free(grid->wide.heads);
    g_free(grid->narrow.district_sides);
    g_free(grid->wide.district_sides);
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

static void note_side(const GridLevel *level, const Body *body) {
    const int32_t shift = level->square_shift + GRID_DISTRICT_SHIFT;
    *district_at(level, body->position.x >> shift, body->position.y >> shift) |= 1U << body->side;
}

void grid_forget_past_sides(Grid *grid, const Body *bodies, uint32_t slot_count) {
    memset(grid->narrow.district_sides, 0, district_bytes(&grid->narrow));
    memset(grid->wide.district_sides, 0, district_bytes(&grid->wide));
    for (BodyId id = 0; id < slot_count; id++)
        if (bodies[id].flags != 0)
            note_side(level_of(grid, &bodies[id]), &bodies[id]);
}

void grid_shrink_to_sides(const GridLevel *level, uint32_t sides, Cell *first, Cell *last) {
    enum { SHIFT = GRID_DISTRICT_SHIFT, SIDE = 1 << SHIFT, FAR = 1 << 20 };
    Cell low = {FAR, FAR};
    Cell high = {-1, -1};
    for (int32_t y = first->y >> SHIFT; y <= last->y >> SHIFT; y++) {
        for (int32_t x = first->x >> SHIFT; x <= last->x >> SHIFT; x++) {
            if (*district_at(level, x, y) & sides) {
                low = (Cell){MIN(low.x, x), MIN(low.y, y)};
                high = (Cell){MAX(high.x, x), y};
            }
        }
    }
    *first = (Cell){MAX(first->x, low.x * SIDE), MAX(first->y, low.y * SIDE)};
    *last = (Cell){MIN(last->x, (high.x + 1) * SIDE - 1), MIN(last->y, (high.y + 1) * SIDE - 1)};
}

void grid_insert(Grid *grid, Body *bodies, const uint32_t *serials, BodyId id) {
    GridLevel *level = level_of(grid, &bodies[id]);
    level->widest = MAX(level->widest, body_outline(&bodies[id]));
    level->count++;
    note_side(level, &bodies[id]);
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
