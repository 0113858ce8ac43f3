// What a fighting machine carries on its frame: a cockpit, a generator, two arms and its pods.
#pragma once

#include "client/render/units/brush.h"
#include "client/render/units/layout.h"

// A main weapon, which turns about the origin, or a sub-weapon's pod. It faces +x, and WEAPON_NONE is a bare socket.
void armament_paint(const Brush *brush, WeaponType weapon);
#define ARMAMENT_BOUNDS ((Rect){-0.6F, -0.6F, 2, 1.2F})

// All but the arms, over the frame.
void armament_paint_torso(const Brush *brush, const Layout *layout);

// Where the weapon of a slot sits, in the machine's square of side 1. Its `kind` means nothing.
Mount armament_mount(int slot);
