// Making, changing and removing bodies.
#include "server/sim/motion/journey.h"
#include "server/sim/motion/room.h"

Motion *motion_new(const Terrain *terrain, MotionSight sight, const void *sight_context) {
    Motion *motion = g_new0(Motion, 1);
    motion->terrain = terrain;
    motion->extent = (Point){terrain_width(terrain) * METRE - 1, terrain_height(terrain) * METRE - 1};
    motion->girth = terrain_girth(terrain);
    motion->plane = tile_plane(terrain);
    motion->sight = sight;
    motion->sight_context = sight_context;
    motion->ground = ground_new(terrain);
    motion->pathfinder = pathfinder_new(motion->ground);
    motion->changes_taken = terrain_change_count(terrain);
    for (int32_t colony = 0; colony < MAX_COLONIES; colony++)
        motion->rosters[colony].ids = g_array_new(false, false, sizeof(BodyId));
    grid_init(&motion->grid, terrain_width(terrain), terrain_height(terrain), motion->girth);
    motion->events = g_array_new(false, false, sizeof(MotionEvent));
    return motion;
}

void motion_free(Motion *motion) {
    if (motion == NULL)
        return;
    pathfinder_free(motion->pathfinder);
    ground_free(motion->ground);
    g_free(motion->bodies);
    g_free(motion->serials);
    g_free(motion->movers);
    g_free(motion->journeys);
    g_free(motion->masses_g);
    key_heap_clear(&motion->free_slots);
    for (int32_t colony = 0; colony < MAX_COLONIES; colony++)
        g_array_unref(motion->rosters[colony].ids);
    grid_clear(&motion->grid);
    g_free(motion->lists.moves);
    g_free(motion->lists.watchers);
    g_free(motion->lists.neighbours);
    g_array_unref(motion->events);
    if (motion->members != NULL)
        g_array_unref(motion->members);
    g_free(motion);
}

static Footing valid_footing(Footing footing) {
    return (Footing){footing.passable, CLAMP(footing.sand_pace, 1, PACE_FULL), CLAMP(footing.swamp_pace, 1, PACE_FULL)};
}

BodyId motion_add(Motion *motion, const BodySpec *spec) {
    const Body body = room_body_of(motion, spec);
    if (!room_on_ground(motion, &body, spec->footing) || !room_among_bodies(motion, &body, BODY_NONE))
        return BODY_NONE;
    const BodyId id = motion->free_slots.count > 0 ? (BodyId)key_heap_pop(&motion->free_slots) : motion->slot_count;
    if (id == motion->slot_count)
        state_add_slots(motion, 1);
    Roster *roster = &motion->rosters[spec->colony];
    motion->bodies[id] = body;
    motion->serials[id] = roster->next_serial++;
    motion->movers[id] = (Mover){.footing = valid_footing(spec->footing)};
    motion->journeys[id] = (Journey){0};
    motion_set_speed(motion, id, spec->speed);
    motion_set_mass(motion, id, spec->mass_g);
    if (spec->side != BODY_SIDE_NONE)
        motion->sides |= 1U << spec->side;
    g_array_append_val(roster->ids, id);
    roster->wreck_count += spec->side == BODY_SIDE_NONE;
    grid_insert(&motion->grid, motion->bodies, motion->serials, id);
    return id;
}

void motion_remove(Motion *motion, BodyId id) {
    Roster *roster = &motion->rosters[motion->bodies[id].colony];
    g_array_remove_index(roster->ids, state_roster_index(motion, roster, motion->serials[id]));
    roster->wreck_count -= motion->bodies[id].side == BODY_SIDE_NONE;
    grid_remove(&motion->grid, motion->bodies, id);
    motion->bodies[id].flags = 0;
    key_heap_push(&motion->free_slots, id);
}

BodySpec motion_spec(const Motion *motion, BodyId id) {
    const Body *body = &motion->bodies[id];
    return (BodySpec){.position = body->position,
                      .radius = body->radius,
                      .layer = body->layer,
                      .footing = motion->movers[id].footing,
                      .speed = motion->movers[id].speed,
                      .mass_g = motion->masses_g[id],
                      .colony = body->colony,
                      .side = body->side,
                      .owner = body->owner};
}

const Body *motion_bodies(const Motion *motion) {
    return motion->bodies;
}

bool motion_exists(const Motion *motion, BodyId id) {
    return id < motion->slot_count && body_has(&motion->bodies[id], BODY_EXISTS);
}

void motion_set_owner(Motion *motion, BodyId id, uint32_t owner) {
    motion->bodies[id].owner = owner;
}

void motion_set_speed(Motion *motion, BodyId id, int32_t speed) {
    motion->movers[id].speed = CLAMP(speed, 0, BODY_MAX_SPEED);
}

void motion_set_mass(Motion *motion, BodyId id, int64_t mass_g) {
    motion->masses_g[id] = CLAMP(mass_g, 0, BODY_MAX_MASS_G);
}

void motion_set_stance(Motion *motion, BodyId id, BodyStance stance) {
    motion->movers[id].stance = (uint8_t)stance;
}

static void replace_body(Motion *motion, BodyId id, Body body) {
    grid_remove(&motion->grid, motion->bodies, id);
    motion->bodies[id] = body;
    grid_insert(&motion->grid, motion->bodies, motion->serials, id);
}

bool motion_set_field(Motion *motion, BodyId id, int32_t radius) {
    Body body = motion->bodies[id];
    body.field_radius = radius <= 0 ? 0 : CLAMP(radius, body.radius, BODY_MAX_FIELD_RADIUS);
    if (body.field_radius > 0 && (body.side == BODY_SIDE_NONE || !room_among_bodies(motion, &body, id)))
        return false;
    replace_body(motion, id, body);
    return true;
}

bool motion_place(Motion *motion, BodyId id, Point position, BodyLayer layer) {
    Body body = motion->bodies[id];
    const int32_t field_radius = body.field_radius;
    body.position = point_wrapped(position, motion->girth);
    body.layer = (uint8_t)layer;
    body.field_radius = 0;
    if (!room_on_ground(motion, &body, motion->movers[id].footing) || !room_among_bodies(motion, &body, id))
        return false;
    replace_body(motion, id, body);
    motion_set_field(motion, id, field_radius);
    motion->movers[id].firm_run = 0;
    if (body_has(&body, BODY_TRAVELLING))
        journey_start_afresh(motion, id);
    return true;
}

void motion_make_wreck(Motion *motion, BodyId id, uint32_t owner) {
    const Body *body = &motion->bodies[id];
    motion->rosters[body->colony].wreck_count += body->side != BODY_SIDE_NONE;
    replace_body(motion, id,
                 (Body){.position = body->position,
                        .radius = body->radius,
                        .owner = owner,
                        .layer = body->layer,
                        .side = BODY_SIDE_NONE,
                        .colony = body->colony,
                        .flags = BODY_EXISTS});
    motion->movers[id] = (Mover){.footing = motion->movers[id].footing, .stance = STANCE_FIXED};
    motion->journeys[id] = (Journey){0};
}

const char *motion_broken_invariant(const Motion *motion) {
    for (BodyId id = 0; id < motion->slot_count; id++) {
        if (!motion_exists(motion, id))
            continue;
        if (!room_among_bodies(motion, &motion->bodies[id], id))
            return "two bodies overlap";
        if (!room_on_ground(motion, &motion->bodies[id], motion->movers[id].footing))
            return "a hull covers ground that it cannot cross";
    }
    return NULL;
}
