// Between the world's integers and the values that scripts see: metres, tonnes, megajoules and seconds.
#pragma once

#include "common/rules/amounts.h"
#include "server/behaviour/state.h"

static inline void values_set_point(ScriptValue *vec, Point point) {
    vec[0].number = in_metres(point.x);
    vec[1].number = in_metres(point.y);
}

static inline void values_set_velocity(ScriptValue *vec, Point velocity) {
    vec[0].number = in_metres((int64_t)velocity.x * TICKS_PER_SECOND);
    vec[1].number = in_metres((int64_t)velocity.y * TICKS_PER_SECOND);
}

// The nearest integer from `least` to `most`; `least` for NaN.
static inline int64_t values_round(double value, int64_t least, int64_t most) {
    if (!(value > (double)least))
        return least;
    return value < (double)most ? (int64_t)floor(value + 0.5) : most;
}

#define MOST_G_OR_J (INT64_C(1) << 50)

static inline int64_t values_joules(const ScriptValue *megajoules) {
    return values_round(megajoules->number * MEGAJOULE, 0, MOST_G_OR_J);
}

// The shortest way from one Vec to another.
void values_set_way(const Runtime *runtime, ScriptValue *way, const ScriptValue *from, const ScriptValue *to);
double values_distance(const Runtime *runtime, Point from, const ScriptValue *to);

// A distance that a script names.
int32_t values_length(const ScriptValue *metres);
// The nearest point of the sector.
Point values_inside_sector(const Runtime *runtime, Point point);
Point values_point(const Runtime *runtime, const ScriptValue *vec);
bool values_is_in_sector(const Runtime *runtime, const ScriptValue *vec);

// The id behind a handle; 0, which names nothing, for one that only a forged save could hold.
static inline ObjectId values_id(uint64_t handle) {
    return handle <= UINT32_MAX ? (ObjectId)handle : 0;
}

static inline ObjectId values_unit_id(const ScriptValue *unit) {
    return values_id(script_instance_handle(unit->object));
}

// A unit as scripts see it; an ally's is a plain Unit. NULL for 0.
ScriptObject *values_unit(Runtime *runtime, ObjectId id);
