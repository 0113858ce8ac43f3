#include "client/screens/arena/model/refit.h"

PartKind socket_kind(Socket socket) {
    static const PartKind KINDS[SOCKET_FIRST_WEAPON] = {PART_PLATFORM, PART_CPU, PART_GENERATOR, PART_ARMOUR};
    if (socket < SOCKET_FIRST_WEAPON) {
        return KINDS[socket];
    }
    return socket - SOCKET_FIRST_WEAPON < MAIN_WEAPON_SLOTS ? PART_MAIN_WEAPON : PART_SUB_WEAPON;
}

static int32_t *number_in(Hardware *hardware, Socket socket) {
    int32_t *const numbers[SOCKET_FIRST_WEAPON] = {&hardware->platform, &hardware->cpu, &hardware->generator,
                                                   &hardware->armour};
    return socket < SOCKET_FIRST_WEAPON ? numbers[socket] : &hardware->weapons[socket - SOCKET_FIRST_WEAPON];
}

int32_t socket_number(const Hardware *hardware, Socket socket) {
    Hardware copy = *hardware;
    return *number_in(&copy, socket);
}

const Part *socket_part(const Hardware *hardware, const Parts *parts, Socket socket) {
    return &parts->parts[socket_kind(socket)][socket_number(hardware, socket)];
}

int32_t refit(Machine *machine, const Parts *parts, Socket socket, int32_t number) {
    Hardware *hardware = &machine->hardware;
    *number_in(hardware, socket) = number;
    const MachineFigures figures = hardware_figures(hardware, parts);
    hardware->fuel = MIN(hardware->fuel, (int32_t)figures.platform->greatest_fuel);
    for (int slot = SLOT_FIRST_SUB_WEAPON + figures.sub_weapon_slots; slot < WEAPON_SLOTS; slot++) {
        hardware->weapons[slot] = 0;
    }
    return chip_grid_resize(&machine->grid, figures.grid_side);
}

int32_t refit_generator_needed(const Machine *machine, const Parts *parts) {
    const Part *generators = parts->parts[PART_GENERATOR];
    Hardware trial = machine->hardware;
    int32_t best = -1;
    for (trial.generator = 0; trial.generator < parts->counts[PART_GENERATOR]; trial.generator++) {
        if (hardware_check(&trial, parts) == HARDWARE_SOUND &&
            (best < 0 || generators[trial.generator].weight < generators[best].weight)) {
            best = trial.generator;
        }
    }
    return best;
}
