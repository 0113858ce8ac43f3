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

void grid_init(Grid *grid, int32_t width_m, int32_t height_m) {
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
