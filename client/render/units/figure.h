// One picture of a machine or of a part of one, painted at a given size.
#pragma once

#include "client/render/atlas.h"
#include "client/render/units/brush.h"
#include "client/render/units/layout.h"

typedef enum {
    FIGURE_BODY, // without its turrets
    FIGURE_TURRET,
    FIGURE_WRECK,
    FIGURE_PORTRAIT,
    FIGURE_ICON,
    FIGURE_SHADOW, // of a unit in the air
    FIGURE_ARMAMENT,
} FigurePart;

#define PORTRAIT_ANGLE (-1.07) // the way that a portrait faces

enum { LIGHT_DIRECTIONS = 8, CARGO_STEPS = 3 };

typedef struct {
    FigurePart part;
    const Layout *layout; // for a body, a wreck or a portrait
    BlockKind turret;     // for a turret
    WeaponType weapon;    // for an armament
    unsigned slot;        // of the team
    int light;            // the way that it will face on screen, below LIGHT_DIRECTIONS, so that it is lit to suit
    int gait;
    int cargo;  // up to CARGO_STEPS
    int pixels; // for its square of side 1
} Figure;

// What the picture covers, in its square's coordinates.
Rect figure_bounds(const Figure *figure);

// A whole machine at rest, in the brush's square of side 1.
void figure_paint_machine(const Brush *brush, const Layout *layout);

// An AtlasPainter, whose subject is a Figure.
void figure_paint(cairo_t *cairo, const void *subject);
