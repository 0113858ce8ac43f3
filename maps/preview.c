#include "maps/preview.h"

#include "maps/picture/bands.h"

#include <math.h>

typedef struct {
    Point centre;
    float radius_px;
    uint32_t rgb;
} Dot;

static void paint_dot(const SectorPreview *preview, double pixels_per_metre, Dot dot) {
    const float centre_x = (float)(dot.centre.x * pixels_per_metre / METRE);
    const float centre_y = (float)(dot.centre.y * pixels_per_metre / METRE);
    const int32_t reach = (int32_t)dot.radius_px + 2;
    for (int32_t y = MAX(0, (int32_t)centre_y - reach); y < MIN(preview->height, (int32_t)centre_y + reach); y++) {
        for (int32_t x = MAX(0, (int32_t)centre_x - reach); x < MIN(preview->width, (int32_t)centre_x + reach); x++) {
            const float inside = dot.radius_px - hypotf((float)x + 0.5F - centre_x, (float)y + 0.5F - centre_y);
            const float opacity = CLAMP(inside + 0.5F, 0, MIN(1, dot.radius_px));
            uint8_t *pixel = &preview->rgba[((ptrdiff_t)y * preview->width + x) * 4];
            for (int channel = 0; channel < 3; channel++) {
                const float wanted = (float)(dot.rgb >> (16 - 8 * channel) & 0xFF);
                pixel[channel] = (uint8_t)((float)pixel[channel] + (wanted - (float)pixel[channel]) * opacity);
            }
        }
    }
}

static void paint_landmarks(const SectorPreview *preview, const Terrain *terrain, double pixels_per_metre) {
    static const uint32_t ORE = 0xC9A0FF;
    static const uint32_t START = 0x4FE0CB;
    static const uint32_t INK = 0x12141C;
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++) {
        const TerrainDeposit *deposit = terrain_deposit(terrain, i);
        paint_dot(preview, pixels_per_metre,
                  (Dot){deposit->centre, (float)(deposit->radius_m * 0.85 * pixels_per_metre), ORE});
    }
    const float radius_px = (float)MAX(5, 4.5 * pixels_per_metre);
    for (size_t i = 0; i < terrain_start_count(terrain); i++) {
        paint_dot(preview, pixels_per_metre, (Dot){terrain_start(terrain, i), radius_px + 2, INK});
        paint_dot(preview, pixels_per_metre, (Dot){terrain_start(terrain, i), radius_px, START});
    }
}

SectorPreview sector_preview_paint(const Terrain *terrain, int32_t longer_side_px, bool landmarks) {
    const double pixels_per_metre = (double)longer_side_px / MAX(terrain_width(terrain), terrain_height(terrain));
    const PictureFrame frame = {0, 0, pixels_per_metre,
                                MAX(1, (int32_t)lround(terrain_width(terrain) * pixels_per_metre)),
                                MAX(1, (int32_t)lround(terrain_height(terrain) * pixels_per_metre))};
    const size_t count = (size_t)frame.width * (size_t)frame.height;
    uint32_t *pixels = g_new(uint32_t, count);
    g_auto(Relief) relief = relief_measure(terrain, frame);
    bands_paint(&relief, GROUND_AS_MAP, pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
    const SectorPreview preview = {frame.width, frame.height, (uint8_t *)pixels};
    if (landmarks)
        paint_landmarks(&preview, terrain, pixels_per_metre);
    return preview;
}
