// Stages 3 and 4 of the tick: where bodies want to go, and where they end up.
//
// After every call, within each layer: no two hulls touch, no two fields touch, no hull touches a hostile field, and
// no hull on the ground covers the centre of a cell that it cannot cross. A move is accepted, slid or refused, so
// overlap is never made. To find bodies and room, see queries.h; to send them somewhere, travel.h.
#pragma once

#include "maps/terrain.h"
#include "server/nav/footing.h"
#include "server/sim/motion/body.h"

typedef struct Motion Motion;

// Whether the side sees that place now. Routes take account of a change in the ground only once it has been seen.
typedef bool (*MotionSight)(const void *context, int32_t side, Point place);

// The terrain must outlive it. With no `sight`, every side sees every change at once.
Motion *motion_new(const Terrain *terrain, MotionSight sight, const void *sight_context);
void motion_free(Motion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

// Saves or hashes; or loads, into a new Motion whose terrain has been loaded. Bodies keep their slots.
void motion_archive(Motion *motion, Archive *archive);

// ---- Bodies

typedef struct {
    Point position;
    int32_t radius; // BODY_MIN_RADIUS to BODY_MAX_RADIUS
    BodyLayer layer;
    Footing footing; // on the ground; a helicopter's says where it may land
    int32_t speed;   // on firm ground; 0 for what cannot move
    int64_t mass_g;
    int32_t colony;
    int32_t side;
    uint32_t owner;
} BodySpec;

// Returns BODY_NONE if there is no room at that very position.
BodyId motion_add(Motion *motion, const BodySpec *spec);
void motion_remove(Motion *motion, BodyId id);
// What it would take to make the body again.
BodySpec motion_spec(const Motion *motion, BodyId id);

// Indexed by BodyId. The array moves when a body is added.
const Body *motion_bodies(const Motion *motion);
// For checking ids that come from a save: any value will do.
bool motion_exists(const Motion *motion, BodyId id);

static inline const Body *motion_body(const Motion *motion, BodyId id) {
    return &motion_bodies(motion)[id];
}

void motion_set_owner(Motion *motion, BodyId id, uint32_t owner);
// Cheap. A body that is out of energy is given speed 0: it keeps its order, and goes on when it has speed again.
void motion_set_speed(Motion *motion, BodyId id, int32_t speed);
void motion_set_mass(Motion *motion, BodyId id, int64_t mass_g);
// A new body is STANCE_YIELDING.
void motion_set_stance(Motion *motion, BodyId id, BodyStance stance);
// Radius 0 lowers the field. Returns false, and changes nothing, if it would touch another field or a hostile hull.
bool motion_set_field(Motion *motion, BodyId id, int32_t radius);
// Teleports, lands or takes off; the body keeps its order. Returns false, and changes nothing, if there is no room for
// its hull. A field that has no room there is lowered.
bool motion_place(Motion *motion, BodyId id, Point position, BodyLayer layer);
// Leaves the body where it is, fixed, with no field, side or order.
void motion_make_wreck(Motion *motion, BodyId id, uint32_t owner);

// ---- The tick

typedef enum {
    MOTION_ARRIVED, // at its goal, in range of its target, or as near as the crowd there allows
    MOTION_FAILED,  // no way there, or its target was removed; it has gone as near as it could, and stopped
    MOTION_BLOCKED, // held up for a second, or driven into something; it goes on trying
} MotionEventKind;

typedef struct {
    BodyId body;
    MotionEventKind kind;
} MotionEvent;

// Valid until the next tick.
typedef struct {
    const MotionEvent *events;
    size_t event_count;
} MotionReport;

MotionReport motion_tick(Motion *motion);

// Checks the invariants above the slow way, for tests. Returns NULL, or which one is broken.
const char *motion_broken_invariant(const Motion *motion);
