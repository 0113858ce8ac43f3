// The interface's pictograms: white line drawings, baked at the size in use and tinted when drawn.
#pragma once

#include <cairo.h>

typedef enum {
    ICON_NONE,
    // Controls
    ICON_DOWN,
    ICON_UP,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_CHECK,
    ICON_CLOSE,
    ICON_PLUS,
    ICON_MINUS,
    ICON_MENU,
    ICON_LOCK,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_FASTER,
    ICON_SLOWER,
    ICON_REPEAT,
    ICON_WARNING,
    ICON_INFO,
    ICON_USER,
    ICON_SEARCH,
    ICON_DIE,
    ICON_EYE,
    ICON_SIGNAL,
    ICON_GEAR,
    ICON_FOLDER,
    ICON_FILE,
    ICON_SAVE,
    ICON_CHAT,
    ICON_GLOBE,
    ICON_EXIT,
    ICON_TROPHY,
    ICON_CLOCK,
    ICON_HOME,
    ICON_IDLE,
    ICON_STAR,
    ICON_MORE,
    ICON_KEYBOARD,
    ICON_LOGO,
    // Resources and figures
    ICON_METAL,
    ICON_CONCENTRATE,
    ICON_UNITS,
    ICON_CPU,
    ICON_ARMOUR,
    ICON_SHIELD,
    ICON_BOLT,
    ICON_CARGO,
    // Orders
    ICON_MOVE,
    ICON_STOP,
    ICON_HOLD,
    ICON_ATTACK,
    ICON_PATROL,
    ICON_FOLLOW,
    ICON_BACK,
    ICON_ROCKET,
    ICON_DIG,
    ICON_CODE,
    ICON_RADAR,
    ICON_FLAG,
    ICON_FACTORY,
    ICON_LOAD,
    ICON_UNLOAD,
    ICON_REPAIR,
    ICON_RESEARCH,
    ICON_TELEPORT,
    ICON_FORM,
    ICON_DISBAND,
    // The teams' shapes, in the order of TeamShape: see icon_of_team.
    ICON_FIRST_TEAM_SHAPE
} Icon;

Icon icon_of_team(unsigned slot);

// Draws in white, in a square of `size` pixels at the origin.
void icon_paint(cairo_t *cairo, Icon icon, double size);
