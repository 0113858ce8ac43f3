#include "client/render/effects/stamps.h"

#include "client/render/pen.h"
#include "client/render/theme.h"

#define FAINTEST_OPACITY 3.0F // of 255

enum { SMALL_SIDE = 48, LARGE_SIDE = 192, GRADIENT_STOPS = 48 };

// The opacity at a distance from the middle, both from 0 to 1.
typedef double Profile(double distance);

static double glow_profile(double distance) {
    return pow(1 - distance, 2.2);
}

static double puff_profile(double distance) {
    return pow(1 - distance * distance, 2);
}

static double ball_profile(double distance) {
    return MIN(1, (1 - distance) * 3);
}

static double ring_profile(double distance) {
    return MAX(0, 1 - fabs(distance - 0.95) * 24) + (distance < 0.95 ? 0.25 * pow(distance, 8) : 0);
}

static double bubble_profile(double distance) {
    return distance > 0.99 ? 0 : distance > 0.95 ? 0.7 : 0.03 + 0.42 * pow(distance, 7);
}

static void paint_profile(cairo_t *cairo, Profile *profile, bool is_round) {
    cairo_pattern_t *pattern =
        is_round ? cairo_pattern_create_radial(0, 0, 0, 0, 0, 1) : cairo_pattern_create_linear(0, 0, 0, 1);
    for (int stop = 0; stop <= GRADIENT_STOPS; stop++)
        cairo_pattern_add_color_stop_rgba(pattern, (double)stop / GRADIENT_STOPS, 1, 1, 1,
                                          profile((double)stop / GRADIENT_STOPS));
    cairo_pattern_set_extend(pattern, is_round ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_REFLECT);
    cairo_set_source(cairo, pattern);
    cairo_paint(cairo);
    cairo_pattern_destroy(pattern);
}

static void paint_crescent(cairo_t *cairo) {
    for (int layer = 0; layer < 8; layer++) {
        cairo_arc(cairo, 0, 0, 0.96 - layer * 0.008, -1.1 + layer * 0.12, 1.1 - layer * 0.12);
        pen_stroke_path(cairo, 0.04 + layer * 0.016, colour_fade(COLOUR_WHITE, 0.2F));
    }
}

static void paint_rocket(cairo_t *cairo) {
    const Polygon dart = POLYGON({-0.1, -0.16}, {0.55, -0.16}, {0.9, 0}, {0.55, 0.16}, {-0.1, 0.16});
    pen_polygon(cairo, POLYGON({0, -0.22}, {-1, 0}, {0, 0.22}), colour_hex(0xFF9A3A));
    pen_polygon(cairo, POLYGON({0, -0.12}, {-0.65, 0}, {0, 0.12}), colour_hex(0xFFF3C8));
    pen_trace(cairo, &dart);
    pen_stroke_path(cairo, 0.12, COLOUR_INK);
    pen_polygon(cairo, dart, colour_hex(0xF5EFE2));
}

static int side_of(Stamp stamp) {
    return stamp == STAMP_RING || stamp == STAMP_BUBBLE || stamp == STAMP_CRESCENT ? LARGE_SIDE : SMALL_SIDE;
}

static void paint_stamp(cairo_t *cairo, const void *subject) {
    static Profile *const ROUND_PROFILES[STAMP_COUNT] = {
        [STAMP_GLOW] = glow_profile, [STAMP_PUFF] = puff_profile,     [STAMP_BALL] = ball_profile,
        [STAMP_RING] = ring_profile, [STAMP_BUBBLE] = bubble_profile,
    };
    const Stamp stamp = *(const Stamp *)subject;
    cairo_scale(cairo, side_of(stamp) / 2.0, side_of(stamp) / 2.0);
    cairo_translate(cairo, 1, 1);
    switch (stamp) {
    case STAMP_BEAM:
        paint_profile(cairo, puff_profile, false);
        break;
    case STAMP_TRACK:
        for (int bar = 0; bar < 4; bar++)
            pen_rect(cairo, -0.9 + bar * 0.5, -0.9, 0.3, 1.8, COLOUR_WHITE);
        break;
    case STAMP_SHARD:
        pen_polygon(cairo, POLYGON({-0.8, -0.5}, {0.9, -0.2}, {0.1, 0.8}), COLOUR_WHITE);
        break;
    case STAMP_CRESCENT:
        paint_crescent(cairo);
        break;
    case STAMP_ROCKET:
        paint_rocket(cairo);
        break;
    default:
        paint_profile(cairo, ROUND_PROFILES[stamp], true);
        break;
    }
}

Stamps stamps_bake(SDL_Renderer *renderer) {
    Stamps stamps = {.atlas = atlas_new(renderer)};
    for (Stamp stamp = 0; stamp < STAMP_COUNT; stamp++)
        stamps.sprites[stamp] = atlas_bake(stamps.atlas, side_of(stamp), side_of(stamp), paint_stamp, &stamp);
    // A beam is stretched far along its length, which would smear the clear margin at its ends.
    Sprite *beam = &stamps.sprites[STAMP_BEAM];
    beam->uv_min.x += 1.0F / ATLAS_PAGE_SIZE;
    beam->uv_max.x -= 1.0F / ATLAS_PAGE_SIZE;
    return stamps;
}

// From the profiles, turned round.
float stamp_visible_share(Stamp stamp, uint8_t opacity) {
    const float least = MIN(1, FAINTEST_OPACITY / (float)MAX(1, opacity));
    if (stamp == STAMP_GLOW)
        return 1 - sqrtf(least);
    return stamp == STAMP_PUFF ? sqrtf(1 - sqrtf(least)) : 1;
}

void stamps_clear(Stamps *stamps) {
    g_clear_pointer(&stamps->atlas, atlas_free);
}
