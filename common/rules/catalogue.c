#include "common/rules/catalogue.h"

#include <glib.h>

const char *const CHASSIS_NAMES[CHASSIS_COUNT + 1] = {"wheeled", "tracked", "biped", "multileg", "rotor", "boat", NULL};

const char *const BLOCK_NAMES[BLOCK_KIND_COUNT + 1] = {
    "reactor",    "accumulator", "radar",  "analyser", "shield",   "cannon",   "rockets",
    "discharger", "drill",       "hold",   "repair",   "teleport", "refinery", "factory",
    "laboratory", "depot",       "grader", "harbour",  "airfield", "beacon",   NULL,
};

const char *const TECH_NAMES[TECH_COUNT + 1] = {
    "reactor",   "accumulator", "radar",      "shieldCapacity", "shieldRecharge", "armour",   "speed",
    "load",      "cannon",      "rockets",    "discharger",     "drilling",       "transfer", "repair",
    "refining",  "production",  "reload",     "movement",       "teleport",       "boats",    "shallowWater",
    "deepWater", "railways",    "metallurgy", "optics",         "fission",        NULL,
};

int catalogue_find(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    }
    return -1;
}

bool block_is_repeatable(BlockKind kind) {
    return kind != BLOCK_RADAR && kind != BLOCK_ANALYSER && kind != BLOCK_SHIELD && kind != BLOCK_TELEPORT &&
           kind < FIRST_SUPPLY_BLOCK;
}

double tech_factor(Tech tech, int32_t level) {
    const double remainder = 2 / ((double)level + 4);
    const bool falls = tech == TECH_RELOAD || tech == TECH_MOVEMENT || tech == TECH_TELEPORT;
    return falls ? 0.5 + remainder : 1.5 - remainder;
}
