// Teams must be told from each other and from the ground, with any colour vision.
#include "client/render/theme.h"
#include "common/base/limits.h"
#include "maps/palette.h"
#include "tests/support/test.h"

#include <math.h>

typedef struct {
    double of[3];
} Triple;

// Normal sight; then protanopia, deuteranopia and tritanopia by Machado, Oliveira and Fernandes (2009), on linear RGB.
static const double visions[][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
};

static Triple transform(const double matrix[3][3], Triple in) {
    Triple out;
    for (int row = 0; row < 3; row++) {
        out.of[row] = CLAMP(matrix[row][0] * in.of[0] + matrix[row][1] * in.of[1] + matrix[row][2] * in.of[2], 0, 1);
    }
    return out;
}

static double linear(uint8_t channel) {
    const double share = channel / 255.0;
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

static Triple seen_as_lab(Colour colour, int vision) {
    // To XYZ, as shares of the D65 white.
    static const double to_xyz[3][3] = {
        {0.43395, 0.37621, 0.18984}, {0.21267, 0.71516, 0.07217}, {0.01776, 0.10948, 0.87276}};
    Triple xyz =
        transform(to_xyz, transform(visions[vision], (Triple){{linear(colour.r), linear(colour.g), linear(colour.b)}}));
    for (int i = 0; i < 3; i++) {
        xyz.of[i] = xyz.of[i] > 0.008856 ? cbrt(xyz.of[i]) : 7.787 * xyz.of[i] + 16.0 / 116;
    }
    return (Triple){{116 * xyz.of[1] - 16, 500 * (xyz.of[0] - xyz.of[1]), 200 * (xyz.of[1] - xyz.of[2])}};
}

// CIE76: about 2 can just be noticed.
static double difference(Colour first, Colour second, int vision) {
    const Triple a = seen_as_lab(first, vision);
    const Triple b = seen_as_lab(second, vision);
    return hypot(a.of[0] - b.of[0], hypot(a.of[1] - b.of[1], a.of[2] - b.of[2]));
}

TEST_LOOP(team_colours_differ_from_each_other, G_N_ELEMENTS(visions)) {
    for (unsigned a = 0; a < TEAM_COLOUR_COUNT; a++) {
        for (unsigned b = 0; b < a; b++) {
            const double apart = difference(team_colour(a), team_colour(b), run);
            ck_assert_msg(apart >= 18, "teams %u and %u are %.1f apart", a, b, apart);
        }
    }
}

TEST_LOOP(team_colours_differ_from_the_ground, G_N_ELEMENTS(visions)) {
    for (unsigned team = 0; team < TEAM_COLOUR_COUNT; team++) {
        for (TerrainKind kind = 0; kind <= TERRAIN_ROCK; kind++) {
            const double apart = difference(team_colour(team), colour_hex(terrain_kind_rgb(kind)), run);
            ck_assert_msg(apart >= 15, "team %u is %.1f from the ground of kind %d", team, apart, (int)kind);
        }
    }
}

enum { MARK_SIDE = 16 };

static void paint_mark(uint8_t coverage[MARK_SIDE * MARK_SIDE], unsigned slot) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(coverage, CAIRO_FORMAT_A8, MARK_SIDE, MARK_SIDE, MARK_SIDE);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, MARK_SIDE / 2.0, MARK_SIDE / 2.0);
    cairo_scale(cairo, MARK_SIDE / 2.2, MARK_SIDE / 2.2);
    team_shape_paint(cairo, team_shape(slot));
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

TEST(teams_differ_in_shape_among_the_first_eight_and_wherever_they_share_a_colour) {
    uint8_t marks[MAX_COLONIES][MARK_SIDE * MARK_SIDE] = {0};
    for (unsigned a = 0; a < MAX_COLONIES; a++) {
        paint_mark(marks[a], a);
        for (unsigned b = 0; b < a; b++) {
            int differing_pixels = 0;
            for (int i = 0; i < MARK_SIDE * MARK_SIDE; i++) {
                differing_pixels += abs(marks[a][i] - marks[b][i]) > UINT8_MAX / 4;
            }
            const bool must_differ = a < TEAM_COLOUR_COUNT || difference(team_colour(a), team_colour(b), 0) < 1;
            ck_assert_msg(!must_differ || differing_pixels >= 16, "slots %u and %u differ in %d pixels", a, b,
                          differing_pixels);
        }
    }
}
