// A body: the place that a unit or a wreck takes up. Lengths are in 1/1024 m, and speeds in 1/1024 m a tick.
#pragma once

#include "common/base/geometry.h"

#include <stdbool.h>
#include <stdint.h>

// A slot, which is used again once its body is removed. Slots depend on what every colony has done, so nothing that
// a player can observe may depend on their values or their order.
typedef uint32_t BodyId;

#define BODY_NONE UINT32_MAX

enum {
    BODY_SIDE_NONE = 16,                        // a wreck's side: nobody's ally, and not stopped by fields
    BODY_SIDES_ALL = (2 << BODY_SIDE_NONE) - 1, // a bit for each
    BODY_MIN_RADIUS = 768,
    BODY_MAX_RADIUS = 15 * 1024,
    BODY_MAX_FIELD_RADIUS = 64 * 1024,
    BODY_MAX_SPEED = 4 * 1024,
};

// Bodies collide only within their layer.
typedef enum { BODY_LAYER_GROUND, BODY_LAYER_AIR, BODY_LAYER_COUNT } BodyLayer;

// How readily a body gives way when it is pushed. Nothing moves a body whose speed is 0.
typedef enum {
    STANCE_YIELDING, // steps aside for any friend
    STANCE_FIRM,     // at work or holding a place: steps aside only for a friend that finds no way round
    STANCE_FIXED,    // never moves
    STANCE_COUNT,
} BodyStance;

typedef struct {
    Point position;
    int32_t radius;       // of the hull
    int32_t field_radius; // 0 while no field is up; otherwise at least `radius`
    int16_t velocity_x;   // the move that it made in the last tick
    int16_t velocity_y;
    uint32_t owner; // the creator's own tag, for finding the unit or wreck
    BodyId next;    // the grid's
    uint8_t layer;  // a BodyLayer
    uint8_t side;   // 0 to 15, or BODY_SIDE_NONE
    uint8_t colony; // 0 to 15
    uint8_t flags;  // motion's
} Body;

static inline Point body_velocity(const Body *body) {
    return (Point){body->velocity_x, body->velocity_y};
}

// The radius of what a shot or a hostile hull meets first.
static inline int32_t body_outline(const Body *body) {
    return body->field_radius > 0 ? body->field_radius : body->radius;
}
