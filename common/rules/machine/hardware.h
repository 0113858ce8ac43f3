// A machine's choice of parts, and what follows from it.
#pragma once

#include "common/rules/machine/parts.h"

// The main weapons, then the sub-weapons, in the order of a .mech file.
enum {
    SLOT_RIGHT_WEAPON,
    SLOT_LEFT_WEAPON,
    SLOT_FIRST_SUB_WEAPON,
    WEAPON_SLOTS = MAIN_WEAPON_SLOTS + SUB_WEAPON_SLOTS
};

// Part numbers, each below its kind's count. All zeros, with some fuel, is the trainer.
typedef struct {
    int32_t platform;
    int32_t cpu;
    int32_t generator;
    int32_t fuel; // the load
    int32_t armour;
    int32_t weapons[WEAPON_SLOTS]; // 0 in a sub-weapon slot that the platform lacks
} Hardware;

// In the parts' own units. It borrows from the Parts.
typedef struct {
    const Parts *parts;
    const PlatformPart *platform;
    const WeaponPart *weapons[WEAPON_SLOTS]; // never NULL; an empty slot's type is WEAPON_NONE
    int32_t sub_weapon_slots;
    int32_t grid_side;
    int32_t chip_ticks;
    double weight;
    double weight_limit; // the generator's output; 0 for a tank, which has none
    double fuel;
    double fuel_rate; // output / efficiency: what an action of factor 1 burns in a tick
    double takes_off;
    double speeds[GAIT_COUNT];
} MachineFigures;

// Works for hardware that hardware_check refuses too, so that an editor can show by how much.
MachineFigures hardware_figures(const Hardware *hardware, const Parts *parts);
double machine_speed_mps(const MachineFigures *figures, GaitKind gait);

typedef enum {
    HARDWARE_SOUND,
    HARDWARE_TOO_MUCH_FUEL, // for its platform
    HARDWARE_NO_SUCH_SLOT,  // a sub-weapon where the platform has no slot
    HARDWARE_TOO_HEAVY,     // for its generator
} HardwareFault;

HardwareFault hardware_check(const Hardware *hardware, const Parts *parts);
