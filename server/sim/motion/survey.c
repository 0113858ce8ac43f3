#include "server/sim/motion/survey.h"

#include "server/sim/motion/right_of_way.h"

enum {
    LOOK_EVERY_TICKS = 8,
    NOTING_RANGE = 14 * METRE, // beyond the hull; every hull sees further
    OBSTACLE_MEMORY_TICKS = 120 * TICKS_PER_SECOND,
    OBSTACLE_DRIFT = METRE, // one that has been nudged no further than this is the same obstacle
};

static void take_changes(Motion *motion) {
    if (motion->changes_taken == terrain_change_count(motion->terrain))
        return;
    ground_catch_up(motion->ground);
    for (BodyId id = 0; id < motion->slot_count; id++)
        motion->movers[id].firm_run = 0;
    for (; motion->changes_taken < terrain_change_count(motion->terrain); motion->changes_taken++) {
        const Cell cell = terrain_changed_cell(motion->terrain, motion->changes_taken);
        const StaleCell stale = {cell, terrain_changed_from(motion->terrain, motion->changes_taken)};
        for (uint32_t sides = motion->sides; sides != 0; sides &= sides - 1) {
            const int32_t side = __builtin_ctz(sides);
            if (side_sees(motion, side, cell_centre(cell)))
                pathfinder_revise(motion->pathfinder, side, (CellBox){cell, cell});
            else
                beliefs_keep_stale(pathfinder_beliefs(motion->pathfinder, side), stale);
        }
    }
}

// Spreads the looking over the ticks by place, so that it does not depend on what else has changed.
static bool is_due(const Motion *motion, Cell cell) {
    return (motion->tick + (uint32_t)(cell.x + 3 * cell.y)) % LOOK_EVERY_TICKS == 0;
}

static void review_stale_cells(Motion *motion, int32_t side) {
    GArray *stale_cells = pathfinder_beliefs(motion->pathfinder, side)->stale_cells;
    for (guint i = stale_cells->len; i-- > 0;) {
        const Cell cell = g_array_index(stale_cells, StaleCell, i).cell;
        if (is_due(motion, cell) && side_sees(motion, side, cell_centre(cell))) {
            g_array_remove_index_fast(stale_cells, i);
            pathfinder_revise(motion->pathfinder, side, (CellBox){cell, cell});
        }
    }
}

static bool is_same_obstacle(const Obstacle *obstacle, Point centre, int32_t radius) {
    return obstacle->radius == radius && point_distance_squared(obstacle->centre, centre) <= square(OBSTACLE_DRIFT);
}

typedef struct {
    const Obstacle *obstacle;
    bool present;
} Presence;

static inline void check_presence(void *context, BodyId id, const Body *body) {
    (void)id;
    Presence *presence = context;
    if (body->layer == BODY_LAYER_GROUND && (is_same_obstacle(presence->obstacle, body->position, body->radius) ||
                                             is_same_obstacle(presence->obstacle, body->position, body->field_radius)))
        presence->present = true;
}

static void revise_obstacle(Motion *motion, int32_t side, const Obstacle *obstacle) {
    pathfinder_revise(motion->pathfinder, side, cell_box_around(obstacle->centre, obstacle->radius + METRE));
}

static bool is_remembered(const Motion *motion, int32_t side, Obstacle *obstacle) {
    if (!side_sees(motion, side, within_plane(motion, obstacle->centre)))
        return motion->tick - obstacle->seen_tick < OBSTACLE_MEMORY_TICKS;
    Presence presence = {obstacle, false};
    grid_visit_around(&motion->grid, motion->bodies, obstacle->centre, OBSTACLE_DRIFT, check_presence, &presence);
    obstacle->seen_tick = motion->tick;
    return presence.present;
}

static void review_obstacles(Motion *motion, int32_t side) {
    GArray *obstacles = pathfinder_beliefs(motion->pathfinder, side)->obstacles;
    for (guint i = obstacles->len; i-- > 0;) {
        Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (is_due(motion, cell_of(obstacle->centre)) && !is_remembered(motion, side, obstacle)) {
            revise_obstacle(motion, side, obstacle);
            g_array_remove_index(obstacles, i);
        }
    }
}

void survey_update(Motion *motion) {
    take_changes(motion);
    for (uint32_t sides = motion->sides; sides != 0; sides &= sides - 1) {
        review_stale_cells(motion, __builtin_ctz(sides));
        review_obstacles(motion, __builtin_ctz(sides));
    }
}

typedef struct {
    Motion *motion;
    BodyId traveller;
    bool news;
} Noting;

static void note_obstacle(Noting *noting, Obstacle obstacle) {
    Motion *motion = noting->motion;
    const int32_t side = motion->bodies[noting->traveller].side % MAX_COLONIES;
    GArray *obstacles = pathfinder_beliefs(motion->pathfinder, side)->obstacles;
    for (guint i = 0; i < obstacles->len; i++)
        if (is_same_obstacle(&g_array_index(obstacles, Obstacle, i), obstacle.centre, obstacle.radius))
            return;
    if (obstacles->len == MAX_OBSTACLES) {
        revise_obstacle(motion, side, &g_array_index(obstacles, Obstacle, 0));
        g_array_remove_index(obstacles, 0);
    }
    g_array_append_val(obstacles, obstacle);
    revise_obstacle(motion, side, &obstacle);
    noting->news = true;
}

static inline void consider_body(void *context, BodyId id, const Body *other) {
    Noting *noting = context;
    const Body *body = &noting->motion->bodies[noting->traveller];
    if (id == noting->traveller || other->layer != BODY_LAYER_GROUND || body_has(other, BODY_MOVED) ||
        point_distance_squared(body->position, other->position) > square(body->radius + NOTING_RANGE) ||
        !way_is_obstacle(noting->motion, noting->traveller, id))
        return;
    const int32_t radius = bodies_are_allies(body, other) ? other->radius : body_outline(other);
    note_obstacle(noting, (Obstacle){point_wrapped(other->position, noting->motion->girth), radius,
                                     noting->motion->tick, other->side == BODY_SIDE_NONE});
}

bool survey_note_obstacles(Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    Noting noting = {motion, id, false};
    if (body->layer == BODY_LAYER_GROUND)
        grid_visit_around(&motion->grid, motion->bodies, body->position, body->radius + NOTING_RANGE, consider_body,
                          &noting);
    return noting.news;
}
