// The layouts of designs and the sprites of figures, each made when it is first needed.
#pragma once

#include "client/render/batch.h"
#include "client/render/units/figure.h"

typedef struct Wardrobe Wardrobe;

Wardrobe *wardrobe_new(Batch *batch);
void wardrobe_free(Wardrobe *wardrobe);

// Renews the time that may go to painting. Once it is spent, a figure's sprite of another size, light or gait stands
// in.
void wardrobe_begin_frame(Wardrobe *wardrobe);

// The design must last as long as the wardrobe, as the result does.
const Layout *wardrobe_layout(Wardrobe *wardrobe, const Design *design);

// The same for a fighting machine. Each of `weapons` is a WeaponType.
const Layout *wardrobe_machine_layout(Wardrobe *wardrobe, PlatformType platform, const int32_t weapons[WEAPON_SLOTS]);

// Where a figure goes on screen.
typedef struct {
    Vec2 centre;
    Vec2 facing; // a unit vector
    Vec2 size;   // of its square of side 1: along `facing`, and across
} Placing;

// Chooses the figure's `pixels` to suit. Its layout must be the wardrobe's.
void wardrobe_draw(Wardrobe *wardrobe, Figure figure, Placing placing, Colour tint);
