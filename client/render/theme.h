// The colours that the interface and the battlefield share, and the mark of each team.
#pragma once

#include "client/render/colour.h"

#include <cairo.h>
#include <stdbool.h>

#define COLOUR_VOID colour_hex(0x080B11)
#define COLOUR_WELL colour_hex(0x0C1119)
#define COLOUR_PANEL colour_hex(0x131A25)
#define COLOUR_CARD colour_hex(0x18212E)
#define COLOUR_RAISED colour_hex(0x1D2735)
#define COLOUR_LINE colour_hex(0x2E3C50)

#define COLOUR_TEXT colour_hex(0xE8EEF6)
#define COLOUR_DIM colour_hex(0x9DACC0)
#define COLOUR_FAINT colour_hex(0x7A8AA1)
#define COLOUR_DISABLED colour_hex(0x4B586C)

#define COLOUR_ACCENT colour_hex(0x4FE0CB)
#define COLOUR_ON_ACCENT colour_hex(0x06211E) // text on a button of that colour
#define COLOUR_GOOD colour_hex(0x7FDB8B)      // armour, ready
#define COLOUR_SHIELD colour_hex(0x7CC4FF)
#define COLOUR_WARNING colour_hex(0xFFC24B) // energy, hotkeys, pause
#define COLOUR_ERROR colour_hex(0xFF6369)
#define COLOUR_ORE colour_hex(0xC9A0FF)
#define COLOUR_CARGO colour_hex(0xB9BEC6)

#define COLOUR_INK colour_hex(0x12141C)
#define COLOUR_WHITE colour_hex(0xFFFFFF)
#define COLOUR_BLACK colour_hex(0x000000)

// The fill of a control that is switched on or chosen.
#define COLOUR_ACTIVE colour_mix(COLOUR_PANEL, COLOUR_ACCENT, 0.16F)

enum { TEAM_COLOUR_COUNT = 8 };

typedef enum {
    TEAM_SHAPE_DISC,
    TEAM_SHAPE_TRIANGLE,
    TEAM_SHAPE_SQUARE,
    TEAM_SHAPE_DIAMOND,
    TEAM_SHAPE_CROSS,
    TEAM_SHAPE_WEDGE,
    TEAM_SHAPE_RING,
    TEAM_SHAPE_HOURGLASS,
    TEAM_SHAPE_COUNT
} TeamShape;

// `slot` counts from 0. Slots past the eighth take the same colours with other shapes.
Colour team_colour(unsigned slot);
Colour team_text_colour(unsigned slot); // lightened where the colour is too dark to read
bool team_is_dark(unsigned slot);
TeamShape team_shape(unsigned slot);

// Fills the shape with the current source, round the origin, with a radius of about 1.
void team_shape_paint(cairo_t *cairo, TeamShape shape);
