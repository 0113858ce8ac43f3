// Only what can affect the future is visited: a field that a flag guards is set afresh whenever the flag is.
#include "common/base/compare.h"
#include "common/base/memory.h"
#include "server/sim/motion/room.h"

enum { MAX_SLOTS = 1 << 20, FARTHEST = 1 << 27 };

// Rounding makes one that is aimed at a point a step or two away half as long again as its speed.
#define ARCHIVE_VELOCITY(archive, name, velocity)                                           \
    (ARCHIVE_IN(archive, name ".x", (velocity).x, -2 * BODY_MAX_SPEED, 2 * BODY_MAX_SPEED), \
     ARCHIVE_IN(archive, name ".y", (velocity).y, -2 * BODY_MAX_SPEED, 2 * BODY_MAX_SPEED))

#define ARCHIVE_PLACE(archive, name, point, motion)                    \
    (ARCHIVE_IN(archive, name ".x", (point).x, 0, (motion)->extent.x), \
     ARCHIVE_IN(archive, name ".y", (point).y, 0, (motion)->extent.y))

// A place on a journey, which may be in an image of the sector.
#define ARCHIVE_IN_PLANE(archive, name, point, motion)                                 \
    (ARCHIVE_IN(archive, name ".x", (point).x, (int64_t)(motion)->plane.low.x * METRE, \
                ((int64_t)(motion)->plane.high.x + 1) * METRE - 1),                    \
     ARCHIVE_IN(archive, name ".y", (point).y, 0, (motion)->extent.y))

static void archive_route(const Motion *motion, Route *route, Archive *archive) {
    ARCHIVE(archive, "route.planned", route->planned);
    if (!route->planned)
        return;
    ARCHIVE_IN(archive, "route.count", route->count, 0, MAX_WAYPOINTS);
    ARCHIVE_IN(archive, "route.next", route->next, 0, route->count);
    for (int32_t i = route->next; i < route->count; i++) {
        ARCHIVE_IN(archive, "route.waypoint.x", route->waypoints[i].x, 0, motion->plane.high.x - motion->plane.low.x);
        ARCHIVE_IN(archive, "route.waypoint.y", route->waypoints[i].y, 0, cell_of(motion->extent).y);
    }
    ARCHIVE_IN(archive, "route.chart_choice", route->chart_choice, 0, CHART_CHOICE_COUNT - 1);
    ARCHIVE(archive, "route.partial", route->partial);
    ARCHIVE(archive, "route.reaches", route->reaches);
    ARCHIVE_IN_PLANE(archive, "route.spot", route->spot, motion);
    ARCHIVE_IN_PLANE(archive, "route.goal", route->goal, motion);
    guide_archive(&route->guide, terrain_regions(motion->terrain), archive);
}

static void archive_progress(Progress *progress, Archive *archive) {
    ARCHIVE_IN(archive, "progress.least_left", progress->least_left, 0, INT32_MAX);
    ARCHIVE_IN(archive, "progress.least_distance", progress->least_distance, 0, INT32_MAX);
    ARCHIVE(archive, "progress.stalled_ticks", progress->stalled_ticks);
    ARCHIVE(archive, "progress.wear", progress->wear);
    ARCHIVE_IN(archive, "progress.turn", progress->turn, -STEERING_MAX_TURN, STEERING_MAX_TURN);
    ARCHIVE(archive, "progress.lingering_ticks", progress->lingering_ticks);
    ARCHIVE(archive, "progress.phase", progress->phase);
    ARCHIVE(archive, "progress.queueing", progress->queueing);
    ARCHIVE(archive, "progress.backing_until", progress->backing_until);
    ARCHIVE(archive, "progress.lent_until", progress->lent_until);
    ARCHIVE(archive, "progress.lent_rank", progress->lent_rank);
    ARCHIVE(archive, "progress.steered_tick", progress->steered_tick);
    ARCHIVE_POINT(archive, "progress.anchor", progress->anchor);
}

static void archive_journey(Motion *motion, BodyId id, Archive *archive) {
    Journey *journey = &motion->journeys[id];
    Mover *mover = &motion->movers[id];
    ARCHIVE_POINT(archive, "journey.offset", journey->offset);
    ARCHIVE_IN(archive, "journey.range", journey->range, 0, FARTHEST);
    ARCHIVE_IN(archive, "journey.pace", journey->pace, 0, BODY_MAX_SPEED);
    ARCHIVE(archive, "journey.target", journey->target);
    if (journey->target != BODY_NONE) {
        ARCHIVE(archive, "journey.target_serial", journey->target_serial);
        ARCHIVE(archive, "journey.target_colony", journey->target_colony);
    }
    if (motion->girth != 0)
        ARCHIVE_IN(archive, "journey.turnabouts", journey->turnabouts, 0, MAX_TURNABOUTS);
    ARCHIVE(archive, "journey.order_tick", journey->order_tick);
    ARCHIVE_IN_PLANE(archive, "mover.aim", mover->aim, motion);
    ARCHIVE_VELOCITY(archive, "mover.heading", mover->heading);
    ARCHIVE(archive, "mover.steer_in", mover->steer_in);
    ARCHIVE(archive, "mover.watches_range", mover->watches_range);
    archive_route(motion, &journey->route, archive);
    archive_progress(&journey->progress, archive);
}

static void archive_mover(Mover *mover, const Body *body, Archive *archive) {
    ARCHIVE_IN(archive, "mover.speed", mover->speed, 0, BODY_MAX_SPEED);
    ARCHIVE_IN(archive, "mover.stance", mover->stance, 0, STANCE_COUNT - 1);
    ARCHIVE(archive, "mover.passable", mover->footing.passable);
    ARCHIVE_IN(archive, "mover.sand_pace", mover->footing.sand_pace, 1, PACE_FULL);
    ARCHIVE_IN(archive, "mover.swamp_pace", mover->footing.swamp_pace, 1, PACE_FULL);
    if (body_has(body, BODY_TRAVELLING | BODY_DRIVING)) {
        ARCHIVE_VELOCITY(archive, "mover.intent", mover->intent);
        ARCHIVE_IN(archive, "mover.troubles", mover->troubles, 0, TROUBLE_ALL);
    }
    if (body_has(body, BODY_PUSHED)) {
        ARCHIVE(archive, "push.rank", mover->push.rank);
        ARCHIVE_VELOCITY(archive, "push.velocity", mover->push.velocity);
        ARCHIVE(archive, "push.ticks", mover->push.ticks);
        ARCHIVE(archive, "push.origin", mover->push.origin);
        ARCHIVE(archive, "push.depth", mover->push.depth);
        ARCHIVE(archive, "push.insistent", mover->push.insistent);
    }
}

static void archive_body(Motion *motion, BodyId id, Archive *archive) {
    Body *body = &motion->bodies[id];
    ARCHIVE(archive, "body.flags", body->flags);
    if (!body_has(body, BODY_EXISTS))
        return;
    ARCHIVE_PLACE(archive, "body.position", body->position, motion);
    ARCHIVE_IN(archive, "body.radius", body->radius, BODY_MIN_RADIUS, BODY_MAX_RADIUS);
    ARCHIVE_IN(archive, "body.field_radius", body->field_radius, 0, BODY_MAX_FIELD_RADIUS);
    ARCHIVE(archive, "body.owner", body->owner);
    ARCHIVE_IN(archive, "body.layer", body->layer, 0, BODY_LAYER_COUNT - 1);
    ARCHIVE_IN(archive, "body.side", body->side, 0, BODY_SIDE_NONE);
    ARCHIVE_IN(archive, "body.colony", body->colony, 0, MAX_COLONIES - 1);
    ARCHIVE(archive, "body.serial", motion->serials[id]);
    ARCHIVE_IN(archive, "body.mass_g", motion->masses_g[id], 0, BODY_MAX_MASS_G);
    if (body_has(body, BODY_MOVED)) {
        ARCHIVE_IN(archive, "body.velocity.x", body->velocity_x, -2 * BODY_MAX_SPEED, 2 * BODY_MAX_SPEED);
        ARCHIVE_IN(archive, "body.velocity.y", body->velocity_y, -2 * BODY_MAX_SPEED, 2 * BODY_MAX_SPEED);
    }
    archive_mover(&motion->movers[id], body, archive);
    if (body_has(body, BODY_TRAVELLING | BODY_SETTLED))
        ARCHIVE_IN_PLANE(archive, "journey.goal", motion->journeys[id].goal, motion);
    if (body_has(body, BODY_SETTLED))
        ARCHIVE(archive, "journey.arrived", motion->journeys[id].route.reaches);
    if (body_has(body, BODY_TRAVELLING))
        archive_journey(motion, id, archive);
}

static gint compare_serials(gconstpointer left, gconstpointer right, gpointer data) {
    const uint32_t *serials = data;
    return COMPARE(serials[*(const BodyId *)left], serials[*(const BodyId *)right]);
}

static bool is_consistent(const Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    return (body->field_radius == 0 || body->field_radius >= body->radius) &&
           (body_has(body, BODY_TRAVELLING) || !body_has(body, BODY_NEW_ORDER | BODY_WANTS_ROUTE)) &&
           motion->serials[id] < motion->rosters[body->colony].next_serial;
}

static void restore_roster(Motion *motion, Roster *roster, Archive *archive) {
    g_array_sort_with_data(roster->ids, compare_serials, motion->serials);
    roster->has_new_orders = roster->wants_routes = true;
    for (guint i = 0; i < roster->ids->len && archive_ok(archive); i++) {
        const BodyId id = roster_at(roster, i);
        roster->wreck_count += motion->bodies[id].side == BODY_SIDE_NONE;
        if (!is_consistent(motion, id) || (i > 0 && motion->serials[roster_at(roster, i - 1)] == motion->serials[id]))
            archive_fail(archive, "body %u contradicts itself or another", id);
        else if (!room_among_bodies(motion, &motion->bodies[id], id))
            archive_fail(archive, "body %u overlaps another", id);
        else
            grid_insert(&motion->grid, motion->bodies, motion->serials, id);
    }
}

static void restore_indexes(Motion *motion, Archive *archive) {
    for (BodyId id = 0; id < motion->slot_count; id++) {
        if (motion_exists(motion, id))
            g_array_append_val(motion->rosters[motion->bodies[id].colony].ids, id);
        else
            key_heap_push(&motion->free_slots, id);
    }
    for (int32_t colony = 0; colony < MAX_COLONIES; colony++)
        restore_roster(motion, &motion->rosters[colony], archive);
}

void motion_archive(Motion *motion, Archive *archive) {
    ARCHIVE(archive, "motion.tick", motion->tick);
    ARCHIVE_IN(archive, "motion.changes_taken", motion->changes_taken, 0,
               (int64_t)terrain_change_count(motion->terrain));
    ARCHIVE_IN(archive, "motion.sides", motion->sides, 0, (1 << MAX_COLONIES) - 1);
    for (int32_t i = 0; i < MAX_COLONIES; i++) {
        ARCHIVE_IN(archive, "roster.next_serial", motion->rosters[i].next_serial, 0, INT32_MAX);
        ARCHIVE_IN(archive, "roster.budget", motion->rosters[i].budget, -FARTHEST, FARTHEST);
        ARCHIVE(archive, "roster.joinable_until", motion->rosters[i].joinable_until);
        ARCHIVE(archive, "roster.resume_serial", motion->rosters[i].resume_serial);
        beliefs_archive(pathfinder_beliefs(motion->pathfinder, i), motion->terrain, archive);
    }
    const size_t slot_count = archive_count(archive, "motion.slots", motion->slot_count, MAX_SLOTS);
    if (archive_loading(archive))
        state_add_slots(motion, (uint32_t)slot_count);
    for (BodyId id = 0; id < slot_count; id++) {
        memory_prefetch(&motion->journeys[MIN(id + PREFETCH_DISTANCE / 4, slot_count - 1)], sizeof(Journey));
        archive_body(motion, id, archive);
    }
    if (archive_loading(archive))
        restore_indexes(motion, archive);
}
