// Pictures of designs and of their parts, outside a match.
#pragma once

#include "client/render/units/layout.h"
#include "client/ui/ui.h"

typedef struct Gallery Gallery;

typedef enum { EXHIBIT_MACHINE, EXHIBIT_CHASSIS, EXHIBIT_BLOCK, EXHIBIT_ENGINE, EXHIBIT_ARMOUR } ExhibitKind;

typedef struct {
    ExhibitKind kind;
    Layout layout; // of a machine
    Chassis chassis;
    BlockKind block;
    float angle; // radians, clockwise from facing right
} Exhibit;

Gallery *gallery_new(Batch *batch);
void gallery_free(Gallery *gallery);

Exhibit exhibit_of_design(const Design *design);
Exhibit exhibit_of_chassis(Chassis chassis);
Exhibit exhibit_of_block(BlockKind kind);

// For painters. `side` is that of the exhibit's square, in pixels: a hull's diameter.
void gallery_draw(Gallery *gallery, const Exhibit *exhibit, Vec2 centre, float side);

// A square box of `size` points that the exhibit fills.
void gallery_build(Gallery *gallery, Ui *ui, const Exhibit *exhibit, float size, Look look);
