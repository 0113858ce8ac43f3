#include "common/rules/machine/hardware.h"

#include "common/base/units.h"

MachineFigures hardware_figures(const Hardware *hardware, const Parts *parts) {
    const Part *frame = &parts->parts[PART_PLATFORM][hardware->platform];
    const Part *cpu = &parts->parts[PART_CPU][hardware->cpu];
    const Part *generator = &parts->parts[PART_GENERATOR][hardware->generator];
    const ArmourPart *armour = &parts->parts[PART_ARMOUR][hardware->armour].armour;
    const PlatformPart *platform = &frame->platform;
    const double output = generator->generator.output;
    const bool is_tank = platform->type == PLATFORM_TANK;
    MachineFigures figures = {
        .parts = parts,
        .platform = platform,
        .sub_weapon_slots = (int32_t)platform->sub_weapon_slots,
        .grid_side = (int32_t)cpu->cpu.side,
        .chip_ticks = (int32_t)cpu->cpu.chip_ticks,
        .weight = frame->weight + platform->armour_weight * armour->weight_factor + cpu->weight + generator->weight +
                  hardware->fuel * parts->scale.fuel_weight,
        .weight_limit = is_tank ? 0 : output,
        .fuel = hardware->fuel,
        .fuel_rate = output / generator->generator.efficiency,
        .takes_off = armour->takes_off,
    };
    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        const PartKind kind = slot < SLOT_FIRST_SUB_WEAPON ? PART_MAIN_WEAPON : PART_SUB_WEAPON;
        const Part *weapon = &parts->parts[kind][hardware->weapons[slot]];
        figures.weapons[slot] = &weapon->weapon;
        figures.weight += weapon->weight;
    }
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        figures.speeds[gait] = platform->gaits[gait].speed * (is_tank ? output / figures.weight : 1);
    return figures;
}

double machine_speed_mps(const MachineFigures *figures, GaitKind gait) {
    return figures->speeds[gait] * figures->parts->scale.metres * TICKS_PER_SECOND;
}

HardwareFault hardware_check(const Hardware *hardware, const Parts *parts) {
    const MachineFigures figures = hardware_figures(hardware, parts);
    if (figures.fuel > figures.platform->greatest_fuel)
        return HARDWARE_TOO_MUCH_FUEL;
    for (int slot = SLOT_FIRST_SUB_WEAPON + figures.sub_weapon_slots; slot < WEAPON_SLOTS; slot++) {
        if (hardware->weapons[slot] != 0)
            return HARDWARE_NO_SUCH_SLOT;
    }
    return figures.weight_limit > 0 && figures.weight > figures.weight_limit ? HARDWARE_TOO_HEAVY : HARDWARE_SOUND;
}
