// Changes to a machine's hardware that leave the rest of it sound.
#pragma once

#include "common/colony/machines/machine.h"

// The places for a part. The weapons' slots follow the last, in their own order.
typedef enum {
    SOCKET_PLATFORM,
    SOCKET_CPU,
    SOCKET_GENERATOR,
    SOCKET_ARMOUR,
    SOCKET_FIRST_WEAPON,
    SOCKET_COUNT = SOCKET_FIRST_WEAPON + WEAPON_SLOTS
} Socket;

PartKind socket_kind(Socket socket);
int32_t socket_number(const Hardware *hardware, Socket socket);
const Part *socket_part(const Hardware *hardware, const Parts *parts, Socket socket);

// A platform sheds the fuel and the sub-weapons that it has no room for. Returns how many chips a CPU has no room for.
int32_t refit(Machine *machine, const Parts *parts, Socket socket, int32_t number);

// For a machine that is too heavy: the lightest generator that would carry it, or -1.
int32_t refit_generator_needed(const Machine *machine, const Parts *parts);
