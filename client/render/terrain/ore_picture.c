#include "client/render/terrain/ore_picture.h"

#include "client/render/stage.h"
#include "maps/noise.h"

static const float CONTOURS_T[] = {22, 85, 150};

// Smoothed, and made a little uneven, as the cells alone would give contours like an egg's.
static float *blurred(const OreField *field) {
    const int32_t side = field->side;
    float *soft = g_new0(float, (size_t)(side * side));
    for (int32_t y = 1; y < side - 1; y++) {
        for (int32_t x = 1; x < side - 1; x++) {
            const float *cell = &field->tonnes[y * side + x];
            soft[y * side + x] = (4 * cell[0] + 2 * (cell[-1] + cell[1] + cell[-side] + cell[side]) + cell[-side - 1] +
                                  cell[-side + 1] + cell[side - 1] + cell[side + 1]) /
                                 16;
            const int32_t grain =
                noise_at(noise_make(9, 5 * METRE / 2), cell_centre((Cell){field->corner.x + x, field->corner.y + y}));
            soft[y * side + x] *= 1 + 0.3F * (float)grain / NOISE_ONE;
        }
    }
    return soft;
}

// `slope` is in tonnes for a pixel; `past_dot` is how many pixels outside the nearest cell's dot this one lies.
static Colour colour_of(float tonnes, float slope, float past_dot, float line_px) {
    const float inside = stage_share((tonnes - CONTOURS_T[0]) / slope + 0.5F);
    float bright = stage_share(0.5F - past_dot) * inside * 0.6F;
    float terraces = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(CONTOURS_T); i++) {
        const float distance = (tonnes - CONTOURS_T[i]) / slope;
        bright = MAX(bright, stage_share(line_px - fabsf(distance)) * (i == 0 ? 0.9F : 0.5F));
        terraces += i > 0 && distance > 0 ? 0.06F : 0;
    }
    bright = MAX(bright, terraces);
    const float opacity = 1 - (1 - bright) * (1 - inside * 0.17F);
    return colour_fade(colour_mix(colour_hex(0x8A55E0), COLOUR_ORE, opacity > 0 ? MIN(1, bright / opacity) : 1),
                       opacity);
}

// The pixels between the middles of four cells.
static void paint_square(const float *upper, const float *lower, int32_t size, Colour *pixels, int32_t pitch) {
    const float line_px = MAX(1.1F, (float)size / 13);
    for (int32_t y = 0; y < size; y++) {
        const float below = ((float)y + 0.5F) / (float)size;
        const float left = upper[0] + (lower[0] - upper[0]) * below;
        const float right = upper[1] + (lower[1] - upper[1]) * below;
        for (int32_t x = 0; x < size; x++) {
            const float across = ((float)x + 0.5F) / (float)size;
            const float tonnes = left + (right - left) * across;
            const float fall = (lower[0] - upper[0]) * (1 - across) + (lower[1] - upper[1]) * across;
            const float slope = sqrtf((right - left) * (right - left) + fall * fall) / (float)size + 0.01F;
            const Vec2 from_dot = {MIN(across, 1 - across), MIN(below, 1 - below)};
            const float past_dot =
                sqrtf(from_dot.x * from_dot.x + from_dot.y * from_dot.y) - 0.05F - MIN(tonnes, 300) * 0.0004F;
            pixels[y * pitch + x] = colour_of(tonnes, slope, past_dot * (float)size, line_px);
        }
    }
}

uint8_t *ore_picture_paint(const OreField *field, int32_t pixels_per_cell) {
    const int32_t pitch = field->side * pixels_per_cell;
    g_autofree float *soft = blurred(field);
    Colour *pixels = g_new0(Colour, (size_t)(pitch * pitch));
    for (int32_t y = 0; y + 1 < field->side; y++) {
        for (int32_t x = 0; x + 1 < field->side; x++) {
            const float *upper = &soft[y * field->side + x];
            const float *lower = upper + field->side;
            const int32_t first =
                (y * pixels_per_cell + pixels_per_cell / 2) * pitch + x * pixels_per_cell + pixels_per_cell / 2;
            if (upper[0] + upper[1] + lower[0] + lower[1] > CONTOURS_T[0] / 2)
                paint_square(upper, lower, pixels_per_cell, &pixels[first], pitch);
        }
    }
    return (uint8_t *)pixels;
}
