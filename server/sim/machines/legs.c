#include "server/sim/machines/legs.h"

#include "server/sim/core/energy.h"

static GaitKind gait_of(Way way) {
    static const GaitKind GAITS[WAY_COUNT] = {GAIT_FORWARD, GAIT_BACK, GAIT_SIDEWAYS, GAIT_SIDEWAYS};
    return GAITS[way];
}

static int64_t fuel_j(const Mech *mech, double factor) {
    return joules_of(mech->figures->fuel_rate * factor);
}

static Point velocity_of(const Mech *mech, Way way, double pace) {
    static const Direction TURNS[WAY_COUNT] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    const double speed = speed_in_world(mech->figures->parts, pace * mech->figures->speeds[gait_of(way)]);
    return direction_times(direction_turned(mech->ahead, TURNS[way]), MIN(speed, BODY_MAX_SPEED));
}

static bool drive(World *world, const Mech *mech, Point velocity, double fuel_factor) {
    if (!energy_pay(world, mech->unit, fuel_j(mech, fuel_factor)))
        return false;
    motion_set_speed(world->motion, mech->unit->object.body, point_length(velocity));
    motion_drive(world->motion, mech->unit->object.body, velocity);
    return true;
}

bool legs_can_walk(const Mech *mech, Way way) {
    return mech->figures->speeds[gait_of(way)] > 0;
}

bool legs_can_jump(const Mech *mech, Way way) {
    const Gait *gait = &mech->figures->platform->gaits[gait_of(way)];
    return gait->jump_ticks >= 1 &&
           mech->unit->energy_j >= (int64_t)gait->jump_ticks * fuel_j(mech, gait->jumping_fuel);
}

void legs_begin_jump(Mech *mech, Way way) {
    mech->commitment = COMMITMENT_JUMP;
    mech->committed_with = (int32_t)gait_of(way);
    mech->committed_ticks = (int32_t)mech->figures->platform->gaits[gait_of(way)].jump_ticks;
    mech->committed_velocity = velocity_of(mech, way, mech->figures->parts->scale.jump_speed);
}

bool legs_walk(World *world, const Mech *mech, Way way) {
    return drive(world, mech, velocity_of(mech, way, 1), mech->figures->platform->gaits[gait_of(way)].walking_fuel);
}

bool legs_turn(World *world, Mech *mech, double radians) {
    if (!energy_pay(world, mech->unit, fuel_j(mech, mech->figures->platform->turning_fuel)))
        return false;
    mech_face(mech, angle_wrapped(mech->heading + radians));
    return true;
}

static void end_commitment(World *world, Mech *mech) {
    const bool lands = mech->commitment == COMMITMENT_JUMP;
    mech->committed_ticks = lands ? (int32_t)mech->figures->platform->gaits[mech->committed_with].landing_ticks : 0;
    mech->commitment = mech->committed_ticks > 0 ? COMMITMENT_LANDING : COMMITMENT_NONE;
    motion_stop(world->motion, mech->unit->object.body);
}

static void keep_commitment(World *world, Mech *mech) {
    if (mech->committed_ticks == 0)
        end_commitment(world, mech);
    if (mech->commitment == COMMITMENT_NONE)
        return;
    mech->committed_ticks--;
    const Gait *gaits = mech->figures->platform->gaits;
    if (mech->commitment == COMMITMENT_JUMP) {
        drive(world, mech, mech->committed_velocity, gaits[mech->committed_with].jumping_fuel);
        mech->unit->activity |= ACTIVITY_JUMPING;
    } else if (mech->commitment == COMMITMENT_LANDING) {
        mech->commitment = mech->committed_ticks > 0 ? COMMITMENT_LANDING : COMMITMENT_NONE;
    } else if (!drive(world, mech, mech->committed_velocity, gaits[GAIT_FORWARD].walking_fuel)) {
        end_commitment(world, mech);
    }
}

void legs_keep_commitments(World *world) {
    FOR_ITEMS(Mech, mech, world->armoury->mechs) {
        mech->unit->activity = 0;
        mech->unit->object.facing = direction_times(mech->ahead, FACING_LENGTH); // whichever way it has moved
        if (mech->commitment != COMMITMENT_NONE && !object_is_carried(&mech->unit->object))
            keep_commitment(world, mech);
    }
}
