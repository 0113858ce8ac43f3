// Where a design's blocks sit on its hull.
#pragma once

#include "common/rules/design.h"
#include "common/rules/machine/hardware.h"

// The chassis, and one more form for the largest tracked and wheeled hulls.
enum { FRAME_HEAVY = CHASSIS_COUNT, FRAME_COUNT, MOST_MOUNTS = 12 };

// In the unit's square of side 1.
typedef struct {
    BlockKind kind;
    float x, y, size;
} Mount;

typedef struct {
    int frame;
    bool has_drill; // on its nose, and not among the mounts
    bool has_hold;
    int mount_count;
    Mount mounts[MOST_MOUNTS]; // in the order of drawing; the lightest blocks are left out if there are more
    bool is_machine;           // a fighting machine, which has weapons in place of mounts
    WeaponType weapons[WEAPON_SLOTS];
} Layout;

Layout layout_of(const Design *design);
// Each of `weapons` is a WeaponType.
Layout layout_of_machine(PlatformType platform, const int32_t weapons[WEAPON_SLOTS]);
