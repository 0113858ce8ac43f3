// Distances and noises are sampled every few pixels and interpolated; only the colouring is done for each pixel. All
// noise is in world coordinates, so neighbouring pictures meet with no seam.
#include "maps/picture/bands.h"

#include "maps/noise.h"
#include "maps/palette.h"

#include <math.h>

// The first fields are the relief's layers. Those that are cut into bands are in paces.
enum {
    FIELD_TONE = RELIEF_LAYER_COUNT, // of the plain
    FIELD_PUDDLES,
    FIELD_CRACKS,  // they run along its zeros
    FIELD_PATCHES, // where cracks and wavelets show; ripples show in the rest
    FIELD_RIPPLES, // one ripple for each whole number
    FIELD_WAVES,
    FIELD_GRAIN,
    FIELD_COUNT
};

#define SEAM_BLEND_PACES 24.0
#define TONE_PACES 14.0F // for a noise of 1

typedef struct {
    float of[FIELD_COUNT];
} Fields;

typedef struct {
    float red, green, blue;
} Rgb;

typedef struct {
    Rgb colour;
    Fields here;
    float tone_towards_light, rock_towards_light, puddles_towards_light; // changes over a couple of pixels
    float sharpness;                                                     // pixels for each pace
    bool is_close;
} Pixel;

static float noise(uint64_t seed, double wavelength_m, Point point, int octaves) {
    const Noise field = noise_make(seed * 0x9E3779B9U, (int64_t)(wavelength_m * METRE));
    return (float)noise_layered(field, point, octaves) / NOISE_ONE;
}

static void sample_close_fields(Fields *fields, Point point, double x_m, double y_m) {
    const float grain = noise(3, 1.7, point, 1);
    fields->of[FIELD_GRAIN] = grain;
    fields->of[FIELD_TONE] += grain * 0.05F * TONE_PACES;
    fields->of[RELIEF_SAND] += grain * 0.2F;
    fields->of[RELIEF_SWAMP] += grain * 0.3F;
    fields->of[FIELD_PATCHES] = noise(4, 15, point, 1);
    fields->of[FIELD_CRACKS] = noise(5, 5, point, 1) * 3 + grain * 0.3F;
    if (fields->of[RELIEF_SAND] > -2)
        fields->of[FIELD_RIPPLES] = (float)((0.5 * x_m + 0.85 * y_m + 2.6 * noise(6, 9, point, 1)) / 2.3);
    if (fields->of[RELIEF_WATER] > -1)
        fields->of[FIELD_WAVES] = noise(7, 4.5, (Point){point.x, point.y * 3}, 1);
}

// The noises are taken from `shift_m` further east.
static Fields fields_at(const Relief *relief, GroundStyle style, double x_m, double y_m, double shift_m) {
    const PictureFrame *frame = &relief->frame;
    const double pace_m = relief->pixels_per_pace / frame->pixels_per_metre;
    const Point point = {(int32_t)((x_m + shift_m) * METRE), (int32_t)(y_m * METRE)};
    Fields fields = {0};
    relief_depths_at(relief, x_m, y_m, fields.of);
    fields.of[FIELD_TONE] = noise(1, 34 * pace_m, point, 3) * TONE_PACES;
    if (fields.of[RELIEF_SWAMP] > -3)
        fields.of[FIELD_PUDDLES] = (noise(2, 3.6 * MAX(pace_m, 2 / frame->pixels_per_metre), point, 1) - 0.12F) * 3;
    if (style == GROUND_CLOSE_UP)
        sample_close_fields(&fields, point, x_m, y_m);
    return fields;
}

static inline float clamp_share(float value) {
    const float at_least_zero = value > 0 ? value : 0;
    return at_least_zero < 1 ? at_least_zero : 1;
}

static inline Fields mix_fields(const Fields *from, const Fields *to, float share) {
    Fields mixed;
    for (int field = 0; field < FIELD_COUNT; field++)
        mixed.of[field] = from->of[field] + (to->of[field] - from->of[field]) * share;
    return mixed;
}

// Towards the east edge of a sector that wraps, the noises turn into those of the west edge.
static Fields sample_fields(const Relief *relief, GroundStyle style, int32_t pixel_x, int32_t pixel_y) {
    const PictureFrame *frame = &relief->frame;
    const double x_m = frame->left_m + (pixel_x + 0.5) / frame->pixels_per_metre;
    const double y_m = frame->top_m + (pixel_y + 0.5) / frame->pixels_per_metre;
    const Fields fields = fields_at(relief, style, x_m, y_m, 0);
    const double blend_m = SEAM_BLEND_PACES * relief->pixels_per_pace / frame->pixels_per_metre;
    if (relief->girth_m == 0 || x_m <= relief->girth_m - blend_m)
        return fields;
    const Fields western = fields_at(relief, style, x_m, y_m, -relief->girth_m);
    return mix_fields(&fields, &western, clamp_share((float)(1 + (x_m - relief->girth_m) / blend_m)));
}

// The share of the pixel that lies inside an outline.
static inline float cover(const Pixel *pixel, float depth) {
    return clamp_share(0.5F + depth * pixel->sharpness);
}

static inline void coat(Pixel *pixel, uint32_t rgb, float opacity) {
    Rgb *colour = &pixel->colour;
    colour->red += ((float)(rgb >> 16) - colour->red) * opacity;
    colour->green += ((float)(rgb >> 8 & 0xFF) - colour->green) * opacity;
    colour->blue += ((float)(rgb & 0xFF) - colour->blue) * opacity;
}

static inline void band(Pixel *pixel, float depth, uint32_t rgb, float opacity) {
    if (depth * pixel->sharpness > -0.5F)
        coat(pixel, rgb, cover(pixel, depth) * opacity);
}

static inline void brighten(Pixel *pixel, float gain) {
    pixel->colour =
        (Rgb){pixel->colour.red * (1 + gain), pixel->colour.green * (1 + gain), pixel->colour.blue * (1 + gain)};
}

// Positive on the edge of a band that faces the light, and negative just past its far edge.
static inline float lit_edge(const Pixel *pixel, float depth, float towards_light) {
    return cover(pixel, depth) - cover(pixel, depth + towards_light);
}

static inline void paint_plain(Pixel *pixel) {
    // Only the step between the two nearest tones matters.
    static const uint32_t TONES[] = {0x60504A, 0x68564E, 0x6E5B51, 0x756155};
    static const float STEPS[] = {-0.32F * TONE_PACES, 0.08F * TONE_PACES, 0.45F * TONE_PACES};
    const float tone = pixel->here.of[FIELD_TONE];
    const int step = (tone > (STEPS[0] + STEPS[1]) / 2) + (tone > (STEPS[1] + STEPS[2]) / 2);
    coat(pixel, TONES[step], 1);
    band(pixel, tone - STEPS[step], TONES[step + 1], 1);
    brighten(pixel, (pixel->is_close ? 0.09F : 0.05F) * lit_edge(pixel, tone - STEPS[step], pixel->tone_towards_light));
    const float cracked = pixel->here.of[FIELD_PATCHES] - 0.25F;
    if (cracked > 0)
        band(pixel, 0.03F - fabsf(pixel->here.of[FIELD_CRACKS]), 0x4A3D3B, clamp_share(cracked * 3) * 0.6F);
}

static inline void paint_sand(Pixel *pixel) {
    const float depth = pixel->here.of[RELIEF_SAND];
    band(pixel, depth + 1.3F + pixel->here.of[FIELD_GRAIN] * 0.7F, 0x8A7159, 0.7F);
    band(pixel, depth, terrain_kind_rgb(TERRAIN_SAND), 1);
    band(pixel, depth - 4.5F, 0xAD926A, 0.8F);
    if (pixel->is_close && depth > 0) {
        const float phase = pixel->here.of[FIELD_RIPPLES] - floorf(pixel->here.of[FIELD_RIPPLES]);
        const float height = phase < 0.85F ? phase / 0.85F : (1 - phase) / 0.15F;
        brighten(pixel,
                 (height - 0.5F) * 0.13F * clamp_share(depth) * clamp_share(0.7F - pixel->here.of[FIELD_PATCHES]));
    }
}

static inline void paint_swamp(Pixel *pixel) {
    const float depth = pixel->here.of[RELIEF_SWAMP];
    const float puddle = MIN(depth - 0.8F, pixel->here.of[FIELD_PUDDLES]);
    band(pixel, depth + 1.2F, 0x585840, 0.8F);
    band(pixel, depth, terrain_kind_rgb(TERRAIN_SWAMP), 1);
    band(pixel, puddle + 0.45F, 0x5C6B45, 0.8F);
    band(pixel, puddle, 0x2C4340, 1);
    brighten(pixel, -0.2F * lit_edge(pixel, puddle, pixel->puddles_towards_light));
}

static inline void paint_water(Pixel *pixel) {
    const float depth = pixel->here.of[RELIEF_WATER];
    const float deep = pixel->here.of[RELIEF_DEEP];
    band(pixel, depth + 0.9F, 0x6E6450, 0.75F);
    band(pixel, depth, terrain_kind_rgb(TERRAIN_SHALLOW_WATER), 1);
    band(pixel, depth - 1.5F, 0x357884, 1);
    band(pixel, MIN(depth - 2.4F, deep + 1.2F), 0x285F74, 1);
    band(pixel, deep, terrain_kind_rgb(TERRAIN_DEEP_WATER), 1);
    band(pixel, deep - 5, 0x183E58, 1);
    if (!pixel->is_close) {
        band(pixel, 0.9F - depth, 0xCDEDE6, cover(pixel, depth) * 0.3F);
        return;
    }
    const float patches = pixel->here.of[FIELD_PATCHES];
    band(pixel, 0.22F - depth, 0xCDEDE6, cover(pixel, depth) * 0.7F);
    band(pixel, 0.06F - fabsf(depth - 0.95F), 0xCDEDE6, clamp_share(pixel->here.of[FIELD_CRACKS]) * 0.4F);
    band(pixel, 0.035F - fabsf(pixel->here.of[FIELD_WAVES]), 0x8FD0DA,
         clamp_share(depth / 2 - 0.5F) * clamp_share(patches + pixel->here.of[FIELD_CRACKS] / 2) * 0.22F);
}

static inline void paint_rock(Pixel *pixel) {
    static const uint32_t TIERS[] = {0x3E3A4B, 0x4E495E, 0x625C74, 0x777189};
    static const float TIER_DEPTHS[] = {0, 3.5F, 8, 13.5F};
    const float depth = pixel->here.of[RELIEF_ROCK];
    if (pixel->is_close) {
        coat(pixel, 0x241E26, clamp_share(depth / 4 + 1) * 0.2F);
        band(pixel, depth, 0x282433, 1);
        return;
    }
    for (size_t tier = 0; tier < G_N_ELEMENTS(TIERS); tier++) {
        const float lit = lit_edge(pixel, depth - TIER_DEPTHS[tier], pixel->rock_towards_light);
        band(pixel, depth - TIER_DEPTHS[tier], TIERS[tier], 1);
        coat(pixel, lit > 0 ? 0xB7AFC8 : 0x14121C, lit > 0 ? lit * 0.25F : -lit * 0.45F);
    }
}

static inline uint32_t colour_pixel(Pixel *pixel) {
    const float *fields = pixel->here.of;
    if (fields[RELIEF_SAND] < 1)
        paint_plain(pixel);
    if (fields[RELIEF_SAND] > -2.5F)
        paint_sand(pixel);
    if (fields[RELIEF_SWAMP] > -2)
        paint_swamp(pixel);
    if (fields[RELIEF_WATER] > -1.5F)
        paint_water(pixel);
    if (fields[RELIEF_ROCK] > -4)
        paint_rock(pixel);
    return 0xFF000000U | (uint32_t)pixel->colour.red << 16 | (uint32_t)pixel->colour.green << 8 |
           (uint32_t)pixel->colour.blue;
}

// Light comes from the top left.
static float towards_light(const Fields *upper, const Fields *lower, int field, int32_t block) {
    return ((upper[0].of[field] - upper[1].of[field]) * 1.3F + (upper[0].of[field] - lower[0].of[field]) * 1.8F) /
           (float)block;
}

// The square of `block` pixels between two samples of one row and the two below them.
static void paint_block(const Relief *relief, GroundStyle style, const Fields *upper, const Fields *lower, Cell corner,
                        int32_t block, uint32_t *pixels) {
    const PictureFrame *frame = &relief->frame;
    Pixel pixel = {
        .tone_towards_light = towards_light(upper, lower, FIELD_TONE, block),
        .rock_towards_light = towards_light(upper, lower, RELIEF_ROCK, block),
        .puddles_towards_light = towards_light(upper, lower, FIELD_PUDDLES, block),
        .sharpness = relief->pixels_per_pace * 0.8F,
        .is_close = style == GROUND_CLOSE_UP,
    };
    const float share = 1 / (float)block;
    for (int32_t y = 0; y < MIN(block, frame->height - corner.y); y++) {
        const Fields left = mix_fields(upper, lower, (float)y * share);
        const Fields right = mix_fields(upper + 1, lower + 1, (float)y * share);
        uint32_t *row = pixels + (ptrdiff_t)(corner.y + y) * frame->width + corner.x;
        for (int32_t x = 0; x < MIN(block, frame->width - corner.x); x++) {
            pixel.here = mix_fields(&left, &right, (float)x * share);
            row[x] = colour_pixel(&pixel);
        }
    }
}

// Walls keep their corners.
static void paint_walls(const Relief *relief, uint32_t *pixels) {
    const PictureFrame *frame = &relief->frame;
    for (int32_t y = 0; y < frame->height; y++) {
        const ptrdiff_t row =
            (ptrdiff_t)((frame->top_m + y / frame->pixels_per_metre - relief->first.y) / relief->stride);
        for (int32_t x = 0; x < frame->width; x++, pixels++) {
            const ptrdiff_t column =
                (ptrdiff_t)((frame->left_m + x / frame->pixels_per_metre - relief->first.x) / relief->stride);
            const TerrainKind kind = relief->kinds[row * relief->across + column];
            if (terrain_mask_has(TERRAIN_MASK_WALL, kind))
                *pixels = 0xFF000000U | terrain_kind_rgb(kind);
        }
    }
}

void bands_paint(const Relief *relief, GroundStyle style, uint32_t *pixels) {
    const PictureFrame *frame = &relief->frame;
    const int32_t block = frame->pixels_per_metre >= 6 ? 4 : 2;
    const int32_t blocks_across = (frame->width + block - 1) / block;
    g_autofree Fields *rows = g_new(Fields, 2 * (size_t)(blocks_across + 1));
    for (int32_t row = 0; (row - 1) * block < frame->height; row++) {
        Fields *lower = rows + row % 2 * (blocks_across + 1);
        const Fields *upper = rows + (row + 1) % 2 * (blocks_across + 1);
        for (int32_t i = 0; i <= blocks_across; i++)
            lower[i] = sample_fields(relief, style, i * block, row * block);
        for (int32_t i = 0; row > 0 && i < blocks_across; i++)
            paint_block(relief, style, upper + i, lower + i, (Cell){i * block, (row - 1) * block}, block, pixels);
    }
    if (relief->present & TERRAIN_MASK_WALL)
        paint_walls(relief, pixels);
}
