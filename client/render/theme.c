#include "client/render/theme.h"

#include <glib.h>

// These stay apart from each other, and from the ground, under each kind of colour blindness.
static const struct {
    uint32_t rgb;
    bool is_dark;
} team_colours[TEAM_COLOUR_COUNT] = {
    {0x55A4FF, false}, {0xFD7A1B, false}, {0xF7E844, false}, {0x00E294, false},
    {0x394ADC, true},  {0xE0A0CF, false}, {0xF0F1FD, false}, {0x82001E, true},
};

Colour team_colour(unsigned slot) {
    return colour_hex(team_colours[slot % TEAM_COLOUR_COUNT].rgb);
}

bool team_is_dark(unsigned slot) {
    return team_colours[slot % TEAM_COLOUR_COUNT].is_dark;
}

Colour team_text_colour(unsigned slot) {
    return colour_mix(team_colour(slot), COLOUR_WHITE, team_is_dark(slot) ? 0.45F : 0);
}

TeamShape team_shape(unsigned slot) {
    const unsigned shift = slot / TEAM_COLOUR_COUNT * (TEAM_SHAPE_COUNT / 2);
    return (TeamShape)((slot + shift) % TEAM_SHAPE_COUNT);
}

static void trace_regular(cairo_t *cairo, int corners, double radius, double first_angle, double centre_y) {
    for (int i = 0; i < corners; i++) {
        const double angle = first_angle + i * 2 * G_PI / corners;
        cairo_line_to(cairo, radius * cos(angle), centre_y + radius * sin(angle));
    }
}

void team_shape_paint(cairo_t *cairo, TeamShape shape) {
    static const double hourglass[][2] = {{-1, -1}, {1, -1}, {0.25, 0}, {1, 1}, {-1, 1}, {-0.25, 0}};
    cairo_new_path(cairo);
    switch (shape) {
    case TEAM_SHAPE_DISC:
        cairo_arc(cairo, 0, 0, 0.9, 0, 2 * G_PI);
        break;
    case TEAM_SHAPE_TRIANGLE:
        trace_regular(cairo, 3, 1.15, -G_PI_2, 0.2);
        break;
    case TEAM_SHAPE_SQUARE:
        trace_regular(cairo, 4, 1.1, G_PI_4, 0);
        break;
    case TEAM_SHAPE_DIAMOND:
        trace_regular(cairo, 4, 1.1, 0, 0);
        break;
    case TEAM_SHAPE_CROSS:
        cairo_rectangle(cairo, -1, -0.35, 2, 0.7);
        cairo_rectangle(cairo, -0.35, -1, 0.7, 2);
        break;
    case TEAM_SHAPE_WEDGE:
        trace_regular(cairo, 3, 1.15, G_PI_2, -0.2);
        break;
    case TEAM_SHAPE_RING:
        cairo_arc(cairo, 0, 0, 0.97, 0, 2 * G_PI);
        cairo_arc_negative(cairo, 0, 0, 0.47, 2 * G_PI, 0);
        break;
    default:
        for (size_t i = 0; i < G_N_ELEMENTS(hourglass); i++) {
            cairo_line_to(cairo, hourglass[i][0], hourglass[i][1]);
        }
    }
    cairo_fill(cairo);
}
