// The parts that machines are built from, as data/arena/parts.ini gives them. Angles are in radians and times in
// ticks; weights, speeds, fuel and hit points are in the parts' own units, which `scale` maps to the world's.
#pragma once

#include "common/base/error.h"
#include "common/base/limits.h"

#include <stdint.h>

enum { MAX_PARTS_OF_A_KIND = 32, MAIN_WEAPON_SLOTS = 2, SUB_WEAPON_SLOTS = 4, MAX_GRID_SIDE = 8 };

typedef enum {
    PART_PLATFORM,
    PART_CPU,
    PART_GENERATOR,
    PART_ARMOUR,
    PART_MAIN_WEAPON,
    PART_SUB_WEAPON,
    PART_KIND_COUNT,
} PartKind;

// Views carry the numbers of these two, so new ones go at the end.
typedef enum { PLATFORM_BIPED, PLATFORM_MULTILEG, PLATFORM_TANK, PLATFORM_TYPE_COUNT } PlatformType;
typedef enum {
    WEAPON_NONE,
    WEAPON_ASSAULT_GUN,
    WEAPON_SHOTGUN,
    WEAPON_GATLING,
    WEAPON_CANNON,
    WEAPON_LASER,
    WEAPON_CLAW,
    WEAPON_TACKLE,
    WEAPON_MISSILE, // this one and the rest are sub-weapons
    WEAPON_MINE,
    WEAPON_FLARE,
    WEAPON_JAMMER,
    WEAPON_TYPE_COUNT,
} WeaponType;

// "platform", "multileg", "assault_gun": as the file has them, and ended by NULL.
extern const char *const PART_KIND_NAMES[PART_KIND_COUNT + 1];
extern const char *const PLATFORM_TYPE_NAMES[PLATFORM_TYPE_COUNT + 1];
extern const char *const WEAPON_TYPE_NAMES[WEAPON_TYPE_COUNT + 1];

typedef enum { GAIT_FORWARD, GAIT_BACK, GAIT_SIDEWAYS, GAIT_COUNT } GaitKind;

typedef struct {
    double speed;      // 0 where it cannot go that way; a tank's is multiplied by output / weight
    double jump_ticks; // 0 where it cannot jump
    double landing_ticks;
    double walking_fuel; // factors
    double jumping_fuel;
} Gait;

typedef struct {
    PlatformType type;
    double hit_points;
    double radius_m;
    double turn; // in a tick
    double turning_fuel;
    double arc; // of the main weapons, to each side
    double greatest_fuel;
    double armour_weight;
    double sub_weapon_slots;
    Gait gaits[GAIT_COUNT];
} PlatformPart;

typedef struct {
    double side; // of its square grid
    double chip_ticks;
} CpuPart;

typedef struct {
    double output;
    double efficiency;
} GeneratorPart;

typedef struct {
    double takes_off; // each hit
    double weight_factor;
} ArmourPart;

// A figure that its type does not use is 0.
typedef struct {
    WeaponType type;
    double ammunition;
    double reload_ticks;
    double power;        // of each bullet, ray, blow or blast
    double range_m;      // a claw's is from hull to hull; a tackle's is its run; a jammer hides its friends within it
    double speed;        // of a bullet, a flare or a tackle; a missile's top speed
    double pellets;      // bullets in one shot
    double spread;       // how far a bullet may stray, to each side
    double thrust;       // the speed that a missile gains in a tick
    double turn;         // a missile's, in a tick
    double seeker_angle; // to each side
    double seeker_reach_m;
    double trigger_m; // from a mine to a hull
    double blast_m;
    double arming_ticks;
    double lure_m;         // a flare's chance to steal a lock, in a tick, is this / its distance from the target
    double lasts_ticks;    // a jammer's
    double burn_through_m; // nearer than this, a jammer hides nothing
} WeaponPart;

typedef struct {
    char name[NAME_SIZE];
    double weight; // a platform's frame; 0 for armour, which has a factor
    union {
        PlatformPart platform;
        CpuPart cpu;
        GeneratorPart generator;
        ArmourPart armour;
        WeaponPart weapon;
    };
} Part;

typedef struct {
    struct {
        double metres;       // that a speed of 1 covers in a tick
        double tonnes;       // in a weight of 1
        double fuel_weight;  // of 1 fuel
        double jump_speed;   // times the walking speed
        double least_damage; // that a hit does through any armour
    } scale;
    // By number, from 0. Part 0 of each kind is the trainer's.
    Part parts[PART_KIND_COUNT][MAX_PARTS_OF_A_KIND];
    int32_t counts[PART_KIND_COUNT];
} Parts;

// NULL with a located error. Free with g_free.
Parts *parts_parse(const char *file, const char *text, GError **error);
