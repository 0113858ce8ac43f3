// Reading a machine, and the settings that take effect at once.
#include "common/base/exact_math.h"
#include "server/sim/core/armoury.h"

enum { PLAIN_UNIT_CHIP_TICKS = 2 };

int32_t world_run_chip(World *world, size_t colony, ObjectId unit, int32_t chip) {
    Mech *mech = mech_of(world, colony_unit(world, colony, unit));
    if (!mech)
        return PLAIN_UNIT_CHIP_TICKS;
    mech->chip = CLAMP(chip, 0, MAX_GRID_SIDE * MAX_GRID_SIDE);
    return mech->figures->chip_ticks;
}

void world_set_heading(World *world, size_t colony, ObjectId unit, double heading) {
    Unit *subject = colony_unit(world, colony, unit);
    if (!subject || !(fabs(heading) <= INT32_MAX))
        return;
    const Direction ahead = direction_of(heading);
    subject->object.facing = direction_times(ahead, FACING_LENGTH);
    Mech *mech = mech_of(world, subject);
    if (mech)
        mech_face(mech, exact_atan2(ahead.y, ahead.x));
}

bool unit_is_acting(const World *world, const Unit *unit) {
    const Mech *mech = mech_of(world, unit);
    return unit->tasks[SLOT_MOVEMENT].action.kind != ACTION_NONE ||
           (mech && (mech->commitment != COMMITMENT_NONE || mech->mounts[SLOT_RIGHT_WEAPON].shots_left > 0 ||
                     mech->mounts[SLOT_LEFT_WEAPON].shots_left > 0));
}

bool unit_machine_status(const World *world, const Unit *unit, MachineStatus *status) {
    const Mech *mech = mech_of(world, unit);
    if (!mech)
        return false;
    *status = (MachineStatus){.figures = mech->figures,
                              .heading = mech->heading,
                              .chip = mech->chip,
                              .jamming = world->now < mech->jamming_until_tick,
                              .landing = mech->commitment == COMMITMENT_LANDING,
                              .tackling = mech->commitment == COMMITMENT_TACKLE};
    for (int slot = 0; slot < WEAPON_SLOTS; slot++)
        status->ammunition[slot] = mech->mounts[slot].ammunition;
    return true;
}
