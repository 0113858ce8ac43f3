// What a world holds for its machines. It has none of this unless one of its designs is a machine's.
#pragma once

#include "server/sim/core/objects.h"
#include "server/sim/machines.h"

// A direction, of length 1.
typedef struct {
    double x, y;
} Direction;

enum { FACING_LENGTH = 1 << 14, HALF_DEGREES_IN_HALF_A_TURN = 360 };

// What a machine must finish before it can be given another movement.
typedef enum { COMMITMENT_NONE, COMMITMENT_JUMP, COMMITMENT_LANDING, COMMITMENT_TACKLE } Commitment;

typedef struct {
    int32_t ammunition;
    int32_t shots_left; // of its burst
    int32_t bearing;    // in degrees
    int64_t ready_tick;
} Mount;

// What a machine has beyond its Unit.
typedef struct {
    Unit *unit;                    // derived
    const MachineFigures *figures; // derived
    double heading;                // from -pi to pi
    Direction ahead;               // derived
    Direction arc;                 // derived: the edge of its weapons' arc, when it faces east
    int32_t chip;
    Commitment commitment;
    int32_t committed_ticks;
    int32_t committed_with; // the GaitKind of a jump, or the slot of a tackle
    Point committed_velocity;
    int64_t jamming_until_tick;
    int32_t jammer_slot;
    Mount mounts[WEAPON_SLOTS];
    unsigned ready; // within stage 1: a bit for each slot that is to fire
} Mech;

// In the order in which they resolve; lasers, claws and tackles come between missiles and mines.
typedef enum { ORDNANCE_BULLET, ORDNANCE_MISSILE, ORDNANCE_MINE, ORDNANCE_FLARE, ORDNANCE_KIND_COUNT } OrdnanceKind;

typedef struct {
    Point position;
    Point velocity;
    int32_t reach; // how much farther it flies; a mine's ticks until it is armed
    int32_t speed; // derived; 1 at least
    uint32_t id;
    ObjectId shooter; // its serial
    uint8_t colony;
    uint8_t slot;
    uint16_t design;
    const WeaponPart *weapon; // derived
    // A missile's:
    double heading;
    ObjectId lock;  // a machine's serial, or 0
    uint32_t decoy; // the flare that has stolen the lock, or 0
} Ordnance;

struct Armoury {
    GArray *mechs; // of the living machines, by colony and index
    GArray *ordnance[ORDNANCE_KIND_COUNT];
    uint32_t last_ordnance;
    Random random;
    Direction turns[HALF_DEGREES_IN_HALF_A_TURN + 1]; // derived: a cache, with zeros where it is not filled yet
};

Armoury *armoury_new(uint64_t seed);
void armoury_free(Armoury *armoury);
// For a unit whose design is a machine's.
void armoury_add(Armoury *armoury, Unit *unit);
void armoury_remove(Armoury *armoury, const Unit *unit);

Direction direction_of(double radians);
// The same angle, from -pi to pi, for one that is less than a turn outside that.
double angle_wrapped(double radians);
// Turns its unit too.
void mech_face(Mech *mech, double heading);

void heading_archive(Archive *archive, const char *name, double *heading);
// A loader adds the Mech.
void mech_archive(World *world, Unit *unit, Archive *archive);

static inline double radians_of(double degrees) {
    return degrees * (G_PI / 180);
}

// East, for a displacement of zero.
static inline Direction direction_along(double x, double y) {
    const double length = sqrt(x * x + y * y);
    return length > 0 ? (Direction){x / length, y / length} : (Direction){1, 0};
}

static inline Direction direction_turned(Direction direction, Direction turn) {
    return (Direction){direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x};
}

// Rounds towards zero, so that no direction is favoured.
static inline Point direction_times(Direction direction, double length) {
    return (Point){(int32_t)(direction.x * length), (int32_t)(direction.y * length)};
}

// Declares `item`, and runs the statement for each in the GArray, which must not change meanwhile.
#define FOR_ITEMS(Type, item, array)                                                                            \
    for (__typeof__(Type) *(item) = (void *)(array)->data, *item##_end = (item) ? (item) + (array)->len : NULL; \
         (item) != item##_end; (item)++)

// NULL for a unit that is not a machine.
static inline Mech *mech_of(const World *world, const Unit *unit) {
    if (!world->armoury)
        return NULL;
    FOR_ITEMS(Mech, mech, world->armoury->mechs) {
        if (mech->unit == unit)
            return mech;
    }
    return NULL;
}

static inline const Body *mech_body(const World *world, const Mech *mech) {
    return body_of(world, &mech->unit->object);
}

// A speed of the parts' as one of the world's.
static inline double speed_in_world(const Parts *parts, double speed) {
    return speed * parts->scale.metres * METRE;
}
