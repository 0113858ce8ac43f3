// Finding units and wrecks from ids and bodies, and measuring between them.
#pragma once

#include "server/sim/core/state.h"

// A body's owner is a colony and a unit's index, or OWNER_WRECKS and a wreck's.
enum { OWNER_SHIFT = 26, OWNER_WRECKS = MAX_COLONIES };

static inline uint32_t owner_tag(uint32_t group, uint32_t index) {
    return group << OWNER_SHIFT | index;
}

static inline Unit *unit_of(Object *object) {
    return (Unit *)((char *)object - offsetof(Unit, object));
}

static inline const Unit *const_unit_of(const Object *object) {
    return (const Unit *)((const char *)object - offsetof(Unit, object));
}

static inline Wreck *wreck_of(Object *object) {
    return (Wreck *)object;
}

static inline Object *object_of_owner(const World *world, uint32_t owner) {
    const uint32_t group = owner >> OWNER_SHIFT;
    const uint32_t index = owner & ((1U << OWNER_SHIFT) - 1);
    if (group == OWNER_WRECKS)
        return g_ptr_array_index(world->wrecks, index);
    return &world->colonies[group].units[index].object;
}

static inline Object *object_of_body(const World *world, BodyId body) {
    return object_of_owner(world, motion_body(world->motion, body)->owner);
}

static inline bool object_is_carried(const Object *object) {
    return object->body == BODY_NONE;
}

// Its carrier's, in a hold. The pointer lasts until a body is added.
static inline const Body *body_of(const World *world, const Object *object) {
    return motion_body(world->motion, object_is_carried(object) ? object->carrier->object.body : object->body);
}

static inline Point place_of(const World *world, const Unit *unit) {
    return body_of(world, &unit->object)->position;
}

static inline const Model *model_of(const World *world, const Object *object) {
    return &world->colonies[object->colony].models[object->design];
}

static inline int64_t unit_mass_g(const Unit *unit) {
    return unit->model->figures.mass_g + unit->cargo_g;
}

static inline int64_t object_mass_g(const Object *object) {
    return object->is_wreck ? ((const Wreck *)object)->mass_g : unit_mass_g(const_unit_of(object));
}

static inline bool unit_has(const Unit *unit, BlockKind kind) {
    return block_set_has(unit->model->figures.blocks, kind);
}

// Whether it has such a block, switched on, and is not in a hold.
static inline bool unit_runs(const Unit *unit, BlockKind kind) {
    return block_set_has(unit->model->figures.blocks & ~unit->switched_off, kind) && !object_is_carried(&unit->object);
}

// Where its turrets point: they return to the front some time after a shot.
static inline Point unit_aim(const World *world, const Unit *unit) {
    return world->now < unit->aim_until_tick ? unit->aim : unit->object.facing;
}

static inline int32_t hull_gap(const World *world, const Body *a, const Body *b) {
    return point_length(point_way(a->position, b->position, world->girth)) - a->radius - b->radius;
}

static inline bool in_contact(const World *world, const Body *a, const Body *b) {
    return world_distance_squared(world, a->position, b->position) <= square(a->radius + b->radius + world->contact);
}

static inline Entry side_entry(const Side *side, ObjectId id) {
    return id < side->directory->len ? g_array_index(side->directory, Entry, id) : (Entry){0};
}

static inline void side_set_entry(Side *side, ObjectId id, EntryKind kind, uint32_t group, uint32_t index) {
    g_array_index(side->directory, Entry, id) = (Entry){kind & 3U, group & 15U, index & ((1U << OWNER_SHIFT) - 1)};
}

static inline ObjectId side_new_id(Side *side) {
    g_array_set_size(side->directory, side->directory->len + 1);
    return side->directory->len - 1;
}

// A living unit of the side, or NULL.
static inline Unit *side_unit(const World *world, size_t side, ObjectId id) {
    const Entry entry = side_entry(&world->sides[side], id);
    return entry.kind == ENTRY_UNIT ? &world->colonies[entry.group].units[entry.index] : NULL;
}

static inline Unit *colony_unit(const World *world, size_t colony, ObjectId id) {
    Unit *unit = side_unit(world, world->colonies[colony].side, id);
    return unit && unit->object.colony == colony ? unit : NULL;
}

static inline Sighting *side_sighting(const Side *side, ObjectId id) {
    const Entry entry = side_entry(side, id);
    return entry.kind == ENTRY_SIGHTING ? &g_array_index(side->sightings[entry.group], Sighting, entry.index) : NULL;
}

static inline BodyFilter friends_of(size_t side, uint32_t layers) {
    return (BodyFilter){layers, 1U << side};
}

static inline BodyFilter enemies_of(const World *world, size_t side, uint32_t layers) {
    return (BodyFilter){layers, hostile_sides(world, side)};
}

// Whether it is a unit of a side that this one is at peace with, which no weapon is turned on.
static inline bool side_spares(const World *world, const Side *side, const Sighting *sighting) {
    if (side->at_peace == 0 || sighting->last.kind != CONTACT_ENEMY)
        return false;
    const size_t colony = sighting->object ? sighting->object->colony : sighting->last.colony;
    return (side->at_peace >> world->colonies[colony].side & 1) != 0;
}

// The enemy or wreck of that id, if it is in sight and may be shot at.
static inline Object *side_target(const World *world, const Side *side, ObjectId id) {
    const Sighting *sighting = side_sighting(side, id);
    return sighting && !side_spares(world, side, sighting) ? sighting->object : NULL;
}

// The bodies whose outlines reach into the disc. The list lasts until the next call.
static inline const BodyList *find_bodies(const World *world, Point centre, int32_t radius, BodyFilter filter) {
    motion_find(world->motion, centre, radius, filter, world->scratch.bodies);
    return world->scratch.bodies;
}
