// Pictures of machines and of their weapons, outside a fight.
#pragma once

#include "client/render/units/wardrobe.h"
#include "client/ui/ui.h"
#include "common/rules/machine/hardware.h"

typedef struct {
    Wardrobe *wardrobe;
    const Layout *layout; // NULL for a weapon alone
    WeaponType weapon;
    unsigned colour; // as for team_colour
} Portrait;

Portrait portrait_of(Wardrobe *wardrobe, const Hardware *hardware, const Parts *parts, unsigned colour);

// A square box, `side` points across.
void portrait_build(Ui *ui, Portrait portrait, float side);

// A machine whose hull is `diameter` pixels across, facing `heading` radians clockwise from +x.
void portrait_draw(const Portrait *portrait, Vec2 centre, float diameter, float heading);
